"""The slack of a claim as a function on the unit cube. It steers, and never decides."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from checker.claims.claim import Claim, Inputs, call
from checker.engines.comparison import exactly
from checker.engines.cube import Axis, Cube, Fill, simplest
from checker.engines.leaves import in_floats
from checker.exact.branches import Branch, steered

NOISE = 1e-13
"""A relative slack that rounding alone explains, in a formula that is well conditioned."""

# Sides below this have lost their digits to underflow.
_TINY = 1e-280
# The cost of a reading grows with the coordinates, from a fixed part as dear as this many.
_FIXED_AXES = 20


class Spent(Exception):
    """The allowance is used up."""


class Reading(NamedTuple):
    point: list[float]
    axes: list[Axis]
    slack: float
    """Relative to the larger side, of the entry that is steered."""
    gap: float
    """The same, not divided by anything. It still steers when one side is 0."""
    least: float
    """The slack of the tightest entry."""
    entries: int
    level: float
    """The value of the sides, or an entry's size: a slope where an identity's gap has none."""


Measures = tuple[float, float, float, int, float]


class Landscape:
    """With `rough` the claim runs on floats, and otherwise on exact numbers, which is slower.

    The claim is called with each of `partners` for its remaining arguments, and the best counts.
    """

    def __init__(self, claim: Claim, *, rough: bool) -> None:
        self.claim, self.rough, self.cube = claim, rough, Cube(claim.given, rough=rough)
        self.convert = in_floats if rough else exactly
        self._is_converted = rough and self.cube.is_ours
        self.partners: list[Inputs] = [{}]
        self.entry: int | None = None
        """The entry of array-valued sides to steer, or None for the tightest."""
        self.branch: Branch | None = None
        """The branch of a maximum to steer. A reading with one says nothing of the claim."""
        self.sign = 1
        """−1 turns the search for a violation into that for an instance that holds."""
        self.cost, self.allowance = 1, math.inf
        """The work of one reading, and what is left to spend."""
        self.costed_axes = 0.0
        """The number of coordinates at which it has that cost."""
        self.readings = 0
        self._tests = list(claim.assuming.values())
        self._is_identity = claim.kind == "identity"

    def read(self, point: Sequence[float] = (), fill: Fill = simplest) -> Reading | None:
        """None where a hypothesis is unmet, or the claim has no value."""
        if self.allowance <= 0:
            raise Spent
        # Any failure here only marks a place to avoid. Exact evaluation reports the errors.
        try:
            if (inputs := self.cube.instance(point, fill)) is None:
                return None
            inputs = inputs if self._is_converted else self.convert(inputs)
            found = [self._measure(inputs, partner) for partner in self.partners]
        except Exception:
            return None
        finally:
            growth = (len(self.cube.axes) + _FIXED_AXES) / (self.costed_axes + _FIXED_AXES)
            self.allowance -= self.cost * growth * len(self.partners)
        best = found[0] if len(found) == 1 else max(filter(None, found), default=None)
        if best is None:
            return None
        self.readings += 1
        return Reading(self.cube.point, self.cube.axes, *best)

    def _measure(self, inputs: Inputs, partner: Inputs) -> Measures | None:
        if partner:
            inputs = {**inputs, **self.convert(partner)}
        for met in self._tests:
            if not call(met, inputs):
                return None
        left, right = self._on_branch(inputs) if self.branch else call(self.claim.sides, inputs)
        if isinstance(left, np.ndarray | list | tuple) or isinstance(
            right, np.ndarray | list | tuple
        ):
            return self._measure_entries(np.asarray(left), np.asarray(right))
        # Subtracting first keeps the last digit of whole numbers and of exact ones.
        gap, left, right = float(right - left), float(left), float(right)
        size = max(abs(left), abs(right))
        gap = self.sign * (-abs(gap) if self._is_identity else gap)
        if not math.isfinite(gap):
            return None
        slack = gap / size if size > _TINY else self._at_zero()
        return slack, gap, slack, 1, (left + right) / 2

    def _on_branch(self, inputs: Inputs) -> Any:
        assert self.branch
        self.branch.met, token = 0, steered.set(self.branch)
        try:
            return call(self.claim.sides, inputs)
        finally:
            steered.reset(token)

    def _measure_entries(self, left: Any, right: Any) -> Measures | None:
        gaps = np.asarray(right - left, dtype=float).ravel()
        sizes = np.maximum(abs(left.astype(float)), abs(right.astype(float))).ravel()
        gaps = -abs(gaps) if self._is_identity else gaps
        slacks = np.where(sizes > _TINY, gaps / sizes, self._at_zero())
        if math.isnan(least := self.sign * float(slacks.min())):
            return None
        entry = (self.entry or 0) % len(gaps)
        level = float(sizes[entry])
        if self.entry is None or self.sign < 0:
            return least, self.sign * float(gaps.min()), least, len(gaps), level
        return float(slacks[entry]), float(gaps[entry]), least, len(gaps), level

    def _at_zero(self) -> float:
        """Two zeros are a tie where that matters, and otherwise say nothing of tightness."""
        return 0.0 if self.claim.strict or self._is_identity or self.sign < 0 else 1.0
