"""Bounds on probabilities and expectations in which every number is given."""

import numpy as np
import scipy.stats
from hypothesis import strategies as st

from checker import Mean, Probability, tail


@tail(
    "true.weissman-l1-deviation",
    given={"n": st.integers(5, 500), "k": st.integers(2, 8), "eps": st.floats(0.05, 1)},
)
def weissman_l1_deviation(rng, draws, n, k, eps):
    """Frequencies are ε away in ℓ_1 with chance ≤ (2^k − 2)e^(-nε²/2) (Weissman et al., 2003)."""
    distance = abs(rng.multinomial(n, np.full(k, 1 / k), draws) / n - 1 / k).sum(axis=1)
    return Probability(distance >= eps), (2**k - 2) * np.exp(-n * eps**2 / 2)


@tail("true.vysochanskij-petunin", given={"weight": st.floats(0.02, 1), "k": st.floats(1.7, 6)})
def vysochanskij_petunin(rng, draws, weight, k):
    """A unimodal law has P(|X − μ| ≥ kσ) ≤ 4/(9k²) if k² ≥ 8/3 (Vysochanskij and Petunin, 1980)."""
    x = (rng.random(draws) < weight) * rng.uniform(-1, 1, draws)
    return Probability(abs(x) >= k * np.sqrt(weight / 3)), 4 / (9 * k**2)


@tail("true.prophet-half-threshold", given={"n": st.integers(1, 40)})
def prophet_half_threshold(rng, draws, n):
    """Taking the first value above E max/2 earns at least E max/2 (Kleinberg, Weinberg, 2012)."""
    half = (1 / np.arange(1, n + 1)).sum() / 2
    values = rng.exponential(size=(draws, n))
    first = values[np.arange(draws), (values >= half).argmax(axis=1)]
    return half, Mean(first * (first >= half))


@tail("true.goemans-williamson-rounding", given={"angle": st.floats(0.1, 3.1)})
def goemans_williamson_rounding(rng, draws, angle):
    """A random hyperplane parts unit vectors u, v with probability at least 0.878(1 − u·v)/2.
    See Goemans and Williamson (1995)."""
    g, h = rng.standard_normal((2, draws))
    parted = g * (g * np.cos(angle) + h * np.sin(angle)) < 0
    return 0.878 * (1 - np.cos(angle)) / 2, Probability(parted)


@tail("false.two-sided-maximal-bound", given={"n": st.integers(1, 200), "x": st.floats(0.5, 4)})
def two_sided_maximal_bound(rng, draws, n, x):
    """A Gaussian walk has P(max |S_m| ≥ x√n) ≤ e^(-x²/2).
    False for x below about 1: this is the one-sided bound, and a factor 2 is lost."""
    reach = abs(rng.standard_normal((draws, n)).cumsum(axis=1)).max(axis=1)
    return Probability(reach >= x * np.sqrt(n)), np.exp(-(x**2) / 2)


@tail("false.chebyshev-with-sample-moments", given={"n": st.integers(3, 30), "k": st.floats(1, 10)})
def chebyshev_with_sample_moments(rng, draws, n, k):
    """A new value is k sample deviations from the sample mean with probability at most 1/k².
    False even for normal data: at n = 3 and k = 5 the probability is 0.049."""
    score = np.sqrt(1 + 1 / n) * rng.standard_t(n - 1, draws)
    return Probability(abs(score) >= k), 1 / k**2


@tail("false.mid-p-sign-test", given={"n": st.integers(5, 100), "alpha": st.floats(0.01, 0.1)})
def mid_p_sign_test(rng, draws, n, alpha):
    """The sign test by mid-p value has level α. False: at n = 5, α = 0.02 its size is 1/32."""
    mass = scipy.stats.binom.pmf(np.arange(n + 1), n, 0.5)
    mid_p = mass.cumsum() - mass / 2
    return Probability(mid_p[rng.binomial(n, 0.5, draws)] <= alpha), alpha


@tail(
    "false.bloom-filter-formula",
    given={"bits": st.integers(8, 64), "hashes": st.integers(1, 5), "items": st.integers(1, 10)},
)
def bloom_filter_formula(rng, draws, bits, hashes, items):
    """A Bloom filter errs with probability at most (1 − (1 − 1/m)^(kn))^k.
    False for k ≥ 2, where by Jensen it is a strict lower bound (Bose et al., 2008)."""
    table = np.zeros((draws, bits), dtype=bool)
    rows = np.arange(draws)[:, None]
    table[rows, rng.integers(bits, size=(draws, hashes * items))] = True
    hit = table[rows, rng.integers(bits, size=(draws, hashes))].all(axis=1)
    return Probability(hit), (1 - (1 - 1 / bits) ** (hashes * items)) ** hashes
