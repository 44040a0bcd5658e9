"""Theorem 3.1: the prediction error of the minimum-norm interpolator at a fresh point.

The bound sees A only through its first n singular values. If the others are zero or tiny, the
interpolator is that of a square design, and its error grows like √n.
"""

import math

import numpy as np

from checker import Erratum, corrected, rate
from checker.ridge_function import Family, Growth, Mixing
from checker.ridge_function.strategies import families, mixings
from properties.caron_chretien.sampled_models import (
    ANY_RANK,
    FREE_CONSTANTS,
    FRESH_POINTS,
    MILD_HEAD,
    WIDE,
    WideDraw,
    norm,
    wide_experiment,
)

LAST_TERMS = (
    r"tK_Z\|A^\top\theta^*\|_2+\sqrt{\tau\tfrac np\log n}+t\,\frac{6\sqrt C\,C_{\ell''}C_{f'}"
    r"K_\varepsilon\sqrt n}{\delta\,((1-\alpha)\sqrt p-C_{K_Z}\sqrt n)}"
)
GAP = r"|f(X_{n+1}^\top\hat\theta^\circ)-f(X_{n+1}^\top\theta^*)|"


def last_terms(draw: WideDraw, condition: float) -> float:
    """The order of (11) without |ε|, for t and τ that keep its failure probability small."""
    tau = (condition * draw.family.noise.psi2_norm) ** 2
    vanishing = math.sqrt(tau * draw.n / draw.p * math.log(draw.n)) + draw.radius
    # Any positive weight gives the same claim. A small one keeps the slack in these terms, which
    # fades as p grows, from being taken for a growing constant.
    return norm(draw.truth) + vanishing / 8


@rate(
    "cc.thm-3.1",
    title="Prediction error of the minimum-norm interpolator",
    cite="Theorem 3.1 (line 231)",
    formula=GAP + r"\le C_{f'}\Big(|\varepsilon_{n+1}|+" + LAST_TERMS + r"\Big)",
    experiment=wide_experiment("wide-slowly-growing", ANY_RANK, slowest=0.25, fastest=0.25),
    assuming={
        **WIDE,
        "n grows, so that exp(−cC′²n) tends to 0": lambda growth: growth.exponent > 0,
    },
    reading=f"{FREE_CONSTANTS} t and τ / (κ_n(A) K_ε)² are constants too, as large as a small "
    "failure probability needs. The left side is the error's excess over |ε|, at the worst of "
    f"{FRESH_POINTS} fresh points.",
    scope=MILD_HEAD,
    uses=[
        "cc.eq-27",
        "cc.eq-28",
        "cc.eq-29",
        "cc.eq-31",
        "cc.eq-32",
        "cc.eq-35",
        "cc.proof-b.6.lipschitz",
    ],
    examples=[
        {"family": Family(mixing=mixing), "growth": Growth(8, 0.25)}
        for mixing in (Mixing(decay=1.0), Mixing(tail=0.0))
    ],
    erratum=Erratum(
        "false as stated",
        "The bound depends on A only through κ_n(A), but if the singular values after the n-th "
        "are zero or tiny the prediction error grows like √n while the bound does not.",
    ),
)
def prediction_error(draw: WideDraw) -> tuple[float, float]:
    excess = draw.prediction_gaps / draw.family.f.slope_bound - np.abs(draw.fresh_noise)
    return float(excess.max()), last_terms(draw, draw.condition(draw.n))


@corrected(
    prediction_error,
    formula=GAP + r"\le C_{f'}\Big(" + LAST_TERMS + r"\Big),\quad\kappa_n(A)\text{ replaced by }"
    r"s_1(A)/s_p(A)",
    experiment=wide_experiment(
        "wide-conditioned",
        families(mixing=mixings(bounded_condition=True, steep_head=False)),
        slowest=0.25,
    ),
    assuming={
        "A is invertible, and s₁(A) / s_p(A) is bounded": lambda family: (
            family.mixing.bounded_condition
        ),
        "Assumption 4 holds on ‖Aᵀ(θ − θ*)‖ ≤ r": lambda family: family.delta > 0,
    },
    reading=f"{FREE_CONSTANTS} t and τ may depend on the condition number. The term |ε| is not "
    "needed, and leaving it out implies the bound with it.",
    examples=(),
    uses=["cc.thm-2.2.corrected", "cc.eq-35.corrected"],
)
def prediction_error_when_well_conditioned(draw: WideDraw) -> tuple[float, float]:
    gap = float(draw.prediction_gaps.max()) / draw.family.f.slope_bound
    return gap, last_terms(draw, draw.condition(draw.p))
