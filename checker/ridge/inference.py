"""What one data set says about τ, γ, the noise and the signal: Section 4 of Han and Xu.

Each function takes a `Fit` and answers with an entry, or a row, for each of its penalties. Where
(4.1) is 0/0, at η = 0 with dependent rows, the answer is its limit: that of least squares.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from checker.ridge.covariance import Covariance
from checker.ridge.gram import Fit
from checker.validation import Array, finite_array, frozen, require_memory, vector


class Intervals(NamedTuple):
    """Confidence intervals, with a row for each penalty and a column for each feature."""

    centres: Array
    half_widths: Array

    def coverage(self, signal: ArrayLike) -> Array:
        """The share of the coordinates of `signal` that lie in their intervals."""
        truth = vector("signal", signal, self.centres.shape[1], "feature")
        return np.asarray((np.abs(self.centres - truth) <= self.half_widths).mean(axis=1))


def estimate_tau(fit: Fit) -> Array:
    """τ̂ = 1 / tr (XXᵀ + nη)⁻¹, the effective regularisation of (4.1)."""
    return 1 / fit.resolvent_traces


def estimate_gamma(fit: Fit) -> Array:
    """γ̂ = τ̂ √n |(XXᵀ + nη)⁻¹y|, the effective noise of (4.1); both of its cases equal this."""
    if fit.gram_eigenvalues[0] > 0:
        return np.asarray(estimate_tau(fit) * np.linalg.norm(fit.duals, axis=1))
    return np.asarray(np.linalg.norm(fit.residuals, axis=1) / _penalty_over_tau(fit))


def estimate_noise_var(fit: Fit, covariance: Covariance | ArrayLike) -> Array:
    """σ̂² of (4.2), valid at η = 0 too. It is a difference, and may be negative when σ² is small."""
    sigma, (m, n) = _matching(covariance, fit), fit.X.shape
    whitened = np.square(sigma.to_eigenbasis(fit.estimates)) @ (1 / sigma.eigenvalues)
    weight = 1 - m / n + 2 * _penalty_over_tau(fit)
    return np.asarray(estimate_gamma(fit) ** 2 * weight - estimate_tau(fit) ** 2 * whitened)


def debias(fit: Fit, covariance: Covariance | ArrayLike, *, tau: ArrayLike | None = None) -> Array:
    """μ̂ + τΣ⁻¹μ̂, as in (4.6). `tau` holds one value for each penalty, and is τ̂ by default."""
    taus = estimate_tau(fit) if tau is None else vector("tau", tau, len(fit.etas), "penalty")
    correction = _matching(covariance, fit).apply(np.reciprocal, fit.estimates)
    return fit.estimates + taus[:, None] * correction


def intervals(
    fit: Fit,
    covariance: Covariance | ArrayLike,
    *,
    level: float = 0.95,
    tau: ArrayLike | None = None,
) -> Intervals:
    """The intervals (4.7) around `debias`. Their coverage is `level` on average over features."""
    if not 0 < finite_array("level", level, 0) < 1:
        raise ValueError(f"level is {level}; pass a probability between 0 and 1, such as 0.95")
    sigma = _matching(covariance, fit)
    scale = -scipy.special.ndtri((1 - level) / 2) / math.sqrt(len(sigma))
    half_widths = np.outer(scale * estimate_gamma(fit), _precision_roots(sigma))
    return Intervals(debias(fit, sigma, tau=tau), half_widths)


def residual_trace(gram_eigenvalues: Array, shifts: Array, power: int = 1) -> Array:
    """tr (I − H)^power for each nη in `shifts`, where H maps y to Xμ̂."""
    positive = gram_eigenvalues[gram_eigenvalues > 0]
    shares = shifts[:, None] / (positive + shifts[:, None])
    return np.asarray(len(gram_eigenvalues) - len(positive) + (shares**power).sum(axis=1))


def _penalty_over_tau(fit: Fit) -> Array:
    """η/τ̂ = (m − df)/n, without a division that fails at η = 0."""
    n = fit.X.shape[1]
    return np.asarray(residual_trace(fit.gram_eigenvalues, n * fit.etas) / n)


def _matching(covariance: Covariance | ArrayLike, fit: Fit) -> Covariance:
    sigma = covariance if isinstance(covariance, Covariance) else Covariance(covariance)
    if len(sigma) != fit.X.shape[1]:
        raise ValueError(
            f"covariance is for {len(sigma)} features and X has {fit.X.shape[1]} columns; "
            "pass the covariance of one row of X"
        )
    return sigma


@lru_cache(maxsize=16)
def _precision_roots(sigma: Covariance) -> Array:
    """The square root of each diagonal entry of Σ⁻¹."""
    if sigma.rotation is None:
        return frozen(1 / sigma.roots)
    require_memory(3 * len(sigma) ** 2, f"inverting a covariance of order {len(sigma):,}")
    return frozen(np.linalg.norm(sigma.to_eigenbasis(np.eye(len(sigma))) / sigma.roots, axis=1))
