"""Theorem 4.4: cross-validated intervals are nearly the shortest, and cover as they promise.

GCV has the hypotheses of Theorem 4.2, and k folds have those of Theorem 4.3.
"""

import math

import numpy as np
import scipy
from numpy.typing import NDArray

from checker import limit
from checker.ridge import Array, fixed_point
from checker.ridge.confidence import precision_roots
from properties.han_xu.models.sampled.replicates import averaged
from properties.han_xu.models.settings import SLOW_BOUND, vanishes
from properties.han_xu.models.tuning.experiment import (
    BATCHES_IN_THE_END,
    EACH,
    FEWEST_FOLDS,
    FIXED_FOLDS,
    ON_XI_L,
    SECTION_4,
    Study,
    tuning,
)

ALPHAS = np.array([0.05, 0.25])
SCOPE = f"{SLOW_BOUND} {ON_XI_L}"
COVERAGE_USES = ["hx.eq-4.6.seq", "hx.thm-2.4.1", "hx.prop-2.1.2a"]


@limit(
    "hx.thm-4.4.length",
    cite="Theorem 4.4",
    formula=vanishes(
        r"\frac{\sqrt n}{z_{\alpha/2}}\max_j\Big||\mathrm{CI}_j(\hat\eta^{\mathsf{CV}}_L)|"
        r"-\min_{\eta\in\Xi_L}|\mathrm{CI}_j(\eta)|\Big|"
    ),
    reading=FIXED_FOLDS,
    scope="GCV minimises the length by its definition, so only k folds are checked. "
    f"{FEWEST_FOLDS} {SCOPE}",
    assuming=SECTION_4 | BATCHES_IN_THE_END,
    experiment=tuning,
    uses=["hx.thm-4.1.2", "hx.prop-2.1.2b", "hx.thm-3.2.pred", "hx.prop-11.3.2", "hx.thm-4.3"],
)
@averaged
def length(study: Study) -> tuple[Array, Array]:
    """Intervals tuned by k folds have nearly the least length on the path."""
    # By (4.7), √n/z times the length of CI_j is 2γ̂·(Σ⁻¹)_jj^(1/2).
    longest = 2 * study.gamma * precision_roots(study.setting.covariance).max()
    return longest[EACH, study.fold_scores.argmin(axis=1)], longest.min(axis=1)


def coverage_at(study: Study, chosen: NDArray[np.intp]) -> tuple[Array, Array]:
    """The share of the intervals that cover, with a penalty chosen for each data set, and 1 − α."""
    sigma, n = study.setting.covariance, study.setting.features
    tau = fixed_point(study.setting, study.etas).tau[chosen, None]
    debiased = (sigma.eigenvalues + tau) / sigma.eigenvalues * study.estimates[EACH, chosen]
    misses = abs(sigma.from_eigenbasis(debiased - study.signals[:, 0]))
    deviations = study.gamma[EACH, chosen, None] * precision_roots(sigma) / math.sqrt(n)
    covered = [misses <= z * deviations for z in scipy.special.ndtri(1 - ALPHAS / 2)]
    return np.mean(covered, axis=(1, 2)), 1 - ALPHAS


def average_coverage(method: str) -> str:
    interval = rf"\mathrm{{CI}}_j(\hat\eta^{{\mathsf{{{method}}}}}_L)"
    return vanishes(rf"\frac1n\sum_j\mathbf{{1}}\big(\mu_{{0,j}}\in{interval}\big)-(1-\alpha)")


@limit(
    "hx.thm-4.4.coverage.gcv",
    cite="Theorem 4.4",
    formula=average_coverage("GCV"),
    scope=f"α is 0.05 and 0.25. {SCOPE}",
    assuming=SECTION_4,
    experiment=tuning,
    uses=[*COVERAGE_USES, "hx.thm-4.1.2"],
)
def coverage_by_gcv(study: Study) -> tuple[Array, Array]:
    """Intervals tuned by GCV have their nominal average coverage."""
    return coverage_at(study, study.gamma.argmin(axis=1))


@limit(
    "hx.thm-4.4.coverage",
    cite="Theorem 4.4",
    formula=average_coverage("CV"),
    reading=FIXED_FOLDS,
    scope=f"α is 0.05 and 0.25. {FEWEST_FOLDS} {SCOPE}",
    assuming=SECTION_4 | BATCHES_IN_THE_END,
    experiment=tuning,
    uses=[*COVERAGE_USES, "hx.thm-4.4.length"],
)
def coverage(study: Study) -> tuple[Array, Array]:
    """Intervals tuned by k folds have their nominal average coverage."""
    return coverage_at(study, study.fold_scores.argmin(axis=1))
