"""Limits in probability, in law and in expectation."""

import numpy as np
import scipy.stats
from hypothesis import strategies as st

from checker import Mean, Probability, limit


@limit("true.flory-dimer-coverage", cost="linear")
def flory_dimer_coverage(rng, size):
    """Dimers dropped at random on a line of sites jam at coverage 1 − e^(-2) (Flory, 1939)."""
    arrival = np.pad(rng.random(size - 1), 1, constant_values=np.inf)
    placed = 0
    while np.isfinite(arrival).any():
        inner = arrival[1:-1]
        first = 1 + np.flatnonzero((inner < arrival[:-2]) & (inner <= arrival[2:]))
        placed += len(first)
        for shift in (-1, 0, 1):
            arrival[first + shift] = np.inf
    return 2 * placed / size, 1 - np.exp(-2)


@limit("true.yaglom-exponential-law", cost="constant")
def yaglom_exponential_law(rng, size, draws):
    """Given survival, a critical branching process has Z_n/n → Exp(mean σ²/2) (Yaglom, 1947).
    With geometric offspring σ² = 2, and the conditional law of Z_n is geometric."""
    return rng.geometric(1 / (size + 1), draws) / size, scipy.stats.expon()


@limit("true.halfin-whitt-delay", given={"beta": st.floats(0.2, 2)}, cost="linear")
def halfin_whitt_delay(size, beta):
    """With n servers and load n − β√n, the chance of waiting tends to 1/(1 + βΦ(β)/φ(β)).
    See Halfin and Whitt (1981)."""
    load = size - beta * np.sqrt(size)
    logs = np.log(np.arange(size, 0, -1) / load).cumsum()
    blocking = 1 / (1 + np.exp(logs[logs > -100]).sum())
    waiting = blocking / (1 - load / size * (1 - blocking))
    return waiting, 1 / (1 + beta * scipy.stats.norm.cdf(beta) / scipy.stats.norm.pdf(beta))


@limit("true.arc-cosine-kernel", given={"angle": st.floats(0, 2)}, cost="linear")
def arc_cosine_kernel(rng, size, angle):
    """A wide ReLU layer has the kernel (sin θ + (π − θ)cos θ)/(2π) (Cho and Saul, 2009)."""
    g, h = rng.standard_normal((2, size))
    product = np.maximum(g, 0) * np.maximum(g * np.cos(angle) + h * np.sin(angle), 0)
    return product.mean(), (np.sin(angle) + (np.pi - angle) * np.cos(angle)) / (2 * np.pi)


@limit("true.hertzsprung-kings", cost="linear")
def hertzsprung_kings(rng, size, draws):
    """A permutation has no adjacent consecutive values with chance → e^(-2) (Wolfowitz, 1944)."""
    orders = rng.permuted(np.tile(np.arange(size, dtype=np.int32), (draws, 1)), axis=1)
    return Probability((abs(np.diff(orders, axis=1)) != 1).all(axis=1)), np.exp(-2)


@limit("false.linear-probing-as-uniform", given={"load": st.floats(0.45, 0.7)}, cost="linear")
def linear_probing_as_uniform(rng, size, load):
    """A successful search under linear probing takes log(1/(1 − α))/α probes on average.
    False: that is uniform hashing, and clustering makes it (1 + 1/(1 − α))/2 (Knuth, 1963)."""
    homes = np.repeat(
        np.arange(size), np.bincount(rng.integers(size, size=int(load * size)), minlength=size)
    )
    slack = homes - np.arange(len(homes))
    return 1 + (np.maximum.accumulate(slack) - slack).mean(), -np.log1p(-load) / load


@limit("false.laplace-moment-scale-efficient", cost="linear")
def laplace_moment_scale_efficient(rng, size, draws):
    """The Laplace scale estimated from the second moment has √n(estimate − 1) → N(0, 1).
    False: 1 is the variance of maximum likelihood, and this estimate has 5/4."""
    estimate = np.sqrt((rng.exponential(size=(draws, size)) ** 2).mean(axis=1) / 2)
    return np.sqrt(size) * (estimate - 1), scipy.stats.norm()


@limit("false.condorcet-independent-contests", cost="constant")
def condorcet_independent_contests(rng, size, draws):
    """Among three candidates, 2n + 1 random voters yield a Condorcet winner with chance → 3/4.
    False: the three contests are correlated, and the limit is 0.912 (Guilbaud, 1952)."""
    ballots = np.array([[1, 1, -1], [1, -1, 1], [-1, 1, 1]])
    counts = rng.multinomial(2 * size + 1, np.full(6, 1 / 6), draws)
    margins = counts @ np.vstack([ballots, -ballots])
    return Probability(abs(np.sign(margins).sum(axis=1)) < 3), 0.75


@limit("false.quickselect-median-cost", cost="constant")
def quickselect_median_cost(rng, size, draws):
    """Quickselect finds the median in 3n comparisons on average.
    False: 3 is for a random rank, and the median needs 2 + 2 log 2 = 3.39 (Knuth, 1971)."""
    low, high = np.zeros(draws, dtype=np.int64), np.full(draws, size - 1, dtype=np.int64)
    target, comparisons = size // 2, np.zeros(draws)
    while (high > low).any():
        comparisons += high - low
        pivot = rng.integers(low, high, endpoint=True)
        low = np.where(pivot <= target, np.minimum(pivot + 1, target), low)
        high = np.where(pivot >= target, np.maximum(pivot - 1, target), high)
    return Mean(comparisons / size), 3


@limit("false.bipower-normalisation", given={"sigma": st.floats(0.1, 3)}, cost="linear")
def bipower_normalisation(rng, size, sigma):
    """Bipower variation times √(π/2) tends to the integrated variance.
    False: each of the two returns needs that factor (Barndorff-Nielsen and Shephard, 2004)."""
    moves = sigma * abs(rng.standard_normal(size)) / np.sqrt(size)
    return np.sqrt(np.pi / 2) * (moves[1:] @ moves[:-1]), sigma**2
