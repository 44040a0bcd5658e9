"""Limits in probability and in mean, from learning, testing, queues and random structures."""

import numpy as np
from hypothesis import strategies as st
from scipy import spatial, special

from checker import Mean, Probability, limit


@limit("true.wachter-edge", given={"a": st.floats(0.1, 0.4), "b": st.floats(0.1, 0.4)})
def wachter_edge(rng, size, a, b):
    """Independent blocks of an and bn variables correlate up to √(a(1 - b)) + √(b(1 - a))."""
    first = np.linalg.qr(rng.standard_normal((size, round(a * size))))[0]
    second = np.linalg.qr(rng.standard_normal((size, round(b * size))))[0]
    return np.linalg.norm(first.T @ second, 2), np.sqrt(a * (1 - b)) + np.sqrt(b * (1 - a))


@limit("true.cover-hart", given={"a": st.floats(0.3, 4)}, cost="constant")
def cover_hart(rng, size, draws, a):
    """Cover and Hart: the nearest neighbour's error tends to E 2η(1 - η), here on a circle."""
    x = rng.random(draws)
    neighbour = (x + rng.choice([-0.5, 0.5], draws) * rng.beta(1, size, draws)) % 1
    wrong = (rng.random(draws) < x**a) != (rng.random(draws) < neighbour**a)
    return Probability(wrong), 2 / (a + 1) - 2 / (2 * a + 1)


@limit("true.recursive-tree-degrees", cost="linear")
def recursive_tree_degrees(rng, size):
    """In a random recursive tree, a share 2^(-k - 1) of the nodes has k children."""
    children = np.bincount(rng.integers(np.arange(1, size)), minlength=size)
    return np.bincount(children, minlength=5)[:5] / size, 0.5 ** np.arange(1, 6)


@limit("true.golomb-dickman", cost="constant")
def golomb_dickman(rng, size, draws):
    """The longest cycle of a random permutation holds on average a share 0.62433."""
    rest = np.full(draws, size, dtype=np.int64)
    longest = np.zeros(draws, dtype=np.int64)
    while np.any(rest > longest):
        cycle = np.minimum(rng.integers(np.maximum(rest, 1)) + 1, rest)
        longest, rest = np.maximum(longest, cycle), rest - cycle
    return Mean(longest / size), 0.6243299885435509


@limit(
    "true.storey-null-share",
    given={"null": st.floats(0.5, 0.99), "mu": st.floats(0.5, 4), "lam": st.floats(0.2, 0.9)},
    cost="constant",
)
def storey_null_share(rng, size, null, mu, lam):
    """Storey's estimate tends to the null share plus the alternatives above λ, over 1 - λ."""
    missed = special.ndtr(special.ndtri(1 - lam) - mu)
    nulls = rng.binomial(size, null)
    above = rng.binomial(nulls, 1 - lam) + rng.binomial(size - nulls, missed)
    return (above + 1) / (size * (1 - lam)), null + (1 - null) * missed / (1 - lam)


@limit("true.chatterjee-coefficient", given={"rho": st.floats(0.4, 0.98)}, cost="linear")
def chatterjee_coefficient(rng, size, rho):
    """Chatterjee's ξ of Gaussian pairs tends to (3/π) arcsin((1 + r²)/2) - 1/2."""
    y = rng.normal(rho * np.sort(rng.standard_normal(size)), np.sqrt(1 - rho**2))
    ranks = np.empty(size)
    ranks[y.argsort()] = np.arange(size)
    xi = 1 - 3 * abs(np.diff(ranks)).sum() / (size**2 - 1)
    return xi, 3 / np.pi * np.arcsin((1 + rho**2) / 2) - 0.5


@limit(
    "false.nearest-centroid-error",
    given={"gap": st.floats(1, 3), "gamma": st.floats(0.1, 2)},
    cost="constant",
)
def nearest_centroid_error(rng, size, draws, gap, gamma):
    """With n per class the error is Φ(-Δ²/2√(Δ² + p/n)); it takes 2p/n, up to 21% more."""
    p = round(gamma * size)
    along = rng.normal(gap, np.sqrt(2 / size), draws)
    length = np.sqrt(along**2 + 2 / size * rng.chisquare(p - 1, draws))
    score = rng.normal(gap / 2 * along / length, np.sqrt(1 + 0.5 / size))
    return Probability(score < 0), special.ndtr(-(gap**2) / (2 * np.sqrt(gap**2 + gamma)))


@limit(
    "false.inflated-r-squared",
    given={"share": st.floats(0.01, 0.3), "gamma": st.floats(0.05, 0.3)},
    cost="constant",
)
def inflated_r_squared(rng, size, draws, share, gamma):
    """E R² tends to the true share r plus p/n; it adds (1 - r)p/n, up to 15% less in all."""
    p = round(gamma * size)
    signal = np.sqrt(share / (1 - share) * rng.chisquare(size - 1, draws))
    explained = rng.normal(signal) ** 2 + rng.gamma((p - 1) / 2, 2, draws)
    return Mean(explained / (explained + rng.chisquare(size - p - 1, draws))), share + gamma


@limit(
    "false.queue-ignores-service-law",
    given={"load": st.floats(0.3, 0.8), "shape": st.floats(1, 1.5), "mean": st.floats(0.5, 10)},
    cost="linear",
)
def queue_ignores_service_law(rng, size, load, shape, mean):
    """The M/M/1 wait serves for gamma service; Pollaczek-Khinchine is up to 17% lower."""
    walk = np.cumsum(rng.gamma(shape, mean / shape, size) - rng.exponential(mean / load, size))
    waits = walk - np.minimum(np.minimum.accumulate(walk), 0)
    return waits.mean(), mean * load / (1 - load)


@limit("false.squared-precision", given={"gamma": st.floats(0.05, 0.4)})
def squared_precision(rng, size, gamma):
    """tr S⁻²/p tends to (1 - p/n)⁻²; the power is -3, which is 5 to 67% more."""
    x = rng.standard_normal((size, max(1, round(gamma * size))))
    return np.mean(np.linalg.eigvalsh(x.T @ x / size) ** -2.0), (1 - gamma) ** -2


@limit(
    "false.mean-kernel-entry",
    given={"d": st.integers(1, 5), "width": st.floats(2, 6)},
    cost="quadratic",
)
def mean_kernel_entry(rng, size, d, width):
    """A Gaussian Gram matrix averages (1 + 1/h²)^(-d/2); it takes 2/h², 1 to 37% less."""
    squares = spatial.distance.pdist(rng.standard_normal((size, d)), "sqeuclidean")
    return np.exp(-squares / (2 * width**2)).mean(), (1 + width**-2) ** (-d / 2)


@limit(
    "false.sheppard-correction",
    given={"sigma": st.floats(0.8, 5), "step": st.floats(0.1, 2)},
    cost="linear",
)
def sheppard_correction(rng, size, sigma, step):
    """Rounding to steps h adds h²/12 to a variance; at 2.5 deviations the truth is 13% less."""
    rounded = step * np.round(rng.normal(0, sigma, size) / step)
    return rounded.var(ddof=1), sigma**2 + step**2 / 12
