"""Equation (33): concentration of the noise under the inverse root Gram matrix."""

import numpy as np

from checker import rate
from checker.validation import Array
from properties.caron_chretien.models.draws import WideDraws, norm, transposed
from properties.caron_chretien.models.hypotheses import WIDE
from properties.caron_chretien.models.sampled_models import FITTED_NOISE, wide_any_rank


@rate(
    "cc.eq-33",
    title="Concentration of the noise under the inverse root Gram matrix",
    cite="(33), in the proof of Theorem 3.1",
    tier="step",
    formula=r"\mathbb P\big(\|B\varepsilon\|_2\ge CK_\varepsilon\|B\|_F+t\mid X\big)\le"
    r"\exp\Big(-\frac{ct^2}{K_\varepsilon^2\|B\|^2}\Big),\quad B=(XX^\top)^{\dagger1/2}",
    experiment=wide_any_rank,
    over=FITTED_NOISE["over"],
    assuming=WIDE,
    reading="The constants are free, and t is a constant times K_ε‖B‖, to fix the probability. "
    "As ‖B‖ ≤ ‖B‖_F, the first term then absorbs it.",
)
def noise_under_inverse_root(drawn: WideDraws) -> tuple[Array, Array]:
    # XXᵀ = RᵀR. Forming it would square a condition number that can reach 10⁸.
    root = np.linalg.qr(transposed(drawn.sample.X), mode="r")
    frobenius = np.linalg.norm(np.linalg.inv(root), axis=(1, 2))
    return norm(drawn.fitted_noise), drawn.K_noise * frobenius
