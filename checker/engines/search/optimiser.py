"""Many descents from many starts, until the allowance is spent."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from random import Random
from statistics import fmean

from checker.engines.search.descents import (
    LOGITS,
    RAW,
    RELATIVE,
    SINES,
    Descent,
)
from checker.engines.search.detours import (
    LARGEST_SHARE,
    along_a_branch,
    down_the_decades,
    findings,
    is_flat,
    prepared,
    spans_decades,
    to_an_extreme,
)
from checker.engines.search.landscape import Landscape, Reading, Spent
from checker.engines.search.points import fills, periodic

# Points screened before each descent: this many, and as many more for each coordinate.
_SCREENED, _SCREENED_PER_AXIS = 24, 3
# A patterned start is the tightest of this many, unless it is so near a tie that it would stay.
_PATTERNS, _TIED = 4, 1e-7
# A hidden branch of a maximum is looked for on one turn of so many.
_BRANCH_TURNS = 6
# Where there are gradients, evolution is ten times as dear, and is held to this share of readings.
_EVOLUTION_SHARE = 0.2
# What a start is chosen for, in turn. Its length is coprime to that of the other cycles below.
_STARTS = (
    "tightest", "largest", "least gap", "nearby", "patterned", "any", "nearby",
    "tightest", "patterned", "nearby", "largest",
)  # fmt: skip


def low_points(landscape: Landscape, rng: Random) -> Iterator[Reading]:
    """The end of each descent, and any violation that was passed on the way."""
    supply, whole = fills(rng), landscape.allowance / landscape.cost
    lowest: Reading | None = None
    evolved, at_first = 0, landscape.readings
    with suppress(Spent):
        for turn in count():
            landscape.entry, before = None, landscape.allowance
            batch = _SCREENED + _SCREENED_PER_AXIS * (len(lowest.axes) if lowest else 0)
            batch = max(min(batch, int(whole * LARGEST_SHARE / 4)), 2)
            screened = [
                found for fill in islice(supply, batch) if (found := landscape.read((), fill))
            ]
            if not screened:
                continue
            tightest = min(screened, key=RELATIVE)
            lowest = min(lowest or tightest, tightest, key=RELATIVE)
            yield tightest
            if landscape.claim.kind == "identity" and landscape.sign > 0:
                yield from to_an_extreme(landscape, rng.choice(screened), whole, rng)
                continue
            if turn % _BRANCH_TURNS == 0 and landscape.rough and landscape.sign > 0:
                yield from along_a_branch(landscape, whole, rng)
            start = _start(landscape, _STARTS[turn % len(_STARTS)], screened, lowest, rng)
            height = RAW if turn % 2 else RELATIVE
            descent = prepared(landscape, start, height, whole, rng)
            with suppress(Spent):
                done = landscape.readings
                if _evolves(descent, turn, evolved / (done - at_first)):
                    descent.by_evolution(rng, spread=10 ** -rng.uniform(0.6, 1.5))
                    evolved += landscape.readings - done
                _descend(descent, screened, turn, rng)
            yield from findings(descent)
            # Among ties the latest counts, so that the search wanders over the set of them.
            if descent.best.least < max(lowest.slack, _TIED):
                lowest = descent.best._replace(slack=descent.best.least)
            if 2 * sum(map(is_flat, screened)) > len(screened) and spans_decades(screened):
                yield from down_the_decades(landscape, before - landscape.allowance, whole, rng)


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


def _evolves(descent: Descent, turn: int, share_so_far: float) -> bool:
    if all(axis.steps for axis in descent.best.axes):
        return turn % 5 in (2, 4)
    return turn % 5 == 2 and share_so_far < _EVOLUTION_SHARE


def _descend(descent: Descent, screened: list[Reading], turn: int, rng: Random) -> None:
    descent.by_gradient(LOGITS if turn % 3 == 2 else SINES)
    if descent.met_a_wall and turn % 2 == 0 and (anchor := _inside(descent, screened)):
        descent.left = max(descent.left, descent.landscape.allowance / descent.landscape.cost / 2)
        descent.by_gradient(anchor=anchor)
    while descent.by_steps(rng):
        descent.by_gradient()
