"""Rigorous linear algebra on small NumPy arrays of exact numbers."""

import math
from typing import Any

import numpy as np
from flint import arb, arb_mat, fmpq_mat

from checker.exact.branches import steered, taken
from checker.exact.dual import lift, primal
from checker.exact.functions import maximum, sqrt
from checker.exact.handover import traceable
from checker.exact.number import Real, Undecided
from checker.exact.rough import in_floats

# What rounding leaves of the symmetry of a product.
_ASYMMETRY = 1e-10


def lifted(array: Any) -> Any:
    return np.frompyfunc(lift, 1, 1)(np.asarray(array, dtype=object))


def _square(array: Any, function: str) -> Any:
    matrix = lifted(array)
    if np.ndim(matrix) != 2 or len(matrix) != len(matrix.T):
        raise ValueError(f"{function}() needs a square matrix, not shape {np.shape(matrix)}")
    return matrix


def checked_symmetric(array: Any, function: str) -> Any:
    matrix = _square(array, function)
    if any(_certain_size(entry) > 0 for entry in (matrix - matrix.T).flat):
        raise ValueError(f"{function}() needs a symmetric matrix")
    return matrix


def is_rational(matrix: Any) -> bool:
    return all(isinstance(entry, Real) and entry.is_rational for entry in matrix.flat)


def _to_flint(matrix: Any) -> Any:
    return fmpq_mat(*matrix.shape, [entry.value for entry in matrix.flat])


def _from_flint(matrix: Any) -> Any:
    entries = np.array([Real(entry) for entry in matrix.entries()], dtype=object)
    return entries.reshape(matrix.nrows(), matrix.ncols())


def _certain_size(entry: Any) -> Any:
    value = primal(entry)
    return arb(value if isinstance(value, float) else value.value).abs_lower()


def _float_pinv(matrix: Any, rank: Any = None) -> Any:
    left, values, right = np.linalg.svd(matrix, full_matrices=False)
    kept = int(np.linalg.matrix_rank(matrix) if rank is None else rank)
    return (right[:kept].T / values[:kept]) @ left[:, :kept].T


def _float_norm(array: Any, q: Any = 2) -> Any:
    entries = np.ravel(array)
    return math.sqrt(entries @ entries) if q == 2 else np.linalg.norm(entries, float(q))


def _eliminate(matrix: Any, columns: int, steps: int) -> tuple[Any, list[tuple[int, int]]]:
    """Gauss–Jordan with full pivoting among the first columns: the result and its pivots."""
    work = matrix.copy()
    pivots: list[tuple[int, int]] = []
    rows_left, columns_left = list(range(len(work))), list(range(columns))
    while len(pivots) < steps:
        places = [(row, column) for row in rows_left for column in columns_left]
        row, column = max(places, key=lambda place: _certain_size(work[place]))
        if not _certain_size(work[row, column]) > 0:
            if all(primal(work[place]).value == 0 for place in places):
                break
            raise Undecided("the rank of a matrix is uncertain; pass rank= if it is known")
        pivot_row = work[row] / work[row, column]
        work -= np.outer(work[:, column], pivot_row)
        work[row] = pivot_row
        pivots.append((row, column))
        rows_left.remove(row)
        columns_left.remove(column)
    return work, pivots


@traceable
def eye(size: int) -> Any:
    return lifted(np.eye(size, dtype=int))


@traceable
@in_floats(np.linalg.solve)
def solve(matrix: Any, right: Any) -> Any:
    """The solution of a square system. A singular matrix raises ZeroDivisionError."""
    matrix, right = lifted(matrix), lifted(right)
    size = len(matrix)
    if matrix.shape != (size, size) or len(right) != size:
        raise ValueError(f"cannot solve a system of shapes {matrix.shape} and {right.shape}")
    columns = right.reshape(size, -1)
    if is_rational(matrix) and is_rational(columns):
        return _from_flint(_to_flint(matrix).solve(_to_flint(columns))).reshape(right.shape)
    reduced, pivots = _eliminate(np.hstack([matrix, columns]), size, size)
    if len(pivots) < size:
        raise ZeroDivisionError("singular matrix")
    order = [row for row, _ in sorted(pivots, key=lambda pivot: pivot[1])]
    return reduced[order, size:].reshape(right.shape)


