"""Theorem C.3: extreme singular values of a wide matrix with normalised rows.

Theorem C.3 prints the exponent αp where (26) has α²p. The events that tell the two apart are
far too rare to sample, so they are computed for two rows.
"""

import math

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, rate
from properties.caron_chretien.models.sphere_law import log_tail, row_in_symbols


def surprise(p: int, intercept: bool, alpha: float) -> float:
    """−log(P/2), for P the probability that two rows have s₂ < (1 − α)√p.

    Their squared singular values are p ± ⟨Z₁, Z₂⟩, so s₁ > (1 + α)√p is part of the same event.
    """
    product, dimension = p * alpha * (2 - alpha), p - intercept
    tails = [log_tail(dimension, (product + side * intercept) / dimension**0.5) for side in (1, -1)]
    return math.log(2) - float(np.logaddexp.reduce(tails))


def wide_formula(exponent: str) -> str:
    return (
        r"(1-\alpha)\sqrt p-C_{K_X}\sqrt n\le s_n(X^\top)\le s_1(X^\top)\le(1+\alpha)\sqrt p+"
        r"C_{K_X}\sqrt n\quad\text{with probability}\ge1-2e^{-c_{K_X}" + exponent + "}"
    )


@rate(
    "cc.thm-c.3",
    title="Extreme singular values of a wide matrix with normalised rows",
    cite="Theorem C.3",
    formula=wide_formula(r"\alpha p"),
    given={
        "intercept": st.booleans(),
        "base": st.floats(0.05, 0.25),
        "decay": st.floats(0, 0.45),
    },
    assuming={"α√p grows, so that it outweighs C√n": lambda decay: decay < 0.5},
    reading="The constants are free, so the claim is αp ≤ −log(P/2) / c, with "
    "α a power of p. Any C√n is eventually below α√p, so P is that of a deviation of 2α√p.",
    scope="Two rows uniform on the sphere, with or without an intercept, by their exact law.",
    cost="constant",
    size_name="p",
    examples=[{"intercept": False, "base": 0.2, "decay": 0.4}],
    in_symbols=lambda intercept, base, decay: {
        "n": 2,
        "X_i": row_in_symbols(intercept),
        "α": f"{base:.4g}·p^(−{decay:.3g})",
    },
    erratum=Erratum(
        "typo",
        "The exponent should be α²p, as in (26): two rows on the sphere deviate by α√p with "
        "probability about exp(−2α²p), which is far above 2 exp(−cαp) for small α.",
    ),
)
def wide_deviation(size: int, intercept: bool, base: float, decay: float) -> tuple[float, float]:
    alpha = base * size**-decay
    return alpha * size, surprise(size, intercept, 2 * alpha)


@corrected(
    wide_deviation,
    formula=wide_formula(r"\alpha^2p"),
    reading="The claim is α²p ≤ −log(P/2) / c, with P that of a deviation of α√p, which leaves "
    "C√n to spare. Equation (26) samples the bound for larger n.",
)
def wide_deviation_with_square(
    size: int, intercept: bool, base: float, decay: float
) -> tuple[float, float]:
    alpha = base * size**-decay
    return alpha**2 * size, surprise(size, intercept, alpha)
