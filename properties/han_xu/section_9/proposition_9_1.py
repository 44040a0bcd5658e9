"""Proposition 9.1: the saddle point of the primal problem lies in a ball of known radius."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy
from hypothesis import strategies as st

from checker import Erratum, corrected, rate
from checker.ridge import fit
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.trials import BOUNDED, gaussian_families

FEATURES = 24
RADIUS = (
    r"L_w\wedge L_v\ge C\big\{1+\big(\|\Sigma^{-1}\|_{\mathrm{op}}M\,"
    r"\mathbf 1^{-1}_{\phi^{-1}\ge1+1/K}\wedge\eta^{-1}\big)M^2\big\}\ \Rightarrow\ "
    r"\min_{w\in B_n(L_w)}H_\eta(w;L_v)=\min_wH_\eta(w)"
)


def radii(
    bounds_inverse: Callable[[RidgeFamily, float], bool],
) -> Callable[..., tuple[float, float]]:
    """The least radius and the printed one, when 𝓔₀(M) bounds (GGᵀ/n)⁻¹ in the given cases."""

    def sides(
        rng: np.random.Generator, size: int, family: RidgeFamily, penalised: bool, decay: float
    ) -> tuple[float, float]:
        setting, eta, n = family.setting(FEATURES, rng), penalised / size, FEATURES
        left, values, right = scipy.linalg.svd(
            rng.standard_normal((setting.samples, n)) / math.sqrt(n), full_matrices=False
        )
        values[-1] /= size**decay
        X = setting.covariance.apply(np.sqrt, math.sqrt(n) * (left * values) @ right)
        solved = fit(X, X @ setting.signal + math.sqrt(family.noise_var), [eta])
        w = setting.covariance.apply(np.sqrt, solved.estimates[0] - setting.signal)

        M = max(1.01, values[0], values[-1] ** -2 if bounds_inverse(family, eta) else 0)
        by_design = M / setting.eigenvalues.min() if family.interpolates else math.inf
        printed = 1 + min(by_design, 1 / eta if eta else math.inf) * M**2
        return float(max(np.linalg.norm(w), np.linalg.norm(solved.duals[0]))), printed

    return sides


def in_symbols(family: RidgeFamily, penalised: bool, decay: float) -> dict[str, Any]:
    shrunk = f", and then its smallest singular value is divided by s^{decay:g}" * bool(decay)
    return {
        "m": family.samples(FEATURES),
        "n": FEATURES,
        "η": "1/s" if penalised else 0,
        "G": f"N(0, 1) entries{shrunk}",
        "ξ": "σ·(1, …, 1)",
        "Z_ij": None,
        "ξ_i/σ": None,
    }


localised = rate(
    "hx.prop-9.1",
    title="Localisation of the primal min-max problem",
    cite="Proposition 9.1",
    formula=RADIUS,
    tier="step",
    given={
        "family": gaussian_families(),
        "penalised": st.sampled_from([True, True, False]),
        "decay": st.sampled_from([0, 0.5, 0.25]),
    },
    cost="constant",
    assuming={
        **BOUNDED,
        "n/m ≥ 1 + 1/K if η = 0": lambda family, penalised: penalised or family.overparametrised(),
    },
    reading=(
        "The saddle point is unique, so the least radius that works is ‖w*‖ ∨ ‖v*‖. M is the least "
        "for which G lies in 𝓔₀(M), and ‖ξ‖² = mσ². η is 1/s or 0."
    ),
    scope=(
        f"n = {FEATURES}. The statement is about every G in the event, so the smallest singular "
        "value of a Gaussian matrix is divided by a power of s, which grows."
    ),
    size_name="s",
    in_symbols=in_symbols,
    erratum=Erratum(
        "edge case",
        "𝓔₀(M) bounds (GGᵀ/n)⁻¹ only when η = 0, but the proof uses that bound for small η > 0 "
        "too; on the event ‖v*‖ can be of order 1/η while the printed radius stays fixed.",
    ),
    examples=[{"family": RidgeFamily(), "penalised": True, "decay": 0.5}],
    uses=["hx.prop-9.1.saddle"],
)(radii(lambda family, eta: eta == 0))

corrected(
    localised,
    formula=RADIUS + r"\quad\text{if also }\|(GG^\top/n)^{-1}\|_{\mathrm{op}}"
    r"\mathbf 1_{\phi^{-1}\ge1+1/K}\le M",
)(radii(lambda family, eta: family.interpolates))
