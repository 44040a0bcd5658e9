"""Limit laws of classical statistics."""

import numpy as np
from hypothesis import strategies as st
from scipy import stats

from checker import limit


@limit("true.fisher-transform", given={"rho": st.floats(-0.95, 0.95)}, cost="constant")
def fisher_transform(rng, size, draws, rho):
    """Fisher: √(n - 3) times the error of artanh r is standard normal for Gaussian pairs."""
    along = rho / np.sqrt(1 - rho**2) * np.sqrt(rng.chisquare(size - 1, draws))
    z = np.arcsinh((along + rng.standard_normal(draws)) / np.sqrt(rng.chisquare(size - 2, draws)))
    return np.sqrt(size - 3) * (z - np.arctanh(rho)), stats.norm()


@limit("true.cyclic-points", cost="linear")
def cyclic_points(rng, size):
    """The number of cyclic points of a random mapping, over √n, has Rayleigh's law."""
    image = rng.integers(size, size=size)
    for _ in range(int(size).bit_length()):
        image = image[image]
    return np.count_nonzero(np.bincount(image)) / np.sqrt(size), stats.rayleigh()


@limit("true.greenwood-statistic", cost="linear")
def greenwood_statistic(rng, size):
    """For n uniform spacings D, √n (n ΣD² - 2) is normal with variance 4."""
    gaps = rng.standard_exponential(size)
    return np.sqrt(size) * (size * (gaps @ gaps) / gaps.sum() ** 2 - 2), stats.norm(0, 2)


@limit(
    "false.coefficient-of-variation",
    given={"mu": st.floats(5, 50), "sigma": st.floats(0.5, 3)},
    cost="constant",
)
def coefficient_of_variation(rng, size, draws, mu, sigma):
    """A normal sample's s/mean has variance v²/2n; it lacks v⁴/n, up to 72% more."""
    mean = rng.normal(mu, sigma / np.sqrt(size), draws)
    deviation = sigma * np.sqrt(rng.chisquare(size - 1, draws) / (size - 1))
    v = sigma / mu
    return np.sqrt(size) * (deviation / mean - v), stats.norm(0, v / np.sqrt(2))


@limit("false.rank-sum-with-ties", given={"k": st.integers(2, 7)}, cost="constant")
def rank_sum_with_ties(rng, size, draws, k):
    """Mann-Whitney on a k-point scale is N(0, 1); ties cut the variance by a share 1/k²."""
    first, second = rng.multinomial(size, np.full(k, 1 / k), (2, draws)) / size
    wins = (first * (second.cumsum(axis=1) - second / 2)).sum(axis=1)
    return (wins - 0.5) * size / np.sqrt((2 * size + 1) / 12), stats.norm()


@limit("false.bartlett-band", given={"theta": st.floats(-0.6, 0.6)}, cost="linear")
def bartlett_band(rng, size, theta):
    """An MA(1) lag-one correlation has variance 1/n; it is (1 - 3r² + 4r⁴)/n, to 43% less."""
    noise = rng.standard_normal(size + 1)
    x = noise[1:] + theta * noise[:-1]
    return np.sqrt(size) * (x[1:] @ x[:-1] / (x @ x) - theta / (1 + theta**2)), stats.norm()
