"""Orders of magnitude as one size grows."""

import numpy as np
from hypothesis import strategies as st
from scipy.interpolate import CubicSpline
from scipy.optimize import isotonic_regression
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.special import digamma, gammaln, softmax

from checker import rate


@rate("true.longest-head-run", given={"p": st.floats(0.3, 0.8)}, cost="linear", two_sided=True)
def longest_head_run(rng, size, p):
    """The longest run of heads in n tosses is of order log n (Erdős and Rényi, 1970)."""
    tails = np.flatnonzero(rng.random(size) >= p)
    return np.diff(tails, prepend=-1, append=size).max() - 1, np.log(size)


@rate("true.fejer-mean-at-a-corner", cost="linear")
def fejer_mean_at_a_corner(size):
    """Fejér means of a Lipschitz function err by O(log n/n), here |x| at 0 (Bernstein, 1912)."""
    k = np.arange(1.0, size, 2)
    return abs(np.pi / 2 - 4 / np.pi * ((1 - k / size) / k**2).sum()), np.log(size) / size


@rate("true.grenander-at-a-point", given={"x": st.floats(0.3, 1.5)}, cost="linear")
def grenander_at_a_point(rng, size, x):
    """Grenander's estimate of a falling density errs by O(n^(-1/3)) (Prakasa Rao, 1969)."""
    gaps = rng.exponential(size=size) / np.arange(size, 0, -1)
    fit = isotonic_regression(1 / (size * gaps), weights=gaps, increasing=False).x
    estimate = np.append(fit, 0)[np.searchsorted(gaps.cumsum(), x)]
    return abs(estimate - np.exp(-x)), size ** (-1 / 3)


@rate("true.heaps-vocabulary", given={"s": st.floats(1.5, 3)}, cost="linear", two_sided=True)
def heaps_vocabulary(rng, size, s):
    """A text of n words from Zipf's law has of order n^(1/s) distinct words (Karlin, 1967)."""
    return len(np.unique(rng.zipf(s, size))), size ** (1 / s)


@rate("true.curie-weiss-critical", cost="linear")
def curie_weiss_critical(rng, size, draws):
    """At the critical temperature the magnetisation is O(n^(-1/4)) (Ellis and Newman, 1978)."""
    up = np.arange(size + 1)
    m = 2 * up / size - 1
    law = softmax(size * m**2 / 2 - gammaln(up + 1) - gammaln(size - up + 1))
    return abs(rng.choice(m, draws, p=law)), size**-0.25


@rate("true.critical-graph-component", cost="linear", two_sided=True)
def critical_graph_component(rng, size):
    """With n/2 random edges the largest component is of order n^(2/3) (Erdős and Rényi, 1960)."""
    a, b = rng.integers(size, size=(2, size // 2))
    graph = coo_matrix((np.ones(len(a)), (a, b)), shape=(size, size))
    labels = connected_components(graph, directed=False)[1]
    return np.bincount(labels).max(), size ** (2 / 3)


@rate("false.stump-split-as-change-point", given={"noise": st.floats(0.3, 2)}, cost="linear")
def stump_split_as_change_point(rng, size, noise):
    """The split of a regression stump converges at the rate 1/n.
    False without a jump in the regression: it is n^(-1/3) (Bühlmann and Yu, 2002)."""
    x = np.linspace(-1, 1, size)
    y = x + noise * rng.standard_normal(size)
    left = np.arange(1.0, size)
    best = ((y - y.mean()).cumsum()[:-1] ** 2 / (left * (size - left))).argmax()
    return abs(x[best] + x[best + 1]) / 2, 1 / size


@rate("false.natural-spline-fourth-order", given={"growth": st.floats(1, 4)}, cost="linear")
def natural_spline_fourth_order(size, growth):
    """The natural cubic spline through n values of a smooth function errs by O(n^(-4)).
    False unless the second derivative vanishes at the ends: there the error is n^(-2)."""
    knots = np.linspace(0, 1, size)
    spline = CubicSpline(knots, np.exp(growth * knots), bc_type="natural")
    middles = (knots[1:] + knots[:-1]) / 2
    return abs(spline(middles) - np.exp(growth * middles)).max(), float(size) ** -4


@rate("false.two-scale-realised-variance", given={"noise": st.floats(0.01, 0.2)}, cost="linear")
def two_scale_realised_variance(rng, size, noise):
    """Two-scale realised variance from n noisy prices errs by O(n^(-1/2)).
    False: its rate is n^(-1/6) (Zhang, Mykland and Aït-Sahalia, 2005)."""
    price = rng.standard_normal(size).cumsum() / np.sqrt(size) + noise * rng.standard_normal(size)
    lag = round(size ** (2 / 3))
    slow = ((price[lag:] - price[:-lag]) ** 2).sum() / lag
    fast = (np.diff(price) ** 2).sum()
    return abs(slow - (size - lag) / (lag * (size - 1)) * fast - 1), size**-0.5


@rate("false.quicksort-fluctuation", cost="linear")
def quicksort_fluctuation(rng, size):
    """Quicksort's comparisons are within O(√(n log n)) of their mean.
    False: they are not nearly independent, and their deviation is 0.65n (Rösler, 1991)."""
    parts, comparisons = np.array([size]), 0
    while len(parts):
        comparisons += (parts - 1).sum()
        below = rng.integers(parts)
        parts = np.concatenate([below, parts - 1 - below])
        parts = parts[parts > 1]
    mean = 2 * (size + 1) * (digamma(size + 1) + np.euler_gamma) - 4 * size
    return abs(comparisons - mean), np.sqrt(size * np.log(size))


@rate("false.planar-visits-bounded", cost="linear")
def planar_visits_bounded(rng, size):
    """A simple walk in the plane visits its start O(1) times in n steps.
    False by a logarithm: the count is of order log n (Erdős and Taylor, 1960)."""
    diagonals = (2 * rng.integers(2, size=(2, size), dtype=np.int8) - 1).cumsum(axis=1)
    return 1 + (diagonals == 0).all(axis=0).sum(), 1


@rate("false.single-file-diffusive", cost="linear", two_sided=True, size_name="t")
def single_file_diffusive(rng, size):
    """A tagged one among colliding Brownian particles on a line moves a distance of order √t.
    False: they cannot pass each other, and it moves t^(1/4) (Harris, 1965)."""
    free = np.arange(-size, size + 1) + np.sqrt(size) * rng.standard_normal(2 * size + 1)
    return abs(np.median(free)), size**0.5
