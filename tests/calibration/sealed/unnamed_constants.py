"""Concentration and anti-concentration up to an unnamed constant C."""

import numpy as np
from hypothesis import strategies as st
from scipy import special

from checker import Probability, tail


@tail(
    "true.correlation-concentration",
    given={"rho": st.floats(-0.9, 0.9)},
    over={"n": (8, 65536)},
    unknown="C",
)
def correlation_concentration(rng, draws, n, rho, C):
    """A Gaussian sample correlation errs by t with chance at most C exp(-nt²/C)."""
    along = rng.normal(rho * np.sqrt(rng.chisquare(n - 1, draws) / (1 - rho**2)))
    r = along / np.sqrt(along**2 + rng.chisquare(n - 2, draws))
    t = np.geomspace(0.002, 1.5, 20)
    return Probability(abs(r - rho)[:, None] >= t), C * np.exp(-n * t**2 / C)


@tail(
    "true.anisotropic-mean",
    over={"n": (1, 65536), "d": (1, 4096), "spike": (0.01, 10000.0)},
    unknown="C",
)
def anisotropic_mean(rng, draws, n, d, spike, C):
    """A Gaussian mean passes C(√(tr Σ/n) + √(|Σ|x/n)) with chance at most exp(-x)."""
    length = np.sqrt((spike * rng.chisquare(1, (draws, 1)) + rng.chisquare(d, (draws, 1))) / n)
    x = np.arange(1.0, 11)
    radius = np.sqrt((spike + d) / n) + np.sqrt(max(spike, 1) * x / n)
    return Probability(length > C * radius), np.exp(-x)


@tail(
    "true.medians-in-a-valley",
    given={"reach": st.floats(0.5, 4)},
    over={"m": (1000, 100000000), "eps": (0.005, 4.0)},
    unknown="C",
)
def medians_in_a_valley(rng, draws, m, eps, reach, C):
    """Under a density ∝ |x|, one of n medians of n passes ε with chance ≤ C n exp(-nε⁴/C)."""
    n = 2 * m + 1
    each = 2 * special.betainc(m + 1, m + 1, max(1 - (eps / reach) ** 2, 0) / 2)
    some = rng.binomial(n, min(each, 1), draws) > 0
    return Probability(some), C * n * np.exp(-n * eps**4 / C)


@tail(
    "true.waiting-for-successes",
    over={"n": (1, 4096), "p": (0.001, 0.5), "t": (1.0, 100000.0)},
    assuming={"p ≤ 1/2": lambda p: p <= 0.5},
    unknown="C",
)
def waiting_for_successes(rng, draws, n, p, t, C):
    """n successes take more than Cn/p + t trials with chance at most exp(-pt/C)."""
    trials = n + rng.negative_binomial(n, p, draws)
    return Probability(trials > C * n / p + t), np.exp(-p * t / C)


@tail(
    "true.cross-moment",
    given={"sigma": st.floats(0.2, 5), "tau": st.floats(0.5, 3)},
    over={"n": (1, 16384), "t": (0.001, 200.0)},
    unknown="C",
)
def cross_moment(rng, draws, n, t, sigma, tau, C):
    """A mean of n products of independent Gaussians has tail 2 exp(-n min(t², t)/C)."""
    mean = rng.normal(0, sigma * tau * np.sqrt(rng.chisquare(n, draws))) / n
    return Probability(abs(mean) >= t), 2 * np.exp(-n * min(t * t, t) / C)


@tail(
    "true.nazarov-band",
    given={"sigma": st.floats(0.1, 10)},
    over={"p": (2, 1000000), "eps": (0.0001, 1.0)},
    unknown="C",
)
def nazarov_band(rng, draws, p, eps, sigma, C):
    """The largest of p Gaussians is within ε of its median with chance ≤ Cε√log p."""
    largest = -sigma * special.ndtri(rng.beta(1, p, draws))
    median = -sigma * special.ndtri(-np.expm1(-np.log(2) / p))
    return Probability(abs(largest - median) <= eps), C * eps * np.sqrt(np.log(p))


