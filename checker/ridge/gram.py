"""The fast routes for a design that is written out: reduce its smaller Gram matrix once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy
from numpy.typing import ArrayLike

from checker.ridge.accurate import EPSILON, decompose
from checker.ridge.tridiagonal import Progress, Tridiagonal
from checker.ridge.validation import Array, regression_problem

# Solving with a Gram matrix loses its condition number times the machine precision.
DIRECT_CONDITION = 1e6
# Up to here, correcting the solution against X itself wins the lost digits back.
REFINABLE_CONDITION = 1e12


def duals_from_residuals(residuals: Array, etas: Array) -> Array:
    """r̂/η, for designs that cannot interpolate."""
    if etas.min() == 0:
        raise ValueError(
            "eta = 0 has a dual vector only when the rows of X are independent; use positive etas"
        )
    return residuals / etas[:, None]


@dataclass(frozen=True, eq=False)
class Fit:
    """Ridge regression on one data set. Each array has a row, or an entry, for each penalty."""

    X: Array
    y: Array
    etas: Array
    estimates: Array
    _multipliers: Array | None  # (XXᵀ + nη)⁻¹y, known when X has independent rows
    _spectrum: Callable[[], Array]

    @cached_property
    def residuals(self) -> Array:
        """r̂ = (y − Xμ̂)/√n."""
        if self._multipliers is None:
            return (self.y - self.estimates @ self.X.T) / math.sqrt(self.X.shape[1])
        return self.etas[:, None] * self.duals

    @cached_property
    def duals(self) -> Array:
        """√n (XXᵀ + nη)⁻¹y, which is r̂/η when η > 0."""
        if self._multipliers is None:
            return duals_from_residuals(self.residuals, self.etas)
        return math.sqrt(self.X.shape[1]) * self._multipliers

    @cached_property
    def gram_eigenvalues(self) -> Array:
        """All m eigenvalues of XXᵀ, zeros included, in ascending order."""
        values = np.sort(np.maximum(self._spectrum(), 0))
        return np.concatenate([np.zeros(len(self.X) - len(values)), values])

    @cached_property
    def resolvent_traces(self) -> Array:
        """tr (XXᵀ + nη)⁻¹: infinite at η = 0 if XXᵀ is singular."""
        shifts = self.X.shape[1] * self.etas[:, None]
        with np.errstate(divide="ignore"):
            return np.asarray((1 / (self.gram_eigenvalues + shifts)).sum(axis=1))


def fit(X: ArrayLike, y: ArrayLike, etas: ArrayLike) -> Fit:
    """`path` several times faster and within 1e-8 of it, with residuals, duals and traces."""
    return GramProblem(*regression_problem(X, y, etas)).by_reflections()


class GramProblem:
    """(A + nη)c = b, with A = XXᵀ and b = y if X is wide, and A = XᵀX and b = Xᵀy if it is tall."""

    def __init__(self, X: Array, y: Array, etas: Array) -> None:
        self.X, self.y, self.etas = X, y, etas
        self.wide = X.shape[0] <= X.shape[1]
        self.shifts = X.shape[1] * etas
        self.right = y if self.wide else y @ X
        # Only the lower triangle is filled. Transposing hands BLAS its own layout, uncopied.
        self.gram = scipy.linalg.blas.dsyrk(1.0, X.T, trans=int(self.wide), lower=1)

    def by_lanczos(self, progress: Progress, max_steps: int) -> Fit:
        """One Krylov space for all penalties; reflections take over if it grows too large."""
        norm = math.sqrt(self.right @ self.right)
        if norm == 0:
            return self.by_reflections()
        basis = np.empty((max_steps + 1, len(self.right)))
        basis[0] = self.right / norm
        diagonal, off = np.zeros((2, max_steps))
        multiply = scipy.linalg.blas.dsymv
        for k in range(max_steps):
            known = basis[: k + 1]
            image = multiply(1.0, self.gram, basis[k], lower=1)
            if k:
                image -= off[k - 1] * basis[k - 1]
            diagonal[k] = entry = float(image.dot(basis[k]))
            image -= entry * basis[k]
            image -= known.dot(image).dot(known)
            link = math.sqrt(image.dot(image))
            if progress.converged(entry, link):
                reduced = Tridiagonal(diagonal[: k + 1], off[: k + 1])
                solution = reduced.solve(self.shifts, norm * np.eye(1, k + 1)[0]) @ known
                return self._fit(solution, lambda: decompose(self.X).values ** 2)
            off[k] = link
            np.divide(image, link, out=basis[k + 1])
        return self.by_reflections()

    def by_reflections(self) -> Fit:
        """Householder's tridiagonal form; the accurate route takes over if A is near singular."""
        order = len(self.right)
        packed, diagonal, off, scales, _ = scipy.linalg.lapack.dsytrd(
            self.gram, lower=1, lwork=32 * order, overwrite_a=1
        )
        reduced = Tridiagonal(diagonal, np.append(off, 0.0))
        size, shift = 2 * float(diagonal.max()), float(self.shifts.min())
        if not EPSILON**8 < size < EPSILON**-8:  # squares of such data may leave the doubles
            return self._accurately()
        direct = reduced.exceeds(size / DIRECT_CONDITION - shift)
        if not direct and not reduced.exceeds(size / REFINABLE_CONDITION - shift):
            return self._accurately()
        reflectors = np.asfortranarray(packed[1:, :-1])

        def reflect(rows: Array, transpose: str) -> Array:
            if order > 1:
                rows[:, 1:] = scipy.linalg.lapack.dormqr(
                    "R", transpose, reflectors, scales, rows[:, 1:], 32 * len(rows) + 4160
                )[0]
            return rows

        def solve(shifts: Array, right: Array) -> Array:
            return reflect(reduced.solve(shifts, reflect(np.array(right, ndmin=2), "N")), "T")

        solution = solve(self.shifts, self.right)
        if not direct:
            weak = self.shifts < size / DIRECT_CONDITION
            for _ in range(2):
                defect = self._defect(solution[weak]) - self.shifts[weak, None] * solution[weak]
                solution[weak] += solve(self.shifts[weak], defect)
        return self._fit(solution, reduced.eigenvalues)

    def _defect(self, solution: Array) -> Array:
        """b − Ac, from X and not from the rounded Gram matrix."""
        if self.wide:
            return self.y - solution @ self.X @ self.X.T
        return (self.y - solution @ self.X.T) @ self.X

    def _fit(self, solution: Array, spectrum: Callable[[], Array]) -> Fit:
        if self.wide:
            return Fit(self.X, self.y, self.etas, solution @ self.X, solution, spectrum)
        return Fit(self.X, self.y, self.etas, solution, None, spectrum)

    def _accurately(self) -> Fit:
        parts = decompose(self.X)
        multipliers = None
        if len(parts.values) == len(self.y):
            inverse = 1 / (parts.values**2 + self.shifts[:, None])
            multipliers = (self.y @ parts.left * inverse) @ parts.left.T
        estimates = parts.estimates(self.y, self.etas)
        return Fit(self.X, self.y, self.etas, estimates, multipliers, lambda: parts.values**2)
