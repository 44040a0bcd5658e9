"""Equation (10.10): the noise part of the dual vector, entry by entry."""

import math
from typing import Any

import numpy as np

from checker import Erratum, corrected, rate
from checker.ridge import Array, Setting, draw, stieltjes_transform
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.hypotheses import PROPORTIONAL
from properties.han_xu.models.notation import shape_in_symbols
from properties.han_xu.models.sampled.delocalisation import (
    ONE_THETA,
    SCOPE,
    THETA,
    bound,
    dual_vectors,
)
from properties.han_xu.models.sampled.experiments import TOLERANCE
from properties.han_xu.models.sampled.noise import NOISE_SHAPES, fixed_noise, noise_shapes
from properties.han_xu.models.settings import IN_FULL, features, solvable


def _noise_part(
    rng: np.random.Generator, n: int, family: RidgeFamily, noise_shape: str
) -> tuple[Array, Array, float]:
    """B_2 = n^(−1/2)(XXᵀ/n + η)⁻¹ξ, the vector φ⁻¹𝔪(−η/φ)ξ, and ‖ξ‖/√m."""
    m, etas = family.samples(n), family.etas()
    silent = Setting(
        family.covariance_at(n), np.zeros(n), family.noise_var, m, family.design, family.noise
    )
    seen = draw(silent, etas, rng, noise=fixed_noise(noise_shape, family, n), tolerance=TOLERANCE)
    centre = np.outer(stieltjes_transform(silent, etas).value / silent.phi, seen.noise)
    return dual_vectors(seen), centre, float(np.linalg.norm(seen.noise)) / math.sqrt(m)


def in_symbols(size: int, family: RidgeFamily, noise_shape: str) -> dict[str, Any]:
    spike = (
        {"ξ": "σ√m times the first unit vector", "ξ_i/σ": None} if noise_shape == "spike" else {}
    )
    return shape_in_symbols(size, family) | spike | {"μ0": None}


@rate(
    "hx.eq-10.10",
    tier="step",
    cite="(10.10), in the proof of Proposition 10.3",
    formula=r"\mathbb{P}^\xi\Big(\max_t\big|B_{2;t}-\phi^{-1}\mathfrak{m}(-\eta/\phi)\xi_t\big|"
    r"\ge C\frac{\|\xi\|}{\sqrt m}n^{-1/2+\vartheta}\Big)\le Cn^{-D},\quad "
    r"B_{2;t}=n^{-1/2}\langle e_t,(\phi\check\Sigma+\eta I)^{-1}\xi\rangle",
    scope=f"{NOISE_SHAPES} {IN_FULL} {ONE_THETA}",
    size_name="√(mn)",
    given={"family": solvable(signals="uniform", norms=[1]), "noise_shape": noise_shapes},
    assuming=PROPORTIONAL,
    examples=[{"family": RidgeFamily(K=2), "noise_shape": "spike"}],
    in_symbols=in_symbols,
    erratum=Erratum(
        "typo", "The centring lacks the factor n^(−1/2) that the definition of B_{2;t} carries."
    ),
)
def dual_noise(
    rng: np.random.Generator, size: int, family: RidgeFamily, noise_shape: str
) -> tuple[float, float]:
    """The noise part of the dual vector is a multiple of the noise, entry by entry."""
    n = features(family, size)
    part, centre, level = _noise_part(rng, n, family, noise_shape)
    return abs(part - centre).max(), level * n ** (-1 / 2 + THETA)


@corrected(
    dual_noise,
    formula=r"\max_t\big|B_{2;t}-n^{-1/2}\phi^{-1}\mathfrak{m}(-\eta/\phi)\xi_t\big|"
    r"\le C\frac{\|\xi\|}{\sqrt m}n^{-1/2+\vartheta}",
    scope=f"{NOISE_SHAPES} {IN_FULL} {SCOPE}",
)
def scaled_dual_noise(
    rng: np.random.Generator, size: int, family: RidgeFamily, noise_shape: str
) -> tuple[float, float]:
    n = features(family, size)
    part, centre, level = _noise_part(rng, n, family, noise_shape)
    return abs(part - centre / math.sqrt(n)).max(), level * bound(n)
