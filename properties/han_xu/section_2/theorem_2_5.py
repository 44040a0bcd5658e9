"""Theorem 2.5: the weighted ℓ_q risk has a deterministic limit, for every q > 0."""

from functools import cache
from typing import Any

import numpy as np
import sympy

from checker import exact, identity, limit, note
from checker.ridge import Array, lq
from checker.strategies import positives
from properties.han_xu.models.hypotheses import GAUSSIAN_DESIGN, MOST_SIGNALS, PROPORTIONAL
from properties.han_xu.models.sampled import replicates
from properties.han_xu.models.sampled.lq_norms import moment_by_quadrature
from properties.han_xu.models.sampled.replicates import Replicates
from properties.han_xu.models.sampled.shared_design import SINGLE
from properties.han_xu.models.sampled.weights import WEIGHTS, error_variances, weight_matrix
from properties.han_xu.models.settings import SLOW_BOUND, vanishes
from properties.han_xu.models.tuning import large_gaussian
from properties.han_xu.models.tuning.large_gaussian import LargeStudy

EXPONENTS = (1 / 4, 1, 3 / 2, 4)
SCOPE = f"q is 1/4, 1, 3/2 and 4. {SLOW_BOUND}"
STEPS = [
    "hx.thm-2.5.lip",
    "hx.thm-2.5.gq-lip",
    "hx.thm-2.5.mq",
    "hx.prop-10.3",
    "hx.lem-10.8",
    "hx.lem-10.9",
]
POWER = sympy.Symbol("q", positive=True)

Sides = tuple[Array, Array, Array]


@limit(
    "hx.thm-2.5",
    cite="Theorem 2.5",
    formula=vanishes(
        r"\sup_{\eta\in\Xi_K}\Big|\frac{\|\mathsf{A}(\hat\mu_\eta-\mu_0)\|_q}{\bar R}-1\Big|"
    )
    + r",\quad\bar R\in\Big\{"
    r"\mathbb{E}\|\mathsf{A}(\hat\mu^{\mathsf{seq}}-\mu_0)\|_q,\ "
    r"n^{-1/2}\|\operatorname{diag}\Gamma\|_{q/2}^{1/2}M_q\Big\}",
    scope=f"{replicates.SCOPE} The mean is that of the q-th powers. {WEIGHTS} {SCOPE}",
    assuming=PROPORTIONAL | MOST_SIGNALS,
    experiment=replicates.replicates,
    uses=["hx.thm-2.3.1", "hx.thm-2.4.1", *STEPS],
)
def weighted_risk(all_seen: Replicates) -> Sides:
    """The weighted ℓ_q risk formula."""
    seen = all_seen.few
    n, covariance = seen.setting.features, seen.setting.covariance
    A = weight_matrix(seen.weight, seen.family.K, n)

    def risks(errors: Array) -> Array:
        sizes = abs(
            A.apply(lambda spectrum: spectrum.astype(SINGLE), covariance.from_eigenbasis(errors))
        )
        powers = [np.sum(sizes**q, axis=-1).mean(axis=0, dtype=float) for q in EXPONENTS]
        return np.hstack([mean ** (1 / q) for mean, q in zip(powers, EXPONENTS, strict=True)])

    sigma, tau = covariance.eigenvalues.astype(SINGLE), seen.theory.tau[:, None]
    scatter = seen.theory.gamma[..., None] * (np.sqrt(sigma / n) * seen.normals(n))
    empirical = risks(seen.estimates - seen.signals)
    in_sequence_model = risks((scatter - tau * seen.signals) / (sigma + tau))
    variances = error_variances(seen.family, seen.weight, n, tuple(seen.etas))
    by_diagonal = np.hstack([lq.gaussian_norm(variances, q) for q in EXPONENTS])
    limits = np.append(in_sequence_model, by_diagonal)
    return np.tile(empirical, 2), limits, limits


# The length of an error gives its ℓ_q norm only in many dimensions.
LARGE_EIGENSPACES = {
    "every eigenspace grows with n": lambda family: (
        min(family.eigenspaces(10**12)[1]) > min(family.eigenspaces(10**6)[1])
    )
}


@limit(
    "hx.thm-2.5.gaussian",
    cite=weighted_risk.statement.cite,
    formula=weighted_risk.statement.formula,
    scope="The second form of the limit, with A = Σ, I or Σ⁻¹. In each eigenspace the error points "
    "in a uniformly random direction, so its length gives its ℓ_q norm up to a factor 1 + O(1/√n). "
    "Spectra with a few outliers are therefore left to hx.thm-2.5. "
    f"{large_gaussian.SCOPE} {SCOPE}",
    assuming=GAUSSIAN_DESIGN | PROPORTIONAL | MOST_SIGNALS | LARGE_EIGENSPACES,
    experiment=large_gaussian.large,
    uses=["hx.thm-2.3.1", *STEPS],
)
def weighted_risk_gaussian(study: LargeStudy) -> Sides:
    """The weighted ℓ_q risk formula: large Gaussian designs."""
    setting, point, kept = study.draw.setting, study.theory, study.in_xi_k
    sigma, shares = setting.spectrum.distinct, setting.spectrum.multiplicities / setting.features
    along, signal, estimates = study.draw.spanned
    # Both are n times the variance of one coordinate, in each eigenspace.
    seen = (estimates[kept] - signal) ** 2 @ (along[:, None] == sigma) / shares
    eta, tau, slope = (each[kept, None] for each in (point.eta, point.tau, point.tau_prime))
    energy = study.family.norm**2
    gamma_tilde_squared = setting.noise_var * slope + energy * (tau - eta * slope)
    diagonal = (gamma_tilde_squared * sigma + tau**2 * energy) / (sigma + tau) ** 2
    weights = sigma ** np.array([2, 0, -2])[:, None, None]
    risks, limits = [], []
    for q in EXPONENTS:
        risks.append((moment_by_quadrature(q) * (weights * seen) ** (q / 2) @ shares) ** (1 / q))
        limits.append(((weights * diagonal) ** (q / 2) @ shares) ** (1 / q) * lq.gaussian_moment(q))
    return np.array(risks), np.array(limits), np.array(limits)


@cache
def _absolute_moment() -> Any:
    x = sympy.Symbol("x", positive=True)
    density = sympy.exp(-(x**2) / 2) / sympy.sqrt(2 * sympy.pi)
    return 2 * sympy.integrate(x**POWER * density, (x, 0, sympy.oo))


@identity(
    "hx.thm-2.5.mq",
    cite="Theorem 2.5",
    formula=r"\mathbb{E}^{1/q}|\mathcal{N}(0,1)|^q"
    r"=2^{1/2}\Big\{\frac{\Gamma((q+1)/2)}{\sqrt\pi}\Big\}^{1/q}",
    given={"q": positives(2)},
    assuming={"q > 0": lambda q: q > 0},
    library=lambda q: lq.gaussian_moment(exact.floats(q)),
)
def gaussian_moment(q: Any) -> tuple[Any, Any]:
    """The absolute moments of a standard normal."""
    note("SymPy integrates |x|^q against the normal density.", _absolute_moment())
    half = sympy.Rational(1, 2)
    printed = 2**half * (sympy.gamma((POWER + 1) / 2) / sympy.pi**half) ** (1 / POWER)
    sides = _absolute_moment() ** (1 / POWER), printed
    return exact.evaluate(sides[0], {POWER: q}), exact.evaluate(sides[1], {POWER: q})
