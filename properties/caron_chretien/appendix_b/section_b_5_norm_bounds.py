"""Section B.5: the bounds on the Frobenius and operator norms of (XXᵀ)^(−1/2)."""

from typing import Any

import numpy as np

from checker import Erratum, corrected, exact, identity, inequality
from properties.caron_chretien.models.exact_strategies import compose, invertible
from properties.caron_chretien.models.gram_matrix import (
    GIVEN,
    HYPOTHESES,
    INVERTIBLE,
    UNEVEN_A,
    any_decomposition,
    decomposition_in_symbols,
    decompositions,
    inverse_gram,
    s_n,
)

NEEDS_SMALLEST = (
    "The rows of Z also reach the directions that A shrinks most, so the bound needs the smallest "
    "singular value of an invertible A, not the n-th."
)


def root_frobenius_norm(Z: Any, U: Any, spectrum: Any, V: Any) -> Any:
    return exact.sqrt(np.trace(inverse_gram(Z, U, spectrum, V)))


def root_operator_norm(Z: Any, U: Any, spectrum: Any, V: Any) -> Any:
    """‖(XXᵀ)^(†1/2)‖."""
    return exact.sqrt(exact.eigenvalues(inverse_gram(Z, U, spectrum, V))[0])


@inequality(
    "cc.proof-b.5.frobenius-bound",
    cite="Section B.5, the Frobenius norm after (33)",
    formula=r"\|(XX^\top)^{\dagger1/2}\|_F \le \frac{\sqrt n}{s_n(Z^\top)\,s_n(A)}",
    tier="step",
    uses=[
        "cc.proof-b.5.frobenius-sum",
        "cc.proof-b.5.product-singular",
        "cc.proof-b.5.orthonormal-drop",
    ],
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
    examples=[UNEVEN_A],
    in_symbols=decomposition_in_symbols,
    erratum=Erratum("gap in proof", NEEDS_SMALLEST),
)
def frobenius_bound(Z: Any, U: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    """The Frobenius norm of the inverse root Gram matrix through Z and A."""
    return root_frobenius_norm(Z, U, spectrum, V), exact.sqrt(len(Z)) / (
        s_n(Z) * spectrum[len(Z) - 1]
    )


@corrected(
    frobenius_bound,
    formula=frobenius_bound.statement.formula.replace("s_n(A)", "s_p(A)"),
    given=decompositions(invertible),
    symbolic=any_decomposition(square=True),
    assuming=INVERTIBLE,
)
def frobenius_bound_with_smallest(Z: Any, U: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    return root_frobenius_norm(Z, U, spectrum, V), exact.sqrt(len(Z)) / (s_n(Z) * min(spectrum))


@identity(
    "cc.proof-b.5.operator-identity",
    cite="Section B.5, the operator norm before (34)",
    formula=r"\|(XX^\top)^{\dagger1/2}\| = s_1\big((ZV_{(A)}\Sigma_{(A)})^\dagger\big) = "
    r"\frac1{s_n(\Sigma_{(A)}V_{(A)}^\top Z^\top)}",
    tier="step",
    uses=["cc.proof-b.5.gram-svd"],
    reading="V is printed without the transpose that the shapes need, and that it has just above.",
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
)
def operator_identity(Z: Any, U: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    """The operator norm of the inverse root Gram matrix as a singular value."""
    factor = Z @ V * spectrum
    printed = [exact.operator_norm(exact.pinv(factor)), 1 / s_n(factor.T)]
    return root_operator_norm(Z, U, spectrum, V), printed


@inequality(
    "cc.proof-b.5.operator-bound",
    cite="Section B.5, the operator norm before (34)",
    formula=r"\|(XX^\top)^{\dagger1/2}\| \le \frac1{s_n(Z^\top)\,s_n(A)}",
    tier="step",
    uses=[
        "cc.proof-b.5.operator-identity",
        "cc.proof-b.5.product-singular",
        "cc.proof-b.5.orthonormal-drop",
    ],
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
    examples=[UNEVEN_A],
    in_symbols=decomposition_in_symbols,
    erratum=Erratum("gap in proof", NEEDS_SMALLEST),
)
def operator_bound(Z: Any, U: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    """The operator norm of the inverse root Gram matrix through Z and A."""
    return root_operator_norm(Z, U, spectrum, V), 1 / (s_n(Z) * spectrum[len(Z) - 1])


@corrected(
    operator_bound,
    formula=operator_bound.statement.formula.replace("s_n(A)", "s_p(A)"),
    given=decompositions(invertible),
    symbolic=any_decomposition(square=True),
    assuming=INVERTIBLE,
)
def operator_bound_with_smallest(Z: Any, U: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    return root_operator_norm(Z, U, spectrum, V), 1 / (s_n(Z) * min(spectrum))


@inequality(
    "cc.proof-b.5.s1-bound",
    cite="Section B.5, between (34) and (35)",
    formula=r"\|A^\top X^\top(XX^\top)^\dagger\varepsilon\|_2 \le "
    r"s_1(A)\,\|X^\top(XX^\top)^\dagger\varepsilon\|_2",
    tier="step",
    reading="The text takes this step between two tail bounds; the first is checked apart.",
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
)
def largest_singular_value(Z: Any, U: Any, spectrum: Any, V: Any, noise: Any) -> tuple[Any, Any]:
    """Pulling the largest singular value of A out of the norm."""
    A = compose(U, spectrum, V)
    fitted_noise = exact.pinv(Z @ A.T) @ noise
    return exact.norm(A.T @ fitted_noise), max(spectrum) * exact.norm(fitted_noise)
