"""Theorem 4.2 on large Gaussian designs."""

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.tuning.large_gaussian import (
    PROBED,
    SCOPE,
    SHARED,
    LargeStudy,
    restating,
)
from properties.han_xu.models.tuning.oracle import REGRET_SCALE, risks_of, scales
from properties.han_xu.section_4 import theorem_4_2


@limit(
    "hx.thm-4.2.gaussian",
    scope=f"{SCOPE} {PROBED} {REGRET_SCALE}",
    **restating(theorem_4_2.generalised),
    **SHARED,
)
def generalised(study: LargeStudy) -> tuple[Array, Array, Array]:
    """Generalised cross-validation is near-optimal for all three risks: large Gaussian designs."""
    risks = risks_of(study.draw)
    tuned, least = risks[:, study.draw.gamma.argmin()], risks.min(axis=1)
    return tuned, least, scales(least, study.draw.setting)