@tail(
    "false.passage-with-drift",
    given={"level": st.floats(0.5, 5)},
    over={"mu": (0.001, 10.0), "t": (0.1, 10000000.0)},
    unknown="C",
)
def passage_with_drift(rng, draws, mu, t, level, C):
    """At drift μ, a passage takes C/μ + t with chance ≤ C exp(-μt/C); the exponent is μ²t."""
    time = rng.wald(level / mu, level**2, draws)
    return Probability(time > C / mu + t), C * np.exp(-mu * t / C)


@tail(
    "false.mixture-weight",
    given={"w": st.floats(0.1, 0.9)},
    over={"n": (16, 10000000), "gap": (0.005, 1.0), "eps": (0.005, 1.0)},
    assuming={"Δ ≤ 1": lambda gap: gap <= 1, "ε ≤ 1": lambda eps: eps <= 1},
    unknown="C",
)
def mixture_weight(rng, draws, n, gap, eps, w, C):
    """The weight of Gaussians Δ apart errs by ε with chance ≤ 2 exp(-nΔε²/C); it takes Δ²."""
    mean = rng.normal(gap * rng.binomial(n, w, draws) / n, n**-0.5)
    return Probability(abs(mean / gap - w) >= eps), 2 * np.exp(-n * gap * eps**2 / C)


@tail(
    "false.union-over-coordinates",
    given={"sigma": st.floats(0.3, 3)},
    over={"n": (16, 1000000), "d": (1, 4096), "eps": (0.005, 10.0)},
    unknown="C",
)
def union_over_coordinates(rng, draws, n, d, eps, sigma, C):
    """A mean in R^d has length ε with chance ≤ C d exp(-nε²/C); C grows like d/log d."""
    length = sigma * np.sqrt(rng.chisquare(d, draws) / n)
    return Probability(length >= eps), C * d * np.exp(-n * eps**2 / C)


@tail(
    "false.empty-ball",
    given={"d": st.integers(1, 3), "radius": st.floats(0.5, 3)},
    over={"n": (1000, 100000000)},
    unknown="C",
)
def empty_ball(rng, draws, n, d, radius, C):
    """n points of a ball leave its centre ε clear with chance ≤ C n exp(-nε/C); it takes ε^d."""
    nearest = radius * rng.beta(1, n, (draws, 1)) ** (1 / d)
    eps = np.geomspace(0.01 / n, 3, 40)
    return Probability(nearest >= eps), C * n * np.exp(-n * eps / C)


@tail(
    "false.coefficient-at-any-confidence",
    given={"sigma": st.floats(0.3, 5)},
    over={"n": (2, 4096), "p": (1, 512), "x": (0.5, 14.0)},
    assuming={"p ≤ n/2": lambda n, p: 2 * p <= n},
    unknown="C",
)
def coefficient_at_any_confidence(rng, draws, n, p, x, sigma, C):
    """A coefficient errs by C√(x/n) with chance ≤ 2 exp(-x); for x ≫ n, C is exponential."""
    error = rng.normal(0, sigma, draws) / np.sqrt(rng.chisquare(n - p + 1, draws))
    return Probability(abs(error) > C * np.sqrt(x / n)), 2 * np.exp(-x)


@tail(
    "false.deviation-for-variance",
    over={"n": (2, 16384), "sigma": (0.05, 100.0), "t": (0.005, 200.0)},
    unknown="C",
)
def deviation_for_variance(rng, draws, n, sigma, t, C):
    """An estimate of a deviation s errs by t with chance ≤ 2 exp(-nt²/Cs); it takes s²."""
    estimate = sigma * np.sqrt(rng.chisquare(n - 1, draws) / (n - 1))
    return Probability(abs(estimate - sigma) >= t), 2 * np.exp(-n * t**2 / (C * sigma))


@tail("false.pairs-as-independent", over={"n": (4, 16384), "t": (0.00001, 1.0)}, unknown="C")
def pairs_as_independent(rng, draws, n, t, C):
    """Pair products of n signs average t with chance ≤ 2 exp(-n²t²/C); the exponent is nt."""
    total = 2.0 * rng.binomial(n, 0.5, draws) - n
    average = (total**2 - n) / (n * (n - 1))
    return Probability(abs(average) >= t), 2 * np.exp(-((n * t) ** 2) / C)
