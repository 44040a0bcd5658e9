"""Theorem 4.3 on large Gaussian designs."""

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.tuning.large_folds import SCOPE, SHARED
from properties.han_xu.models.tuning.large_gaussian import LargeStudy, restating
from properties.han_xu.models.tuning.oracle import REGRET_SCALE, risks_of, scales
from properties.han_xu.section_4 import theorem_4_3


@limit(
    "hx.thm-4.3.gaussian",
    scope=f"{SCOPE} {REGRET_SCALE}",
    **restating(theorem_4_3.k_fold),
    **SHARED,
)
def k_fold(study: LargeStudy) -> tuple[Array, Array, Array]:
    """k-fold cross-validation is near-optimal for all three risks: large Gaussian designs."""
    risks = risks_of(study.draw)
    tuned, least = risks[:, study.draw.fold_scores.argmin()], risks.min(axis=1)
    return tuned, least, scales(least, study.draw.setting)
