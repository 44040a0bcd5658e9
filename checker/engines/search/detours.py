"""Descents for where the slack shows no way: an identity, a side of 0, and a hidden branch."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from checker.engines.search.descents import (
    LOWEST_SIDES,
    RAW,
    RELATIVE,
    Descent,
    Height,
    decades,
    highest_sides,
)
from checker.engines.search.landscape import NOISE, Landscape, Reading, Spent
from checker.engines.search.points import uniform
from checker.exact.branches import Branch

# A descent may take this share of all readings, within these bounds for each coordinate.
LARGEST_SHARE, _READINGS_PER_AXIS = 0.25, (75, 400)
# The way to an extreme need not be followed to its last digit.
_READINGS_TO_AN_EXTREME = 25
# Coordinates above this may be held still, to keep the scale: in this share of descents.
_PINNED, _PINNING_SHARE = 0.7, 0.85
# Gaps whose quartiles are this many times apart are also lowered on a logarithmic scale.
_WIDE = 100
# Descents on that scale get this many times the work of the others.
_GENERIC_WORK = 2
# Most branches are in plain sight or on the right, so this many are tried.
_BRANCHES_TRIED = 24


def to_an_extreme(
    landscape: Landscape, start: Reading, whole: float, rng: Random
) -> Iterator[Reading]:
    """Where an identity holds its gap is noise, which is no use to climb.

    One that fails in a sliver changes its branch there, and most often at an extreme of its sides.
    """
    most = min(whole * LARGEST_SHARE, (len(start.axes) + 1) * _READINGS_TO_AN_EXTREME)
    landscape.entry = rng.randrange(start.entries)
    start = landscape.read(start.point) or start
    descent = Descent(landscape, start, rng.choice((LOWEST_SIDES, highest_sides)), most)
    with suppress(Spent):
        descent.by_gradient()
    if descent.first_violation:
        yield descent.first_violation


def along_a_branch(landscape: Landscape, whole: float, rng: Random) -> Iterator[Reading]:
    """A maximum on the left must hold in each branch, but a descent sees only the largest."""
    descent = None
    try:
        landscape.branch = branch = Branch(place=-1, choice=0)
        start = landscape.read((), uniform(rng))
        places = branch.met
        for _ in range(_BRANCHES_TRIED if start and places else 0):
            landscape.branch = Branch(rng.randrange(places), rng.getrandbits(16))
            # A branch that leaves more slack is on the left, and hidden.
            if start and (hidden := landscape.read(start.point)) and hidden.slack > start.slack:
                descent = prepared(landscape, hidden, RELATIVE, whole, rng)
                with suppress(Spent):
                    descent.by_gradient()
                break
    finally:
        landscape.branch = None
    if descent:
        landscape.allowance = max(landscape.allowance, 1)  # for the reading that counts
        yield from filter(None, [landscape.read(descent.best.point)])


def down_the_decades(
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
            descent = prepared(landscape, start, decades, whole, rng)
            with suppress(Spent):
                descent.by_gradient()
            yield from findings(descent)


def prepared(
    landscape: Landscape, start: Reading, height: Height, whole: float, rng: Random
) -> Descent:
    """A descent with its share of the `whole` number of readings."""
    if start.entries > 1 and rng.random() < 0.5:
        landscape.entry = rng.randrange(start.entries)
        start = landscape.read(start.point) or start
    least, most = ((len(start.axes) + 1) * each for each in _READINGS_PER_AXIS)
    height = RAW if height is RELATIVE and is_flat(start) else height
    descent = Descent(landscape, start, height, min(max(whole * LARGEST_SHARE, least), most))
    if is_flat(start) and rng.random() < (_PINNING_SHARE if height is decades else 0.5):
        # A gap is lowered most easily by shrinking everything, which shows nothing.
        descent.pinned = {at for at, share in enumerate(start.point) if share > _PINNED}
    return descent


def findings(descent: Descent) -> Iterator[Reading]:
    yield descent.best
    if descent.first_violation and descent.first_violation is not descent.best:
        yield descent.first_violation


def is_flat(reading: Reading) -> bool:
    """Whether the slack is constant around it, as where one side is 0."""
    return abs(reading.slack) >= 1 - NOISE


def spans_decades(screened: list[Reading]) -> bool:
    gaps = sorted(abs(reading.gap) for reading in screened)
    return gaps[3 * len(gaps) // 4] > _WIDE * gaps[len(gaps) // 4]
