"""A tail bound, and the inequality behind it."""

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, Probability, inequality, tail
from checker.strategies import rationals

chances = rationals(0, 1, open=True)
coins = {"n": st.integers(1, 20), "p": chances}
deviations = np.linspace(0.025, 1, 40)


@inequality(
    "textbook.hoeffding-lemma",
    formula=r"\mathbb{E}\, e^{s(X - p)} \le e^{s^2/8}",
    given={"p": chances, "s": rationals()},
    scope="A coin X that shows 1 with probability p.",
    tier="step",
)
def hoeffding_lemma(p, s):
    """Hoeffding's lemma."""
    return p * np.exp(s * (1 - p)) + (1 - p) * np.exp(-s * p), np.exp(s**2 / 8)


@inequality(
    "textbook.hoeffding-lemma.by-variance",
    formula=r"\mathbb{E}\, e^{s(X - p)} \le e^{p(1-p)s^2/2}",
    given={"p": chances, "s": rationals()},
    erratum=Erratum("false as stated", "A lopsided coin has heavier tails than its variance says."),
)
def by_variance(p, s):
    """Hoeffding's lemma with the variance in place of the range."""
    return hoeffding_lemma(p, s)[0], np.exp(p * (1 - p) * s**2 / 2)


@tail(
    "textbook.hoeffding",
    formula=r"\mathbb{P}(\bar X_n - p \ge t) \le e^{-2nt^2}",
    given=coins,
    scope="The mean of n coins, for t on a grid.",
    uses=["textbook.hoeffding-lemma"],
)
def hoeffding(rng, draws, n, p):
    """Hoeffding's inequality."""
    excess = rng.binomial(n, float(p), (draws, 1)) / n - float(p)
    return Probability(excess >= deviations), np.exp(-2 * n * deviations**2)


@tail(
    "textbook.hoeffding.two-sided",
    formula=r"\mathbb{P}(|\bar X_n - p| \ge t) \le e^{-2nt^2}",
    given=coins,
    erratum=Erratum("false as stated", "Two tails need a factor 2."),
)
def two_sided(rng, draws, n, p):
    """Hoeffding's inequality for both tails, without the factor 2."""
    excess = rng.binomial(n, float(p), (draws, 1)) / n - float(p)
    return Probability(abs(excess) >= deviations), np.exp(-2 * n * deviations**2)
