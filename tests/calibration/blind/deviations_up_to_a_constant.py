"""Deviation inequalities that hold, or are said to hold, for some constant C."""

import numpy as np
from hypothesis import strategies as st
from scipy.special import digamma, rel_entr

from checker import Probability, tail


@tail(
    "true.marchal-arbel-beta",
    over={"a": (0.1, 1000.0), "b": (0.1, 1000.0), "t": (0.5, 12.0)},
    unknown="C",
)
def marchal_arbel_beta(rng, draws, a, b, t, C):
    """Beta(a, b) is sub-Gaussian with a proxy of order 1/(a + b + 1) (Marchal and Arbel, 2017)."""
    error = abs(rng.beta(a, b, draws) - a / (a + b))
    return Probability(error >= C * np.sqrt(t / (a + b + 1))), 2 * np.exp(-t)


@tail(
    "true.agrawal-relative-entropy",
    given={"decay": st.floats(0, 1.5)},
    over={"n": (10, 100000), "k": (2, 64), "t": (0.5, 10.0)},
    unknown="C",
)
def agrawal_relative_entropy(rng, draws, decay, n, k, t, C):
    """On k letters, KL(empirical, true) ≤ C(k + t)/n but for a chance e^(-t) (Agrawal, 2020)."""
    p = np.arange(1.0, k + 1) ** -decay
    p /= p.sum()
    divergence = rel_entr(rng.multinomial(n, p, draws) / n, p).sum(axis=1)
    return Probability(divergence >= C * (k + t) / n), np.exp(-t)


@tail("true.gaussian-circulant-norm", over={"n": (2, 256), "t": (0.5, 10.0)}, unknown="C")
def gaussian_circulant_norm(rng, draws, n, t, C):
    """A Gaussian circulant matrix has norm at most C√(n(log n + t)) (Meckes, 2009)."""
    norm = abs(np.fft.rfft(rng.standard_normal((draws, n)), axis=1)).max(axis=1)
    return Probability(norm >= C * np.sqrt(n * (np.log(n) + t))), 2 * np.exp(-t)


@tail("true.count-of-records", over={"n": (2, 1000000), "t": (0.5, 12.0)}, unknown="C")
def count_of_records(rng, draws, n, t, C):
    """The records among n values number H_n ± C(√(t log n) + t) (Rényi, 1962, and Bernstein)."""
    time, count = np.ones(draws), np.zeros(draws)
    while (inside := time <= n).any():
        count += inside
        time = np.minimum(np.floor(time / (1 - rng.random(draws))) + 1, 2.0 * n)
    error = abs(count - digamma(n + 1) - np.euler_gamma)
    return Probability(error >= C * (np.sqrt(t * np.log(n)) + t)), 2 * np.exp(-t)


@tail(
    "true.scalar-system-identification",
    given={"a": st.floats(-1, 1)},
    over={"n": (16, 512), "t": (0.5, 10.0)},
    assuming={"n ≥ 8t": lambda n, t: n >= 8 * t},
    unknown="C",
)
def scalar_system_identification(rng, draws, a, n, t, C):
    """Least squares learns a in x' = ax + noise, |a| ≤ 1, to C√(t/n) (Simchowitz et al., 2018)."""
    x, cross, energy = np.zeros((3, draws))
    for _ in range(n):
        noise = rng.standard_normal(draws)
        cross += x * noise
        energy += x * x
        x = a * x + noise
    return Probability(abs(cross / energy) >= C * np.sqrt(t / n)), 2 * np.exp(-t)


@tail(
    "true.boucheron-thomas-kth-largest",
    over={"n": (2, 100000), "k": (1, 1000), "t": (0.5, 12.0)},
    assuming={"k ≤ n": lambda n, k: k <= n},
    unknown="C",
)
def boucheron_thomas_kth_largest(rng, draws, n, k, t, C):
    """The k-th largest of n exponentials is within C(√(t/k) + t/k) of its mean.
    See Boucheron and Thomas (2012)."""
    error = abs(-np.log(rng.beta(k, n - k + 1, draws)) - digamma(n + 1) + digamma(k))
    return Probability(error >= C * (np.sqrt(t / k) + t / k)), 2 * np.exp(-t)


