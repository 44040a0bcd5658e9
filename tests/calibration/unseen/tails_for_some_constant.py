"""Tail bounds that claim to hold for some constant C."""

import numpy as np
from hypothesis import strategies as st
from scipy import special

from checker import Probability, tail

LEVELS = np.array([0.5, 1, 2, 3, 4, 6, 8, 10])


@tail(
    "true.median-concentration",
    given={"sigma": st.floats(0.2, 10)},
    over={"m": (1, 10000), "t": (0.01, 30.0)},
    unknown="C",
)
def median_concentration(rng, draws, m, t, sigma, C):
    """The median of n = 2m + 1 Gaussians passes t with chance at most 2 exp(-nt²/C)."""
    median = sigma * special.ndtri(rng.beta(m + 1, m + 1, draws))
    return Probability(abs(median) >= t), 2 * np.exp(-(2 * m + 1) * t**2 / C)


@tail(
    "true.median-of-block-means",
    given={"shape": st.floats(0.1, 5), "scale": st.floats(0.1, 10)},
    over={"k": (1, 48), "m": (1, 4096)},
    unknown="C",
)
def median_of_block_means(rng, draws, k, m, shape, scale, C):
    """The median of k means of m errs by over C√(Var/m) with chance at most exp(-k/8)."""
    estimate = np.median(rng.gamma(m * shape, scale / m, (draws, k)), axis=1)
    radius = C * scale * np.sqrt(shape / m)
    return Probability(abs(estimate - shape * scale) > radius), np.exp(-k / 8)


@tail(
    "true.all-column-norms",
    given={"sigma": st.floats(0.5, 2)},
    over={"n": (4096, 4000000), "eps": (0.002, 0.5)},
    assuming={"ε ≤ 1/2": lambda eps: eps <= 0.5},
    unknown="C",
)
def all_column_norms(rng, draws, n, eps, sigma, C):
    """Some mean square of n Gaussian columns is off by ε with chance ≤ C n exp(-nε²/C)."""
    shift = eps / sigma**2
    each = special.chdtrc(n, n * (1 + shift)) + special.chdtr(n, n * max(1 - shift, 0))
    return Probability(rng.binomial(n, each, draws) > 0), C * n * np.exp(-n * eps**2 / C)


@tail(
    "true.uniform-order-statistic",
    over={"n": (2, 1000000), "k": (1, 100000)},
    assuming={"k ≤ n": lambda k, n: k <= n},
    unknown="C",
)
def uniform_order_statistic(rng, draws, n, k, C):
    """The k-th of n uniforms is C(√(kx) + x)/n from its mean with chance ≤ 2 exp(-x)."""
    error = abs(rng.beta(k, n + 1 - k, (draws, 1)) - k / (n + 1))
    return Probability(error >= C * (np.sqrt(k * LEVELS) + LEVELS) / n), 2 * np.exp(-LEVELS)


@tail(
    "true.self-normalised-sum",
    given={"df": st.floats(1, 6)},
    over={"n": (1, 128)},
    unknown="C",
)
def self_normalised_sum(rng, draws, n, df, C):
    """Efron: a symmetric sum passes t times √ΣX² with chance at most 2 exp(-t²/C)."""
    x = rng.standard_t(df, (draws, n))
    ratio = abs(x.sum(axis=1)) / np.linalg.norm(x, axis=1)
    t = np.arange(1, 10) / 2
    return Probability(ratio[:, None] > t), 2 * np.exp(-(t**2) / C)


@tail(
    "true.least-squares-deviation",
    given={"sigma": st.floats(0.3, 5)},
    over={"n": (8, 65536), "p": (1, 1024), "t": (0.5, 200.0)},
    assuming={"p ≤ n/2": lambda n, p: 2 * p <= n, "t ≤ n": lambda n, t: t <= n},
    unknown="C",
)
def least_squares_deviation(rng, draws, n, p, t, sigma, C):
    """Gaussian least squares has loss over C(p + t)/n with chance at most C exp(-t/C)."""
    loss = sigma**2 * rng.chisquare(p, draws) / rng.chisquare(n - p + 1, draws)
    return Probability(loss > C * (p + t) / n), C * np.exp(-t / C)


