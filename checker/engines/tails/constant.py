"""The least value of an unknown constant that the draws at one setting need."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from checker.claims.claim import Claim, Inputs
from checker.claims.errors import ClaimError
from checker.claims.run import Run
from checker.engines.scaling.curves import Measured
from checker.engines.scaling.routes import Point
from checker.engines.tails.sampling import ROUNDING, Tally

# Constants are sought between this and its inverse.
LARGEST = 2.0**30
# An event that happened less often than this says nothing of its probability.
FEW_HITS = 4
# The relative precision of a constant: while settings are ranked, and when one is measured.
_COARSE, _FINE = 0.08, 0.005
_COMMON_FOR_A_MEAN = 1 / 32
# Bounds that each fail with this chance, four to a test, lie one standard error out.
_ONE_ERROR = 4 * 0.16


@dataclass(frozen=True)
class Need:
    """`log` is that of the constant: −∞ if the draws need none, and +∞ if none serves."""

    point: Point
    log: Measured
    rarity: float
    """log(2 / probability) of the failure, there. Means count as common events."""
    limited: bool
    """Whether the bound asks for more than the draws can see, so that more may be needed."""
    numbers: float
    draws: int
    elasticity: float = 0.0
    """The slope of the bound against the constant, both in logarithms."""
    entry: int = 0
    reach: float = 0.0
    """As a stage of one parameter: the value up to which it is the worst."""


class Bisection:
    """All values of the constant meet the same draws."""

    def __init__(self, claim: Claim, run: Run, family: Inputs) -> None:
        self.claim, self.run, self.family = claim, run, family
        self.in_event: bool | None = None
        """Whether the constant changes the draws, once a setting has shown that."""
        self.draws, self.entries = 0, 1

    def tally(self, point: Point, log: float, draws: int, stream: str) -> Tally:
        mutation = self.claim.mutation
        constant = math.exp(log)
        constant = mutation.apply(constant, mutation.size(point)) if mutation else constant
        inputs = {**self.family, **dict(point), self.claim.unknown: constant}
        self.draws += draws
        with np.errstate(over="ignore", under="ignore"):
            return Tally(self.claim, self.run, inputs, stream, repr(point)).reach(draws)

    def need(
        self, point: Point, draws: int, start: float, stream: str = "", rarest: float = 0
    ) -> Need:
        """With a `stream`, the constant is measured finely, on draws of its own. Failures with a
        chance below `rarest` do not count."""
        floor = max(FEW_HITS / draws, rarest)
        at = self._tallies(point, draws, start, stream)

        def least(row: int, guess: float) -> float:
            precision = _FINE if stream else _COARSE
            return _threshold(lambda log: _fails(at(log), row, rarest), guess, precision)

        log = least(1, start)
        if not math.isfinite(log):
            return Need(point, Measured(log, 0), 0, False, at(start).numbers, draws)
        error = 0.0
        if stream:
            ends = [end for row in (0, 2) if math.isfinite(end := least(row, log))]
            error = max([_FINE, *(abs(end - log) for end in ends)])
        chance, limited, elasticity, entry = _COMMON_FOR_A_MEAN, False, 0.0, 0
        if (below := at(log - _COARSE).failures()) and (there := at(log).failures()):
            entry = int((below[1] * (below[1] > below[0])).argmax())
            # A count steps from above its bound to far below it, and has failed at the bound.
            chance = max(there[1][entry], min(there[0][entry], below[1][entry]), floor)
            limited = bool(self.in_event and there[0][entry] < floor / 2)
            if below[0][entry] > 0 and there[0][entry] > 0:
                elasticity = math.log(there[0][entry] / below[0][entry]) / _COARSE
        rarity, numbers = math.log(2 / chance), at(log).numbers
        return Need(point, Measured(log, error), rarity, limited, numbers, draws, elasticity, entry)

    def above(
        self, point: Point, draws: int, floor: float, precision: float, rarest: float
    ) -> float:
        """The logarithm of the constant if it exceeds `floor`, which one call tells, or else −∞."""
        at = self._tallies(point, draws, floor, "")
        if not _fails(at(floor), 1, rarest):
            return -math.inf
        return _threshold(lambda log: _fails(at(log), 1, rarest), floor, precision)

    def _tallies(
        self, point: Point, draws: int, start: float, stream: str
    ) -> Callable[[float], Tally]:
        @cache
        def at(log: float) -> Tally:
            if self.in_event is False and log != start:
                return at(start).under(self.tally(point, log, 2, stream))
            return self.tally(point, log, draws, stream)

        return at

    def study(self, point: Point, draws: int) -> float:
        """Learn from two extreme constants where the constant stands, and that larger is weaker.

        Returns the random numbers that a draw takes.
        """
        small, large = (
            self.tally(point, sign * math.log(1000), draws, "study") for sign in (-1, 1)
        )
        if _fails(large, 0) and not _fails(small, 1):
            name = self.claim.unknown
            raise ClaimError(
                f"The statement holds for a small {name} and fails for a large one. A larger "
                f"constant must weaken it: write 1 / {name} where the paper has a small constant."
            )
        self.in_event = bool(self.in_event) or not small.has_draws_of(large)
        self.entries = large.test(_ONE_ERROR, rough=True).left.shape[1]
        return large.numbers


def _fails(tally: Tally, row: int, rarest: float = 0) -> bool:
    """Row 0 asks whether it surely does, 1 whether it seems to, and 2 whether it may."""
    test, failures = tally.test(_ONE_ERROR, rough=True), tally.failures()
    left, right = test.left[row], test.right[2 - row]
    hits = max(FEW_HITS, rarest * tally.draws)
    seen = failures[1] * tally.draws >= hits - (row - 1) * hits**0.5 if failures else True
    return bool((seen & (left - right > ROUNDING * np.minimum(abs(left), abs(right)))).any())


def _threshold(fails: Callable[[float], bool], guess: float, precision: float) -> float:
    """The least logarithm at which nothing fails, by steps that first grow and then halve."""
    end, step = math.log(LARGEST), precision
    guess = min(max(guess, -end), end)
    direction = 1 if fails(guess) else -1
    while fails(beyond := min(max(guess + direction * step, -end), end)) == (direction > 0):
        if abs(beyond) == end:
            return direction * math.inf
        guess, step = beyond, 4 * step
    low, high = sorted((guess, beyond))
    while high - low > 1.01 * precision:
        middle = (low + high) / 2
        low, high = (middle, high) if fails(middle) else (low, middle)
    return high
