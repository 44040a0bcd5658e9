"""Error bounds with one constant over sample size, dimension and scale."""

import numpy as np
from hypothesis import strategies as st

from checker import Mean, rate


@rate(
    "true.sobolev-projection",
    given={"s": st.floats(0.5, 3)},
    over={"n": (16, 10000000), "radius": (0.1, 100.0), "sigma": (0.01, 10.0)},
    assuming={"the radius exceeds the noise": lambda n, radius, sigma: n * radius**2 >= sigma**2},
)
def sobolev_projection(rng, n, radius, sigma, s):
    """On a Sobolev ball, projection has loss C R^(2/(2s + 1)) (Var/n)^(2s/(2s + 1))."""
    noise = sigma**2 / n
    m = np.ceil((radius**2 / noise) ** (1 / (2 * s + 1)))
    loss = noise * rng.chisquare(m) + radius**2 * (m + 1) ** (-2 * s)
    return loss, radius ** (2 / (2 * s + 1)) * noise ** (2 * s / (2 * s + 1))


@rate(
    "true.hellinger-of-frequencies",
    given={"decay": st.floats(0, 1.5)},
    over={"n": (8, 1000000), "k": (2, 4096)},
)
def hellinger_of_frequencies(rng, n, k, decay):
    """Frequencies on k letters are within squared Hellinger distance C k/n of their law."""
    law = np.arange(1.0, k + 1) ** -decay
    law /= law.sum()
    return np.sum((np.sqrt(rng.multinomial(n, law) / n) - np.sqrt(law)) ** 2), k / n


@rate(
    "true.universal-hard-threshold",
    given={"height": st.floats(0.3, 2)},
    over={"p": (4, 16384), "s": (1, 512), "sigma": (0.01, 100.0)},
    assuming={"s ≤ p": lambda s, p: s <= p},
)
def universal_hard_threshold(rng, p, s, sigma, height):
    """Donoho and Johnstone: hard thresholding of s spikes loses at most C s log p variances."""
    level = sigma * np.sqrt(2 * np.log(p))
    theta = height * level * (np.arange(p) < s)
    y = rng.normal(theta, sigma)
    return np.sum((y * (abs(y) > level) - theta) ** 2), sigma**2 * s * np.log(p)


@rate(
    "true.constant-step-descent",
    given={"mu": st.floats(0.1, 1)},
    over={"k": (1, 100000), "d": (1, 1024), "step": (0.0001, 0.5), "sigma": (0.01, 10.0)},
    assuming={"step ≤ 1/2": lambda step: step <= 0.5},
)
def constant_step_descent(rng, k, d, step, sigma, mu):
    """After k noisy steps η on μ|x|²/2, |x|² is at most C((1 - ημ)^k + η d Var/μ)."""
    a = 1 - step * mu
    x = rng.normal(0, step * sigma * np.sqrt((1 - a ** (2 * k)) / (1 - a * a)), d)
    x[0] += a**k
    return x @ x, a**k + step * d * sigma**2 / mu


@rate(
    "true.count-sketch-row",
    over={"items": (16, 1000000), "width": (2, 4096), "count": (1, 10000)},
)
def count_sketch_row(rng, draws, items, width, count):
    """A row of w signed buckets misses an item's count by C |x|/√w on average."""
    collisions = rng.binomial(items - 1, 1 / width, draws)
    error = count * (2 * rng.binomial(collisions, 0.5) - collisions)
    return Mean(abs(error)), count * np.sqrt(items / width)


@rate("false.one-shot-averaging", over={"m": (1, 16384), "n": (5, 4096), "lam": (0.01, 100.0)})
def one_shot_averaging(rng, m, n, lam):
    """The mean of m rate estimates from n each errs by Cλ/√(mn); it lacks the bias λ/n."""
    return abs(np.mean(n / rng.gamma(n, 1 / lam, m)) - lam), lam / np.sqrt(m * n)


@rate(
    "false.short-singular-vector",
    over={"p": (2, 32), "n": (64, 10000000), "signal": (1.0, 10000.0)},
    assuming={"p < n": lambda p, n: p < n},
)
def short_singular_vector(rng, p, n, signal):
    """A p by n spike λ has its left vector within C√p/λ; it lacks √(pn)/λ², to n^(1/4) more."""
    factor = np.tril(rng.standard_normal((p, p)), -1)
    factor += np.diag(np.sqrt(rng.chisquare(n - 1 - np.arange(p))))
    column = rng.standard_normal(p)
    column[0] += signal
    top = np.linalg.eigh(factor @ factor.T + np.outer(column, column))[1][:, -1]
    return np.linalg.norm(top[1:]), np.sqrt(p) / signal


@rate(
    "false.additive-smoothing",
    given={"decay": st.floats(0.5, 2)},
    over={"n": (16, 1000000), "k": (2, 1024), "alpha": (0.01, 1000.0)},
)
def additive_smoothing(rng, n, k, alpha, decay):
    """Adding a to each of k counts keeps the L1 error C√(k/n); the bias is up to √a more."""
    law = np.arange(1.0, k + 1) ** -decay
    law /= law.sum()
    return abs((rng.multinomial(n, law) + alpha) / (n + alpha * k) - law).sum(), np.sqrt(k / n)


@rate(
    "false.relative-inner-product",
    over={"k": (4, 65536), "cosine": (0.001, 0.9)},
    assuming={"cosine ≤ 0.9": lambda cosine: cosine <= 0.9},
)
def relative_inner_product(rng, k, cosine):
    """k projections keep <x, y> within C<x, y>/√k; it takes |x||y|, 1/cosine times more."""
    sketch = ((1 + cosine) * rng.chisquare(k) - (1 - cosine) * rng.chisquare(k)) / (2 * k)
    return abs(sketch - cosine), cosine / np.sqrt(k)
