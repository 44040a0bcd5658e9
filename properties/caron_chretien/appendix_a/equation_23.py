"""Equation (23): norm of the projected weighted scores."""

import math

from checker import Erratum, rate
from checker.validation import Array
from properties.caron_chretien.appendix_a.lemma_a_3 import AT_THE_TRUTH, WEIGHTED_SCORE
from properties.caron_chretien.models.draws import TallDraws, norm
from properties.caron_chretien.models.hypotheses import VERY_TALL
from properties.caron_chretien.models.sampled_models import (
    CENTRED_TALL,
    UNCENTRED_SCORE,
    repaired,
    very_tall,
)


@rate(
    "cc.eq-23",
    title="Norm of the projected weighted scores",
    cite="(23), in the proof of Lemma A.3",
    tier="step",
    formula=r"\|U^\top D_\mu^{-1}D_\nu\ell'(\varepsilon)\|_2\le2\sqrt C\max_i\|"
    + WEIGHTED_SCORE
    + r"\|_{\psi_2}(2\sqrt p+\eta)\quad\text{with probability}\ge1-e^{-\eta^2/2}",
    experiment=very_tall,
    assuming=VERY_TALL,
    reading=f"C is free and η = √p, as in the proof. {AT_THE_TRUTH} The ψ₂ norm is replaced by its "
    "bound C_ℓ″ C_f′ K_ε / δ from the proof, which can only help the inequality.",
    uses=["cc.proof-a.3.psi2-sum", "cc.proof-a.3.psi2-max"],
    examples=[UNCENTRED_SCORE],
    in_symbols=lambda: {"η": "√p"},
    erratum=Erratum(
        "gap in proof",
        "The maximal inequality needs centred terms: with an intercept the left side is at least "
        "√n times the size of their average, while the right side is free of n.",
    ),
)
def projected_weighted_scores(drawn: TallDraws) -> tuple[Array, float]:
    scores, mu = drawn.at_truth
    constant = drawn.C_loss * drawn.C_link * drawn.K_noise
    return norm(drawn.project(scores / mu)), constant / drawn.delta * math.sqrt(drawn.p)


@repaired(
    projected_weighted_scores,
    formula=r"\|U^\top D_\nu\ell'(\varepsilon)\|_2\le2\sqrt C\,C_{\ell''}C_{f'}K_\varepsilon"
    r"(2\sqrt p+\eta)\quad\text{with probability}\ge1-e^{-\eta^2/2}",
    **CENTRED_TALL,
    reading="C is free and η = √p. The weights μ depend on ε, so they are kept out of the sum; "
    "μᵢ ≥ δ then gives ‖d‖ ≤ ‖UᵀD_ν ℓ′(ε)‖ / (δ s_p(Z)) directly.",
    uses=["cc.proof-a.3.psi2-sum.corrected"],
)
def projected_scores(drawn: TallDraws) -> tuple[Array, float]:
    scores, _ = drawn.at_truth
    constant = drawn.C_loss * drawn.C_link * drawn.K_noise
    return norm(drawn.project(scores)), constant * math.sqrt(drawn.p)
