"""Orders of growth and of error in one size."""

import numpy as np
from hypothesis import strategies as st
from scipy import optimize, spatial, special

from checker import Mean, rate


def goe(rng, n):
    g = rng.standard_normal((n, n))
    return (g + g.T) / np.sqrt(2 * n)


@rate("true.add-half-risk", given={"p": st.floats(0.01, 0.99)}, cost="constant")
def add_half_risk(rng, size, draws, p):
    """The Krichevsky-Trofimov estimate of a coin has Kullback-Leibler risk O(1/n)."""
    error = (rng.binomial(size, p, draws) + 0.5) / (size + 1) - p
    return Mean(-p * np.log1p(error / p) - (1 - p) * np.log1p(-error / (1 - p))), 1 / size


@rate("true.explore-then-commit", given={"g": st.floats(0.2, 3)}, cost="constant", size_name="T")
def explore_then_commit(rng, size, draws, g):
    """Exploring two arms T^(2/3) times each has regret O(T^(2/3)), at the hardest gaps too."""
    m = int(size ** (2 / 3))
    gap = g * size ** (-1 / 3)
    wrong = rng.normal(gap, np.sqrt(2 / m), draws) < 0
    return Mean(gap * (m + (size - 2.0 * m) * wrong)), size ** (2 / 3)


@rate(
    "true.isotonic-risk",
    given={"power": st.floats(0.5, 3), "height": st.floats(0.5, 10), "sigma": st.floats(0.2, 2)},
    cost="linear",
)
def isotonic_risk(rng, size, power, height, sigma):
    """Zhang: isotonic regression of a bounded monotone signal has squared error O(n^(-2/3))."""
    signal = height * np.linspace(0, 1, size) ** power
    fit = optimize.isotonic_regression(rng.normal(signal, sigma)).x
    return np.mean((fit - signal) ** 2), size ** (-2 / 3)


@rate("true.hull-in-a-disc", cost="linear", two_sided=True)
def hull_in_a_disc(rng, size):
    """Rényi and Sulanke: the hull of n points of a disc has of the order n^(1/3) vertices."""
    z = np.sqrt(rng.random(size)) * np.exp(2j * np.pi * rng.random(size))
    return len(spatial.ConvexHull(np.column_stack([z.real, z.imag])).vertices), size ** (1 / 3)


@rate(
    "true.mean-discrepancy",
    given={"d": st.integers(1, 10), "width": st.floats(0.3, 5)},
    cost="quadratic",
)
def mean_discrepancy(rng, size, d, width):
    """Gretton et al.: the kernel discrepancy of two samples of one law is O(n^(-1/2))."""
    half = size // 2
    x, y = rng.standard_normal((2, half, d))

    def similarity(a, b):
        return np.exp(-spatial.distance.cdist(a, b, "sqeuclidean") / (2 * width**2)).mean()

    return np.sqrt(similarity(x, x) + similarity(y, y) - 2 * similarity(x, y)), size**-0.5


@rate("true.linear-spectral-statistic", given={"t": st.floats(0.2, 1.5)})
def linear_spectral_statistic(rng, size, t):
    """tr exp(tW) of the GOE is within O(1) of n times its semicircle mean."""
    trace = np.exp(t * np.linalg.eigvalsh(goe(rng, size))).sum()
    return abs(trace - size * special.iv(1, 2 * t) / t), 1


@rate("false.quadratic-functional", given={"s": st.floats(0.12, 1)}, cost="constant")
def quadratic_functional(rng, size, s):
    """|f|² is estimated at n^(-1/2) for smoothness s; below 1/4 it is n^(-4s/(1 + 4s))."""
    terms = np.ceil(float(size) ** (2 / (1 + 4 * s)))
    first = rng.normal(1, size**-0.5) ** 2 - 1 / size
    return abs(first + (rng.chisquare(terms) - terms) / size - 1), size**-0.5


@rate(
    "false.robbins-monro-step",
    given={"c": st.floats(0.25, 0.95), "sigma": st.floats(0.5, 3)},
    cost="linear",
)
def robbins_monro_step(rng, size, c, sigma):
    """Steps c/k on x²/2 give squared error O(1/n); for c < 1/2 it is n^(-2c)."""
    steps = c / np.arange(1, size + 1)
    kept = np.cumprod(1 - steps)
    end = kept[-1] * (1 + np.sum(steps * rng.normal(0, sigma, size) / kept))
    return end**2, 1 / size


@rate(
    "false.smoother-at-boundary",
    given={"slope": st.floats(0.5, 4), "sigma": st.floats(0.2, 1)},
    cost="linear",
)
def smoother_at_boundary(rng, size, slope, sigma):
    """Nadaraya-Watson errs by O(n^(-2/5)) at the end of the design; its bias is n^(-1/5)."""
    x = np.linspace(0, 1, size)
    weights = np.maximum(1 - (x * size**0.2) ** 2, 0)
    return abs(weights @ rng.normal(slope * x, sigma)) / weights.sum(), size**-0.4


@rate("false.riesz-energy", given={"a": st.floats(0.3, 0.9)}, cost="quadratic")
def riesz_energy(rng, size, a):
    """The U-statistic of |x - y|^(-a) errs by O(n^(-1/2)); past a = 3/4 it is n^(2a - 2)."""
    energy = np.mean(spatial.distance.pdist(rng.random((size, 1)), "cityblock") ** -a)
    return abs(energy - 2 / ((1 - a) * (2 - a))), size**-0.5


@rate("false.smallest-eigenvalue-gap")
def smallest_eigenvalue_gap(rng, size):
    """The least gap of the GOE is of order n^(-4/3), as for the GUE; it is n^(-3/2)."""
    return 1 / np.diff(np.linalg.eigvalsh(goe(rng, size))).min(), size ** (4 / 3)


@rate("false.mutual-coherence", given={"ratio": st.floats(0.5, 2)})
def mutual_coherence(rng, size, ratio):
    """A Gaussian design with p of order n has coherence O(n^(-1/2)); it lacks √log n."""
    x = rng.standard_normal((size, round(ratio * size)))
    x /= np.linalg.norm(x, axis=0)
    return abs(np.triu(x.T @ x, 1)).max(), size**-0.5
