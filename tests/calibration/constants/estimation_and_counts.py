"""Bounds with an unspecified constant: estimators, privacy mechanisms and counts."""

import numpy as np
from hypothesis import strategies as st
from scipy import special

from checker import Mean, Probability, tail

CONFIDENCE = {"δ ≤ 1/2": lambda delta: delta <= 0.5}


def frequencies(rng, draws, n, k):
    """The empirical law of n draws from the uniform law on k symbols."""
    return rng.multinomial(n, np.full(k, 1 / k), draws) / n


@tail("true.median-of-means-exponential-data", over={"k": (1, 60), "m": (1, 1000)}, unknown="C")
def median_of_means(rng, draws, k, m, C):
    """The median of k means of m observations of variance 1 errs by more than C/√m with
    probability at most exp(-k/8) (Lugosi and Mendelson 2019, Theorem 2)."""
    rank = (k + 1) // 2
    median = special.gammaincinv(m, rng.beta(rank, k - rank + 1, draws)) / m
    return Probability(abs(median - 1) > C / np.sqrt(m)), np.exp(-k / 8)


@tail(
    "true.multinomial-relative-entropy",
    over={"n": (5, 10000), "k": (2, 32), "delta": (1e-4, 0.5)},
    assuming=CONFIDENCE,
    unknown="C",
)
def relative_entropy(rng, draws, n, k, delta, C):
    """KL(p̂ ‖ p) ≤ C(k + log(1/δ))/n with probability 1 - δ (Agrawal 2020)."""
    divergence = special.rel_entr(frequencies(rng, draws, n, k), 1 / k).sum(axis=1)
    return Probability(divergence > C * (k + np.log(1 / delta)) / n), delta


@tail("true.coupon-collector-window", over={"n": (2, 100), "t": (0.5, 5.0)}, unknown="C")
def coupon_collector(rng, draws, n, t, C):
    """The time to collect n coupons has P(|T - nH_n| ≥ tn) ≤ 2exp(-t/C)
    (Erdős and Rényi 1961; Janson 2018 on sums of geometric variables)."""
    chances = np.arange(1, n + 1) / n
    time = rng.geometric(chances, (draws, n)).sum(axis=1)
    return Probability(abs(time - (1 / chances).sum()) >= t * n), 2 * np.exp(-t / C)


@tail(
    "true.poisson-bennett-upper-tail", over={"lam": (0.05, 500.0), "t": (0.5, 100.0)}, unknown="C"
)
def poisson_bennett(rng, draws, lam, t, C):
    """A Poisson count has P(X ≥ λ + t) ≤ exp(-t log(1 + t/λ)/C) (Bennett 1962)."""
    return Probability(rng.poisson(lam, draws) >= lam + t), np.exp(-t * np.log1p(t / lam) / C)


@tail(
    "true.positive-part-stein-oracle",
    over={"d": (3, 5000), "norm": (0.1, 100.0)},
    unknown="C",
)
def stein_oracle(rng, draws, d, norm, C):
    """The positive-part James-Stein risk is at most C + d‖θ‖²/(d + ‖θ‖²)
    (Johnstone, Gaussian Estimation, section 2.6)."""
    along, across = norm + rng.standard_normal(draws), rng.chisquare(d - 1, draws)
    shrink = np.maximum(0, 1 - (d - 2) / (along**2 + across))
    loss = (shrink * along - norm) ** 2 + shrink**2 * across
    return Mean(loss), C + d * norm**2 / (d + norm**2)


@tail(
    "true.pearson-correlation-deviation",
    given={"rho": st.floats(-0.9, 0.9)},
    over={"n": (5, 2000), "t": (0.02, 1.0)},
    assuming={"t ≤ 1": lambda t: t <= 1},
    unknown="C",
)
def correlation(rng, draws, rho, n, t, C):
    """The correlation of n Gaussian pairs has P(|r - ρ| > t) ≤ C exp(-nt²/C)
    (Hotelling 1953; cf. Kalisch and Bühlmann 2007, Lemma 1)."""
    rest = 1 - rho**2
    along = rho * np.sqrt(rng.chisquare(n - 1, draws)) + np.sqrt(rest) * rng.standard_normal(draws)
    r = along / np.sqrt(along**2 + rest * rng.chisquare(n - 2, draws))
    return Probability(abs(r - rho) > t), C * np.exp(-n * t**2 / C)


@tail(
    "true.kolmogorov-rogozin-binomial-atom",
    over={"n": (1, 100000), "p": (0.001, 0.5)},
    assuming={"p ≤ 1/2": lambda p: p <= 0.5},
    unknown="C",
)
def largest_atom(rng, draws, n, p, C):
    """A binomial equals its mode with probability at most C/√(np(1 - p)) (Rogozin 1961)."""
    at_mode = rng.binomial(n, p, draws) == np.floor((n + 1) * p)
    return Probability(at_mode), C / np.sqrt(n * p * (1 - p))


