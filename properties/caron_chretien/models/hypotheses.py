"""The hypotheses of the sampled claims, each with a test of its own, and how they are read."""

import math
from collections.abc import Callable, Mapping
from functools import cache

from checker.ridge_function import (
    RidgeFunctionFamily,
    check_assumption_1,
    check_assumption_3,
    local_curvature,
)

Hypotheses = Mapping[str, Callable[..., bool]]

# A local δ is certified for true predictors and noise up to these sizes, and for predictors this
# near to the true ones. Every standard link and loss has one there.
SIGNAL, SMALL_NOISE, WINDOW = 0.8, 1 / 16, 1 / 8

# The engine asks about every family at every size, so the answers are kept.
_assumption_1 = cache(check_assumption_1)
_assumption_3 = cache(lambda noise: check_assumption_3(*noise.quadrature()))


def delta_near_truth(family: RidgeFunctionFamily, sigma: float = 1.0) -> float:
    """A δ for every θ if there is one, and otherwise for predictors within WINDOW of the truth."""
    delta = family.delta_at(sigma)
    if delta or sigma * family.noise.bound > SMALL_NOISE or family.predictor_bound > SIGNAL:
        return delta
    return local_curvature(family.f, family.ell, SIGNAL, SMALL_NOISE, WINDOW)


def curved_on_whitened_ball(family: RidgeFunctionFamily, n: int, sigma: float) -> bool:
    """Rows have norm √p, so on a ball of the radius's order a predictor moves by √p times it."""
    constant = family.ell.curvature_bound * family.f.slope_bound * sigma * family.noise.psi2_norm
    local = WINDOW * delta_near_truth(family, sigma) >= constant * math.sqrt(n)
    return local or family.delta_at(sigma) > 0


FUNCTIONS_AND_NOISE: Hypotheses = {
    "Assumption 1": lambda family: bool(_assumption_1(family.link, family.loss)),
    "Assumption 3": lambda family: bool(_assumption_3(family.noise)),
}
MODEL: Hypotheses = {
    **FUNCTIONS_AND_NOISE,
    "Assumption 2, with A of rank min(n, p) or more": lambda family: family.design.full_rank,
}
PAIRS: Hypotheses = {
    "The pairs (Xᵢ, εᵢ) are independent": lambda family: family.independent_pairs,
}
LINEAR: Hypotheses = {
    "f(z) = z and ℓ(z) = z²/2": lambda family: (
        (family.link, family.loss) == ("identity", "quadratic")
    )
}
INVERTIBLE: Hypotheses = {"A is invertible": lambda family: family.mixing.invertible}
CENTRED: Hypotheses = {"E[ℓ′(ε) | X] = 0": lambda family: family.centred_score}
CONVEX: Hypotheses = {
    "μᵢ ≥ δ, with no absolute value, for every θ": lambda family, sigma=1.0: (
        family.delta_at(sigma) > 0
    )
}
WHITENED_BALL: Hypotheses = {"Assumption 4 holds on ‖Aᵀ(θ − θ*)‖ ≤ r": curved_on_whitened_ball}

# A counterexample must meet every reading of the paper, so these ask for the most.
STANDING: Hypotheses = {
    **MODEL,
    **PAIRS,
    "Assumption 4, with one δ for all sizes": lambda family: family.delta > 0,
}
VERY_TALL: Hypotheses = {**STANDING, "C²p < (1 − α)²n": lambda growth: growth.exponent < 1}
VERY_WIDE: Hypotheses = {**STANDING, "C²n < (1 − α)²p": lambda growth: growth.exponent < 1}

# A statement that is supported should cover all that it can, so these ask for the least.
TALL: Hypotheses = {**MODEL, **PAIRS, "C²p < (1 − α)²n": lambda n, p: 4 * p <= n}
WIDE: Hypotheses = {**MODEL, **PAIRS, "C²n < (1 − α)²p": lambda n, p: 4 * n <= p}

_ASSUMPTION_1 = "Assumption 1 is read as bounding |f′| and |ℓ″|."
_TALL = (
    "Assumption 2's n non-zero singular values are read as min(n, p), and s_n of a tall matrix as "
    "its smallest singular value."
)
ANY_CONSTANT = "any value that stays the same as the sizes grow"
FREE_CONSTANTS = (
    "The constants are free. The ratio of the smaller dimension to the larger tends to 0, so the "
    "condition on n and p holds eventually, and the denominator of the radius is of the order of "
    f"its first term, whatever they are. {_ASSUMPTION_1}"
)
ONE_CONSTANT = (
    "One constant must serve throughout, and sigma multiplies the noise. The radius is at its "
    "smallest, with only the first term of its denominator and α = 0, and the sizes may be as "
    f"close as a factor of 4. That implies the bound for every α and C_K ≥ 2. {_ASSUMPTION_1}"
)
VERY_TALL_READING = f"{FREE_CONSTANTS} {_TALL}"
TALL_READING = f"{ONE_CONSTANT} {_TALL}"

_NOISE = "The noise is independent of the rows, or takes its skew from the sign of its own row."
MODELS = (
    "The identity and leaky softplus links, and the losses z²/2 and z²/2 + log cosh z, which have "
    f"one δ for every θ. {_NOISE}"
)
LOCAL_MODELS = (
    "The identity, leaky softplus, softplus, sigmoid and tanh links, and the losses z²/2, "
    "z²/2 + log cosh z and Huber's. The last three links and Huber's loss have a δ only near θ*, "
    f"and are followed as far in n and σ as the ball stays there. {_NOISE}"
)
