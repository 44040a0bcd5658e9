"""Bounds that claim one constant for several parameters."""

import numpy as np
from hypothesis import strategies as st

from checker import Mean, rate


@rate(
    "true.sparse-gaussian-width",
    over={"p": (2, 16384), "s": (1, 1024), "sigma": (0.01, 100.0)},
    assuming={"s ≤ p": lambda s, p: s <= p},
)
def sparse_gaussian_width(rng, p, s, sigma):
    """The s largest of p Gaussians have norm at most C √(s log(ep/s)) deviations."""
    squares = np.partition(rng.normal(0, sigma, p) ** 2, p - s)[p - s :]
    return np.sqrt(squares.sum()), sigma * np.sqrt(s * np.log(np.e * p / s))


@rate(
    "true.randomised-response",
    given={"share": st.floats(0.05, 0.95)},
    over={"n": (10, 1000000), "eps": (0.001, 1.0)},
    assuming={"ε ≤ 1": lambda eps: eps <= 1},
)
def randomised_response(rng, n, eps, share):
    """Warner's ε-private estimate of a share errs by at most C/(ε√n)."""
    contrast = np.tanh(eps / 2)
    yes = rng.binomial(n, 0.5 + contrast * (share - 0.5)) / n
    return abs(0.5 + (yes - 0.5) / contrast - share), 1 / (eps * np.sqrt(n))


@rate("true.girard-trace", over={"m": (1, 4096), "d": (1, 65536), "spike": (0.01, 1000.0)})
def girard_trace(rng, m, d, spike):
    """m Gaussian probes find the trace of diag(spike, 1, ..., 1) within C |A|_F / √m."""
    estimate = (spike * rng.chisquare(m) + rng.chisquare(m * d)) / m
    return abs(estimate - spike - d), np.sqrt((spike**2 + d) / m)


@rate(
    "true.binomial-mean-deviation",
    over={"n": (2, 100000), "p": (0.001, 0.5)},
    assuming={"p ≤ 1/2": lambda p: p <= 0.5},
)
def binomial_mean_deviation(rng, draws, n, p):
    """Berend and Kontorovich: E|X - np| is at most C min(np, √(np))."""
    return Mean(abs(rng.binomial(n, p, draws) - n * p)), min(n * p, np.sqrt(n * p))


@rate("false.laplace-mechanism", over={"n": (100, 1000000), "d": (1, 4096), "eps": (0.01, 10.0)})
def laplace_mechanism(rng, n, d, eps):
    """Laplace noise on a mean in [0, 1]^d has length O(d log(ed)/nε); it is d^(3/2)/nε."""
    noise = rng.laplace(0, d / (n * eps), d)
    return np.linalg.norm(noise), d * np.log(np.e * d) / (n * eps)


@rate(
    "false.effective-horizon",
    over={"n": (100, 10000000), "horizon": (2, 2000)},
    assuming={"n ≥ 20 H": lambda n, horizon: n >= 20 * horizon},
)
def effective_horizon(rng, n, horizon):
    """A plug-in discounted value errs by C H/√n at horizon H; it takes H^(3/2)."""
    discount = 1 - 1 / horizon
    stay = (4 * discount - 1) / (3 * discount)
    estimate = 1 / (1 - discount * rng.binomial(n, stay) / n)
    return abs(estimate - 1 / (1 - discount * stay)), horizon / np.sqrt(n)


@rate(
    "false.horvitz-thompson",
    given={"mu": st.floats(0.5, 3)},
    over={"n": (100, 1000000), "p": (0.001, 0.5), "sigma": (0.01, 100.0)},
    assuming={"p ≤ 1/2": lambda p: p <= 0.5, "np ≥ 10": lambda n, p: n * p >= 10},
)
def horvitz_thompson(rng, n, p, sigma, mu):
    """Inverse weighting errs by C s/√(np) at deviation s; it lacks μ, a factor of μ/s."""
    seen = rng.binomial(n, p)
    estimate = rng.normal(seen * mu, sigma * np.sqrt(seen)) / (n * p)
    return abs(estimate - mu), sigma / np.sqrt(n * p)


@rate(
    "false.product-of-two-means",
    given={"norm": st.floats(0.5, 3)},
    over={"n": (16, 65536), "d": (1, 1000000), "sigma": (0.1, 10.0)},
)
def product_of_two_means(rng, n, d, sigma, norm):
    """Two sample means give |μ|² within C(s|μ|/√n + s²/n); the last term needs √d."""
    v = sigma**2 / n
    product = v * (rng.noncentral_chisquare(d, 2 * norm**2 / v) - rng.chisquare(d)) / 2
    return abs(product - norm**2), norm * np.sqrt(v) + v


@rate(
    "false.value-at-risk",
    given={"scale": st.floats(0.5, 20)},
    over={"n": (100, 10000000), "q": (0.00001, 0.5)},
    assuming={"q ≤ 1/2": lambda q: q <= 0.5, "nq ≥ 10": lambda n, q: n * q >= 10},
)
def value_at_risk(rng, n, q, scale):
    """An exponential's upper q-quantile errs by C log(1/q)/√n; it is 1/√(nq)."""
    k = int(np.ceil(n * q))
    return scale * abs(np.log(rng.beta(k, n + 1 - k) / q)), np.log(1 / q) / np.sqrt(n)
