"""Lemma 9.7: the surrogate costs bracket the Gordon cost, and are close to each other."""

from fractions import Fraction
from typing import Any

import numpy as np

from checker import Erratum, corrected, exact, inequality
from properties.han_xu.models.gordon.instances import Instance
from properties.han_xu.models.gordon.surrogates import IN_THE_BALL, UNCLIPPED, balls


@inequality(
    "hx.lem-9.7.1",
    cite="Lemma 9.7(1)",
    formula=r"L_{\eta,-}(w;L_v)\le L_\eta(w;L_v)\le L_{\eta,+}(w;L_v)",
    uses=["hx.eq-9.3", "hx.eq-6.3"],
    **IN_THE_BALL,
)
def cost_bracket(
    instance: Instance, eta: Any, w: Any, radius: Any, dual_radius: Any
) -> tuple[Any, Any]:
    """The surrogate costs bracket the Gordon cost."""
    low, high = instance.surrogates(eta, w, radius, dual_radius)
    middle = instance.cost(eta, w, dual_radius)
    return [low, middle], [middle, high]


GAP = r"\sup_w|L_{\eta,+}(w;L_v)-L_{\eta,-}(w;L_v)|\le"
BOUND = r"\frac{4e_h}{\sigma_m}L_vL_w\frac{|\langle h,\xi\rangle|}{\|h\|^2}"
_ONE, _ONES = np.array([Fraction(1)]), np.array([Fraction(1)] * 4)


@inequality(
    "hx.lem-9.7.2",
    cite="Lemma 9.7(2)",
    formula=GAP + BOUND,
    tier="step",
    given=balls(reach=5),
    assuming=UNCLIPPED,
    erratum=Erratum(
        "edge case",
        "‖h‖/√n is √φ·e_h, not e_h, so the bound lacks a factor √φ and can fail once φ > 2.",
    ),
    examples=[
        {
            "instance": Instance(_ONE, 0 * _ONE, 0 * _ONE, _ONES, _ONES, 1, 4),
            "radius": Fraction(1, 4),
            "w": 0 * _ONE,
            "eta": Fraction(1),
            "dual_radius": Fraction(1),
        }
    ],
)
def surrogate_gap(
    instance: Instance, eta: Any, w: Any, radius: Any, dual_radius: Any
) -> tuple[Any, Any]:
    """The two surrogate costs are uniformly close."""
    low, high = instance.surrogates(eta, w, radius, dual_radius)
    h, noise = instance.h, instance.noise
    e_h, sigma_m = exact.sqrt(h @ h / instance.m), exact.sqrt(noise @ noise / (h @ h))
    return abs(high - low), 4 * e_h / sigma_m * dual_radius * radius * abs(h @ noise) / (h @ h)


@corrected(surrogate_gap, formula=GAP + r"\sqrt\phi\," + BOUND)
def surrogate_gap_with_aspect(
    instance: Instance, eta: Any, w: Any, radius: Any, dual_radius: Any
) -> tuple[Any, Any]:
    gap, printed = surrogate_gap(instance, eta, w, radius, dual_radius)
    return gap, exact.sqrt(Fraction(instance.m, instance.n)) * printed
