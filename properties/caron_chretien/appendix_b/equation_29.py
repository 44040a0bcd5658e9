"""Equation (29): fresh-point error of the stationary point."""

import math

import numpy as np

from checker import Erratum, rate
from checker.validation import Array
from properties.caron_chretien.models.draws import WideDraws
from properties.caron_chretien.models.hypotheses import (
    ANY_CONSTANT,
    FREE_CONSTANTS,
    ONE_CONSTANT,
    VERY_WIDE,
)
from properties.caron_chretien.models.sampled_models import (
    INVERTIBLE_WIDE,
    LARGE_P,
    RANK_N,
    repaired,
    very_wide,
)

NEAREST = "The stationary point is the one nearest to θ*."


@rate(
    "cc.eq-29",
    title="Fresh-point error of the stationary point",
    cite="(29), in the proof of Theorem 3.1",
    tier="step",
    formula=r"|X_{n+1}^\top(\hat\theta-\theta^*)|\le t\,\frac{6\sqrt C\,C_{\ell''}C_{f'}"
    r"K_\varepsilon\sqrt n}{\delta\,((1-\alpha)\sqrt p-C_{K_Z}\sqrt n)}",
    experiment=very_wide,
    over=LARGE_P,
    assuming=VERY_WIDE,
    reading=f"{FREE_CONSTANTS} So is t. {NEAREST}",
    uses=["cc.thm-2.2", "cc.proof-b.2.fresh-tail"],
    examples=[RANK_N],
    in_symbols=lambda: {"t": ANY_CONSTANT},
    erratum=Erratum(
        "gap in proof",
        "It rests on Theorem 2.2: if A projects on n coordinates, Aᵀ(θ̂ − θ*) solves an n × n "
        "system, so the left side does not fall as p grows, while the bound tends to 0.",
    ),
)
def fresh_error(drawn: WideDraws) -> tuple[Array, float]:
    constant = drawn.C_loss * drawn.C_link * drawn.K_noise
    radius = constant * math.sqrt(drawn.n) / (drawn.delta * math.sqrt(drawn.p))
    return np.abs((drawn.fresh.Z * drawn.nearest_error).sum(axis=1)), radius


repaired(
    fresh_error,
    **INVERTIBLE_WIDE,
    reading=f"{ONE_CONSTANT} t is a constant. {NEAREST}",
    uses=["cc.thm-2.2.corrected", "cc.proof-b.2.fresh-tail.corrected"],
)(fresh_error)
