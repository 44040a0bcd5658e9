"""Bounds with an unspecified constant: random matrices, random geometry and processes."""

import numpy as np
from scipy import special

from checker import Mean, Probability, tail

HALF_RANK = {"p ≤ n/2": lambda n, p: 2 * p <= n}
GAP = {"gap ≤ 1": lambda gap: gap <= 1}
NEIGHBOURS = {"k ≤ n": lambda n, k: k <= n}


def log_determinant(rng, draws, n, p):
    """log det of a white sample covariance by Bartlett's decomposition, and its mean."""
    freedom = n - np.arange(p)
    values = np.log(rng.chisquare(freedom, (draws, p)) / n).sum(axis=1)
    return values, (special.digamma(freedom / 2) + np.log(2 / n)).sum()


def autoregressive_mean(rng, draws, n, gap):
    """The mean of n steps of a stationary Gaussian AR(1) of variance 1 and coefficient 1 - gap."""
    lags = np.arange(1, n)
    variance = (1 + 2 * ((1 - lags / n) * (1 - gap) ** lags).sum()) / n
    return np.sqrt(variance) * rng.standard_normal(draws)


def centred_record(rng, draws, n):
    """The largest of n standard normals, less its median."""
    largest = -special.ndtri(-np.expm1(-rng.standard_exponential(draws) / n))
    return largest + special.ndtri(-np.expm1(-np.log(2) / n))


@tail("true.complex-ginibre-hard-edge", over={"n": (2, 2000), "eps": (0.01, 1.0)}, unknown="C")
def ginibre_hard_edge(rng, draws, n, eps, C):
    """P(s_min ≤ ε/√n) ≤ Cε² for a square complex Gaussian matrix (Edelman 1988)."""
    least = np.sqrt(rng.standard_exponential(draws) / n)
    return Probability(least <= eps / np.sqrt(n)), C * eps**2


@tail(
    "true.random-subspace-projection-length",
    over={"d": (8, 10000), "k": (1, 1000), "eps": (0.02, 2.0)},
    assuming={"k < d": lambda d, k: k < d},
    unknown="C",
)
def projection_length(rng, draws, d, k, eps, C):
    """A unit vector projects on a random k-plane with length (1 ± ε)√(k/d), except with
    probability 2exp(-kε²/C) (Vershynin, High-Dimensional Probability, Lemma 5.3.2)."""
    length = np.sqrt(rng.beta(k / 2, (d - k) / 2, draws) * d / k)
    return Probability(abs(length - 1) >= eps), 2 * np.exp(-k * eps**2 / C)


@tail(
    "true.wishart-log-determinant-centred",
    over={"n": (8, 5000), "p": (1, 48), "t": (1.0, 10.0)},
    assuming=HALF_RANK,
    unknown="C",
)
def log_determinant_centred(rng, draws, n, p, t, C):
    """log det S is within C(√(pt/n) + t/n) of its mean, except with probability 2exp(-t).
    Its Bartlett terms are independent and sub-gamma (cf. Cai, Liang and Zhou 2015)."""
    values, mean = log_determinant(rng, draws, n, p)
    return Probability(abs(values - mean) >= C * (np.sqrt(p * t / n) + t / n)), 2 * np.exp(-t)


@tail(
    "true.kth-neighbour-radius-in-ball",
    over={"n": (10, 100000), "k": (1, 100), "d": (1, 20)},
    assuming=NEIGHBOURS,
    unknown="C",
)
def neighbour_radius(rng, draws, n, k, d, C):
    """Of n uniform points in the unit ball, the kth nearest to the centre has
    E R² ≤ C(k/n)^(2/d) (Biau and Devroye, Lectures on the Nearest Neighbor Method, ch. 2)."""
    squared = rng.beta(k, n - k + 1, draws) ** (2 / d)
    return Mean(squared, between=(0, 1)), C * (k / n) ** (2 / d)


@tail("true.carbery-wright-monomial", over={"d": (1, 12), "eps": (1e-4, 0.5)}, unknown="C")
def carbery_wright(rng, draws, d, eps, C):
    """P(|g_1 ⋯ g_d| ≤ ε) ≤ C d ε^(1/d) for standard normals (Carbery and Wright 2001)."""
    product = rng.standard_normal((draws, d)).prod(axis=1)
    return Probability(abs(product) <= eps), C * d * eps ** (1 / d)


@tail("true.largest-uniform-spacing", over={"n": (2, 128), "t": (0.5, 6.0)}, unknown="C")
def largest_spacing(rng, draws, n, t, C):
    """n uniform points leave a gap of C(log n + t)/n with probability at most exp(-t)
    (Lévy 1939; a union bound over the n + 1 spacings)."""
    gaps = rng.standard_exponential((draws, n + 1))
    largest = gaps.max(axis=1) / gaps.sum(axis=1)
    return Probability(largest >= C * (np.log(n) + t) / n), np.exp(-t)


@tail("true.critical-branching-generation-size", over={"n": (1, 500), "t": (0.1, 8.0)}, unknown="C")
def generation_size(rng, draws, n, t, C):
    """A critical Galton-Watson process with geometric offspring has
    P(Z_n ≥ tn) ≤ (C/n)exp(-t/C) (Kolmogorov and Yaglom; Athreya and Ney, ch. I)."""
    alive = rng.random(draws) < 1 / (n + 1)
    size = alive * rng.geometric(1 / (n + 1), draws)
    return Probability(size >= t * n), C / n * np.exp(-t / C)