@tail(
    "true.k-minimum-values",
    over={"n": (100, 1000000), "k": (2, 4096), "eps": (0.01, 1.0)},
    assuming={"k ≤ n": lambda n, k: k <= n, "ε ≤ 1": lambda eps: eps <= 1},
    unknown="C",
)
def k_minimum_values(rng, draws, n, k, eps, C):
    """The k-th least hash counts n distinct items to a factor 1 ± ε (Bar-Yossef et al., 2002)."""
    estimate = (k - 1) / rng.beta(k, n - k + 1, draws)
    return Probability(abs(estimate / n - 1) >= eps), 2 * np.exp(-k * eps**2 / C)


@tail("true.finite-iterated-logarithm", over={"n": (1, 512), "t": (0.5, 10.0)}, unknown="C")
def finite_iterated_logarithm(rng, draws, n, t, C):
    """|S_m| ≤ C√(m(log log(m + 2) + t)) at all times m at once (Jamieson et al., 2014)."""
    m = np.arange(1, n + 1)
    walk = rng.standard_normal((draws, n)).cumsum(axis=1)
    envelope = np.sqrt(m * (np.log(np.log(m + 2)) + t))
    return Probability((abs(walk) >= C * envelope).any(axis=1)), 2 * np.exp(-t)


@tail(
    "true.fuk-nagaev-third-moment",
    given={"freedom": st.integers(4, 8)},
    over={"n": (1, 256), "delta": (1e-4, 0.5)},
    assuming={"δ ≤ 1/2": lambda delta: delta <= 0.5},
    unknown="C",
)
def fuk_nagaev_third_moment(rng, draws, freedom, n, delta, C):
    """With three moments, |S_n| ≤ C(√(n log(1/δ)) + (n/δ)^(1/3)) (Fuk and Nagaev, 1971)."""
    total = rng.standard_t(freedom, (draws, n)).sum(axis=1)
    radius = np.sqrt(n * np.log(1 / delta)) + (n / delta) ** (1 / 3)
    return Probability(abs(total) >= C * radius), delta


@tail(
    "true.stochastic-rounding-of-a-sum",
    given={"fraction": st.floats(0.05, 0.95)},
    over={"n": (1, 100000), "step": (1e-4, 1.0), "t": (0.5, 12.0)},
    unknown="C",
)
def stochastic_rounding_of_a_sum(rng, draws, fraction, n, step, t, C):
    """Rounding n terms at random to a grid moves their sum by at most C·step·√(nt).
    See Connolly, Higham and Mary (2021)."""
    error = step * abs(rng.binomial(n, fraction, draws) - n * fraction)
    return Probability(error >= C * step * np.sqrt(n * t)), 2 * np.exp(-t)


@tail("false.levy-area-sub-gaussian", over={"time": (0.1, 100.0), "t": (0.5, 12.0)}, unknown="C")
def levy_area_sub_gaussian(rng, draws, time, t, C):
    """Lévy's area is at most C·time·√t. False: its law is the hyperbolic secant, so t is needed."""
    area = time / np.pi * np.log(abs(rng.standard_cauchy(draws)))
    return Probability(abs(area) >= C * time * np.sqrt(t)), 2 * np.exp(-t)


@tail(
    "false.branching-limit-near-criticality",
    over={"excess": (0.01, 1.0), "t": (0.5, 12.0)},
    assuming={"m ≤ 2": lambda excess: excess <= 1},
    unknown="C",
)
def branching_limit_near_criticality(rng, draws, excess, t, C):
    """With geometric offspring of mean m = 1 + excess, lim Z_n/m^n is at most Ct.
    False: given survival it is exponential with mean m/(m − 1), so C depends on m."""
    survival = excess / (1 + excess)
    w = (rng.random(draws) < survival) * rng.exponential(1 / survival, draws)
    return Probability(w >= C * t), 2 * np.exp(-t)


@tail(
    "false.smirnov-with-total-size",
    over={"n": (4, 128), "m": (4, 16384), "t": (0.5, 10.0)},
    unknown="C",
)
def smirnov_with_total_size(rng, draws, n, m, t, C):
    """Two empirical distribution functions differ by at most C√(t/(n + m)).
    False for unbalanced samples: the effective size is nm/(n + m)."""
    few, many = sorted((n, m))
    counts = rng.multinomial(many, rng.dirichlet(np.ones(few + 1), draws))
    gap = np.arange(1, few + 1) / few - counts.cumsum(axis=1)[:, :few] / many
    distance = np.maximum(gap, 1 / few - gap).max(axis=1)
    return Probability(distance >= C * np.sqrt(t / (n + m))), 2 * np.exp(-t)


