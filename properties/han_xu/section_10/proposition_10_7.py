"""Proposition 10.7: away from the population dual vector the dual cost is lower."""

import math

import numpy as np

from checker import rate
from checker.ridge import Array, fit, sequence
from properties.han_xu.models.hypotheses import MOST_SIGNALS, PROPORTIONAL
from properties.han_xu.models.sampled.optimal_cost import (
    MAX_MIN,
    SLABS,
    Solved,
    price_of_leaving,
    slabs,
    typical_gap,
)


@rate(
    "hx.prop-10.7",
    tier="step",
    cite="Proposition 10.7",
    formula=rf"\rho^2\le C\Big({MAX_MIN}"
    r"-\max_{v\in D_{\eta;\rho}(\mathsf{h})}\min_wh_{\eta;Z}(w,v)\Big)",
    reading="The paper writes ρ as Cρ₀^(1/2), and the gap as ρ₀. The exceptional set is centred on "
    "the population dual vector v*, as in Section 9.5 after (9.43), although the proof writes "
    "r* = −ηv* in its place.",
    scope=f"{typical_gap('Cρ₀^(−3)·n^(−1/6+3ϑ)')} {SLABS} Its positive points below 1/K are kept, "
    "although the proposition omits them.",
    assuming=PROPORTIONAL | MOST_SIGNALS,
    experiment=slabs,
    uses=["hx.thm-10.2", "hx.thm-6.1.1", "hx.prop-9.10", "hx.prop-10.3"],
)
def dual_gap(seen: Solved) -> tuple[Array, Array]:
    """Away from the population dual vector the dual cost is lower, under any design."""
    setting, etas, (cost, level) = seen.setting, seen.theory.eta, seen.costs()
    b, kept = seen.unit_vector(seen.noise), etas > 0
    mean = sequence.population_residual(setting, seen.theory, seen.noise, 0 * b)
    offset = (seen.fit.residuals - mean)[kept] @ b / etas[kept]
    compliance = math.sqrt(setting.features) * fit(seen.fit.X, b, etas[kept]).duals @ b
    width = np.sqrt(level[kept] / etas[kept])
    outside = cost[kept] - price_of_leaving(offset, width, compliance)
    return width**2, level[kept] - outside