@tail(
    "true.heavy-traffic-waiting-second-moment",
    over={"slack": (0.001, 0.5)},
    assuming={"slack ≤ 1/2": lambda slack: slack <= 0.5},
    unknown="C",
)
def waiting_time(rng, draws, slack, C):
    """An M/M/1 queue with unit service and load 1 - slack has E W² ≤ C/slack² (Kingman 1962)."""
    wait = (rng.random(draws) >= slack) * rng.exponential(1 / slack, draws)
    return Mean(wait**2), C / slack**2


@tail(
    "true.autoregressive-mean-spectral-gap",
    over={"n": (10, 10000), "gap": (0.01, 1.0), "t": (0.01, 3.0)},
    assuming=GAP,
    unknown="C",
)
def ergodic_mean(rng, draws, n, gap, t, C):
    """A stationary Gaussian AR(1) has P(|mean| ≥ t) ≤ 2exp(-n gap t²/C)
    (Djellout, Guillin and Wu 2004; the variance is at most 2/(n gap))."""
    mean = autoregressive_mean(rng, draws, n, gap)
    return Probability(abs(mean) >= t), 2 * np.exp(-n * gap * t**2 / C)


@tail("true.normal-record-superconcentration", over={"n": (2, 10**6), "t": (0.5, 8.0)}, unknown="C")
def superconcentration(rng, draws, n, t, C):
    """The largest of n normals has P(√(log n)|M - med M| ≥ t) ≤ C exp(-t/C) (Tanguy 2015)."""
    scaled = np.sqrt(np.log(n)) * abs(centred_record(rng, draws, n))
    return Probability(scaled >= t), C * np.exp(-t / C)


@tail(
    "false.distance-to-subspace-extra-power",
    over={"m": (1, 30), "eps": (0.001, 0.5)},
    unknown="C",
)
def distance_to_subspace(rng, draws, m, eps, C):
    """A Gaussian vector is within ε√m of a subspace of codimension m with probability at most
    (Cε)^(m+1). False: the probability is of order ε^m as ε → 0."""
    distance = np.sqrt(rng.chisquare(m, draws))
    return Probability(distance <= eps * np.sqrt(m)), min(C * eps, 1.0) ** (m + 1)


@tail(
    "false.wishart-log-determinant-without-bias",
    over={"n": (8, 2000), "p": (1, 64), "t": (1.0, 8.0)},
    assuming=HALF_RANK,
    unknown="C",
)
def log_determinant_uncentred(rng, draws, n, p, t, C):
    """|log det S| ≤ C(√(pt/n) + t/n), except with probability 2exp(-t).
    False: the bias, of order p²/n, is missing."""
    values, _ = log_determinant(rng, draws, n, p)
    return Probability(abs(values) >= C * (np.sqrt(p * t / n) + t / n)), 2 * np.exp(-t)


@tail(
    "false.nearest-neighbour-surface-dimension",
    over={"n": (10, 100000), "d": (2, 10)},
    unknown="C",
)
def neighbour_surface_rate(rng, draws, n, d, C):
    """Of n uniform points in the unit ball, the nearest to the centre has E R ≤ C n^(-1/(d-1)).
    False: that is the rate on the sphere, and in the ball it is n^(-1/d)."""
    radius = rng.beta(1, n, draws) ** (1 / d)
    return Mean(radius, between=(0, 1)), C * n ** (-1 / (d - 1))


@tail(
    "false.autoregressive-mean-root-of-gap",
    over={"n": (10, 10000), "gap": (0.01, 1.0), "t": (1.0, 10.0)},
    assuming=GAP,
    unknown="C",
)
def ergodic_mean_root_gap(rng, draws, n, gap, t, C):
    """A stationary Gaussian AR(1) has P(|mean| ≥ C√(t/(n√gap))) ≤ 2exp(-t).
    False: the effective sample size is n gap, not n√gap."""
    mean = autoregressive_mean(rng, draws, n, gap)
    return Probability(abs(mean) >= C * np.sqrt(t / (n * np.sqrt(gap)))), 2 * np.exp(-t)


@tail(
    "false.brownian-passage-time-markov",
    over={"a": (0.1, 10.0), "t": (1.0, 1000.0)},
    unknown="C",
)
def passage_time(rng, draws, a, t, C):
    """Brownian motion first reaches a after time t with probability at most Ca²/t.
    False: that holds for leaving (-a, a), but the one-sided tail is of order a/√t."""
    return Probability((a / rng.standard_normal(draws)) ** 2 >= t), C * a**2 / t


@tail("false.kingman-tree-height-gaussian", over={"n": (2, 50), "t": (0.5, 10.0)}, unknown="C")
def coalescent_height(rng, draws, n, t, C):
    """The height of Kingman's coalescent on n leaves has P(|H - EH| ≥ t) ≤ 2exp(-t²/C).
    False: the variance is bounded, but the last merger takes an exponential time."""
    lineages = np.arange(2, n + 1)
    means = 2 / (lineages * (lineages - 1))
    height = rng.standard_exponential((draws, n - 1)) @ means
    return Probability(abs(height - means.sum()) >= t), 2 * np.exp(-(t**2) / C)
