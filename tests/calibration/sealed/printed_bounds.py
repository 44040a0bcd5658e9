"""Inequalities for probabilities and expectations, with their constants."""

import numpy as np
from hypothesis import strategies as st
from scipy import special

from checker import Mean, Probability, tail


@tail(
    "true.bennett",
    given={"n": st.integers(5, 2000), "p": st.floats(0.001, 0.5), "t": st.floats(0.5, 40)},
)
def bennett(rng, draws, n, p, t):
    """Bennett: a binomial of variance v exceeds its mean by t with chance ≤ exp(-v h(t/v))."""
    v = n * p * (1 - p)
    bound = np.exp(t - (v + t) * np.log1p(t / v))
    return Probability(rng.binomial(n, p, draws) >= n * p + t), bound


@tail("true.paley-zygmund", given={"shape": st.floats(0.05, 50), "theta": st.floats(0.01, 0.99)})
def paley_zygmund(rng, draws, shape, theta):
    """Paley and Zygmund: P(Z > θ E Z) is at least (1 - θ)² (E Z)²/E Z², for gamma Z."""
    above = rng.gamma(shape, size=draws) > theta * shape
    return (1 - theta) ** 2 * shape / (shape + 1), Probability(above)


@tail(
    "true.expected-missing-mass",
    given={"k": st.integers(2, 30), "n": st.integers(1, 120), "decay": st.floats(0, 2)},
)
def expected_missing_mass(rng, draws, k, n, decay):
    """The mass that n draws from k letters miss is on average at most k/(en)."""
    law = np.arange(1.0, k + 1) ** -decay
    law /= law.sum()
    missing = np.minimum((rng.multinomial(n, law, draws) == 0) @ law, 1)
    return Mean(missing, between=(0, 1)), k / (np.e * n)


@tail(
    "true.lundberg",
    given={"loading": st.floats(0.05, 1), "mean": st.floats(1, 10), "capital": st.floats(1, 60)},
)
def lundberg(rng, draws, loading, mean, capital):
    """Lundberg: with exponential claims, ruin from capital u has chance at most exp(-Ru)."""
    chance = loading / (1 + loading)
    deficit = rng.gamma(rng.geometric(chance, draws) - 1, mean)
    return Probability(deficit > capital), np.exp(-chance * capital / mean)


@tail(
    "false.plug-in-bernstein",
    given={"n": st.integers(100, 5000), "p": st.floats(0.05, 0.5), "delta": st.floats(1e-4, 0.1)},
)
def plug_in_bernstein(rng, draws, n, p, delta):
    """p ≤ estimate + √(2V log(1/δ)/n) fails with chance δ; with no 1/n term, up to 290δ."""
    share = rng.binomial(n, p, draws) / n
    return Probability(p > share + np.sqrt(2 * share * (1 - share) * np.log(1 / delta) / n)), delta


@tail(
    "false.inverse-wishart-degrees",
    given={"p": st.integers(1, 50), "spare": st.integers(12, 200), "sigma": st.floats(0.2, 5)},
)
def inverse_wishart_degrees(rng, draws, p, spare, sigma):
    """Least squares has risk ≤ p/(n - p) variances; it is p/(n - p - 1), up to 9% more."""
    loss = sigma**2 * rng.chisquare(p, draws) / rng.chisquare(spare + 1, draws)
    return Mean(loss), sigma**2 * p / spare


@tail("false.product-of-p-values", given={"k": st.integers(2, 4), "x": st.floats(12, 20)})
def product_of_p_values(rng, draws, k, x):
    """P(Πp ≤ exp(-x)) ≤ exp(-x) x^(k - 1)/(k - 1)! drops lower terms, which add 5 to 30%."""
    bound = np.exp(-x) * x ** (k - 1) / special.gamma(k)
    return Probability(rng.gamma(k, size=draws) >= x), bound


@tail("false.harmonic-mean-p", given={"k": st.integers(2, 20), "alpha": st.floats(0.001, 0.05)})
def harmonic_mean_p(rng, draws, k, alpha):
    """The harmonic mean of independent p-values is a p-value; its level is to 40% higher."""
    combined = 1 / np.mean(1 / (1 - rng.random((draws, k))), axis=1)
    return Probability(combined <= alpha), alpha
