"""Whether a drawn number lies within the bounds that the author meant, which may be rounded."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from checker.engines.rigorous import as_meant
from checker.engines.unrounded import Sourced, origins
from checker.engines.unrounded.meanings import Meanings
from checker.exact import Real
from checker.exact.rounding import simple_rational

_BOUNDED = ("floats", "rationals", "integers", "fractions")
# A solver with a loose tolerance may miss a bound by this share of its size.
_LOOSEST = 1e-3
# Hypothesis stands the largest float in for a missing bound.
_UNBOUNDED = 1e308


class Bounds:
    def __init__(self, code: Sourced) -> None:
        self.code = code
        self.passed: set[float] = set()
        """Bounds that were worked out without rounding during the draw."""
        self.crossed: Any = None
        """A bound that was rounded, and that a drawn number may lie beyond."""
        self.unknown: Any = None
        """One whose error is unknown, though the number is well inside it."""

    @cached_property
    def _found(self) -> Meanings:
        return self.code.meanings(origins.of_arguments, _BOUNDED, self.code.home)

    def hold(self, value: float | Fraction, ends: Sequence[Any]) -> None:
        for end, inwards in zip(ends, (1, -1), strict=False):
            size = end if end is None or isinstance(end, float) else Real(end).approximate
            if size is None or abs(size) > _UNBOUNDED:
                continue
            if isinstance(end, float) and (meant := self._meaning(end)) is not None:
                is_typed = meant.is_rational and meant == simple_rational(end)
                if not (is_typed or (inwards * (as_meant(value, False) - meant)).value >= 0):
                    self.crossed = end
            elif self._is_unknown(end, size):
                self.unknown = end
                if abs(float(value) - size) <= _LOOSEST * (abs(size) or 1):
                    self.crossed = end

    def _meaning(self, end: float) -> Real | None:
        """Hypothesis excludes an end by passing on its neighbour."""
        near = end, math.nextafter(end, math.inf), math.nextafter(end, -math.inf)
        numbers = self._found.numbers
        return next((numbers[each] for each in near if each in numbers), None)

    def _is_unknown(self, end: Any, size: float) -> bool:
        found = self._found
        if size in found.spoiled:
            return True
        if not isinstance(end, float) or end in self.passed:
            return False
        # Hypothesis turns filters into bounds too, and those are in no call.
        may_be_lost = simple_rational(end) is None or found.has_skipped
        return end in found.numbers or (may_be_lost and end not in found.sound)
