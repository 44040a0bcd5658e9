"""Confidence bounds that hold at any sample size. Each end fails with probability `error`."""

from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from checker.claims.errors import ClaimError
from checker.claims.estimates import Estimate

Floats = NDArray[np.float64]
Interval = tuple[Floats, Floats]


def clopper_pearson(hits: NDArray[Any], draws: int, error: float) -> Interval:
    low = scipy.special.betaincinv(np.maximum(hits, 1), draws - hits + 1, error)
    high = 1 - scipy.special.betaincinv(np.maximum(draws - hits, 1), hits + 1, error)
    return np.where(hits == 0, 0.0, low), np.where(hits == draws, 1.0, high)


def empirical_bernstein(values: Floats, between: tuple[float, float], error: float) -> Interval:
    """Maurer and Pontil's bound for the mean of bounded values."""
    draws, level = len(values), np.log(2 / error)
    width = np.sqrt(2 * values.var(axis=0, ddof=1) * level / draws)
    width += 7 * (between[1] - between[0]) * level / (3 * (draws - 1))
    return values.mean(axis=0) - width, values.mean(axis=0) + width


def catoni(values: Floats, variance: Floats, error: float) -> Interval:
    """Catoni's bound for the mean of values with a known bound on their variance."""
    level = np.log(1 / error)
    gain = np.sqrt(2 * level / (len(values) * np.maximum(variance, 1e-300)))

    def upper(sample: Floats) -> Floats:
        # The influence sum falls as the guess rises, so bisection finds where it is −2·level.
        low, high = sample.min(axis=0), sample.max(axis=0) + 3 / gain
        for _ in range(40):
            guess = (low + high) / 2
            scaled = gain * (sample - guess)
            influence = np.sign(scaled) * np.log1p(abs(scaled) + scaled**2 / 2)
            beyond = influence.sum(axis=0) < -2 * level
            low, high = np.where(beyond, low, guess), np.where(beyond, guess, high)
        return np.asarray(high)

    return -upper(-values), upper(values)


def bounds(estimate: Estimate, error: float) -> Interval:
    values = estimate.values
    if values.dtype == bool:
        ends = clopper_pearson(values.sum(axis=0), len(values), error)
    elif estimate.between is not None:
        ends = empirical_bernstein(values, estimate.between, error)
    else:
        variance = np.asarray(estimate.variance, dtype=float)
        # By Chebyshev, at most 1/9 of the values lie more than three deviations from the mean.
        lower, upper = np.quantile(values, [0.25, 0.75], axis=0)
        if (upper - lower > 6 * np.sqrt(variance)).any():
            raise ClaimError(
                f"The values spread far more than variance={variance.tolist()} allows. "
                "Give an upper bound on the variance of a single value."
            )
        ends = catoni(values, variance, error)
    first, second = (estimate.offset + estimate.factor * end for end in ends)
    return np.minimum(first, second), np.maximum(first, second)


def quantile_bounds(values: Floats, quantile: float, error: float) -> Interval:
    """Order statistics around a quantile of non-negative values, along the first axis."""
    draws = len(values)
    padded = np.concatenate([0 * np.ones_like(values[:1]), np.sort(values, axis=0)])
    padded = np.concatenate([padded, np.inf * np.ones_like(values[:1])])
    ranks = np.arange(draws + 1)
    below = (scipy.special.bdtr(ranks, draws, quantile) <= error).sum()
    above = (scipy.special.bdtr(ranks, draws, 1 - quantile) <= error).sum()
    return padded[below], padded[draws + 1 - above]
