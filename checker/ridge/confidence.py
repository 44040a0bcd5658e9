"""Confidence intervals for the coordinates of the signal: (4.7), made to hold on finite data."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from checker.decomposition import decompose_quickly
from checker.ridge.covariance import Covariance
from checker.ridge.gram import Fit
from checker.ridge.inference import (
    debias,
    estimate_gamma,
    estimate_noise_var,
    matching,
    residual_trace,
)
from checker.ridge.repeats import without_repeats
from checker.validation import Array, finite_array, frozen, require_memory, vector

# With this many samples for each feature, debiasing gains little over least squares.
AMPLY_TALL = 2
# Fewer samples than this cannot show that a covariance is wrong, so least squares is safer.
FEW_SAMPLES = 30
# Below this many samples, nothing is left of the approximations behind (4.7).
FEWEST_SAMPLES = 4
# Departures of a whitened design from its expected spectrum that mean another covariance:
# beyond chance, in standard deviations, and large enough to matter, as a share.
SURELY, MATERIALLY = 5, 0.15


class Intervals(NamedTuple):
    """Confidence intervals, with a row for each penalty and a column for each feature."""

    centres: Array
    half_widths: Array

    def coverage(self, signal: ArrayLike) -> Array:
        """The share of the coordinates of `signal` that lie in their intervals."""
        truth = vector("signal", signal, self.centres.shape[1], "feature")
        return np.asarray((np.abs(self.centres - truth) <= self.half_widths).mean(axis=1))


def intervals(
    fit: Fit,
    covariance: Covariance | ArrayLike,
    *,
    level: float = 0.95,
    tau: ArrayLike | None = None,
) -> Intervals:
    """Intervals whose coverage is `level` on average over the features.

    With `tau`, they are (4.7) as printed, a statement about the limit. Without it they hold for
    the data at hand: (4.7) widened for the error in γ̂, or else those of least squares.
    """
    if not 0 < finite_array("level", level, 0) < 1:
        raise ValueError(f"level is {level}; pass a probability between 0 and 1, such as 0.95")
    sigma, tail = matching(covariance, fit), (1 - level) / 2
    if tau is not None:
        reaches = -scipy.special.ndtri(tail) * _deviations(fit, sigma)
        return Intervals(debias(fit, sigma, tau=tau), reaches)
    fit = without_repeats(fit)
    if exact := _least_squares_instead(fit, sigma):
        reach = -scipy.special.stdtrit(exact.freedom, tail) * exact.standard_errors
        return Intervals(*(np.tile(row, (len(fit.etas), 1)) for row in (exact.estimate, reach)))
    centres, variances = debias(fit, sigma), _deviations(fit, sigma) ** 2
    directions = _residual_directions(fit)[:, None]
    # A correction that stands out from the noise carries the relative error of τ̂ for its column.
    variances += np.maximum((centres - fit.estimates) ** 2 - variances, 0) / directions
    # At least squares, γ̂ and the true spread each vary as a χ² of that many degrees of freedom.
    # That error fades as X widens, and less of the signal is fitted.
    freedom = directions / 2 * max(1, len(sigma) / len(fit.X))
    quantiles = np.asarray(-scipy.special.stdtrit(freedom, tail), np.float64)
    return Intervals(centres, quantiles * np.sqrt(variances))


def noise_variance(fit: Fit, sigma: Covariance) -> float:
    """σ̂² at the first penalty, from the model that `intervals` relies on, and never below 0."""
    exact = _least_squares_instead(fit, sigma)
    return exact.noise_var if exact else max(float(estimate_noise_var(fit, sigma)[0]), 0.0)


def _deviations(fit: Fit, sigma: Covariance) -> Array:
    """γ̂ (Σ⁻¹)_jj^(1/2) / √n, the standard errors in (4.7)."""
    return np.outer(estimate_gamma(fit) / math.sqrt(len(sigma)), precision_roots(sigma))


class _LeastSquares(NamedTuple):
    estimate: Array
    standard_errors: Array
    noise_var: float
    freedom: int


def _least_squares_instead(fit: Fit, sigma: Covariance) -> _LeastSquares | None:
    """Least squares, which needs no Σ, if it exists and (4.7) would fail or gain little."""
    (m, n), objection = fit.X.shape, _objection(fit.X, sigma)
    if m > n and (objection or m >= AMPLY_TALL * n or m < FEW_SAMPLES):
        left, values, right = decompose_quickly(fit.X)
        if len(values) == n:
            along, inverse = fit.y @ left, right / values
            variance = float(np.square(fit.y - left @ along).sum()) / (m - n)
            errors = math.sqrt(variance) * np.linalg.norm(inverse, axis=1)
            return _LeastSquares(inverse @ along, errors, variance, m - n)
    if objection:
        raise ValueError(f"no intervals can be given: {objection}")
    return None


def _residual_directions(fit: Fit) -> Array:
    """Satterthwaite's degrees of freedom for the squared length of the residual."""
    spectrum = fit.gram_eigenvalues
    least = spectrum[spectrum > 0].min() * 1e-9  # stands for η = 0, where the ratio is 0/0
    shifts = np.where(fit.etas == 0, least, fit.X.shape[1] * fit.etas)
    return residual_trace(spectrum, shifts) ** 2 / residual_trace(spectrum, shifts, power=2)


def _objection(X: Array, sigma: Covariance) -> str | None:
    """Why (4.7) would not cover, if the size of X or the spectrum of XΣ^(−1/2) shows a reason."""
    m, n = X.shape
    if m < FEWEST_SAMPLES:
        return (
            f"{m} independent samples are too few for {n} features; collect {FEWEST_SAMPLES}, or "
            "use fewer features than samples"
        )
    white = sigma.to_eigenbasis(X) / sigma.roots
    lengths = np.vecdot(white, white)
    scale = lengths.mean() / n
    remedy = "pass the population covariance of a row, known from other data"
    if abs(scale - 1) > max(SURELY * lengths.std() / n / math.sqrt(m), MATERIALLY):
        return f"X has {scale:.3g} times the variance that covariance says; {remedy}"
    # Independent white rows have squared inner products of n on average, whatever their law.
    gram = white @ white.T if m <= n else white.T @ white
    overlap = (np.vdot(gram, gram) - lengths @ lengths) / (m * (m - 1) * n * scale**2)
    if (overlap - 1) * m / 2 < -SURELY:
        return f"covariance fits X too well, as one estimated from X does; {remedy}"
    if (overlap - 1) * m / 2 > SURELY and (overlap - 1) * m / n > MATERIALLY:
        return f"X has correlations that covariance lacks; {remedy}"
    return None


@lru_cache(maxsize=16)
def precision_roots(sigma: Covariance) -> Array:
    """The square root of each diagonal entry of Σ⁻¹."""
    if sigma.rotation is None:
        return frozen(1 / sigma.roots)
    require_memory(3 * len(sigma) ** 2, f"inverting a covariance of order {len(sigma):,}")
    return frozen(np.linalg.norm(sigma.to_eigenbasis(np.eye(len(sigma))) / sigma.roots, axis=1))
