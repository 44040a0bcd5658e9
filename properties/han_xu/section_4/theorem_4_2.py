"""Theorem 4.2: generalised cross-validation is near-optimal for all three risks."""

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.settings import SLOW_BOUND, vanishes
from properties.han_xu.models.tuning.experiment import (
    ALL_THREE,
    EACH,
    ON_XI_L,
    SECTION_4,
    Study,
    tuning,
)
from properties.han_xu.models.tuning.oracle import REGRET_SCALE, risks_of, scales

FROM_SECTION_3 = [
    *(f"hx.thm-{number}.{risk}" for number in ("3.1", "3.2") for risk in ("pred", "est", "in")),
    "hx.prop-11.3.2",
    "hx.lem-11.4",
]


@limit(
    "hx.thm-4.2",
    cite="Theorem 4.2",
    formula=vanishes(r"R^\#(\hat\eta^{\mathsf{GCV}}_L)-\min_{\eta\in\Xi_L}R^\#(\eta)") + ALL_THREE,
    scope=f"{SLOW_BOUND} {ON_XI_L} {REGRET_SCALE}",
    assuming=SECTION_4,
    experiment=tuning,
    uses=["hx.eq-4.4", "hx.thm-4.1.2", *FROM_SECTION_3],
)
def generalised(study: Study) -> tuple[Array, Array, Array]:
    """Generalised cross-validation is near-optimal for all three risks."""
    chosen = study.gamma.argmin(axis=1)  # (4.3), for each data set
    risks = risks_of(study.draw)
    tuned, least = risks[:, EACH, chosen].mean(axis=1), risks.min(axis=2).mean(axis=1)
    return tuned, least, scales(least, study.setting)
