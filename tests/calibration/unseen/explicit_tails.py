"""Bounds on probabilities and means, with every constant stated."""

import numpy as np
from hypothesis import strategies as st
from scipy import special

from checker import Mean, Probability, tail


@tail(
    "true.dasgupta-gupta",
    given={"k": st.integers(1, 50), "rest": st.integers(1, 2000), "beta": st.floats(0.05, 1)},
)
def dasgupta_gupta(rng, draws, k, rest, beta):
    """A projection keeps under βk/d of a squared length with chance ≤ (β exp(1 - β))^(k/2)."""
    kept = rng.beta(k / 2, rest / 2, draws)
    return Probability(kept <= beta * k / (k + rest)), np.exp(k / 2 * (1 - beta + np.log(beta)))


@tail(
    "true.serfling",
    given={
        "red": st.integers(5, 500),
        "blue": st.integers(5, 500),
        "share": st.floats(0.1, 0.9),
        "t": st.floats(0.01, 0.4),
    },
)
def serfling(rng, draws, red, blue, share, t):
    """Serfling: without replacement, Hoeffding's exponent is divided by 1 - (n - 1)/N."""
    total = red + blue
    n = round(share * total)
    excess = rng.hypergeometric(red, blue, n, draws) / n - red / total
    return Probability(excess >= t), np.exp(-2 * n * t**2 / (1 - (n - 1) / total))


@tail(
    "true.lorden-overshoot",
    given={"k": st.integers(1, 30), "scale": st.floats(0.1, 10), "level": st.floats(0, 100)},
)
def lorden_overshoot(rng, draws, k, scale, level):
    """Lorden: a walk with Erlang steps overshoots any level by at most E X²/E X on average."""
    phase = rng.poisson(level / scale, draws) % k
    return Mean(rng.gamma(k - phase, scale)), (k + 1) * scale


@tail("true.mills-bound", given={"z": st.floats(1, 5.5), "sigma": st.floats(0.1, 10)})
def mills_bound(rng, draws, z, sigma):
    """A Gaussian exceeds z deviations with chance at most φ(z)/z."""
    bound = np.exp(-(z**2) / 2) / (z * np.sqrt(2 * np.pi))
    return Probability(rng.normal(0, sigma, draws) >= z * sigma), bound


@tail(
    "false.chernoff-beyond-one",
    given={"n": st.integers(20, 2000), "mu": st.floats(0.5, 15), "delta": st.floats(0.1, 5)},
)
def chernoff_beyond_one(rng, draws, n, mu, delta):
    """P(X ≥ (1 + δ)μ) ≤ exp(-δ²μ/3) needs a small δ; at δ = 5, μ = 1 it is 2.5 times that."""
    count = rng.binomial(n, mu / n, draws)
    return Probability(count >= (1 + delta) * mu), np.exp(-(delta**2) * mu / 3)


@tail("false.rule-of-succession", given={"n": st.integers(5, 500), "p": st.floats(0.002, 0.5)})
def rule_of_succession(rng, draws, n, p):
    """Laplace's rule has KL risk at most 1/2n; for a small np it is up to 1.6 times that."""
    q = (rng.binomial(n, p, draws) + 1) / (n + 2)
    return Mean(special.rel_entr(p, q) + special.rel_entr(1 - p, 1 - q)), 1 / (2 * n)


@tail("false.kuiper-as-kolmogorov", given={"n": st.integers(5, 30), "t": st.floats(0.5, 2)})
def kuiper_as_kolmogorov(rng, draws, n, t):
    """Over all intervals the DKW bound 2 exp(-2t²) holds; at t = 1.5 it is up to 6 times short."""
    gaps = np.arange(1, n + 1) / n - np.sort(rng.random((draws, n)), axis=1)
    distance = np.ptp(gaps, axis=1) + 1 / n
    return Probability(np.sqrt(n) * distance > t), 2 * np.exp(-2 * t**2)


@tail("false.chi-square-linear-term", given={"k": st.integers(1, 30), "x": st.floats(0.5, 14)})
def chi_square_linear_term(rng, draws, k, x):
    """P(χ² ≥ k + 2√(kx) + x) ≤ exp(-x) needs 2x; at k = 1, x = 14 it is 2.5 times that."""
    return Probability(rng.chisquare(k, draws) >= k + 2 * np.sqrt(k * x) + x), np.exp(-x)
