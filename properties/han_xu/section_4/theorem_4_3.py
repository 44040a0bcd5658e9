"""Theorem 4.3: k-fold cross-validation is near-optimal for all three risks."""

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.settings import SLOW_BOUND, vanishes
from properties.han_xu.models.tuning.experiment import (
    ALL_THREE,
    BATCHES_IN_THE_END,
    EACH,
    FEWEST_FOLDS,
    FIXED_FOLDS,
    ON_XI_L,
    SECTION_4,
    Study,
    tuning,
)
from properties.han_xu.models.tuning.oracle import REGRET_SCALE, risks_of, scales
from properties.han_xu.section_4.theorem_4_2 import FROM_SECTION_3


@limit(
    "hx.thm-4.3",
    cite="Theorem 4.3",
    formula=vanishes(r"R^\#(\hat\eta^{\mathsf{CV}}_L)-\min_{\eta\in\Xi_L}R^\#(\eta)") + ALL_THREE,
    reading=FIXED_FOLDS,
    scope=f"{FEWEST_FOLDS} {SLOW_BOUND} {ON_XI_L} {REGRET_SCALE}",
    assuming=SECTION_4 | BATCHES_IN_THE_END,
    experiment=tuning,
    uses=["hx.lem-b.3", "hx.eq-11.2", "hx.lem-12.1.1", "hx.lem-12.1.2b", *FROM_SECTION_3],
)
def k_fold(study: Study) -> tuple[Array, Array, Array]:
    """k-fold cross-validation is near-optimal for all three risks."""
    chosen = study.fold_scores.argmin(axis=1)  # (4.5), for each data set
    risks = risks_of(study.draw)
    tuned, least = risks[:, EACH, chosen].mean(axis=1), risks.min(axis=2).mean(axis=1)
    return tuned, least, scales(least, study.setting)
