"""Saddle points in two positive scalars, by one bracketed root search inside another."""

import math
from collections.abc import Callable
from functools import cache

import scipy

Range = tuple[float, float]

# Stands for (0, ∞): squares of its ends, and of their ratio, stay within floating point.
POSITIVE: Range = (1e-30, 1e30)


def increasing_root(function: Callable[[float], float], guess: float, within: Range) -> float:
    """Where `function` changes from negative to positive, or the end of `within` nearest to it."""
    function = cache(function)  # Brent's method starts by evaluating the bracket again.
    low, high = within
    near = min(max(guess, low), high)
    rising = function(near) < 0
    step = 1e-3
    while near != (high if rising else low):
        far = min(near * math.exp(step), high) if rising else max(near * math.exp(-step), low)
        if (function(far) < 0) != rising:
            return float(scipy.optimize.brentq(function, near, far, xtol=1e-300, rtol=1e-13))
        near, step = far, min(8 * step, 2)
    return near


def find_saddle(
    slope_in_beta: Callable[[float, float], float],
    slope_in_gamma: Callable[[float, float], float],
    start: tuple[float, float],
    betas: Range,
    gammas: Range,
) -> tuple[float, float]:
    """The (β, γ) of max over β, min over γ, from functions with the signs of the two slopes."""
    beta, gamma = start

    @cache
    def best_gamma(beta: float) -> float:
        nonlocal gamma
        gamma = increasing_root(lambda trial: slope_in_gamma(beta, trial), gamma, gammas)
        return gamma

    beta = increasing_root(lambda trial: -slope_in_beta(trial, best_gamma(trial)), beta, betas)
    if beta == POSITIVE[1]:
        raise ValueError(
            "the max-min is infinite or not attained, as at eta = 0 with too many samples to "
            "interpolate; use a positive eta, or bound the dual variable"
        )
    return beta, best_gamma(beta)
