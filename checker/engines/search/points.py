"""Points of the cube to start from: spread out, degenerate, patterned, or simply all of them."""

import math
from collections.abc import Callable, Iterator
from itertools import count, cycle
from random import Random

from checker.engines.cube import Axis, Cube, Fill

# Distances from an end or from the origin are drawn log-uniformly over this many decades.
_DECADES = 9
_LONGEST_PERIOD = 4


def uniform(rng: Random) -> Fill:
    return lambda axis: rng.random()


def _special(rng: Random, axis: Axis) -> float:
    return rng.choice((0.0, 1.0, axis.origin))


def _beside(rng: Random, share: float, distance: float) -> float:
    moved = abs(share + rng.uniform(-distance, distance))
    return moved if moved <= 1 else 2 - moved


def _on_faces(rng: Random) -> Fill:
    """Some coordinates at an end or at the origin."""
    rate = rng.random()
    return lambda axis: _special(rng, axis) if rng.random() < rate else rng.random()


def _of_many_scales(rng: Random) -> Fill:
    """Each coordinate near an end or the origin, at a distance of its own magnitude."""
    decades = rng.uniform(1, _DECADES)
    return lambda axis: _beside(rng, _special(rng, axis), 10 ** -rng.uniform(0, decades))


def periodic(rng: Random) -> Fill:
    """Nearly equal or alternating values, where symmetric statements are tight."""
    distance = 10 ** -rng.uniform(0.5, 4) if rng.random() < 0.8 else 0.0
    period, places = rng.randint(1, _LONGEST_PERIOD), count()
    pattern: dict[int, float] = {}

    def fill(axis: Axis) -> float:
        if axis.steps and not pattern and rng.random() < 0.5:  # perhaps a dimension
            return rng.random()
        place = next(places) % period
        if place not in pattern:
            pattern[place] = _special(rng, axis) if rng.random() < 0.4 else rng.random()
        return _beside(rng, pattern[place], distance)

    return fill


def _largest(rng: Random) -> Fill:
    """The first whole numbers at their largest, since those tend to be the dimensions."""
    leading, places, rest = rng.randint(1, 2), count(), rng.choice((uniform, periodic))(rng)
    return lambda axis: 1.0 if next(places) < leading and axis.steps else rest(axis)


_STYLES: tuple[Callable[[Random], Fill], ...] = (
    uniform,
    _on_faces,
    periodic,
    uniform,
    _of_many_scales,
    _largest,
)


def fills(rng: Random) -> Iterator[Fill]:
    """An endless supply of ways to make up one point each."""
    return (style(rng) for style in cycle(_STYLES))


def finite_size(cube: Cube, rng: Random, probes: int = 16) -> float:
    """An estimate of the number of points (Knuth's), which is infinite beside a continuum."""
    total = 0.0
    for _ in range(probes):
        cube.instance(fill=uniform(rng))
        total += math.prod(float(axis.steps or math.inf) for axis in cube.axes)
        if math.isinf(total):
            break
    return total / probes


def every_point(cube: Cube) -> Iterator[list[float] | None]:
    """One point for each sequence of choices, as an odometer turns. None if one is continuous."""
    point: list[float] = []
    while True:
        cube.instance(point, lambda axis: 0.5 / (axis.steps or 1))
        point, axes = list(cube.point), list(cube.axes)
        yield list(point) if all(axis.steps for axis in axes) else None
        while point and point[-1] + 1 / (axes[-1].steps or 1) > 1:
            del point[-1], axes[-1]
        if not point:
            return
        point[-1] = (int(point[-1] * axes[-1].steps) + 1.5) / axes[-1].steps
