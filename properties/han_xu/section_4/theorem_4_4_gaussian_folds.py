"""Theorem 4.4 for k folds, on large Gaussian designs."""

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.tuning.large_folds import SCOPE, SHARED
from properties.han_xu.models.tuning.large_gaussian import BY_LENGTHS, PROBED, LargeStudy, restating
from properties.han_xu.section_4 import theorem_4_4
from properties.han_xu.section_4.theorem_4_4_gaussian import coverage_at


@limit(
    "hx.thm-4.4.length.gaussian",
    scope=f"{SCOPE} {PROBED}",
    **restating(theorem_4_4.length),
    **SHARED,
)
def length(study: LargeStudy) -> tuple[float, float]:
    """Intervals tuned by k folds have nearly the least length: large Gaussian designs."""
    # By (4.7) every length is γ̂ times a factor that is free of η.
    return study.draw.gamma[study.draw.fold_scores.argmin()], study.draw.gamma.min()


@limit(
    "hx.thm-4.4.coverage.gaussian-folds",
    scope=f"{BY_LENGTHS} {SCOPE} {PROBED}",
    **restating(theorem_4_4.coverage),
    **SHARED,
)
def coverage(study: LargeStudy) -> tuple[Array, Array]:
    """Intervals tuned by k folds have their nominal average coverage: large Gaussian designs."""
    return coverage_at(study, int(study.draw.fold_scores.argmin()))
