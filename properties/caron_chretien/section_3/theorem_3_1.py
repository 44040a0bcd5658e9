"""Theorem 3.1: the prediction error of the minimum-norm interpolator at a fresh point.

The bound sees A only through its first n singular values. Take least squares, θ* = 0 and those
values equal to 1. If the others are 0, the error is z'G⁻¹ε for a square G and a fresh row z, both
nearly Gaussian: ‖ε‖ times a Cauchy variable, so of order √n. If they are 1/p, they add about I/p
to GG', whose least eigenvalue is of order 1/n, and nothing changes while p ≫ n.

For the repair, θ° = Pθ̂ with P = X⁺X, and ‖A'Pu‖ and ‖A'(I − P)u‖ are at most κ_p(A) ‖A'u‖. So
θ° − θ* = P(θ̂ − θ*) − (I − P)θ* has ‖A'(θ° − θ*)‖ ≤ κ_p(A) (r + ‖A'θ*‖).
"""

import math

import numpy as np

from checker import Erratum, rate
from checker.ridge_function import Growth, Mixing, RidgeFunctionFamily
from checker.validation import Array
from properties.caron_chretien.models.draws import WideDraws, norm
from properties.caron_chretien.models.hypotheses import (
    ANY_CONSTANT,
    FREE_CONSTANTS,
    INVERTIBLE,
    MODELS,
    ONE_CONSTANT,
    VERY_WIDE,
)
from properties.caron_chretien.models.sampled_models import (
    INVERTIBLE_WIDE,
    LARGE_P,
    repaired,
    very_wide,
)

GAP = r"|f(X_{n+1}^\top\hat\theta^\circ)-f(X_{n+1}^\top\theta^*)|"
RADIUS = (
    r"\frac{6\sqrt C\,C_{\ell''}C_{f'}K_\varepsilon\sqrt n}"
    r"{\delta\,((1-\alpha)\sqrt p-C_{K_Z}\sqrt n)}"
)
LAST_TERMS = r"tK_Z\|A^\top\theta^*\|_2+\sqrt{\tau\tfrac np\log n}+t\," + RADIUS
FORMULA = GAP + r"\le C_{f'}\Big(|\varepsilon_{n+1}|+" + LAST_TERMS + r"\Big)"
READING = (
    f"{FREE_CONSTANTS} The printed probability depends on A only through τ / κ_n(A)², so t and "
    "τ / (κ_n(A) K_ε)² are constants too, as large as a small failure probability needs. The left "
    f"side is the error's excess over |ε|."
)
GROWING = {
    **VERY_WIDE,
    "n grows, so that exp(−cC′²n) tends to 0": lambda growth: growth.exponent > 0,
}
WELL_CONDITIONED = {"s₁(A) / s_p(A) is bounded": lambda family: family.mixing.bounded_condition}
OTHER_STEPS = ["cc.eq-27", "cc.eq-28", "cc.eq-31", "cc.eq-32", "cc.proof-b.6.lipschitz"]
REPAIRED_STEPS = [
    "cc.eq-27",
    "cc.proof-b.4.min-norm-formula.corrected",
    "cc.thm-2.2.corrected",
    "cc.proof-b.2.fresh-tail.corrected",
    "cc.proof-b.6.lipschitz",
]


