"""The families on which the limit theorems are checked, and the words that say so."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker.ridge.families import SPREAD_SIGNALS
from checker.ridge.strategies import STEPPED_COVARIANCES, RidgeFamily, families
from checker.ridge.tridiagonal import forecast

BOUNDS = (2, 3, 4, 5, 7, 10, 14, 20)
# L ≥ K/δ², at δ = 1/2.
L_OVER_K = 4
# A draw costs the square or the cube of its Krylov steps, which are counted at this tolerance.
STEPS_BY_EIGENSPACE, STEPS_IN_FULL, _COUNTED_AT = 70, 40, 1e-2
FORECAST_SIZE = 1000
# Below this size, a draw by eigenspace would be dearer than one that is written out.
SMALLEST = 2**15
# The values of ε at which a probability bound is checked, all on the same draws.
EPSILONS = np.geomspace(1 / 2, 1e-10, 100)

ALL_EPSILONS = "ε takes 100 values from 10⁻¹⁰ to 1/2."
RANGES = "K is from 2 to 20, and φ, the eigenvalues, ‖μ0‖ and σ² come from continuous ranges."
GRID = "The supremum over η is taken on a grid of about nine points that includes both ends."
BY_EIGENSPACE = (
    "Gaussian designs and noise, drawn exactly in law. Σ has up to three eigenspaces, and the "
    f"bulk of XXᵀ + nη has a condition number of at most about 600. {RANGES}"
)
IN_FULL = f"The bulk of XXᵀ + nη has a condition number of at most about 200. {RANGES}"
OTHER_DESIGNS = f"Rademacher, uniform and skewed designs, with μ0 uniform on a sphere. {IN_FULL}"
OPEN_POWER = (
    "The paper bounds the probability of a deviation by Cn·exp(−nε^c₀/C) and leaves c₀ open, so "
    "the limit is what is checked."
)

# Where theorems of this kind go wrong. Claims list them as examples, so that no seed misses them.
_ANISOTROPIC = RidgeFamily(K=4, covariance="two-level", low=0.5, high=2.0)
RIDGELESS, TALL = _ANISOTROPIC, replace(_ANISOTROPIC, phi=Fraction(3))
NEARLY_SQUARE = replace(_ANISOTROPIC, phi=Fraction(49, 50))
ALIGNED = replace(_ANISOTROPIC, signal="top"), replace(_ANISOTROPIC, signal="bottom")


def corners(design: str = "gaussian", **others: Any) -> list[dict[str, Any]]:
    """Each claim keeps those that meet its hypotheses."""
    return [
        {"family": replace(family, design=design), **others}
        for family in (RIDGELESS, TALL, NEARLY_SQUARE, *ALIGNED)
    ]


def with_corners(
    others: st.SearchStrategy[RidgeFamily], *, aligned: bool = False
) -> st.SearchStrategy[RidgeFamily]:
    """The corners for designs that are not Gaussian, as every second draw until all have come up.

    As `examples` each would be followed to the largest design, at more than the cost of the rest.
    """
    listed = [
        replace(RIDGELESS, design="rademacher"),
        replace(TALL, design="skewed", noise="uniform"),
        replace(NEARLY_SQUARE, design="uniform", noise="skewed"),
    ]
    listed += [replace(RIDGELESS, design="skewed", signal=s) for s in SPREAD_SIGNALS] * aligned
    return st.booleans().flatmap(lambda other: others if other else st.sampled_from(listed))


def wider(family: RidgeFamily) -> RidgeFamily:
    """Its `etas` range over Ξ_L."""
    return RidgeFamily(K=L_OVER_K * family.K, phi=family.phi)


def features(family: RidgeFamily, size: int) -> int:
    """n, when the size is √(mn): a design then has as many entries at every aspect ratio."""
    return round(size / math.sqrt(family.phi))


def steps(family: RidgeFamily, eta: float, rows: float = 1) -> float:
    """How many Krylov steps a fit to that share of the rows takes, at any large n."""
    n = FORECAST_SIZE
    spectrum, samples = family.covariance_at(n).quadrature, round(rows * family.samples(n))
    return forecast(spectrum, samples, n * eta, _COUNTED_AT).steps


def solvable(
    most_steps: int = STEPS_IN_FULL, *, on_xi_l: bool = False, **options: Any
) -> st.SearchStrategy[RidgeFamily]:
    """Families whose least penalty, in Ξ_K or Ξ_L, is solved within that many steps."""

    def affordable(family: RidgeFamily) -> bool:
        return steps(family, (wider(family) if on_xi_l else family).etas(2)[0]) <= most_steps

    return families(**{"K": BOUNDS, **options}).filter(affordable)


STEPPED: dict[str, Any] = {
    "most_steps": STEPS_BY_EIGENSPACE,
    "covariances": STEPPED_COVARIANCES,
    "designs": "gaussian",
    "noises": "gaussian",
}
"""The options of `solvable` for draws by eigenspace."""

faint_noise = st.just(0.0) | st.floats(-4, 0.3).map(lambda power: float(f"{10**power:.3g}"))
"""σ² where the lower bound 1/K is lifted: 0, or from 0.0001 to 2."""


def vanishes(expression: str) -> str:
    return rf"{expression}\overset{{\mathbb{{P}}}}{{\to}}0"


def checked_by(bound: str, claim: str) -> str:
    return f"The paper bounds the probability of a deviation by {bound}, which {claim} checks."


def out_of_reach(bound: str) -> str:
    return (
        f"The paper bounds the probability of a deviation by {bound}, which falls too slowly to "
        "be tested at any size within reach. The limit that it implies is what is checked."
    )


SLOW_BOUND = out_of_reach("Cn^(−1/7), at a distance n^(−ϑ) with ϑ < 1/50")
