"""Lemma 7.7: given the noise, the event 𝓔₁ is likely."""

import math
from functools import cache

import numpy as np
import scipy
from hypothesis import strategies as st

from checker import Erratum, corrected, rate
from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.trials import BOUNDED, LEVELS, gaussian_families

GIVEN_NOISE = {"ξ": "any vector with ‖ξ‖² = mσ²", "Z_ij": None, "ξ_i/σ": None}


@cache
def _legendre() -> tuple[Array, Array]:
    return np.polynomial.legendre.leggauss(48)


def chance_regular(dimension: int, weight: float, delta: float) -> float:
    """P(|‖z‖²/dimension − 1| ≤ δ and weight·|z₁| ≤ δ) for a standard normal vector z."""
    reach = min(delta / weight, 9) if weight else 9
    nodes, weights = _legendre()
    first = reach * (nodes + 1) / 2
    rest = np.maximum(dimension * np.array([[1 - delta], [1 + delta]]) - first**2, 0)
    low, high = scipy.special.chdtr(dimension - 1, rest)
    return float(reach * weights @ (np.exp(-(first**2) / 2) * (high - low))) / math.sqrt(math.tau)


def least_delta(family: RidgeFamily, n: int, t: float) -> tuple[float, float]:
    """The δ at which 𝓔₁(δ) has probability 1 − e^(−t) given ‖ξ‖² = mσ², and √(t/n) + t/n."""
    setting, m = family.setting(LEVELS, np.random.default_rng(0)), family.samples(n)
    energy = float(setting.eigenvalues @ setting.eigen_signal**2)

    def surplus(log_delta: float) -> float:
        of_g = chance_regular(n, math.sqrt(energy / n), math.exp(log_delta))
        of_h = chance_regular(m, math.sqrt(m * family.noise_var) / n, math.exp(log_delta))
        return of_g * of_h + math.expm1(-t)

    return math.exp(scipy.optimize.brentq(surplus, -30, 10, xtol=1e-6)), math.sqrt(t / n) + t / n


@rate(
    "hx.lem-7.7",
    cite="Lemma 7.7",
    formula=r"P^\xi\big(\mathscr E_1(C(\sqrt{t/n}+t/n))\big)\ge1-e^{-t}\quad\text{for all }t\ge0",
    tier="step",
    given={"family": gaussian_families(), "n": st.sampled_from([120, 6000])},
    cost="constant",
    assuming=BOUNDED,
    reading=(
        "t = 1/s falls to 0. The left side is the least δ that gives the printed probability, from "
        "the exact law, for a ξ with ‖ξ‖² = mσ²."
    ),
    size_name="s",
    in_symbols=lambda family, n: {"m": family.samples(n), "n": n, "t": "1/s", **GIVEN_NOISE},
    erratum=Erratum(
        "edge case",
        "As t falls to 0 the four conditions of 𝓔₁ hold together with probability O(t^(3/2)), "
        "below the printed 1 − e^(−t) ≈ t whatever C is; the proofs need only t ≥ 1.",
    ),
    examples=[{"family": RidgeFamily(), "n": 120}],
)
def good_event(size: int, family: RidgeFamily, n: int) -> tuple[float, float]:
    """Given the noise, the event 𝓔₁ is likely."""
    return least_delta(family, n, 1 / size)


@corrected(
    good_event,
    formula=r"P^\xi\big(\mathscr E_1(C(\sqrt{t/n}+t/n))\big)\ge1-e^{-t}\quad\text{for all }t\ge1",
    given={"family": gaussian_families(), "t": st.sampled_from([1, 4, 16])},
    assuming={"t ≥ 1": lambda t: t >= 1},
    size_name="n",
    in_symbols=lambda: GIVEN_NOISE,
    reading="The left side comes from the exact law, for a ξ with ‖ξ‖² = mσ².",
    scope="t is 1, 4 or 16.",
)
def good_event_for_larger_t(size: int, family: RidgeFamily, t: int) -> tuple[float, float]:
    return least_delta(family, size, t)
