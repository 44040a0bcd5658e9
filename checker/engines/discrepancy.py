"""The relative difference between the sides of a limit, summarised over the draws at one size."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy

from checker.claims.claim import Mutation
from checker.claims.errors import ClaimError
from checker.engines.intervals import Floats

_SMALLEST_SCALE = 0.1


@dataclass(frozen=True)
class Discrepancy:
    """Columns hold each entry's difference d, then each −d, then each |d|."""

    mean: Floats
    error: Floats
    spread: float
    draws: int
    sides: Floats

    @classmethod
    def of(cls, draws: list[Floats], mutation: Mutation | None) -> Self:
        if len({draw.shape for draw in draws}) > 1:
            raise ClaimError("The sides of a limit must have one shape in every draw.")
        if not np.isfinite(draws).all():
            raise ClaimError("A side of a limit is infinite. Add the missing hypothesis.")
        left, right, *given = np.moveaxis(np.array(draws), 1, 0)
        scale = abs(given[0] if given else right).mean(axis=0)
        if not given:
            scale = np.maximum(scale, _SMALLEST_SCALE * scale.max())
        if not scale.all():
            raise ClaimError(
                "The right side or the scale is zero, so a relative discrepancy has no meaning. "
                "Return as a third item the positive scale against which left − right is to vanish."
            )
        if mutation:
            right = mutation.apply(right, scale)
        gaps = (left - right) / scale
        # The limit is in probability, so one wild draw must not move the mean without bound.
        clip = np.maximum(1, 4 * np.median(abs(gaps), axis=0))
        gaps = np.clip(gaps, -clip, clip)
        columns = np.hstack([gaps, -gaps, abs(gaps)])
        deviation = columns.std(axis=0, ddof=min(1, len(gaps) - 1))
        return cls(
            mean=columns.mean(axis=0),
            error=deviation / np.sqrt(len(gaps)),
            spread=float(deviation.max()),
            draws=len(gaps),
            sides=np.array([left.mean(axis=0), right.mean(axis=0)]),
        )

    @property
    def coordinates(self) -> int:
        return len(self.mean) // 3

    def largest(self, columns: Floats) -> float:
        """The largest value among the signed columns."""
        return float(columns[: 2 * self.coordinates].max())

    def width(self, error_rate: float) -> Floats:
        return -float(scipy.special.stdtrit(max(self.draws - 1, 1), error_rate)) * self.error

    def point(self, size: int, column: int) -> Floats:
        """The size, then the mean and its 95% interval in percent."""
        mean, width = 100 * self.mean[column], 100 * self.width(0.025)[column]
        return np.round([size, mean, mean - width, mean + width], 4)
