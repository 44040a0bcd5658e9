"""In the proof of Proposition 9.9: a ball in the norm of Σ⁻¹ inside a Euclidean one.

Both sets scale with C₀, so the inclusion is an inequality between the two norms.
"""

from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, exact, inequality
from checker.strategies import arrays, rationals

INCLUSION = r"\big\}\subset B_n(3C_0/4)"


@st.composite
def vectors(draw: st.DrawFn) -> dict[str, Any]:
    n, K = draw(st.integers(1, 3)), draw(st.integers(2, 6))
    spectrum = draw(arrays(n, rationals(Fraction(1, K), K)))
    return {"K": K, "eigenvalues": spectrum, "w": draw(arrays(n))}


@inequality(
    "hx.prop-9.9.inclusion",
    cite="The second inclusion after (9.19), in the proof of Proposition 9.9",
    formula=r"\big\{w:\|w\|_{\Sigma^{-1}}\le3C_0/5" + INCLUSION,
    tier="step",
    given=vectors(),
    assuming={
        "‖Σ‖ ∨ tr(Σ⁻¹)/n ≤ K": lambda K, eigenvalues: (
            max(*eigenvalues, sum(1 / eigenvalues) / len(eigenvalues)) <= K
        )
    },
    reading="Σ is diagonal. Each side is the least C₀ at which one of the two sets holds w.",
    in_symbols=lambda eigenvalues: {"n": len(eigenvalues), "diag Σ": eigenvalues},
    erratum=Erratum(
        "typo",
        "The inclusion needs ‖Σ‖ ≤ 25/16 whatever C₀ is; the inner radius lacks a factor 1/√K, "
        "which enlarging C₀ makes room for.",
    ),
    examples=[{"K": 4, "eigenvalues": np.array([Fraction(4)]), "w": np.array([Fraction(1)])}],
)
def inclusion(eigenvalues: Any, w: Any) -> tuple[Any, Any]:
    """A bound in the norm of Σ⁻¹ keeps the minimiser inside the Euclidean ball."""
    return 4 * exact.norm(w) / 3, 5 * exact.sqrt(w @ (w / eigenvalues)) / 3


@corrected(inclusion, formula=r"\big\{w:\|w\|_{\Sigma^{-1}}\le3C_0/(5\sqrt K)" + INCLUSION)
def scaled_inclusion(K: int, eigenvalues: Any, w: Any) -> tuple[Any, Any]:
    outer, inner = inclusion(eigenvalues, w)
    return outer, exact.sqrt(K) * inner
