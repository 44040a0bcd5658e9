"""Settings spread over what `given` draws, and new ones near those that look worst."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from itertools import count
from typing import Any, Literal

import numpy as np

from checker.claims.claim import Inputs
from checker.claims.plain import fields_of, from_key, is_record, to_key, witness
from checker.claims.result import Witness
from checker.engines.cube import Axis, Cube

# Coordinates are rounded this far, so that a setting reads 0.25 and not 0.25031.
_LEEWAY = 5e-4
# Faults gather at the ends of ranges, so each end gets this share of the draws.
_AT_AN_END = 0.08
# Rejected or repeated draws in a row, after which the strategy counts as exhausted.
_PATIENCE = 150
# This many settings in a row leave no such slice of any range empty, as independent ones might.
_SLICES = 64
_STEPS = (0.03, 0.1, 0.3)
# Of two numbers this far apart, the smaller keeps only four digits in their sum.
_FLOATS_APART = 1e12
# Far above rounding, and far below anything that draws can see.
_NUDGE = 1e-9
# The chance of missing a share of the settings that a result says it would have met.
_MISS = 0.005


@dataclass(frozen=True)
class Setting:
    """One value of `given`. `place` is its point in the cube; a listed example has none."""

    key: str
    place: tuple[float, ...] = field(default=(), compare=False)
    origin: Literal["found", "given"] = field(default="found", compare=False)

    @property
    def inputs(self) -> dict[str, Any]:
        return from_key(self.key)

    def witness(self, **details: Any) -> Witness:
        return witness(self.inputs, origin=self.origin, **details)


def listed(examples: Sequence[Inputs]) -> list[Setting]:
    return list(dict.fromkeys(Setting(to_key(example), origin="given") for example in examples))


def spread(given: Any, rng: np.random.Generator) -> Iterator[Setting]:
    """Distinct settings, the simplest first, until the strategy has no more to give."""
    cube = Cube(given)

    def settings() -> Iterator[Setting | None]:
        yield _read(cube, cube.instance())
        while True:
            for shares in _latin_square(rng):
                yield _read(cube, cube.instance((), partial(_anywhere, shares), _LEEWAY))

    return _distinct(settings(), set())


def near(given: Any, leaders: Sequence[Setting], rng: np.random.Generator) -> Iterator[Setting]:
    """Distinct settings that differ from one of the leaders in a few coordinates."""
    cube = Cube(given)

    def settings() -> Iterator[Setting | None]:
        while places := [leader.place for leader in leaders if leader.place]:
            place = np.array(places[rng.integers(len(places))])
            moves = rng.random(len(place)) < min(0.7, 2 / len(place))
            place += moves * rng.choice(_STEPS) * rng.standard_normal(len(place))
            inside = np.clip(place, _LEEWAY / 2, 1 - _LEEWAY / 2).tolist()
            anywhere = partial(_anywhere, iter(rng.random, None))
            yield _read(cube, cube.instance(inside, anywhere, _LEEWAY))

    return _distinct(settings(), set(leaders))


def ordinary(settings: Iterable[Setting]) -> Iterator[Setting]:
    """Without those so extreme that floating point may decide them, unless there are no others."""
    extreme, found = [], False
    for setting in settings:
        if is_extreme(setting.inputs):
            extreme.append(setting)
        else:
            found = True
            yield setting
    yield from [] if found else extreme


def is_extreme(inputs: Inputs) -> bool:
    sizes = [1.0, *(abs(value) for value in floats_in(inputs) if value)]
    return max(sizes) > _FLOATS_APART * min(sizes)


def floats_in(inputs: Inputs) -> list[float]:
    return [value for _, value in _leaves(inputs, "") if isinstance(value, float)]


def nudged(inputs: Inputs, rng: np.random.Generator) -> list[Inputs]:
    """The instance with each of its floats moved a little, one way and the opposite way."""
    moves = {name: _NUDGE * rng.uniform(-1, 1) for name in inputs}
    return [
        {n: v * (1 + sign * moves[n]) if isinstance(v, float) else v for n, v in inputs.items()}
        for sign in (1, -1)
    ]


def hiding_share(seen: int) -> float:
    """An error that touches this share of the settings is all but sure to touch one seen."""
    return float(1 - _MISS ** (1 / max(seen, 1)))


def most_varied(settings: Sequence[Setting], wanted: int) -> list[Setting]:
    """The first setting, then each time the one that brings the most new values."""
    leaves = [dict(_leaves(setting.inputs, "")) for setting in settings]
    names = sorted({name for leaf in leaves for name in leaf})
    if len(settings) < 3 or not names:
        return list(settings[:wanted])
    apart = np.array([_distances([leaf.get(name) for leaf in leaves]) for name in names])
    order, nearest, closest = [0], apart[:, 0], apart[:, 0].mean(axis=0)
    while len(order) < min(wanted, len(settings)):
        novelty = nearest.sum(axis=0) + closest
        novelty[order] = -1
        order.append(chosen := int(novelty.argmax()))
        nearest = np.minimum(nearest, apart[:, chosen])
        closest = np.minimum(closest, apart[:, chosen].mean(axis=0))
    return [settings[index] for index in order]


def _latin_square(rng: np.random.Generator) -> Iterator[Iterator[float]]:
    """Rows of as many shares as are asked for. Each column meets every slice of its range once."""
    column = cache(lambda _: (rng.permutation(_SLICES) + rng.random(_SLICES)) / _SLICES)

    def shares(row: int) -> Iterator[float]:
        return (float(column(index)[row]) for index in count())

    return map(shares, range(_SLICES))


def _anywhere(shares: Iterator[float], axis: Axis) -> float:
    share = next(shares)
    if 0 < axis.steps < 1 / _AT_AN_END:
        return share
    return min(max((share - _AT_AN_END) / (1 - 2 * _AT_AN_END), _LEEWAY / 2), 1 - _LEEWAY / 2)


def _read(cube: Cube, inputs: Inputs | None) -> Setting | None:
    return None if inputs is None else Setting(to_key(inputs), tuple(cube.point))


def _distinct(settings: Iterator[Setting | None], seen: set[Setting]) -> Iterator[Setting]:
    misses = 0
    for setting in settings:
        if setting is not None and setting not in seen:
            misses = 0
            seen.add(setting)
            yield setting
        elif (misses := misses + 1) > _PATIENCE:
            return


def _leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if is_record(value):
        value = fields_of(value)
    if isinstance(value, Mapping) and value:
        for name, item in value.items():
            yield from _leaves(item, f"{path}.{name}")
    else:
        yield path, value


def _distances(values: list[Any]) -> Any:
    """Numbers differ by rank, from 0 to 1. Anything else is the same or not."""
    if all(isinstance(value, int | float | Fraction) for value in values):
        ranks = np.unique(np.array(values, dtype=float), return_inverse=True)[1]
        return abs(ranks[:, None] - ranks) / max(ranks.max(), 1)
    labels = np.array([to_key({"": value}) for value in values])
    return labels[:, None] != labels
