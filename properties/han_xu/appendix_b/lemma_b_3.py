"""Lemma B.3: the mean squared error on a test batch concentrates at the rate of its size."""

import math

import numpy as np
from hypothesis import strategies as st

from checker import rate
from checker.ridge import LAWS
from checker.ridge.strategies import SUB_GAUSSIAN_LAWS

DEVIATION = r"\big|m^{-1}\|Zb+\xi\|^2-(\|b\|^2+\sigma_\xi^2)\big|"
DISTANCE = r"(\sigma_\xi^2\vee\|b\|^2)m^{-(1-\varrho)/2}"

laws = st.sampled_from(SUB_GAUSSIAN_LAWS)


@rate(
    "hx.lem-b.3",
    cite="Lemma B.3",
    formula=rf"{DEVIATION}\le C{DISTANCE}",
    tier="step",
    reading="It is ξ/σ that is uniformly sub-Gaussian, as in Assumption B and in the proof. With "
    "a bound on ξ alone the lemma would fail: take b = 0 and |ξ_i| = 1 with probability 1/m, or "
    "else 0, so that the mean square is σ² times a count with a Poisson limit.",
    scope="‖b‖ and σ are fixed, or grow or shrink with m; b has 1 to 8 entries. "
    "The 90% quantile of the error is checked here, and its probability bound in "
    "hx.lem-b.3.probability.",
    given={
        "rho": st.sampled_from([0.001, 0.01, 0.1, 0.5, 1.0]),
        "n": st.sampled_from([1, 2, 8]),
        "signal_growth": st.sampled_from([0, 1, -1]),
        "noise_growth": st.sampled_from([0, 1, -1]),
        "design": laws,
        "noise": laws,
    },
    assuming={
        "0 < ϱ ≤ 1": lambda rho: 0 < rho <= 1,
        "Z and ξ/σ are sub-Gaussian": lambda design, noise: {design, noise} <= {*SUB_GAUSSIAN_LAWS},
    },
    cost="linear",
    size_name="m",
    quantile=0.9,
)
def held_out_error(
    rng: np.random.Generator,
    size: int,
    rho: float,
    n: int,
    signal_growth: int,
    noise_growth: int,
    design: str,
    noise: str,
) -> tuple[float, float]:
    """The mean squared test error concentrates on ‖b‖² + σ²."""
    b, sigma = np.full(n, size**signal_growth / math.sqrt(n)), size**noise_growth
    errors = LAWS[design](rng, (size, n)) @ b + sigma * LAWS[noise](rng, size)
    deviation = abs(errors @ errors / size - (b @ b + sigma**2))
    return deviation, max(sigma**2, b @ b) * size ** (-(1 - rho) / 2)