@rate(
    "cc.thm-3.1",
    title="Prediction error of the minimum-norm interpolator",
    cite="Theorem 3.1",
    formula=FORMULA,
    experiment=very_wide,
    over=LARGE_P,
    assuming=GROWING,
    reading=READING,
    scope=MODELS,
    uses=["cc.eq-35", "cc.eq-29", *OTHER_STEPS],
    examples=[{"family": RidgeFunctionFamily(mixing=Mixing(tail=0.0)), "growth": Growth(8, 0.25)}],
    in_symbols=lambda: {"t": ANY_CONSTANT, "τ": ANY_CONSTANT},
    erratum=Erratum(
        "false as stated",
        "If A projects on n coordinates, κ_n(A) = 1 and the bound does not grow with n and p/n, "
        "but the interpolator solves an n × n system and its error, about ‖ε‖ times a Cauchy "
        "variable, grows like √n.",
    ),
)
def prediction_error(drawn: WideDraws) -> tuple[Array, float]:
    n, p, K = drawn.n, drawn.p, drawn.K_noise
    radius = drawn.C_loss * drawn.C_link * K * math.sqrt(n) / (drawn.delta * math.sqrt(p))
    tau = (K * drawn.s(1) / drawn.s(n)) ** 2
    excess = drawn.prediction_gap - drawn.C_link * np.abs(drawn.fresh.noise)
    last_terms = float(norm(drawn.truth)) + math.sqrt(tau * n / p * math.log(n)) + radius
    return excess, drawn.C_link * last_terms


@repaired(
    prediction_error,
    formula=GAP + r"\le C_{f'}\Big(" + LAST_TERMS + r"\Big)",
    **INVERTIBLE_WIDE | {"assuming": INVERTIBLE_WIDE["assuming"] | WELL_CONDITIONED},
    reading=f"{ONE_CONSTANT} With κ = s₁(A) / s_p(A), t / κ and τ / (κ K_ε)² are constants, which "
    "fix the probability. The term |ε| is not needed, and leaving it out implies the bound with "
    f"it.",
    uses=REPAIRED_STEPS,
)
def prediction_error_when_well_conditioned(drawn: WideDraws) -> tuple[Array, float]:
    n, p, K = drawn.n, drawn.p, drawn.K_noise
    radius = drawn.C_loss * drawn.C_link * K * math.sqrt(n) / (drawn.delta * math.sqrt(p))
    t = drawn.s(1) / drawn.s(p)
    tau = (K * t) ** 2
    last_terms = t * float(norm(drawn.truth)) + math.sqrt(tau * n / p * math.log(n)) + t * radius
    return drawn.prediction_gap, drawn.C_link * last_terms


prediction_error_when_invertible = rate(
    "cc.thm-3.1.invertible",
    tier="ours",
    title="Prediction error of the minimum-norm interpolator, for invertible A",
    cite="Theorem 3.1",
    formula=FORMULA,
    experiment=very_wide,
    over=LARGE_P,
    assuming={**GROWING, **INVERTIBLE},
    reading=f"The theorem with the hypothesis that mends Theorem 2.2, and with it (29). {READING}",
    scope=MODELS,
    uses=["cc.eq-35", "cc.eq-29.corrected", *OTHER_STEPS],
    examples=[{"family": RidgeFunctionFamily(mixing=Mixing(decay=1.0)), "growth": Growth(8, 0.25)}],
    in_symbols=lambda: {"t": ANY_CONSTANT, "τ": ANY_CONSTANT},
    erratum=Erratum(
        "false as stated",
        "Invertibility is not enough: if A has n singular values of 1 and the rest are 1/p, "
        "κ_n(A) = 1 and the rest add only about I/p to XXᵀ, so the error grows like √n, as for "
        "rank n, while the bound does not.",
    ),
)(prediction_error)


@repaired(
    prediction_error_when_invertible,
    formula=GAP
    + r"\le C_{f'}\,t\,\frac{s_1(A)}{s_p(A)}\Big(\|A^\top\theta^*\|_2+"
    + RADIUS
    + r"\Big)",
    **INVERTIBLE_WIDE,
    reading=f"{ONE_CONSTANT} t is a constant, which fixes the probability whatever A is.",
    uses=REPAIRED_STEPS,
)
def prediction_error_by_full_condition(drawn: WideDraws) -> tuple[Array, float]:
    n, p, K = drawn.n, drawn.p, drawn.K_noise
    radius = drawn.C_loss * drawn.C_link * K * math.sqrt(n) / (drawn.delta * math.sqrt(p))
    bound = drawn.C_link * drawn.s(1) / drawn.s(p) * (float(norm(drawn.truth)) + radius)
    return drawn.prediction_gap, bound
