"""Lemma A.3 and its probabilistic steps: the Newton direction is short when n > p.

The proof calls ℓ′(ε) centred. Where it is not, its mean adds up along any direction in which the
rows have a mean, and √n takes the place of √p.
"""

import math

import numpy as np

from checker import Erratum, corrected, rate
from checker.ridge_function import RidgeFunctionFamily, curvature_weights, psi2_norm
from checker.ridge_function.strategies import families
from checker.validation import Array
from properties.caron_chretien.models.draws import TallDraws, norm
from properties.caron_chretien.models.hypotheses import (
    CENTRED,
    STANDING,
    TALL_READING,
    VERY_TALL,
    VERY_TALL_READING,
)
from properties.caron_chretien.models.sampled_models import (
    CENTRED_TALL,
    UNCENTRED_SCORE,
    repaired,
    very_tall,
)

AT_THE_TRUTH = "The weights μ are taken at θ = θ*, the centre of the ball."
WEIGHTED_SCORE = r"\tfrac{\nu_i}{\mu_i}\ell'(\varepsilon_i)"


@rate(
    "cc.lem-a.3",
    title="Length of the Newton direction, underparametrised",
    cite="Lemma A.3",
    formula=r"\|d\|_2\le\frac{6\sqrt C\,C_{\ell''}C_{f'}K_\varepsilon\sqrt p}{\delta\,s_n(Z)}"
    r"\quad\text{with probability}\ge1-e^{-p/2}",
    experiment=very_tall,
    assuming=VERY_TALL,
    reading=f"{VERY_TALL_READING} {AT_THE_TRUTH}",
    uses=[
        "cc.eq-19",
        "cc.eq-20",
        "cc.proof-a.3.newton-svd",
        "cc.eq-22.first-steps",
        "cc.eq-22",
        "cc.eq-23",
        "cc.lem-a.2",
        "cc.proof-a.3.nu-mu-ratio",
    ],
    examples=[UNCENTRED_SCORE],
    erratum=Erratum(
        "false as stated",
        "ℓ′(ε) need not be centred, and with the identity link the Newton direction along an "
        "intercept tends to E ℓ′(ε) / E ℓ″(ε) as n grows, while the bound tends to 0.",
    ),
)
def newton_direction(drawn: TallDraws) -> tuple[Array, Array]:
    constant = drawn.C_loss * drawn.C_link * drawn.K_noise
    least = drawn.singular[0][:, 0]
    return norm(drawn.newton_direction), constant * math.sqrt(drawn.p) / (drawn.delta * least)


repaired(
    newton_direction,
    **CENTRED_TALL,
    reading=f"{TALL_READING} {AT_THE_TRUTH}",
    uses=["cc.eq-19", "cc.eq-20", "cc.eq-22.corrected", "cc.eq-23.corrected"],
)(newton_direction)

NOISE_DRAWS = 8


def psi2_of_sum(
    rng: np.random.Generator, n: int, family: RidgeFunctionFamily, *, weighted: bool
) -> tuple[float, float]:
    """Both sides given Z, for the unit vector w along the first column of Z."""
    sample = family.draw(rng, n, 3)
    w = sample.Z[:, 0] / norm(sample.Z[:, 0])

    def terms(predictors: Array, noise: Array) -> Array:
        value, slope = family.f.jet(predictors, (0, 1))
        scores: Array = slope * family.ell(noise, 1)
        if weighted:
            scores /= curvature_weights(family.f, family.ell, value + noise, predictors)
        return scores

    noises = family.draw_noise(rng, np.broadcast_to(sample.Z, (NOISE_DRAWS, n, 3)))
    sums = terms(sample.predictors, noises) @ w
    # The terms differ in law only through the predictor, so a few quantiles of it give the largest.
    values, masses = family.noise.quadrature()
    some = np.quantile(sample.predictors, [0, 0.5, 1])
    return psi2_norm(sums), max(psi2_norm(terms(t, values), masses) for t in some)


@rate(
    "cc.proof-a.3.psi2-sum",
    title="Subgaussian norm of a weighted sum of scores",
    cite="Proof of Lemma A.3, between (22) and (23)",
    tier="step",
    formula=r"\Big\|\sum_iw_i"
    + WEIGHTED_SCORE
    + r"\Big\|_{\psi_2}^2\le C\sum_i\big\|w_i"
    + WEIGHTED_SCORE
    + r"\big\|_{\psi_2}^2",
    given={"family": families()},
    assuming=STANDING,
    reading=f"The norms are conditional on Z. {AT_THE_TRUTH} The left norm is estimated from "
    f"{NOISE_DRAWS} draws of the noise. On the right each term has the largest of the norms at the "
    "least, median and greatest predictor, as the proof goes on to bound it.",
    scope="p = 3, and w along the first column of Z.",
    over={"n": (16, 16384)},
    uses=["cc.proof-a.3.centred", "cc.lem-a.2"],
    examples=[{"family": UNCENTRED_SCORE["family"]}],
    in_symbols=lambda: {"p": 3, "w": "the first column of Z, scaled to length 1"},
    erratum=Erratum(
        "gap in proof",
        "The cited inequality is for centred terms: if νℓ′(ε)/μ has mean m ≠ 0 and every w_i is "
        "1/√n, the left side is at least nm², while the right side is free of n.",
    ),
)
def sum_of_weighted_scores(
    rng: np.random.Generator, n: int, family: RidgeFunctionFamily
) -> tuple[float, float]:
    total, largest = psi2_of_sum(rng, n, family, weighted=True)
    return total**2, largest**2


@corrected(
    sum_of_weighted_scores,
    formula=r"\Big\|\sum_iw_i\nu_i\ell'(\varepsilon_i)\Big\|_{\psi_2}^2\le "
    r"C\sum_i\|w_i\nu_i\ell'(\varepsilon_i)\|_{\psi_2}^2",
    given={"family": families(centred_score=True)},
    assuming=CENTRED,
    reading="As the original, with the weights μ, which depend on ε, kept out of the sum.",
    uses=["cc.lem-a.2.corrected"],
)
def sum_of_scores(
    rng: np.random.Generator, n: int, family: RidgeFunctionFamily
) -> tuple[float, float]:
    total, largest = psi2_of_sum(rng, n, family, weighted=False)
    return total**2, largest**2