@tail(
    "true.roots-of-many-means",
    given={"sigma": st.floats(0.3, 3)},
    over={"n": (10000, 1000000000)},
    unknown="C",
)
def roots_of_many_means(rng, draws, n, sigma, C):
    """Of n centred means of n, one has √|mean| ≥ ε with chance at most C n exp(-nε⁴/C)."""
    largest = -special.ndtri(rng.beta(1, n, (draws, 1)) / 2) * sigma / np.sqrt(n)
    eps = np.geomspace(0.005, 1, 24)
    return Probability(np.sqrt(largest) >= eps), C * n * np.exp(-n * eps**4 / C)


@tail("false.variance-ratio-tail", over={"n": (4, 4096), "t": (0.01, 1000.0)}, unknown="C")
def variance_ratio_tail(rng, draws, n, t, C):
    """P(F(n, n) ≥ 1 + t) ≤ 2 exp(-n min(t², t)/C); the tail is a power, so C is t/log t."""
    return Probability(rng.f(n, n, draws) >= 1 + t), 2 * np.exp(-n * min(t * t, t) / C)


@tail("false.noncentral-deviation", over={"d": (1, 4096), "norm": (0.1, 300.0)}, unknown="C")
def noncentral_deviation(rng, draws, d, norm, C):
    """|θ + z|² is within C(√(dx) + x) of its mean, but for 2 exp(-x); it lacks |θ|√x."""
    error = abs(rng.noncentral_chisquare(d, norm**2, (draws, 1)) - d - norm**2)
    return Probability(error >= C * (np.sqrt(d * LEVELS) + LEVELS)), 2 * np.exp(-LEVELS)


@tail(
    "false.window-density",
    given={"density": st.floats(0.2, 2)},
    over={"n": (10000, 1000000000), "eps": (0.001, 0.5)},
    assuming={"ε ≤ 1/2": lambda eps: eps <= 0.5},
    unknown="C",
)
def window_density(rng, draws, n, eps, density, C):
    """A bin of width ε errs by ε with chance ≤ C n exp(-nε²/C); the exponent is nε³."""
    estimate = rng.binomial(n, density * eps, draws) / (n * eps)
    return Probability(abs(estimate - density) >= eps), C * n * np.exp(-n * eps**2 / C)


@tail(
    "false.bernstein-scale-squared",
    over={"n": (1, 4096), "t": (0.001, 100.0), "b": (0.01, 10.0)},
    unknown="C",
)
def bernstein_scale_squared(rng, draws, n, t, b, C):
    """A Laplace(b) mean has tail 2 exp(-n min(t², t)/Cb²); t goes with b, so C is 1/b."""
    mean = b * (rng.gamma(n, size=draws) - rng.gamma(n, size=draws)) / n
    return Probability(abs(mean) >= t), 2 * np.exp(-n * min(t * t, t) / (C * b**2))


@tail(
    "false.distance-to-span",
    given={"sigma": st.floats(0.5, 4)},
    over={"k": (1, 64), "eps": (0.0001, 1.0)},
    assuming={"ε ≤ 1": lambda eps: eps <= 1},
    unknown="C",
)
def distance_to_span(rng, draws, k, eps, sigma, C):
    """A Gaussian is ε√k from codimension k with chance ≤ (Cε)^(k + 1); the power is k."""
    distance = sigma * np.sqrt(rng.chisquare(k, draws))
    return Probability(distance <= eps * np.sqrt(k)), min(C * eps, 1.0) ** (k + 1)


@tail(
    "false.mixing-time-radius",
    given={"sigma": st.floats(0.3, 5)},
    over={"n": (16, 1000000), "tau": (2, 4096), "t": (0.5, 20.0)},
    assuming={"τ ≤ n": lambda n, tau: tau <= n},
    unknown="C",
)
def mixing_time_radius(rng, draws, n, tau, t, sigma, C):
    """An AR(1) mean passes Ct√(τ/n) with chance ≤ C exp(-t²/C); fixed shocks need √τ more."""
    a = 1 - 1 / tau
    inflation = (1 + a) * tau - 2 * a * (1 - a**n) * tau**2 / n
    mean = rng.normal(0, sigma * np.sqrt(inflation / (n * (1 - a * a))), draws)
    return Probability(abs(mean) > C * t * np.sqrt(tau / n)), C * np.exp(-(t**2) / C)
