"""Remark 6: any bounded affine image of the estimator is delocalised."""

import math
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, rate
from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.hypotheses import MOST_SIGNALS, PROPORTIONAL
from properties.han_xu.models.notation import etas_in_symbols, shape_in_symbols
from properties.han_xu.models.sampled.delocalisation import ONE_THETA, SCOPE, THETA, bound
from properties.han_xu.models.sampled.experiments import Observation, penalties
from properties.han_xu.models.sampled.weights import WEIGHTS, weight_matrix, weights
from properties.han_xu.models.settings import IN_FULL, features, solvable


def offset_vector(offset: str, n: int) -> Array:
    """A unit vector that is even on all coordinates, on √n of them or on one; or zero."""
    support = {"zero": 0, "all": n, "root": math.isqrt(n), "one": 1}[offset]
    return (np.arange(n) < support) / math.sqrt(max(support, 1))


offsets = st.sampled_from(["zero", "all", "root", "one"])


def _largest_entry(
    rng: np.random.Generator, n: int, family: RidgeFamily, weight: str, offset: str
) -> float:
    """sup ‖Pμ̂ + q‖∞."""
    A, seen = weight_matrix(weight, family.K, n), Observation(rng, family, family.setting(n, rng))
    images = A.apply(lambda spectrum: spectrum / spectrum.max(), seen.draw.estimates)
    return float(abs(images + offset_vector(offset, n)).max())


def in_symbols(size: int, family: RidgeFamily, weight: str, offset: str) -> dict[str, Any]:
    P = "I" if weight == "identity" else f"{weight}, with eigenvalues from 1/K² to 1"
    q = {
        "zero": "0",
        "all": "(1, …, 1)/√n",
        "root": "a unit vector, even on the first ⌊√n⌋ coordinates",
        "one": "the first unit vector",
    }[offset]
    etas = etas_in_symbols(penalties(family))
    return shape_in_symbols(size, family) | {"η": etas, "P": P, "q": q}


@rate(
    "hx.rem-6",
    tier="step",
    cite="Remark 6",
    formula=r"\mathbb{P}^\xi\Big(\sup_{\eta\in\Xi_K}\|\mathsf{P}\hat\mu_\eta+\mathsf{q}\|_\infty"
    r"\ge Cn^{-1/2+\vartheta}\Big)\le Cn^{-100},\quad\|\mathsf{P}\|\vee\|\mathsf{q}\|\le1",
    reading="P and q are fixed before μ0 is drawn, so the set of signals may depend on them.",
    scope=f"P = A/‖A‖, where {WEIGHTS} q is zero, or is a unit vector spread "
    f"evenly over all coordinates, √n of them or one. {IN_FULL} {ONE_THETA}",
    given={
        "family": solvable(signals="uniform"),
        "weight": weights,
        "offset": offsets,
    },
    assuming=PROPORTIONAL
    | MOST_SIGNALS
    | {"‖q‖ ≤ 1": lambda offset, size: np.linalg.norm(offset_vector(offset, size)) <= 1 + 1e-12},
    size_name="√(mn)",
    examples=[{"family": RidgeFamily(K=2), "weight": "identity", "offset": "one"}],
    uses=["hx.prop-10.3"],
    in_symbols=in_symbols,
    erratum=Erratum(
        "edge case",
        "A large coordinate of q stays in Pμ̂ + q, so q must be delocalised itself; all but an "
        "exponentially small share of the unit ball is, and so is the −Pμ0 that Proposition 2.6 "
        "needs, for most signals.",
    ),
)
def affine_image(
    rng: np.random.Generator, size: int, family: RidgeFamily, weight: str, offset: str
) -> tuple[float, float]:
    """Any bounded affine image of the estimator is delocalised."""
    n = features(family, size)
    return _largest_entry(rng, n, family, weight, offset), n ** (-1 / 2 + THETA)


@corrected(
    affine_image,
    formula=r"\sup_{\eta\in\Xi_K}\|\mathsf{P}\hat\mu_\eta+\mathsf{q}\|_\infty"
    r"\le Cn^{-1/2+\vartheta},\quad\|\mathsf{P}\|\le1,\ "
    r"\|\mathsf{q}\|_\infty\le n^{-1/2+\vartheta}",
    scope=f"P = A/‖A‖, where {WEIGHTS} q is zero or spread evenly. {IN_FULL} {SCOPE}",
    assuming={"‖q‖∞ ≤ n^(−1/2+ϑ)": lambda offset: offset in ("zero", "all")},
)
def delocalised_image(
    rng: np.random.Generator, size: int, family: RidgeFamily, weight: str, offset: str
) -> tuple[float, float]:
    n = features(family, size)
    return _largest_entry(rng, n, family, weight, offset), bound(n)