@tail("false.reciprocal-variance-bernstein", over={"n": (3, 4096), "t": (0.5, 12.0)}, unknown="C")
def reciprocal_variance_bernstein(rng, draws, n, t, C):
    """The estimated precision n/χ²_n is within C(√(t/n) + t/n) of 1.
    False once t exceeds n: the upper tail is only polynomial."""
    error = abs(n / rng.chisquare(n, draws) - 1)
    return Probability(error >= C * (np.sqrt(t / n) + t / n)), 2 * np.exp(-t)


@tail(
    "false.stick-breaking-truncation",
    over={"alpha": (0.1, 100.0), "depth": (1.0, 100.0), "t": (1.0, 10.0)},
    unknown="C",
)
def stick_breaking_truncation(rng, draws, alpha, depth, t, C):
    """After C(1 + α + depth + t) sticks, a Dirichlet process has at most e^(-depth) left.
    False: the sticks needed are 1 + Poisson(α·depth), a product and not a sum."""
    sticks = 1 + rng.poisson(alpha * depth, draws)
    return Probability(sticks >= C * (1 + alpha + depth + t)), 2 * np.exp(-t)


@tail(
    "false.azuma-for-elephant-walk",
    given={"memory": st.sampled_from([0.6, 0.9, 0.95])},
    over={"n": (4, 1024), "t": (1.0, 10.0)},
    unknown="C",
)
def azuma_for_elephant_walk(rng, draws, memory, n, t, C):
    """The elephant walk has unit steps and mean 0, so |S_n| ≤ C√(nt).
    False for memory p > 3/4: it is no martingale, and it grows like n^(2p − 1)."""
    position = np.zeros(draws)
    for m in range(n):
        up = 0.5 + (memory - 0.5) * position / max(m, 1)
        position += 2 * (rng.random(draws) < up) - 1
    return Probability(abs(position) >= C * np.sqrt(n * t)), 2 * np.exp(-t)


@tail(
    "false.change-point-jump-unsquared",
    over={"jump": (0.01, 1.0), "t": (0.5, 10.0)},
    assuming={"jump ≤ 1": lambda jump: jump <= 1},
    unknown="C",
)
def change_point_jump_unsquared(rng, draws, jump, t, C):
    """Maximum likelihood locates a change of drift in white noise to within Ct/jump.
    False: the error scales as 1/jump². It is drawn by Williams's path decomposition."""
    height = rng.exponential(1 / jump, (draws, 2)).max(axis=1)
    error = rng.wald(2 * height / jump, height**2)
    return Probability(error >= C * t / jump), 2 * np.exp(-t)


@tail("false.critical-total-progeny", over={"k": (1, 10000)}, unknown="C")
def critical_total_progeny(rng, draws, k, C):
    """A critical binary tree has k nodes or more with probability at most C/k.
    False: that is the tail of its height, and its size has the tail k^(-1/2)."""
    leaves = rng.geometric(np.maximum(rng.beta(0.5, 0.5, draws), 1e-15))
    return Probability(2.0 * leaves - 1 >= k), C / k


@tail(
    "false.zeroth-order-gradient-radius",
    over={"n": (8, 10000), "d": (2, 1000), "t": (0.5, 10.0)},
    unknown="C",
)
def zeroth_order_gradient_radius(rng, draws, n, d, t, C):
    """n Gaussian probes estimate a unit gradient to C(√(u/n) + u/n), with u = log d + t.
    False in the Euclidean norm, where the error is √(d/n): this is the radius for one entry."""
    energy = rng.chisquare(n, draws)
    error = np.sqrt((energy / n - 1) ** 2 + energy * rng.chisquare(d - 1, draws) / n**2)
    u = np.log(d) + t
    return Probability(error >= C * (np.sqrt(u / n) + u / n)), 2 * np.exp(-t)


@tail(
    "false.arch-sub-gaussian",
    given={"feedback": st.floats(0.4, 0.9)},
    over={"n": (1, 64), "t": (0.5, 12.0)},
    unknown="C",
)
def arch_sub_gaussian(rng, draws, feedback, n, t, C):
    """A stable ARCH(1) process with Gaussian shocks has |X_n| ≤ C√t.
    False: its tails tend to a power law (Kesten, 1973)."""
    x = np.zeros(draws)
    for _ in range(n):
        x = np.sqrt(1 + feedback * x**2) * rng.standard_normal(draws)
    return Probability(abs(x) >= C * np.sqrt(t)), 2 * np.exp(-t)
