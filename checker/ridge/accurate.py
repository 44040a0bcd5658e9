"""The route that is right for any design: a singular value decomposition, blind to units."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from checker.ridge.validation import Array, regression_problem

EPSILON = float(np.finfo(np.float64).eps)
# Up to this condition number the ordinary decomposition leaves eleven digits in every direction.
WELL_CONDITIONED = 1e5


class Decomposition(NamedTuple):
    """X = left · diag(values) · rightᵀ, with one column for each direction that X really has."""

    left: Array
    values: Array
    right: Array

    def coordinates(self, y: Array, etas: Array) -> Array:
        """The ridge estimate along the columns of `right`, with a row for each penalty."""
        shifts = len(self.right) * etas[:, None]
        # s / (s² + nη), arranged so that s² can neither overflow nor vanish.
        with np.errstate(over="ignore"):
            return y @ self.left / (self.values + shifts / self.values)


def path(X: ArrayLike, y: ArrayLike, etas: ArrayLike) -> Array:
    """For each η, the μ that minimises |y − Xμ|²/n + η|μ|², where n counts the columns of X.

    At η = 0 this is the least-squares solution of minimum norm. The result has one row for each
    penalty. Whether a column depends on the others is judged with all columns at unit scale.
    """
    X, y, etas = regression_problem(X, y, etas)
    parts = decompose(X)
    return parts.coordinates(y, etas) @ parts.right.T


def decompose(X: Array) -> Decomposition:
    """The singular triplets of X, without those that only rounding keeps from zero."""
    left, values, right = np.linalg.svd(X, full_matrices=False)
    if values[-1] > values[0] / WELL_CONDITIONED:
        return Decomposition(left, values, right.T)
    if not X.any():
        return Decomposition(left[:, :0], values[:0], right[:0].T)
    basis = _row_space(X)
    if basis is None:
        return jacobi_svd(X)
    core = jacobi_svd(X @ basis)
    return core._replace(right=basis @ core.right)


def jacobi_svd(X: Array) -> Decomposition:
    """The decomposition of a full-rank X, accurate however its rows and columns are scaled."""
    if X.shape[0] < X.shape[1]:
        right, values, left = jacobi_svd(X.T)
        return Decomposition(left, values, right)
    # joba=2 pivots rows as well as columns; jobr=0 and jobp=0 keep tiny values as they are.
    values, left, right, work, _, info = scipy.linalg.lapack.dgejsv(X, joba=2, jobr=0, jobp=0)
    if info:
        raise np.linalg.LinAlgError(f"the Jacobi decomposition did not converge (code {info})")
    return Decomposition(left, values * (work[0] / work[1]), right)


def _row_space(X: Array) -> Array | None:
    """An orthonormal basis of the span of the rows of X, or None if X has full rank."""
    scales = np.abs(X).max(axis=0)
    scales[scales == 0] = 1
    triangle, order = scipy.linalg.qr(X / scales, mode="r", pivoting=True)
    pivots = np.abs(np.diag(triangle))
    rounding = 4 * EPSILON * max(X.shape)
    rank = int(np.sum(pivots > rounding * pivots[0]))
    if rank == min(X.shape):
        return None
    mix = scipy.linalg.solve_triangular(triangle[:rank, :rank], triangle[:rank, rank:])
    # A copy of a large column must not seem to borrow from a small one through rounding.
    mix[np.abs(mix) < rounding] = 0
    kept, dependent = order[:rank], order[rank:]
    spanning = np.zeros((X.shape[1], rank))
    spanning[kept, np.arange(rank)] = 1
    spanning[dependent] = mix.T * scales[dependent, None] / scales[kept]
    return _orthonormal(spanning)


def _orthonormal(columns: Array) -> Array:
    """Householder's basis. Sorting rows and pivoting columns lets small rows keep their digits."""
    rows = np.argsort(-np.abs(columns).max(axis=1), kind="stable")
    basis = np.empty_like(columns)
    basis[rows] = scipy.linalg.qr(columns[rows], mode="economic", pivoting=True)[0]
    return basis
