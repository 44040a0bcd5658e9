"""Limits in probability and in mean, from random matrices, regression and combinatorics."""

import numpy as np
from hypothesis import strategies as st
from scipy import linalg, optimize, sparse, special
from scipy.sparse import csgraph

from checker import Mean, Probability, limit


@limit("true.ridge-resolvent", given={"gamma": st.floats(0.2, 2), "lam": st.floats(0.05, 5)})
def ridge_resolvent(rng, size, gamma, lam):
    """Marchenko and Pastur: tr (S + λ)⁻¹ / p tends to the Stieltjes transform at -λ."""
    x = rng.standard_normal((size, round(size / gamma)))
    spectrum = np.linalg.eigvalsh(x @ x.T / x.shape[1])
    b = 1 - gamma + lam
    return np.mean(1 / (spectrum + lam)), (np.sqrt(b * b + 4 * gamma * lam) - b) / (2 * gamma * lam)


@limit("true.giant-component", given={"c": st.floats(1.2, 4)}, cost="linear")
def giant_component(rng, size, c):
    """With cn/2 random edges, the largest component holds the share y = 1 - exp(-cy)."""
    ends = rng.integers(size, size=(2, round(c * size / 2)))
    graph = sparse.coo_matrix((np.ones(ends.shape[1]), (ends[0], ends[1])), shape=(size, size))
    labels = csgraph.connected_components(graph, directed=False)[1]
    return np.bincount(labels).max() / size, 1 + special.lambertw(-c * np.exp(-c)).real / c


@limit(
    "true.ridgeless-risk",
    given={"ratio": st.floats(1.2, 10), "r": st.floats(0.5, 5), "sigma": st.floats(0.1, 3)},
    cost="constant",
)
def ridgeless_risk(rng, size, ratio, r, sigma):
    """The least-norm interpolator has loss r²(1 - n/p) + s²/(p/n - 1), at noise level s."""
    p = round(ratio * size)
    bias = r**2 * rng.beta((p - size) / 2, size / 2)
    noise = sigma**2 * rng.chisquare(size) / rng.chisquare(p - size + 1)
    return bias + noise, r**2 * (1 - 1 / ratio) + sigma**2 / (ratio - 1)


@limit("true.coupon-window", given={"c": st.floats(-0.5, 3)}, cost="linear")
def coupon_window(rng, size, draws, c):
    """Erdős and Rényi: n log n + cn coupons complete the set with chance exp(-exp(-c))."""
    time = rng.geometric(np.arange(1, size + 1) / size, (draws, size)).sum(axis=1)
    return Probability(time <= size * (np.log(size) + c)), np.exp(-np.exp(-c))


@limit(
    "true.stein-attains-pinsker",
    given={"c": st.floats(0.3, 4), "sigma": st.floats(0.5, 3)},
    cost="constant",
)
def stein_attains_pinsker(rng, size, draws, c, sigma):
    """At |θ|² = pc² and noise s, James-Stein's risk per coordinate tends to s²c²/(s² + c²)."""
    norm = c * np.sqrt(size)
    along = norm + sigma * rng.standard_normal(draws)
    across = sigma**2 * rng.chisquare(size - 1, draws)
    factor = 1 - (size - 2) * sigma**2 / (along**2 + across)
    loss = (factor * along - norm) ** 2 + factor**2 * across
    return Mean(loss / size), sigma**2 * c**2 / (sigma**2 + c**2)


@limit("true.random-assignment", given={"mean": st.floats(0.2, 20)}, cost="quadratic")
def random_assignment(rng, size, mean):
    """Aldous: the cheapest assignment with exponential costs tends to π²/6 of a mean cost."""
    costs = rng.exponential(mean, (size, size))
    return costs[optimize.linear_sum_assignment(costs)].sum(), mean * np.pi**2 / 6


@limit(
    "false.pooled-test-level",
    given={"ratio": st.floats(1, 2), "sigma": st.floats(0.8, 1.25)},
    cost="constant",
)
def pooled_test_level(rng, size, draws, ratio, sigma):
    """The pooled t test has level 5%; unequal sizes and variances move it from 3.5% to 7%."""
    m = round(ratio * size)
    difference = rng.normal(0, np.sqrt(sigma**2 / size + 1 / m), draws)
    squares = sigma**2 * rng.chisquare(size - 1, draws) + rng.chisquare(m - 1, draws)
    error = np.sqrt(squares / (size + m - 2) * (1 / size + 1 / m))
    return Probability(abs(difference) > special.ndtri(0.975) * error), 0.05


@limit("false.narayana-moment", given={"gamma": st.floats(0.2, 1.5)})
def narayana_moment(rng, size, gamma):
    """tr S⁴/p tends to 1 + 6y + 5y² + y³ at y = p/n; the 5 is a 6, which adds 2 to 9%."""
    x = rng.standard_normal((size, round(size / gamma)))
    s = x @ x.T / x.shape[1]
    return np.sum((s @ s) ** 2) / size, 1 + 6 * gamma + 5 * gamma**2 + gamma**3


@limit(
    "false.final-prediction-error",
    given={"gamma": st.floats(0.02, 0.25), "sigma": st.floats(0.2, 5)},
    cost="constant",
)
def final_prediction_error(rng, size, gamma, sigma):
    """Test error is (1 + p/n) times the noise; random design has 1/(1 - p/n), to 7% more."""
    p = max(1, round(gamma * size))
    excess = rng.chisquare(p) / rng.chisquare(size - p + 1)
    return sigma**2 * (1 + excess), sigma**2 * (1 + gamma)


@limit(
    "false.residual-life",
    given={"k": st.integers(5, 40), "mean": st.floats(0.5, 10)},
    cost="constant",
)
def residual_life(rng, size, draws, k, mean):
    """The mean wait for an Erlang(k) renewal is half a gap; it is longer by a share 1/k."""
    phase = rng.poisson(size * k / mean, draws) % k
    return Mean(rng.gamma(k - phase, mean / k)), mean / 2


@limit("false.spanning-tree-weight", given={"b": st.floats(3, 20)}, cost="quadratic")
def spanning_tree_weight(rng, size, b):
    """Frieze's tree weighs ζ(3) E w for Beta(1, b) edges; it is ζ(3)/f(0), 1/b more."""
    best = np.full(size - 1, np.inf)
    total = 0.0
    for outside in range(size - 1, 0, -1):
        # Prim's algorithm meets each edge once, so it can draw the edges as it goes.
        best = np.minimum(best[:outside], -np.expm1(-rng.standard_exponential(outside) / b))
        nearest = best.argmin()
        total += best[nearest]
        best[nearest] = best[-1]
    return total, special.zeta(3) / (1 + b)


@limit("false.outlier-below-threshold", given={"theta": st.floats(0.6, 4)}, cost="quadratic")
def outlier_below_threshold(rng, size, theta):
    """A spike θ in the GOE gives the top eigenvalue θ + 1/θ; for θ < 1 it is 2, to 12% less."""
    diagonal = rng.normal(0, np.sqrt(2 / size), size)
    diagonal[0] += theta
    beside = np.sqrt(rng.chisquare(np.arange(size - 1, 0, -1)) / size)
    top = linalg.eigvalsh_tridiagonal(diagonal, beside, select="i", select_range=(size - 1,) * 2)
    return top[0], theta + 1 / theta
