"""Theorem 4.4 for generalised cross-validation, on large Gaussian designs."""

import numpy as np
import scipy

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.tuning.large_gaussian import (
    BY_LENGTHS,
    PROBED,
    SCOPE,
    SHARED,
    LargeStudy,
    restating,
)
from properties.han_xu.section_4.theorem_4_4 import ALPHAS, coverage_by_gcv


def coverage_at(study: LargeStudy, chosen: int) -> tuple[Array, Array]:
    """The share of the intervals (4.7) that cover at one penalty, and 1 − α."""
    spectrum, n = study.draw.setting.spectrum, study.draw.setting.features
    z = scipy.special.ndtri(1 - ALPHAS[:, None] / 2)
    half_widths = z * study.draw.gamma[chosen] / np.sqrt(n * spectrum.distinct)
    covered = 2 * scipy.special.ndtr(half_widths / study.debiased_deviations(chosen)) - 1
    return covered @ spectrum.multiplicities / n, 1 - ALPHAS


@limit(
    "hx.thm-4.4.coverage.gaussian",
    scope=f"{BY_LENGTHS} {SCOPE} {PROBED}",
    **restating(coverage_by_gcv),
    **SHARED,
)
def coverage(study: LargeStudy) -> tuple[Array, Array]:
    """Intervals tuned by GCV have their nominal average coverage: large Gaussian designs."""
    return coverage_at(study, int(study.draw.gamma.argmin()))