@traceable
@in_floats(np.linalg.inv)
def inv(matrix: Any) -> Any:
    return solve(_square(matrix, "inv"), eye(len(matrix)))


@traceable
@in_floats(np.linalg.det)
def det(matrix: Any) -> Any:
    matrix = _square(matrix, "det")
    if is_rational(matrix):
        return Real(_to_flint(matrix).det())
    return Real(arb_mat(*matrix.shape, [entry.value for entry in matrix.flat]).det())


@traceable
@in_floats(lambda matrix: int(np.linalg.matrix_rank(matrix)))
def rank(matrix: Any) -> int:
    matrix = lifted(matrix)
    if is_rational(matrix):
        return int(_to_flint(matrix).rank())
    return len(_eliminate(matrix, matrix.shape[1], min(matrix.shape))[1])


@traceable
@in_floats(_float_pinv)
def pinv(matrix: Any, rank: int | None = None) -> Any:
    """The Moore–Penrose inverse. A rank-deficient matrix of balls needs its `rank` given."""
    matrix = lifted(matrix)
    _, pivots = _eliminate(matrix, matrix.shape[1], min(matrix.shape) if rank is None else rank)
    if not pivots:
        return 0 * matrix.T
    rows, columns = matrix[[row for row, _ in pivots]], matrix[:, [column for _, column in pivots]]
    return rows.T @ solve(columns.T @ matrix @ rows.T, columns.T)


@traceable
@in_floats(lambda symmetric: np.linalg.eigvalsh(symmetric)[::-1])
def eigenvalues(symmetric: Any) -> Any:
    """The eigenvalues of a symmetric matrix, largest first. Rational ones are exact."""
    matrix = checked_symmetric(symmetric, "eigenvalues")
    centre = np.frompyfunc(lambda entry: entry.midpoint, 1, 1)(matrix)
    centre = (centre + centre.T) / 2
    found = []
    for factor, times in _to_flint(centre).charpoly().factor()[1]:
        if factor.degree() == 1:
            found += [Real(-factor[0] / factor[1])] * times
        else:
            found += [Real(root.real) for root, _ in factor.complex_roots()] * times
    found.sort(key=lambda value: value.midpoint, reverse=True)
    if is_rational(matrix):
        return np.array(found, dtype=object)
    # Weyl: no eigenvalue moves by more than the norm of the perturbation.
    moved = sum(arb(entry.value).abs_upper() for entry in (matrix - centre).flat)
    return np.array([value + Real(arb(0, moved)) for value in found], dtype=object)


@traceable
@in_floats(np.linalg.svdvals)
def singular_values(matrix: Any) -> Any:
    """The min(rows, columns) singular values, largest first."""
    matrix = lifted(matrix)
    rows, columns = matrix.shape
    return sqrt(eigenvalues(matrix @ matrix.T if rows <= columns else matrix.T @ matrix))


@traceable
def operator_norm(matrix: Any) -> Any:
    if (branch := steered.get()) and _is_symmetric_in_floats(matrix):
        spectrum = np.linalg.eigvalsh(matrix)
        return max(taken(branch, (spectrum[-1], -spectrum[0])))
    return singular_values(matrix)[0]


def _is_symmetric_in_floats(matrix: Any) -> bool:
    is_square = isinstance(matrix, np.ndarray) and matrix.shape == matrix.T.shape
    if not (is_square and matrix.dtype == float):
        return False
    return bool(abs(matrix - matrix.T).max() <= _ASYMMETRY * abs(matrix).max())


@traceable
@in_floats(_float_norm)
def norm(array: Any, q: Any = 2) -> Any:
    """The ℓ_q norm of all entries, for 0 < q ≤ ∞: Euclidean or Frobenius by default."""
    entries = lifted(array).ravel()
    if q == 2:
        return sqrt(entries @ entries)
    if isinstance(q, str) or not q > 0:
        raise ValueError(f"norm() needs a number q > 0, not {q!r}; q = 2 is the Frobenius norm")
    if isinstance(q, float | Real) and q == math.inf:
        return maximum(abs(entries))
    return (abs(entries) ** lift(q)).sum() ** (1 / lift(q))
