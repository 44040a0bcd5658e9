"""Section B.2: tail of the fresh row along an independent direction."""

import math

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, rate
from checker.ridge_function.laws import Mean
from properties.caron_chretien.models.sphere_law import log_tail, row_in_symbols


def log_probability(p: int, mean: Mean, cosine: float, t: float) -> float:
    """log P(|Z'v| ≥ t) for a unit v with first entry `cosine` and Z on a sphere."""
    if mean == "zero":
        return math.log(2) + log_tail(p, t)
    sine = math.sqrt(1 - cosine**2)
    if sine == 0:
        return 0.0 if t <= 1 else -math.inf
    tails = [log_tail(p - 1, (t + shift) / sine) for shift in (cosine, -cosine)]
    return float(np.logaddexp.reduce(tails))


@rate(
    "cc.proof-b.2.fresh-tail",
    title="Tail of the fresh row along an independent direction",
    cite="Section B.2, after (28)",
    tier="step",
    formula=r"\mathbb P\big(|Z_{n+1}^\top v|\ge t\|v\|_2\big)\le e^{-c_{K_Z}t^2},"
    r"\quad v=A^\top(\hat\theta-\theta^*)",
    given={
        "mean": st.sampled_from(["zero", "intercept"]),
        "cosine": st.floats(0, 1),
    },
    over={"p": (3, 2**30), "t": (0.01, 100.0)},
    reading="c is free, so the claim is t² ≤ −log P / c. The step uses only that v is independent "
    "of the fresh row, so v is any fixed direction, at the given cosine with the first axis; it "
    "is the first axis when n = 1 and A projects on that axis.",
    scope="Rows uniform on the sphere, with or without an intercept, by their exact law.",
    cost="constant",
    examples=[{"mean": "intercept", "cosine": 1.0}],
    in_symbols=lambda mean, cosine: {
        "Z_{n+1}": row_in_symbols(mean == "intercept"),
        "v": f"a unit vector whose first coordinate is {cosine:.4g}",
    },
    erratum=Erratum(
        "edge case",
        "The usual factor 2 is missing: along an intercept |Zᵀv| = ‖v‖, so for t ≤ 1 the "
        "probability is 1.",
    ),
)
def fresh_tail(p: int, t: float, mean: Mean, cosine: float) -> tuple[float, float]:
    return t**2, -log_probability(p, mean, cosine, t)


@corrected(
    fresh_tail,
    formula=r"\mathbb P\big(|Z_{n+1}^\top v|\ge t\|v\|_2\big)\le2e^{-c_{K_Z}t^2}",
    reading="As the original: t² ≤ −log(P/2) / c.",
)
def fresh_tail_with_factor_two(p: int, t: float, mean: Mean, cosine: float) -> tuple[float, float]:
    return t**2, math.log(2) - log_probability(p, mean, cosine, t)
