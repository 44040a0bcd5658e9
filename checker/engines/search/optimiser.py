"""Many descents from many starts, until the allowance is spent."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from random import Random
from statistics import fmean

from checker.engines.search.descents import (
    LOGITS,
    LOWEST_SIDES,
    RAW,
    RELATIVE,
    SINES,
    Descent,
    Height,
    decades,
    highest_sides,
)
from checker.engines.search.landscape import NOISE, Landscape, Reading, Spent
from checker.engines.search.points import fills, periodic, uniform

# Points screened before each descent: this many, and as many more for each coordinate.
_SCREENED, _SCREENED_PER_AXIS = 24, 3
# A descent may take this share of all readings, within these bounds for each coordinate.
_LARGEST_SHARE, _READINGS_PER_AXIS = 0.25, (25, 400)
# A patterned start is the tightest of this many, unless it is so near a tie that it would stay.
_PATTERNS, _TIED = 4, 1e-7
# Coordinates above this may be held still, to keep the scale of an instance.
_PINNED, _PINNING_SHARE = 0.7, 0.85
# Gaps whose quartiles are this many times apart are also lowered on a logarithmic scale.
_WIDE = 100
_GENERIC_WORK = 2
# What a start is chosen for, in turn. Its length is coprime to that of the other cycles below.
_STARTS = (
    "tightest", "largest", "least gap", "nearby", "patterned", "any", "nearby",
    "tightest", "patterned", "nearby", "largest",
)  # fmt: skip


def low_points(landscape: Landscape, rng: Random) -> Iterator[Reading]:
    """The end of each descent, and any violation that was passed on the way."""
    supply, whole = fills(rng), landscape.allowance / landscape.cost
    lowest: Reading | None = None
    with suppress(Spent):
        for turn in count():
            landscape.entry, before = None, landscape.allowance
            batch = _SCREENED + _SCREENED_PER_AXIS * (len(lowest.axes) if lowest else 0)
            batch = max(min(batch, int(whole * _LARGEST_SHARE / 4)), 2)
            screened = [
                found for fill in islice(supply, batch) if (found := landscape.read((), fill))
            ]
            if not screened:
                continue
            tightest = min(screened, key=RELATIVE)
            lowest = min(lowest or tightest, tightest, key=RELATIVE)
            yield tightest
            if landscape.claim.kind == "identity" and landscape.sign > 0:
                yield from _to_an_extreme(landscape, rng.choice(screened), whole, rng)
                continue
            start = _start(landscape, _STARTS[turn % len(_STARTS)], screened, lowest, rng)
            height = RAW if turn % 2 else RELATIVE
            descent = _descent(landscape, start, height, whole, rng)
            with suppress(Spent):
                _descend(descent, screened, turn, rng)
            yield from _findings(descent)
            # Among ties the latest counts, so that the search wanders over the set of them.
            if descent.best.least < max(lowest.slack, _TIED):
                lowest = descent.best._replace(slack=descent.best.least)
            if 2 * sum(map(_is_flat, screened)) > len(screened) and _spans_decades(screened):
                yield from _down_the_decades(landscape, before - landscape.allowance, whole, rng)


def _to_an_extreme(
    landscape: Landscape, start: Reading, whole: float, rng: Random
) -> Iterator[Reading]:
    """Where an identity holds its gap is noise, which is no use to climb.

    One that fails in a sliver changes its branch there, and most often at an extreme of its sides.
    """
    most = min(whole * _LARGEST_SHARE, (len(start.axes) + 1) * _READINGS_PER_AXIS[0])
    landscape.entry = rng.randrange(start.entries)
    start = landscape.read(start.point) or start
    descent = Descent(landscape, start, rng.choice((LOWEST_SIDES, highest_sides)), most)
    with suppress(Spent):
        descent.by_gradient()
    if descent.first_violation:
        yield descent.first_violation


def _down_the_decades(
    landscape: Landscape, work: float, whole: float, rng: Random
) -> Iterator[Reading]:
    """Plain descents from generic points, on the logarithm of the gap.

    Against a side of 0 screening cannot tell a promising start, since the least gap is merely
    the smallest instance. So these get several times the `work` that a chosen start has had.
    """
    until = landscape.allowance - _GENERIC_WORK * work
    while landscape.allowance > until:
        landscape.entry = None
        if start := landscape.read((), uniform(rng)):
            descent = _descent(landscape, start, decades, whole, rng)
            with suppress(Spent):
                descent.by_gradient()
            yield from _findings(descent)


def _descent(
    landscape: Landscape, start: Reading, height: Height, whole: float, rng: Random
) -> Descent:
    if start.entries > 1 and rng.random() < 0.5:
        landscape.entry = rng.randrange(start.entries)
        start = landscape.read(start.point) or start
    least, most = ((len(start.axes) + 1) * each for each in _READINGS_PER_AXIS)
    height = RAW if height is RELATIVE and _is_flat(start) else height
    descent = Descent(landscape, start, height, min(max(whole * _LARGEST_SHARE, least), most))
    if _is_flat(start) and rng.random() < (_PINNING_SHARE if height is decades else 0.5):
        # A gap is lowered most easily by shrinking everything, which shows nothing.
        descent.pinned = {at for at, share in enumerate(start.point) if share > _PINNED}
    return descent


def _findings(descent: Descent) -> Iterator[Reading]:
    yield descent.best
    if descent.first_violation and descent.first_violation is not descent.best:
        yield descent.first_violation


def _is_flat(reading: Reading) -> bool:
    """Whether the slack is constant around it, as where one side is 0."""
    return abs(reading.slack) >= 1 - NOISE


def _spans_decades(screened: list[Reading]) -> bool:
    gaps = sorted(abs(reading.gap) for reading in screened)
    return gaps[3 * len(gaps) // 4] > _WIDE * gaps[len(gaps) // 4]


def _start(
    landscape: Landscape, choice: str, screened: list[Reading], lowest: Reading, rng: Random
) -> Reading:
    match choice:
        case "tightest":
            return min(screened, key=RELATIVE)
        case "least gap":
            return min(screened, key=RAW)
        case "largest":
            return max(screened, key=lambda reading: len(reading.axes))
        case "patterned":
            patterns = (landscape.read((), periodic(rng)) for _ in range(_PATTERNS))
            untied = [found for found in patterns if found and abs(found.slack) > _TIED]
            return min(untied or screened, key=RELATIVE)
        case "nearby":
            spread, rate = 10 ** -rng.uniform(0.3, 2.5), rng.uniform(0.2, 1)
            moved = [
                min(max(share + rng.gauss(0, spread), 0), 1) if rng.random() < rate else share
                for share in lowest.point
            ]
            return landscape.read(moved) or lowest
    return rng.choice(screened)


def _inside(descent: Descent, screened: list[Reading]) -> list[float] | None:
    """A point that meets the hypotheses, as far from their edge as is easily found."""
    alike = [each.point for each in screened if each.axes == descent.best.axes]
    if not alike:
        return None
    centre = [fmean(shares) for shares in zip(*alike, strict=True)]
    return centre if descent.landscape.read(centre) else alike[0]


def _descend(descent: Descent, screened: list[Reading], turn: int, rng: Random) -> None:
    is_whole = all(axis.steps for axis in descent.best.axes)
    if turn % 5 == 2 or (is_whole and turn % 5 == 4):
        descent.by_evolution(rng, spread=10 ** -rng.uniform(0.6, 1.5))
    descent.by_gradient(LOGITS if turn % 3 == 2 else SINES)
    if descent.met_a_wall and turn % 2 == 0 and (anchor := _inside(descent, screened)):
        descent.left = max(descent.left, descent.landscape.allowance / descent.landscape.cost / 2)
        descent.by_gradient(anchor=anchor)
    while descent.by_steps(rng):
        descent.by_gradient()
