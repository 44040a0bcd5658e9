"""Equation (9.48): a ball of constant radius holds the maximiser in v."""

import numpy as np

from checker import Erratum, corrected, rate
from checker.ridge import Array
from properties.han_xu.models.gordon.optimal_cost import (
    PRIMAL_LEVELS,
    PrimalCost,
    positive_edge_in_symbols,
    primal_costs,
)
from properties.han_xu.models.gordon.trials import TYPICAL_NOISE


def localisation(relation: str) -> str:
    return (
        rf"P^\xi\Big(\max_{{v\in B_m(C_3'')}}\min_w h_\eta(w,v){relation}"
        r"\max_{v\in\mathbb R^m}\min_w h_\eta(w,v)\Big)\le C_3e^{-n/C_3}"
    )


SAME_MAXIMUM = "The two maxima agree exactly when ‖v̂_η‖ ≤ C₃″."


@rate(
    "hx.eq-9.48",
    cite="(9.48), in the proof of Theorem 2.3",
    formula=localisation("="),
    tier="step",
    experiment=primal_costs,
    assuming=TYPICAL_NOISE,
    reading=(
        f"{SAME_MAXIMUM} C₃″ is large, as (9.22) and (9.47) require: here 2K³, which exceeds "
        "‖Y‖/(√n η). The left side is n if the event occurs and 0 if not."
    ),
    scope=f"Up to {PRIMAL_LEVELS} distinct eigenvalues; η at the positive ends of Ξ_K.",
    in_symbols=lambda size, family, drift: (
        positive_edge_in_symbols(size, family, drift) | {"C₃″": 2 * family.K**3}
    ),
    erratum=Erratum(
        "typo",
        "The unlikely event is that the two maxima differ, so = stands for ≠; the next step uses "
        "the equality on E₃,₁ and not on its complement.",
    ),
    uses=["hx.prop-9.1", "hx.lem-7.6"],
)
def dual_localised(cost: PrimalCost) -> tuple[Array, float]:
    """A ball of constant radius holds the maximiser in v."""
    return np.where(cost.dual_lengths <= 2 * cost.K**3, cost.n, 0), 1


@corrected(
    dual_localised,
    formula=localisation(r"\ne"),
    reading=f"{SAME_MAXIMUM} The left side is the least such radius.",
)
def dual_length(cost: PrimalCost) -> tuple[Array, float]:
    return cost.dual_lengths, 1
