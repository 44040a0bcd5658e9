"""Equation (35): tail of the fitted noise at the fresh point."""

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
    FITTED_NOISE,
    LARGE_P,
    RANK_N,
    repaired,
    very_wide,
)


def tail_formula(index: str) -> str:
    return (
        r"\mathbb P\Big(|\langle X^\top(XX^\top)^\dagger\varepsilon,X_{n+1}\rangle|\ge"
        r"\sqrt{\tau\tfrac np\log n}\Big)\le2\exp\Big(-\frac{\tau\log n\,(1-\alpha-C_{K_Z}"
        r"\sqrt{n/p})^2}{8K_Z^2C'^2K_\varepsilon^2\kappa_"
        + index
        + r"(A)^2}\Big)+4e^{-c_{K_Z}\alpha p}+e^{-cC'^2n}"
    )


@rate(
    "cc.eq-35",
    title="Tail of the fitted noise at the fresh point",
    cite="(35) and (36), in the proof of Theorem 3.1",
    tier="step",
    formula=tail_formula("n"),
    experiment=very_wide,
    over=LARGE_P,
    assuming=VERY_WIDE,
    reading=f"{FREE_CONSTANTS} τ log n is a constant times (κ_n(A) K_ε)², which fixes the first "
    f"term.",
    uses=["cc.eq-34", "cc.thm-c.3", "cc.proof-b.5.subgaussian-tail", "cc.proof-b.5.s1-bound"],
    examples=[RANK_N],
    in_symbols=lambda: {"τ log n": ANY_CONSTANT},
    erratum=Erratum(
        "gap in proof",
        "It rests on (34): if A projects on n coordinates, κ_n(A) = 1 and the inner product tends "
        "in law to ‖ε‖ times a Cauchy variable as p grows, while the threshold tends to 0.",
    ),
)
def fitted_noise_tail(drawn: WideDraws) -> tuple[Array, float]:
    tau_log_n = (drawn.K_noise * drawn.s(1) / drawn.s(drawn.n)) ** 2
    product = np.abs(drawn.fresh_predictor(drawn.fitted_noise))
    return product, math.sqrt(tau_log_n * drawn.n / drawn.p)


@repaired(
    fitted_noise_tail,
    formula=tail_formula("p").replace(r"\alpha p}", r"\alpha^2p}"),
    **FITTED_NOISE,
    reading=f"{ONE_CONSTANT} τ log n is a constant times (κ_p(A) K_ε)², where κ_p(A) = s₁(A) / "
    f"s_p(A).",
    uses=[
        "cc.eq-34.corrected",
        "cc.thm-c.3.corrected",
        "cc.proof-b.5.subgaussian-tail.corrected",
        "cc.proof-b.5.s1-bound",
    ],
)
def fitted_noise_tail_by_full_condition(drawn: WideDraws) -> tuple[Array, float]:
    tau_log_n = (drawn.K_noise * drawn.s(1) / drawn.s(drawn.p)) ** 2
    product = np.abs(drawn.fresh_predictor(drawn.fitted_noise))
    return product, math.sqrt(tau_log_n * drawn.n / drawn.p)
