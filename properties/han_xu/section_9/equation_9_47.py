"""(9.47): the lower bound on the optimal cost, as the proof for the residual uses it."""

import math
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, rate
from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.optimal_cost import (
    LIKELY_EVENTS,
    MAX_MIN,
    positive_edge_in_symbols,
    primal_costs,
)
from properties.han_xu.models.gordon.trials import GIVEN, TYPICAL_NOISE

EVENT = (
    rf"P^\xi\Big(\max_{{v\in B_m(C_3'')}}\min_w h_\eta(w,v)\le{MAX_MIN}-C_3^{{-1}}\sqrt{{t/n}}\Big)"
)
# At η = 1/4, τ is 0.40, so the noise alone lowers the cost by 1.24·√(t/n).
SMALL_TAU = RidgeFamily(K=4, phi=Fraction(1), low=0.25, high=0.25, norm=0.25)


def deficits(
    rng: np.random.Generator, n: int, family: RidgeFamily, drift: float
) -> tuple[Array, float, float]:
    """The max-min of D̄ less the optimal cost at the positive penalties, then t and √(t/n)."""
    cost = primal_costs.draw(rng, n, family, drift)
    return -cost.excess[family.etas(2) > 0], cost.t, math.sqrt(cost.t / cost.n)


@rate(
    "hx.eq-9.47",
    cite="(9.47), in the proof of Theorem 2.3",
    formula=rf"{EVENT}\le C_3e^{{-t/C_3}}",
    tier="step",
    reading="Step 4 takes C₃ > C₂ without loss of generality, so the display must hold for large "
    "C₃, here from 1 to 10. For a small enough C₃ it is the corrected (9.27), but that is of no "
    f"use to Step 4. The ball holds the maximiser, by (9.48). {LIKELY_EVENTS}",
    scope="η is at the positive ends of Ξ_K.",
    given=GIVEN | {"C3": st.floats(1, 10)},
    assuming=TYPICAL_NOISE,
    cost="constant",
    smallest=2**15,
    size_name="n",
    examples=[{"family": SMALL_TAU, "drift": -1, "C3": 1.0}],
    uses=["hx.eq-9.27", "hx.eq-9.48"],
    in_symbols=lambda size, family, drift, C3: (
        positive_edge_in_symbols(size, family, drift) | {"C₃": C3}
    ),
    erratum=Erratum(
        "edge case",
        "Noise at the edge of 𝓔_(1,ξ)(√(t/n)) lowers the cost by √(t/n)/(2τ), which crosses the "
        "threshold once C₃ > 2τ. The corrected (9.27) repairs this when it is applied at a smaller "
        "multiple of t, which narrows the event for ξ by a constant. Theorem 2.3(2) allows that, "
        "and is unaffected.",
    ),
)
def lower_bound(
    rng: np.random.Generator, size: int, family: RidgeFamily, drift: int, C3: float
) -> tuple[Array, float]:
    """The optimal cost falls short of its limit by no small multiple of √(t/n)."""
    deficit, t, deviation = deficits(rng, size, family, drift)
    return np.where(deficit >= deviation / C3, t, 0), 1


@corrected(
    lower_bound,
    formula=rf"{EVENT}\le Ce^{{-t/C}},\quad\Big|\frac{{\|\xi\|^2}}m-\sigma_\xi^2\Big|"
    r"\le\frac{\sqrt{t/n}}{K^2C_3},\quad C=C(K,C_3)",
    reading="Since τ ≥ η/φ ≥ 1/K², such noise uses up at most half of the threshold. At t = √n "
    "the cost must clear the threshold by a fixed share of it.",
    in_symbols=None,
)
def with_less_drift(
    rng: np.random.Generator, size: int, family: RidgeFamily, drift: int, C3: float
) -> tuple[float, Array]:
    deficit, _, deviation = deficits(rng, size, family, drift / (family.K**2 * C3))
    return deviation / C3, deviation / C3 - deficit
