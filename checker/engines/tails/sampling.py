"""The draws of a tail claim at one setting, and the confidence bounds that they give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from checker.claims.claim import Claim, Inputs, Mutation, call
from checker.claims.errors import ClaimError
from checker.claims.estimates import Estimate
from checker.claims.plain import entry_name, to_key
from checker.claims.run import Run
from checker.engines.instances import naming, require_arguments
from checker.engines.sides import matched, unpack, unseeded, was_drawn_from
from checker.engines.tails.intervals import Floats, bounds, clopper_pearson, normal_bounds
from checker.engines.work import (
    CALLS_PER_UNIT,
    NUMBERS_PER_UNIT,
    calls_made,
    numbers_drawn,
    power_of_two,
)

ROUNDING = 1e-9
# A violation with less than this chance of being luck does not refute, but neither does it pass.
_LIKELY = 2e-3
# One call makes at most this many draws, and takes about this many random numbers at most.
_LARGEST_BLOCK, _NUMBERS_PER_BLOCK = 2**18, 2**22
_FIRST_BLOCK = 256


@dataclass(frozen=True)
class Test:
    """Estimates and confidence bounds for both sides, with a column for each entry."""

    left: Floats
    right: Floats
    """Rows: lower bound, estimate, upper bound."""
    two_sided: bool

    def _ways(self) -> list[tuple[Floats, Floats]]:
        return [(self.left, self.right), (self.right, self.left)][: 1 + self.two_sided]

    @property
    def excess(self) -> Floats:
        """How far the claim is surely violated, relatively. Negative where it is not."""
        return np.asarray(np.max([_relative(a[0], b[2]) for a, b in self._ways()], axis=0))

    @property
    def violated(self) -> bool:
        return bool(self.excess.max() > ROUNDING)

    @property
    def evidence(self) -> float:
        """The estimated violation in widths of the interval: above 1 if it is sure."""
        with np.errstate(all="ignore"):
            widths = [(a[1] - b[1]) / (a[1] - a[0] + b[2] - b[1]) for a, b in self._ways()]
        return float(np.nan_to_num(widths, nan=-1e9, neginf=-1e9, posinf=1e9).max())

    @property
    def resolution(self) -> float:
        """How far the right side must move for this test to see it."""
        size = np.maximum(abs(self.left[1]), abs(self.right[1]))
        with np.errstate(all="ignore"):
            reach = self.right[2] - self.left[0]
            if self.two_sided:
                reach = np.maximum(reach, self.left[2] - self.right[0])
            return float(np.where((size > 0) & np.isfinite(size), reach / size, np.inf).min())

    def shown(self, claim: Claim, inputs: Inputs) -> dict[str, str]:
        index, shape = int(self.excess.argmax()), self.left.shape[1:]
        note = f"At {entry_name(claim, inputs, index, shape)}." if shape != (1,) else ""
        return {
            "left": _text(self.left[:, index]),
            "right": _text(self.right[:, index]),
            "note": note,
        }


class Tally:
    """Grows on request. Draw k is the same whenever it is made, so a replay repeats it."""

    def __init__(self, claim: Claim, run: Run, inputs: Inputs, *stream: str | int) -> None:
        self.claim, self.inputs, self.draws = claim, inputs, 0
        self.numbers = 1.0
        """How many random numbers a draw takes."""
        self._run, self._stream = run, ("tail", claim.id, *stream)
        self._sides: tuple[Any, ...] = ()
        self._kept: tuple[list[Any], list[Any]] = [], []

    def reach(self, draws: int) -> "Tally":
        while self.draws < draws:
            largest = min(_LARGEST_BLOCK, power_of_two(_NUMBERS_PER_BLOCK / self.numbers))
            block = min(draws - self.draws, max(7 * self.draws, _FIRST_BLOCK), max(largest, 16))
            with naming(self.inputs):
                self._add(block)
        return self

    def under(self, other: "Tally") -> "Tally":
        """These draws beside the numbers of another call, which left the draws as they are."""
        other._kept, other.draws = self._kept, self.draws
        return other

    def has_draws_of(self, other: "Tally") -> bool:
        pairs = zip(chain(*self._kept), chain(*other._kept), strict=True)
        return all(np.array_equal(*pair) for pair in pairs)

    @property
    def estimates(self) -> list[Estimate]:
        return [side for side in self._sides if isinstance(side, Estimate)]

    @property
    def is_likely_violated(self) -> bool:
        return self.test(_LIKELY, self.claim.mutation).violated

    def failures(self) -> tuple[Floats, Floats] | None:
        """If one side is a probability: for each entry, the chance of the outcome that counts
        against the claim, as allowed and as seen."""
        if len(self.estimates) > 1 or self.estimates[0].values.dtype != bool:
            return None
        on_left = isinstance(self._sides[0], Estimate)
        (side,), other = self.estimates, np.asarray(self._sides[on_left], dtype=float)
        with np.errstate(all="ignore"):
            allowed = np.nan_to_num((other - side.offset) / side.factor, nan=1)
        chances = np.array(np.broadcast_arrays(allowed, sum(self._kept[not on_left]) / self.draws))
        bounded_above = (
            allowed < 0.5 if self.claim.two_sided else (np.sign(side.factor) > 0) == on_left
        )
        allowed, seen = np.where(bounded_above, chances, 1 - chances).reshape(2, -1)
        return allowed, seen

    def test(self, error: float, mutation: Mutation | None = None, *, rough: bool = False) -> Test:
        """Each bound fails with that chance. `rough` bounds for a mean serve only to rank."""
        with naming(self.inputs):
            rows = [row for side in (0, 1) for row in self._bounds(side, error, rough)]
            table = np.array(matched(*rows, dtype=float)).reshape(6, -1)
        left, right = table[:3], table[3:]
        if mutation and mutation.touches(to_key(self.inputs)):
            size = np.nan_to_num(np.maximum(abs(left[1]), abs(right[1])))
            if mutation.change == "undercut":
                right, size = right - right[1] + left[1], abs(left[1])
            right = np.sort(mutation.apply(right, size), axis=0)
        return Test(left, right, self.claim.two_sided)

    def _bounds(self, index: int, error: float, rough: bool) -> list[Any]:
        side, kept = self._sides[index], self._kept[index]
        if not isinstance(side, Estimate):
            return [side] * 3
        error /= 4 * side.values[0].size
        if side.values.dtype == bool:
            hits = np.sum(kept, axis=0)
            mean, ends = hits / self.draws, clopper_pearson(hits, self.draws, error)
        else:
            values = np.concatenate(kept)
            mean = values.mean(axis=0)
            ends = (
                normal_bounds(values, error)
                if rough
                else bounds(replace(side, values=values), error)
            )
        low, high = (side.offset + side.factor * end for end in ends)
        return [np.minimum(low, high), side.offset + side.factor * mean, np.maximum(low, high)]

    def _add(self, draws: int) -> None:
        rng = self._run.stream(*self._stream, self.draws)
        sides = unpack(call(self.claim.sides, {**self.inputs, "rng": rng, "draws": draws}))
        random = [side for side in sides if isinstance(side, Estimate)]
        if not random:
            raise ClaimError(
                "Neither side is a Probability or a Mean. Wrap the draws in one of them, or use "
                "@inequality for a statement without randomness."
            )
        if wrong := [side.values.shape for side in random if side.values.shape[:1] != (draws,)]:
            raise ClaimError(f"A side has shape {wrong[0]}; its first axis must be `draws` long.")
        numbers = numbers_drawn(rng)
        varies = not numbers and any((side.values != side.values[0]).any() for side in random)
        if varies and not was_drawn_from(rng, self._run.stream(*self._stream, self.draws)):
            raise ClaimError(
                "The draws do not come from the `rng` argument, so their randomness ignores the "
                "seed. Take `rng`, and make no generator of your own."
            )
        pairs = zip(_constants(self._sides), _constants(sides), strict=False)
        if not all(np.allclose(*pair, rtol=ROUNDING, atol=0, equal_nan=True) for pair in pairs):
            raise ClaimError(
                "A number outside Probability or Mean changes with the draws, and its own error "
                "would go uncounted. Use its exact value, or wrap it in Mean."
            )
        for side, kept in zip(sides, self._kept, strict=True):
            if isinstance(side, Estimate):
                kept.append(side.values.sum(axis=0) if side.values.dtype == bool else side.values)
        self._sides = tuple(
            replace(side, values=side.values[:1].copy()) if isinstance(side, Estimate) else side
            for side in sides
        )
        self.numbers = max(numbers / draws, 1) if not self.draws else self.numbers
        self.draws += draws


class Costs:
    """How many draws some amount of work buys. Making it also checks that draws follow the seed."""

    def __init__(self, claim: Claim, run: Run, inputs: Inputs) -> None:
        def tally(draws: int) -> Tally:
            return Tally(claim, run, inputs, "probe").reach(draws)

        require_arguments(claim.sides, inputs, "rng", "draws")
        first, again = (tally(64).test(0.1, rough=True) for _ in range(2))
        if not np.array_equal([first.left, first.right], [again.left, again.right], equal_nan=True):
            raise unseeded()
        few, more = (calls_made(partial(tally, draws)) for draws in (32, 64))
        self._calls = max(more - few, 0) // 32
        self.call = power_of_two(few / CALLS_PER_UNIT)
        """The work of one call, however few its draws."""

    def draw(self, numbers: float) -> float:
        return numbers / NUMBERS_PER_UNIT + self._calls / CALLS_PER_UNIT

    def draws(self, work: float, numbers: float) -> int:
        return power_of_two(work / self.draw(numbers))


def _constants(sides: Sequence[Any]) -> Iterator[Floats]:
    for side in sides:
        for number in (side.factor, side.offset) if isinstance(side, Estimate) else (side,):
            yield np.asarray(number, dtype=float)


def _relative(first: Floats, second: Floats) -> Floats:
    with np.errstate(all="ignore"):
        size = np.maximum(abs(first), abs(second))
        gap = np.where(np.isfinite(size), (first - second) / size, np.sign(first - second))
    return np.where(np.isnan(gap), -1.0, gap)


def _text(side: Floats) -> str:
    low, estimate, high = side
    return f"{estimate:.5g}" if low == high else f"{estimate:.4g} (surely {low:.4g} to {high:.4g})"
