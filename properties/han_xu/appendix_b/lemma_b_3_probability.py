"""Lemma B.3: the probability that the mean squared test error strays."""

import itertools
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import Probability, tail
from checker.ridge import Array
from properties.han_xu.appendix_b.lemma_b_3 import DEVIATION, DISTANCE, held_out_error

RHOS = np.geomspace(0.01, 1, 12)
# The chance of the upper value, in the laws on two points.
UPPER = {"rademacher": 1 / 2, "skewed": 1 / 5}


def mean_squares(rng: np.random.Generator, draws: int, m: int, weights: Array, law: str) -> Array:
    """The mean of m independent copies of ⟨weights, z⟩², exactly in law and at any m."""
    if law == "gaussian":
        return np.asarray(weights @ weights * rng.chisquare(m, draws) / m)
    p, ups = UPPER[law], np.array(list(itertools.product((0, 1), repeat=len(weights))))
    counts = rng.multinomial(m, np.where(ups, p, 1 - p).prod(axis=1), draws)
    return np.asarray(counts @ ((ups - p) @ weights) ** 2 / (p * (1 - p) * m))


@tail(
    "hx.lem-b.3.probability",
    cite="Lemma B.3",
    formula=rf"\mathbb{{P}}\Big({DEVIATION}>C{DISTANCE}\Big)\le Ce^{{-m^\varrho/C}}",
    tier="step",
    reading=held_out_error.statement.reading,
    scope="Z and ξ/σ are both Gaussian, both Rademacher or both skewed, and b is one number from 0 "
    "to 4. Both sides of the event scale alike, so σ = 1. ϱ takes twelve values from 0.01 to 1.",
    given={"law": st.sampled_from(["gaussian", *UPPER]), "b": st.floats(0, 4)},
    over={"m": (1, 10**9)},
    entries=lambda index: f"ϱ = {RHOS[index]:.3g}",
    unknown="C",
)
def strays(
    rng: np.random.Generator, draws: int, law: str, b: float, m: int, C: float
) -> tuple[Any, Array]:
    """The probability that the mean squared test error strays from ‖b‖² + σ²."""
    deviations = abs(mean_squares(rng, draws, m, np.array([b, 1]), law) - (b**2 + 1))
    distances = C * max(1, b**2) * m ** (-(1 - RHOS) / 2)
    return Probability(deviations[:, None] > distances), C * np.exp(-(m**RHOS) / C)
