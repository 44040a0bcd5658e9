"""Section B.5: the Gram matrix XXᵀ, through the compact decomposition A = UΣVᵀ."""

from typing import Any

import numpy as np

from checker import Erratum, corrected, exact, identity, inequality
from properties.caron_chretien.models.exact_strategies import compose, invertible
from properties.caron_chretien.models.gram_matrix import (
    GIVEN,
    HYPOTHESES,
    INVERTIBLE,
    SINGULAR_A,
    UNEVEN_A,
    any_decomposition,
    decomposition_in_symbols,
    decompositions,
    design,
    inverse_gram,
    s_n,
)


@identity(
    "cc.proof-b.5.quadratic-form",
    cite="Section B.5, the display before (33)",
    formula=r"\|X^\top(XX^\top)^\dagger\varepsilon\|_2^2 = \varepsilon^\top(XX^\top)^\dagger"
    r"\varepsilon = \varepsilon^\top(ZA^\top AZ^\top)^\dagger\varepsilon",
    tier="step",
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
)
def quadratic_form(Z: Any, U: Any, spectrum: Any, V: Any, noise: Any) -> tuple[Any, Any]:
    """The squared norm of the fitted noise is a quadratic form."""
    A = compose(U, spectrum, V)
    X = Z @ A.T
    dual = exact.pinv(X @ X.T) @ noise
    return sum((X.T @ dual) ** 2), [noise @ dual, noise @ exact.pinv(Z @ (A.T @ A) @ Z.T) @ noise]


@identity(
    "cc.proof-b.5.gram-svd",
    cite="Section B.5, after (33)",
    formula=r"XX^\top = ZV_{(A)}\Sigma_{(A)}^2V_{(A)}^\top Z^\top",
    tier="step",
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
)
def gram_by_svd(Z: Any, U: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    """The Gram matrix through the singular value decomposition of A."""
    X = design(Z, U, spectrum, V)
    return X @ X.T, (Z @ V * spectrum**2) @ V.T @ Z.T


@inequality(
    "cc.proof-b.5.frobenius-sum",
    cite="Section B.5, the Frobenius norm after (33)",
    formula=r"\|(XX^\top)^{\dagger1/2}\|_F^2 = \sum_{i=1}^n s_i(ZV_{(A)}\Sigma_{(A)})^{-2} \le "
    r"n\,s_n(\Sigma_{(A)}V_{(A)}^\top Z^\top)^{-2}",
    tier="step",
    uses=["cc.proof-b.5.gram-svd"],
    reading="The equality is checked as two inequalities.",
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
)
def frobenius_sum(Z: Any, U: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    """The Frobenius norm of the inverse root Gram matrix through singular values."""
    squared_norm = np.trace(inverse_gram(Z, U, spectrum, V))
    inverse_squares = exact.singular_values(Z @ V * spectrum) ** -2
    total = inverse_squares.sum()
    return [squared_norm, total, total], [
        total,
        squared_norm,
        len(Z) * exact.maximum(inverse_squares),
    ]


@inequality(
    "cc.proof-b.5.product-singular",
    cite="Section B.5, the Frobenius norm after (33)",
    formula=r"s_n(\Sigma_{(A)}V_{(A)}^\top Z^\top)^{-2} \le "
    r"s_n(\Sigma_{(A)})^{-2}\,s_n(V_{(A)}^\top Z^\top)^{-2}",
    tier="step",
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
    examples=[UNEVEN_A],
    in_symbols=decomposition_in_symbols,
    erratum=Erratum(
        "gap in proof",
        "When A has rank above n, the product is bounded below through the smallest non-zero "
        "singular value of A, not through the n-th.",
    ),
)
def product_singular(Z: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    """The n-th singular value of a product against those of its factors."""
    return s_n(Z @ V * spectrum) ** -2, (spectrum[len(Z) - 1] * s_n(Z @ V)) ** -2


@corrected(
    product_singular,
    formula=product_singular.statement.formula.replace(
        r"s_n(\Sigma_{(A)})", r"s_{r_{(A)}}(\Sigma_{(A)})"
    ),
)
def product_singular_with_smallest(Z: Any, spectrum: Any, V: Any) -> tuple[Any, Any]:
    return s_n(Z @ V * spectrum) ** -2, (min(spectrum) * s_n(Z @ V)) ** -2


@inequality(
    "cc.proof-b.5.orthonormal-drop",
    cite="Section B.5, the Frobenius norm after (33)",
    formula=r"s_n(V_{(A)}^\top Z^\top)^{-2} \le s_n(Z^\top)^{-2}",
    tier="step",
    reading="The text takes this step between two displays, whose conclusion is checked apart.",
    given=GIVEN,
    symbolic=any_decomposition(),
    assuming=HYPOTHESES,
    examples=[SINGULAR_A],
    in_symbols=decomposition_in_symbols,
    erratum=Erratum(
        "gap in proof",
        "When A is singular, V has fewer columns than rows and its transpose shortens vectors, so "
        "the inequality goes the other way.",
    ),
)
def orthonormal_drop(Z: Any, V: Any) -> tuple[Any, Any]:
    """Dropping the orthonormal factor from the design's n-th singular value."""
    return s_n(V.T @ Z.T) ** -2, s_n(Z.T) ** -2


corrected(
    orthonormal_drop,
    formula=orthonormal_drop.statement.formula + r"\quad(A\ \text{invertible})",
    reading="",
    given=decompositions(invertible),
    symbolic=any_decomposition(square=True),
    assuming=INVERTIBLE,
)(orthonormal_drop)
