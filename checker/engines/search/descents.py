"""Ways downhill from one point: by gradients, by evolution, and by steps in whole numbers."""

import math
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

import numpy as np

from checker.engines.cube import Axis
from checker.engines.search.landscape import NOISE, Landscape, Reading
from checker.engines.search.minimisers import bfgs, evolve

Height = Callable[[Reading], float]

RELATIVE: Height = attrgetter("slack")
RAW: Height = attrgetter("gap")
LOWEST_SIDES: Height = attrgetter("level")


def highest_sides(reading: Reading) -> float:
    return -reading.level


def decades(reading: Reading) -> float:
    """The gap on a logarithmic scale, for one that ranges over many orders of magnitude."""
    return math.asinh(reading.gap / _LEAST_GAP)


# Below this a gap counts as 0 on the logarithmic scale.
_LEAST_GAP = 1e-100
# The step of a finite difference: about the root of the precision of a float.
_STEP = 1e-8
# The same along a wall, which bisection locates only to this share of the way from the anchor.
_STEP_ALONG_A_WALL, _WALL_PRECISION = 1e-5, 1e-9
# A gradient ends at this slack. Rounding the point to simple numbers finds the tie beside it.
_TIE = 1e-10
# A violation is deepened for this many readings a coordinate, so that it can be rounded.
_DEEPENING = 15
# An axis of at most this many steps may list unrelated choices, so each of them is tried.
_FEW_STEPS = 12


class Chart(NamedTuple):
    """Unbounded coordinates for [0, 1]. A start is moved off an end, where it would stick."""

    shares: Callable[[Any], Any]
    coordinates: Callable[[Any], Any]


SINES = Chart(lambda x: np.sin(x) ** 2, lambda u: np.arcsin(np.sqrt(u.clip(1e-4, 1 - 1e-4))))
"""Reaches the ends."""
LOGITS = Chart(
    lambda x: 1 / (1 + np.exp(-8 * x)), lambda u: np.log((u + 1e-9) / (1 + 1e-9 - u)) / 8
)
"""Resolves what happens very near the ends."""


class _Finished(Exception):
    pass


class _Wall:
    """Reads a point, or else the last one on the way from the anchor that has a reading."""

    def __init__(self, read: Callable[[Sequence[float]], Reading | None], anchor: Any) -> None:
        self._read, self._anchor, self._share = read, anchor, 0.5

    def read(self, point: Sequence[float]) -> Reading | None:
        if found := self._read(point):
            return found
        way, low, high = np.array(point) - self._anchor, 0.0, 1.0
        # The wall is most often near where it was the last time, so the bracket grows from there.
        share, stride = self._share, _STEP_ALONG_A_WALL
        while high - low > _WALL_PRECISION:
            if reading := self._read((self._anchor + share * way).tolist()):
                found, low, share = reading, share, share + stride
            else:
                high, share = share, share - stride
            stride *= 16
            share = share if low < share < high else (low + high) / 2
        self._share = low
        return found


class Descent:
    """Remembers the lowest reading, and the first that was a clear violation."""

    def __init__(self, landscape: Landscape, start: Reading, height: Height, most: float) -> None:
        self.landscape, self.height, self.left = landscape, height, most
        self.best, self.met_a_wall = start, False
        self.pinned: Collection[int] = ()
        """The coordinates that a gradient leaves alone."""
        self.first_violation = start if start.least < -NOISE else None

    def _read(self, point: Sequence[float]) -> Reading | None:
        if self.left <= 0:
            raise _Finished
        self.left -= 1
        reading = self.landscape.read(point, self._continued)
        self.met_a_wall = self.met_a_wall or reading is None
        if reading:
            if self.height(reading) < self.height(self.best):
                self.best = reading
            if self.first_violation is None and reading.least < -1e4 * NOISE:
                self.first_violation = reading
                self.left = min(self.left, _DEEPENING * (len(reading.axes) + 1))
        return reading

    def _continued(self, axis: Axis) -> float:
        """A dimension that grows repeats the last coordinate."""
        point = self.landscape.cube.point
        return point[-1] if point else axis.origin

    def by_gradient(self, chart: Chart = SINES, anchor: Sequence[float] | None = None) -> None:
        """Move the continuous coordinates.

        With an `anchor` that meets the hypotheses, a point that does not stands for the last one
        that does on the way to it. The descent starts outside, and so slides along that wall.
        """
        axes = enumerate(self.best.axes)
        free = [index for index, axis in axes if not axis.steps and index not in self.pinned]
        point = np.array(self.best.point)
        read, step, start = self._read, _STEP, point[free]
        if anchor is not None:
            inside = point.copy()
            inside[free] = np.array(anchor)[free]
            read, step = _Wall(self._read, inside).read, _STEP_ALONG_A_WALL
            start = (1.2 * start - 0.2 * inside[free]).clip(0, 1)

        ends_at_a_tie = self.height not in (LOWEST_SIDES, highest_sides)

        def height_at(x: Any) -> float:
            if ends_at_a_tie and -NOISE < self.best.slack < _TIE:
                raise _Finished
            point[free] = chart.shares(x)
            reading = read(point.tolist())
            return self.height(reading) if reading else math.inf

        def slopes_at(x: Any, value: float) -> Any:
            point[free] = chart.shares(x)
            here, rises = point.tolist(), []
            for index, moved in zip(free, chart.shares(x + step).tolist(), strict=True):
                kept, here[index] = here[index], moved
                beside = read(here) if moved != kept else None
                rises.append(self.height(beside) - value if beside else 0.0)
                here[index] = kept
            return np.array(rises) / step

        if free:
            with suppress(_Finished):
                bfgs(height_at, slopes_at, chart.coordinates(start), self.height is decades)

    def by_evolution(self, rng: Random, spread: float) -> None:
        """Move all coordinates but those that decide which others there are."""
        start, point = self.best, np.array(self.best.point)
        free = [index for index in range(len(point)) if not self._is_structural(start, index)]

        def height_at(x: Any) -> float:
            point[free] = inside = x.clip(0, 1)
            if (reading := self._read(point.tolist())) is None:
                return math.inf
            return self.height(reading) + abs(self.height(reading)) * float(abs(x - inside).sum())

        if free:
            with suppress(_Finished, np.linalg.LinAlgError):
                evolve(height_at, point[free], spread, np.random.default_rng(rng.getrandbits(64)))

    def _is_structural(self, start: Reading, index: int) -> bool:
        if not start.axes[index].steps:
            return False
        point = list(start.point)
        point[index] = float(point[index] < 0.5)
        self.landscape.read(point)
        return self.landscape.cube.axes != start.axes

    def by_steps(self, rng: Random) -> bool:
        """Change one whole number at a time, until none helps. Returns whether any did."""
        start = self.best
        with suppress(_Finished):
            while True:
                before = self.best
                for index in rng.sample(range(len(before.axes)), len(before.axes)):
                    self._step(index)
                if self.best is before:
                    break
        return self.best is not start

    def _step(self, index: int) -> None:
        if index >= len(self.best.axes) or not (steps := self.best.axes[index].steps):
            return
        point = list(self.best.point)
        now = min(int(point[index] * steps), steps - 1)
        near = [now + sign * 4**k for k in range(steps.bit_length() // 2 + 1) for sign in (1, -1)]
        for other in range(steps) if steps <= _FEW_STEPS else (0, steps - 1, *near):
            if other != now and 0 <= other < steps:
                point[index] = (other + 0.5) / steps
                self._read(point)