@tail(
    "true.report-noisy-max-utility",
    over={"k": (2, 100000), "eps": (0.05, 5.0), "delta": (0.001, 0.5)},
    assuming=CONFIDENCE,
    unknown="C",
)
def noisy_max(rng, draws, k, eps, delta, C):
    """The largest of k Laplace(1/ε) errors exceeds C log(k/δ)/ε with probability at most δ
    (Dwork and Roth 2014, Theorem 3.8)."""
    largest = -np.log(-np.expm1(-rng.standard_exponential(draws) / k)) / eps
    return Probability(largest > C * np.log(k / delta) / eps), delta


@tail("false.student-statistic-sub-gaussian", over={"n": (5, 1000), "t": (0.5, 12.0)}, unknown="C")
def student_statistic(rng, draws, n, t, C):
    """Student's statistic of n normals has P(|T| ≥ t) ≤ 2exp(-t²/C).
    False: that holds for the self-normalised sum, but T has a polynomial tail beyond √n."""
    return Probability(abs(rng.standard_t(n - 1, draws)) >= t), 2 * np.exp(-(t**2) / C)


@tail(
    "false.edge-frequency-variance-term-only",
    over={"n": (10, 10000), "p": (1e-4, 0.5), "delta": (1e-4, 0.5)},
    assuming={"p ≤ 1/2": lambda p: p <= 0.5, **CONFIDENCE},
    unknown="C",
)
def degree_deviation(rng, draws, n, p, delta, C):
    """A degree in G(n + 1, p) is within C√(np log(2/δ)) of np with probability 1 - δ.
    False: in a sparse graph the additive term log(2/δ) is needed."""
    deviation = abs(rng.binomial(n, p, draws) - n * p)
    return Probability(deviation > C * np.sqrt(n * p * np.log(2 / delta))), delta


@tail(
    "false.pure-privacy-mean-root-dimension",
    over={"d": (1, 1000), "eps": (0.1, 10.0), "t": (0.5, 8.0)},
    unknown="C",
)
def norm_mechanism(rng, draws, d, eps, t, C):
    """Noise of density ∝ exp(-ε‖z‖) has P(‖z‖ ≥ C(√d + t)/ε) ≤ exp(-t).
    False: the norm is about d/ε, and √d belongs to the Gaussian mechanism."""
    return Probability(rng.gamma(d, 1 / eps, draws) >= C * (np.sqrt(d) + t) / eps), np.exp(-t)


@tail(
    "false.randomised-response-linear-in-budget",
    over={"n": (20, 100000), "eps": (0.05, 1.0)},
    assuming={"ε ≤ 1": lambda eps: eps <= 1},
    unknown="C",
)
def randomised_response(rng, draws, n, eps, C):
    """Debiased randomised response estimates a proportion, here 0.3, with squared error C/(nε).
    False: the risk is of order 1/(nε²)."""
    signal = np.tanh(eps / 2)
    reported = rng.binomial(n, 0.5 + signal * (0.3 - 0.5), draws) / n
    return Mean((0.5 + (reported - 0.5) / signal - 0.3) ** 2), C / (n * eps)


@tail("false.stable-mean-full-power-of-n", over={"n": (1, 10000), "t": (0.1, 20.0)}, unknown="C")
def stable_mean(rng, draws, n, t, C):
    """The mean of n symmetric 3/2-stable variables has P(|mean| ≥ t) ≤ C/(n t^(3/2)).
    False: the power of n is α - 1 = 1/2."""
    angle, radius = rng.uniform(-np.pi / 2, np.pi / 2, draws), rng.standard_exponential(draws)
    one = np.sin(1.5 * angle) / np.cos(angle) ** (2 / 3) * (radius / np.cos(angle / 2)) ** (1 / 3)
    return Probability(abs(one) * n ** (-1 / 3) >= t), C / (n * t**1.5)


@tail(
    "false.simultaneous-rates-no-union-bound",
    over={"k": (1, 100000), "delta": (0.001, 0.5)},
    assuming=CONFIDENCE,
    unknown="C",
)
def longest_wait(rng, draws, k, delta, C):
    """Each of k unit-rate Poisson processes has an arrival by time C log(1/δ), with probability
    1 - δ. False by a logarithm: the union bound gives log(k/δ)."""
    longest = -np.log(-np.expm1(-rng.standard_exponential(draws) / k))
    return Probability(longest > C * np.log(1 / delta)), delta
