"""(11.2): a bound on the length of the estimator that is to hold for every design and noise."""

import math
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, rate
from checker.ridge import path, sample
from checker.ridge.strategies import RidgeFamily, families
from properties.han_xu.models.hypotheses import PROPORTIONAL
from properties.han_xu.models.notation import etas_in_symbols
from properties.han_xu.models.settings import GRID

CHANGES = {
    "smallest singular value shrinks": ("Z", "its smallest singular value is divided by √s"),
    "design shrinks": ("Z", "it is divided by √s"),
    "design grows": ("Z", "it is multiplied by √s"),
    "noise grows": ("ξ", "it is multiplied by √s"),
}
EXTREMES = tuple(CHANGES)


def _terms(
    rng: np.random.Generator, size: int, family: RidgeFamily, n: int, extreme: str
) -> tuple[float, float, float]:
    """sup ‖μ̂‖, ‖(ZZᵀ/n)⁻¹‖ over the indicator, and (1 + (‖Z‖ + ‖ξ‖)/√n)²."""
    setting = family.setting(n, rng)
    data = sample(setting, rng)
    left, values, right = np.linalg.svd(data.Z, full_matrices=False)
    stretch = math.sqrt(size)
    values *= {"design shrinks": 1 / stretch, "design grows": stretch}.get(extreme, 1)
    if extreme == "smallest singular value shrinks":
        values[-1] /= stretch
    xi = data.noise * (stretch if extreme == "noise grows" else 1)
    X = setting.covariance.apply(np.sqrt, left * values @ right)
    estimates = path(X, X @ setting.signal + xi, family.etas())
    return (
        np.linalg.norm(estimates, axis=1).max(),
        n / values[-1] ** 2 if family.interpolates else math.inf,
        (1 + (values[0] + np.linalg.norm(xi)) / math.sqrt(n)) ** 2,
    )


def in_symbols(family: RidgeFamily, n: int, extreme: str) -> dict[str, Any]:
    changed, how = CHANGES[extreme]
    etas = etas_in_symbols(family.etas())
    return {"m": family.samples(n), "n": n, "η": etas, changed: f"as drawn, but then {how}"}


@rate(
    "hx.eq-11.2",
    tier="step",
    cite="(11.2), in the proof of Theorem 3.1",
    formula=r"\sup_{\eta\in\Xi_K}\|\hat\mu_\eta\|\lesssim\Big(\|(ZZ^\top/n)^{-1}\|\,"
    r"\mathbf{1}^{-1}_{\phi^{-1}\ge1+1/K}\wedge1\Big)\Big(1+\frac{\|Z\|+\|\xi\|}{\sqrt n}\Big)^2",
    reading="The inverse of the indicator is 1 or ∞. The bound is for every Z and ξ, since the "
    "text restricts to a likely event only afterwards, for (11.3).",
    scope="n is fixed. Z and ξ start from Gaussian draws, and then the smallest singular value "
    f"of Z, or all of Z, or ξ, is scaled up or down by √s, as s grows. {GRID}",
    given={
        "family": families(designs="gaussian", noises="gaussian", signals="uniform"),
        "n": st.sampled_from([6, 12, 24]),
        "extreme": st.sampled_from(EXTREMES),
    },
    assuming=PROPORTIONAL,
    cost="constant",
    examples=[{"family": RidgeFamily(K=2), "n": 6, "extreme": EXTREMES[0]}],
    uses=["hx.eq-1.2", "hx.eq-10.3"],
    size_name="s",
    in_symbols=in_symbols,
    erratum=Erratum(
        "edge case",
        "The minimum with 1 cancels the factor ‖(ZZᵀ/n)⁻¹‖ that is needed near η = 0, where the "
        "estimator is long if Z is nearly singular; (11.3) is unaffected, and Lemma 11.4 keeps the "
        "factor.",
    ),
)
def length(
    rng: np.random.Generator, size: int, family: RidgeFamily, n: int, extreme: str
) -> tuple[float, float]:
    """A deterministic bound on the length of the estimator."""
    longest, inverse, growth = _terms(rng, size, family, n, extreme)
    return longest, min(inverse, 1) * growth


@corrected(
    length,
    formula=r"\sup_{\eta\in\Xi_K}\|\hat\mu_\eta\|\lesssim\kappa\,"
    r"\Big(1+\frac{\|Z\|+\|\xi\|}{\sqrt n}\Big)^2,\quad"
    r"\kappa=\|(ZZ^\top/n)^{-1}\|\text{ if }\phi^{-1}\ge1+1/K,\text{ else }1",
    reading="The bound is for every Z and ξ.",
    examples=[{"family": RidgeFamily(K=2), "n": 6, "extreme": "design grows"}],
)
def length_by_regime(
    rng: np.random.Generator, size: int, family: RidgeFamily, n: int, extreme: str
) -> tuple[float, float]:
    longest, inverse, growth = _terms(rng, size, family, n, extreme)
    return longest, (inverse if family.interpolates else 1) * growth
