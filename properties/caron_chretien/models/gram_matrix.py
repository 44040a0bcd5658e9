"""The compact decomposition A = UΣVᵀ, and the Gram matrix XXᵀ, for Section B.5."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import exact
from checker.strategies import arrays
from properties.caron_chretien.models.exact_models import (
    ASSUMPTION_2_TEXT,
    WIDE_TEXT,
    meets_assumption_2,
)
from properties.caron_chretien.models.exact_strategies import (
    NOISES,
    WIDE,
    Instances,
    compose,
    designs,
    factors,
    named,
    rational,
)
from properties.caron_chretien.models.exact_symbols import SIZES


def decompositions(least_rank: Callable[[int, int], int] = min) -> Instances:
    @cache
    def of_shape(shape: tuple[int, int]) -> Instances:
        sample = named(Z=designs(*shape), noise=arrays(shape[0], NOISES))
        return st.builds(dict.__or__, sample, factors(shape[1], least_rank(*shape)))

    return st.sampled_from(WIDE).flatmap(of_shape)


@st.composite
def any_decomposition(draw: st.DrawFn, square: bool = False) -> dict[str, Any]:
    """For the proofs. Only `assuming` restricts it."""
    n, p = draw(SIZES), draw(SIZES)
    rank = p if square else draw(SIZES)
    shapes: dict[str, Any] = {
        "Z": (n, p),
        "U": (p, rank),
        "spectrum": rank,
        "V": (p, rank),
        "noise": n,
    }
    return {name: draw(arrays(shape)) for name, shape in shapes.items()}


def diagonal_instance(Z: Any, spectrum: Any) -> dict[str, Any]:
    axes = rational(np.eye(len(Z[0]), len(spectrum), dtype=int))
    return {"Z": rational(Z), "U": axes, "spectrum": rational(spectrum), "V": axes}


def is_compact_svd(U: Any, spectrum: Any, V: Any) -> bool:
    orthonormal = all((axes.T @ axes == exact.eye(len(spectrum))).all() for axes in (U, V))
    return orthonormal and all(spectrum > 0)


GIVEN = decompositions()
HYPOTHESES: dict[str, Callable[..., bool]] = {
    "A = UΣVᵀ is a compact singular value decomposition": is_compact_svd,
    "its singular values descend": lambda spectrum: all(spectrum[:-1] >= spectrum[1:]),
    WIDE_TEXT: lambda Z: len(Z) < len(Z.T),
    ASSUMPTION_2_TEXT: lambda Z, U, spectrum, V: meets_assumption_2(Z, design(Z, U, spectrum, V)),
}
INVERTIBLE = {"A is invertible": lambda V: len(V) == len(V.T)}
SINGULAR_A, UNEVEN_A = diagonal_instance([[1, 1]], [1]), diagonal_instance([[1, 1]], [1, "1/2"])


def decomposition_in_symbols(
    Z: Any, U: Any, spectrum: Any, V: Any, noise: Any = None
) -> dict[str, Any]:
    """The noise is left out, since the statements that are shown so do not involve it."""
    n, p = np.shape(Z)
    factors = {"U_(A)": U, "diag Σ_(A)": spectrum, "V_(A)": V}
    return {"n": n, "p": p, "Z": Z, "A": U * spectrum @ V.T, **factors}


def design(Z: Any, U: Any, spectrum: Any, V: Any) -> Any:
    return Z @ compose(U, spectrum, V).T


def inverse_gram(Z: Any, U: Any, spectrum: Any, V: Any) -> Any:
    X = design(Z, U, spectrum, V)
    return exact.pinv(X @ X.T)


def s_n(matrix: Any) -> Any:
    """The n-th singular value of a matrix whose shorter side is n."""
    return exact.singular_values(matrix)[-1]
