"""Theorem 10.5: away from the sequence model the cost is higher, under any design."""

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
    "hx.thm-10.5",
    tier="step",
    cite="Theorem 10.5",
    formula=r"\rho^2\le C\Big(\min_{w\in D_{\eta;\rho}(\mathsf{g})}"
    rf"H_{{\eta;Z}}(w)-{MAX_MIN}\Big)",
    reading="The paper writes ρ as Cρ₀^(1/2), and the gap as ρ₀.",
    scope=f"{typical_gap('Cρ₀^(−6)·n^(−1/6+3ϑ)')} {SLABS}",
    assuming=PROPORTIONAL | MOST_SIGNALS,
    experiment=slabs,
    uses=["hx.thm-10.1", "hx.thm-9.6", "hx.eq-9.26", "hx.prop-9.5.b", "hx.lem-10.6"],
)
def primal_gap(seen: Solved) -> tuple[Array, Array]:
    """Away from the sequence model the cost is higher, under any design."""
    setting, theory, X = seen.setting, seen.theory, seen.fit.X
    a, (cost, level) = seen.unit_vector(setting.signal), seen.costs()
    mean = sequence.estimate(setting, theory.gamma, theory.tau, np.zeros(setting.features))
    compliance = 1 - fit(X, X @ a, theory.eta).estimates @ a
    width = np.sqrt(level)
    outside = cost + price_of_leaving((seen.fit.estimates - mean) @ a, width, compliance)
    return width**2, outside - level
