"""Orders of error of estimates and algorithms, in one size."""

import numpy as np
from hypothesis import strategies as st
from scipy import special

from checker import Mean, rate


@rate(
    "true.noisy-central-difference",
    given={"x": st.floats(-1, 2), "sigma": st.floats(0.1, 5)},
    cost="constant",
    two_sided=True,
)
def noisy_central_difference(rng, size, x, sigma):
    """Kiefer and Wolfowitz: n noisy values at x ± n^(-1/6) give a slope to order n^(-1/3)."""
    h = size ** (-1 / 6)
    above, below = rng.normal(np.exp([x + h, x - h]), sigma / np.sqrt(size))
    return abs((above - below) / (2 * h) - np.exp(x)), size ** (-1 / 3)


@rate("true.fast-rate-of-midpoint", given={"mu": st.floats(0.3, 2)}, cost="constant")
def fast_rate_of_midpoint(rng, size, draws, mu):
    """Cutting between two Gaussian class means has excess classification risk O(1/n)."""
    cut = rng.normal(0, np.sqrt(0.5 / size), (draws, 1))
    nodes, weights = np.polynomial.legendre.leggauss(8)
    x = cut * (nodes + 1) / 2
    margin = np.exp(-(x**2 + mu**2) / 2) * np.sinh(mu * x) / np.sqrt(2 * np.pi)
    return Mean((cut / 2 * margin) @ weights), 1 / size


@rate("true.stratified-integral", given={"a": st.floats(0.5, 20)}, cost="linear")
def stratified_integral(rng, size, a):
    """Haber: one point in each of n strata integrates cos(ax) with error O(n^(-3/2))."""
    x = (np.arange(size) + rng.random(size)) / size
    return abs(np.cos(a * x).mean() - np.sin(a) / a), size**-1.5


@rate(
    "true.euler-maruyama",
    given={"drift": st.floats(-1, 1), "sigma": st.floats(0.1, 1)},
    cost="linear",
    quantile=0.9,
)
def euler_maruyama(rng, size, drift, sigma):
    """Euler's scheme for geometric Brownian motion has strong order 1/2."""
    shocks = rng.normal(0, sigma / np.sqrt(size), size)
    exact = np.exp(drift - sigma**2 / 2 + shocks.sum())
    return abs(np.prod(1 + drift / size + shocks) - exact), size**-0.5


@rate("true.random-fourier-features", given={"width": st.floats(0.1, 3)}, cost="quadratic")
def random_fourier_features(rng, size, width):
    """Rahimi and Recht: n features match the Gaussian kernel uniformly to O(√(log n / n))."""
    lags = np.linspace(0, 10, size // 4)
    estimate = np.cos(np.outer(lags, rng.normal(0, 1 / width, size))).mean(axis=1)
    return abs(estimate - np.exp(-(lags**2) / (2 * width**2))).max(), np.sqrt(np.log(size) / size)


@rate(
    "true.truncated-spectrum",
    given={"r": st.integers(1, 5), "signal": st.floats(0.1, 5), "sigma": st.floats(0.2, 3)},
)
def truncated_spectrum(rng, size, r, signal, sigma):
    """The best rank-r fit recovers a rank-r matrix in noise with squared error O(rn)."""
    truth = np.diag(signal * np.sqrt(size) * (np.arange(size) < r))
    noisy = rng.normal(truth, sigma)
    basis = np.linalg.eigh(noisy @ noisy.T)[1][:, -r:]
    return np.sum((basis @ (basis.T @ noisy) - truth) ** 2), sigma**2 * r * size


@rate("false.overfitted-mixture", given={"theta": st.floats(0, 2)}, cost="constant")
def overfitted_mixture(rng, size, draws, theta):
    """The moment estimate of a ±θ Gaussian mixture errs by n^(-1/2); at 0 it is n^(-1/4)."""
    squares = rng.normal(theta * np.sqrt(size), 1, draws) ** 2 + rng.chisquare(size - 1, draws)
    return Mean(abs(np.sqrt(np.maximum(squares / size - 1, 0)) - theta)), size**-0.5


@rate("false.nested-monte-carlo", given={"sigma": st.floats(0.3, 3)}, cost="constant")
def nested_monte_carlo(rng, size, sigma):
    """Nested simulation of E(E[Y|X])² on a budget n errs by n^(-1/2); it is n^(-1/3)."""
    inner = round(size ** (1 / 3))
    outer = size // inner
    return abs((1 + sigma**2 / inner) * rng.chisquare(outer) / outer - 1), size**-0.5


@rate("false.random-scenery", given={"sigma": st.floats(0.2, 5)}, cost="linear")
def random_scenery(rng, size, sigma):
    """The centred scenery that a simple walk sees sums to O(√(n log n)); it is n^(3/4)."""
    walk = np.cumsum(2 * rng.integers(2, size=size) - 1)
    visits = np.bincount(walk - walk.min())
    return abs(visits @ rng.normal(0, sigma, len(visits))), np.sqrt(size * np.log(size))


@rate("false.follow-the-leader", given={"p": st.floats(0.1, 0.9)}, cost="linear")
def follow_the_leader(rng, size, p):
    """Predicting coins by their running mean has bounded excess square loss; it is log n."""
    means = np.cumsum(rng.random(size) < p) / np.arange(1, size + 1)
    return np.sum((means - p) ** 2), 1


@rate("false.two-star-count", given={"p": st.floats(0.05, 0.8)}, cost="quadratic")
def two_star_count(rng, size, p):
    """Paths of two edges in G(n, p) fluctuate by n^(3/2); shared edges make it n²."""
    edges = np.triu(rng.random((size, size), dtype=np.float32) < p, 1)
    degrees = edges.sum(axis=0) + edges.sum(axis=1)
    paths = np.sum(degrees * (degrees - 1)) / 2
    return abs(paths - 3 * special.comb(size, 3) * p**2), size**1.5


@rate("false.lipschitz-square-root", given={"share": st.floats(0.3, 0.9)})
def lipschitz_square_root(rng, size, share):
    """A change of norm 1/n moves a matrix root by O(1/n); a singular one moves n^(-1/2)."""
    projection = np.diag((np.arange(size) < share * size).astype(float))
    g = rng.standard_normal((size, size)) / size
    values, vectors = np.linalg.eigh(projection + g @ g.T)
    root = (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T
    return abs(np.linalg.eigvalsh(root - projection)).max(), 1 / size
