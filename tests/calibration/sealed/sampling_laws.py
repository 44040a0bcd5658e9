"""Limit laws of estimates, tests and extremes."""

import numpy as np
from hypothesis import strategies as st
from scipy import special, stats

from checker import limit


@limit(
    "true.jarque-bera",
    given={"mu": st.floats(-10, 10), "sigma": st.floats(0.1, 10)},
    cost="linear",
)
def jarque_bera(rng, size, mu, sigma):
    """For normal data, n(skewness² + excess kurtosis²/4)/6 is chi-square on 2 degrees."""
    x = rng.normal(mu, sigma, size)
    z = (x - x.mean()) / x.std()
    squares = z * z
    skewness, excess = squares @ z / size, squares @ squares / size - 3
    return size * (skewness**2 + excess**2 / 4) / 6, stats.chi2(2)


@limit(
    "true.woolf-odds-ratio",
    given={"p": st.floats(0.02, 0.98), "q": st.floats(0.02, 0.98)},
    cost="constant",
)
def woolf_odds_ratio(rng, size, draws, p, q):
    """Woolf: the log odds ratio is normal with variance (1/p(1 - p) + 1/q(1 - q))/n."""
    first = special.logit((rng.binomial(size, p, draws) + 0.5) / (size + 1)) - special.logit(p)
    second = special.logit((rng.binomial(size, q, draws) + 0.5) / (size + 1)) - special.logit(q)
    variance = 1 / (p * (1 - p)) + 1 / (q * (1 - q))
    return np.sqrt(size) * (first - second), stats.norm(0, np.sqrt(variance))


@limit("true.weakest-link", given={"a": st.floats(0.5, 4)}, cost="constant")
def weakest_link(rng, size, a):
    """The least of n Gamma(a) strengths, times (n/Γ(a + 1))^(1/a), is Weibull of shape a."""
    least = special.gammaincinv(a, rng.beta(1, size))
    return least * (size / special.gamma(a + 1)) ** (1 / a), stats.weibull_min(a)


@limit("false.independent-switches", given={"p": st.floats(0.1, 0.5)}, cost="linear")
def independent_switches(rng, size, p):
    """Switches of n coins have variance 2npq(1 - 2pq); it is 4npq(1 - 3pq), to 78% more."""
    coins = rng.random(size + 1) < p
    chance = 2 * p * (1 - p)
    excess = np.count_nonzero(coins[1:] != coins[:-1]) - size * chance
    return excess / np.sqrt(size), stats.norm(0, np.sqrt(chance * (1 - chance)))


@limit("false.sobel-test", given={"a": st.sampled_from([0.59, 0.39, 0.14, 0.0])}, cost="constant")
def sobel_test(rng, size, draws, a):
    """Sobel's statistic is N(0, 1) when b = 0; if a = 0 as well, its variance is 1/4."""
    spread = a * np.sqrt(rng.chisquare(size - 1, draws))
    first = rng.normal(spread) / np.sqrt(rng.chisquare(size - 2, draws) / (size - 2))
    second = rng.standard_t(size - 3, draws)
    return first * second / np.hypot(first, second), stats.norm()


@limit("false.effect-size-variance", given={"delta": st.floats(0, 2)}, cost="constant")
def effect_size_variance(rng, size, draws, delta):
    """Cohen's d with n per group has variance (2 + δ²/2)/n; it has δ²/4, up to 25% less."""
    pooled = np.sqrt(rng.chisquare(2 * size - 2, draws) / (2 * size - 2))
    d = rng.normal(delta, np.sqrt(2 / size), draws) / pooled
    return np.sqrt(size) * (d - delta), stats.norm(0, np.sqrt(2 + delta**2 / 2))
