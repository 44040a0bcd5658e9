"""Any strategy as a map from a unit cube, so that instances can be spread out or steered.

Each choice that a strategy makes reads the next coordinate of a point. Our own strategies do that
in `from_cube`, and all others through Hypothesis's provider interface, so no instance leaves its
strategy. How many coordinates are read may depend on the first ones, as after a `flatmap`.
"""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption

from checker.claims.claim import Inputs
from checker.engines.instances import require_names, require_strategies
from checker.engines.provider import SHORTCUTS, Data
from checker.exact.interval import Interval

FINEST = 1e-16
"""The leeway that changes a coordinate by no more than its own rounding does."""

# How far a strategy without a bound is followed: numbers, and the lengths of lists and texts.
_FARTHEST, _LONGEST = 10**12, 24
# More whole numbers than this are laid out, and steered, like an interval.
_MOST_STEPS = 10**5
# A strategy that draws from itself is given up at this depth, as Hypothesis does.
_DEEPEST = 60


class Axis(NamedTuple):
    """One coordinate: cut into `steps` equal parts, or continuous if that is 0."""

    steps: int
    origin: float
    """Where its simplest value lies."""


Fill = Callable[[Axis], float]


def simplest(axis: Axis) -> float:
    return axis.origin


class Cube:
    """`instance` reads a point. Then `point` and `axes` hold the coordinates that it used.

    With `rough`, our own strategies give floats, which is fast and good for steering only.
    """

    def __init__(self, given: Any, *, rough: bool = False) -> None:
        require_strategies(given)
        self.given, self.rough = given, rough
        self.tries = 3
        """How often a filter draws before it gives up."""
        self.point: list[float] = []
        self.axes: list[Axis] = []
        self.floats: dict[str, list[float]] = {}
        """The floats that were chosen, before any `map`: by argument, or all under no name."""
        self.argument = ""
        """The name of the argument that is being drawn."""
        self._named = list(given.items()) if isinstance(given, Mapping) else None
        self.is_ours = all(hasattr(part, "from_cube") for _, part in self._named or [("", given)])
        self._context = BuildContext(Data(self), wrapped_test=simplest)

    def instance(
        self,
        point: Sequence[float] = (),
        fill: Fill = simplest,
        leeway: float | Sequence[float] = FINEST,
    ) -> Inputs | None:
        """The instance at a point, or None where a filter rejects it.

        `fill` supplies coordinates beyond the point's end. A continuous coordinate may move by its
        `leeway`, to give a simpler number.
        """
        self.point, self.axes, self.floats = list(point), [], {}
        self._fill, self._leeway, self._depth = fill, leeway, 0
        self._data: Data | None = None
        try:
            if self.is_ours:
                return self._all()
            with self._context:
                return self._all()
        except (StopTest, UnsatisfiedAssumption):
            return None
        finally:
            del self.point[len(self.axes) :]

    def _all(self) -> Inputs:
        if self._named is None:
            return require_names(self.draw(self.given))
        named = {}
        for name, strategy in self._named:
            self.argument = name
            named[name] = self.draw(strategy)
        return named

    def draw(self, strategy: Any, *_: Any, **__: Any) -> Any:
        if (from_cube := getattr(strategy, "from_cube", None)) is not None:
            return from_cube(self)
        if self._depth > _DEEPEST:
            raise UnsatisfiedAssumption
        self._depth += 1
        try:
            return SHORTCUTS.get(type(strategy).__name__, Cube.provided)(self, strategy)
        finally:
            self._depth -= 1

    def provided(self, strategy: Any) -> Any:
        strategy.validate()
        if strategy.is_empty:
            raise UnsatisfiedAssumption
        if self._data is None:
            self._data = self._context.data = Data(self)
            self._context.known_object_printers.clear()
        return strategy.do_draw(self._data)

    def share(self, axis: Axis) -> float:
        """The next coordinate."""
        index = len(self.axes)
        self.axes.append(axis)
        if index == len(self.point):
            self.point.append(self._fill(axis))
        return self.point[index]

    def whole(self, least: int | None, most: int | None, simplest: int = 0) -> int:
        low, high = map(int, _bounded(least, most))
        steps = high - low + 1
        if steps > _MOST_STEPS:
            return min(max(round(self.number(_interval(low, high))), low), high)
        if steps == 1:
            return low
        origin = (min(max(simplest, low), high) - low + 0.5) / steps
        return low + min(int(self.share(Axis(steps, origin)) * steps), steps - 1)

    def real(self, low: float, high: float, least_size: float) -> float:
        low, high = _bounded(low, high)
        value = low if low == high else self.number(_interval(low, high))
        value = float(min(max(float(value), low), high))
        if 0 < abs(value) < least_size:
            value = math.copysign(least_size, value)
        self.floats.setdefault(self.argument, []).append(value)
        return value

    def number(self, interval: Interval) -> Any:
        share = self.share(_continuous(interval.origin))
        if self.rough:
            return interval.at(share)
        return interval.near(share, self._leeway_at(len(self.axes) - 1))

    def numbers(self, interval: Interval, count: int) -> Any:
        if self.rough:
            return self.rough_numbers(interval, count)[0]
        return np.array([self.number(interval) for _ in range(count)], dtype=object)

    def rough_numbers(self, interval: Interval, count: int) -> tuple[Any, Any]:
        """Floats, and the leeway of each for a strategy that does its own rounding."""
        axis, start = _continuous(interval.origin), len(self.axes)
        self.axes += [axis] * count
        while len(self.point) < start + count:
            self.point.append(self._fill(axis))
        values = interval.at_each(np.array(self.point[start : start + count]))
        if self.rough:
            return values, None
        return values, np.array([self._leeway_at(start + index) for index in range(count)])

    def _leeway_at(self, index: int) -> float:
        if isinstance(self._leeway, float):
            return self._leeway
        return self._leeway[index] if index < len(self._leeway) else FINEST

    def length(self, least: int, most: float | None) -> int:
        return self.whole(least, least + _LONGEST if most is None or most > 10**6 else int(most))


@lru_cache(maxsize=1024)
def _continuous(origin: float) -> Axis:
    return Axis(0, origin)


@lru_cache(maxsize=1024, typed=True)
def _interval(low: float, high: float) -> Interval:
    ends = as_asked(low, high)
    is_open = ends[0] != low, ends[1] != high
    return Interval(Fraction(ends[0]), Fraction(ends[1]), open=is_open, decimal=True)


def as_asked(low: float, high: float) -> tuple[float, float]:
    return _meant(low, -math.inf), _meant(high, math.inf)


def _meant(end: float, outwards: float) -> float:
    """Hypothesis excludes an end by passing on its neighbour. This gives the end itself."""
    if not isinstance(end, float):
        return end
    if abs(end) <= sys.float_info.min and end * outwards < 0:
        return 0.0
    neighbour = math.nextafter(end, outwards)
    return neighbour if not _is_short(end) and _is_short(neighbour) else end


def _is_short(number: float) -> bool:
    return float(f"{number:.12g}") == number


@lru_cache(maxsize=1024, typed=True)
def _bounded(low: Any, high: Any) -> tuple[Any, Any]:
    has_low, has_high = (end is not None and abs(end) < sys.float_info.max for end in (low, high))
    reach = _FARTHEST * max(1, abs(low) if has_low else 0, abs(high) if has_high else 0)
    reach = min(reach, int(sys.float_info.max) // 2)
    return low if has_low else -reach, high if has_high else reach
