"""The fast routes for a design that is written out: reduce its smaller Gram matrix once."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from checker.decomposition import EPSILON, Decomposition, decompose
from checker.labels import Labels, labels
from checker.ridge.interpolation import interpolation
from checker.ridge.lanczos import lanczos
from checker.ridge.tridiagonal import Progress, Tridiagonal
from checker.validation import Array, regression_problem

# Solving with a Gram matrix loses its condition number times the machine precision.
DIRECT_CONDITION = 1e6
SINGLE_CONDITION = 1e3
# Up to here, correcting the solution against X itself wins the lost digits back.
REFINABLE_CONDITION = 1e12
# The bytes in a slab of X that stays in a core's cache between its two products.
SLAB = 640_000


def duals_from_residuals(residuals: Array, etas: Array) -> Array:
    """r̂/η, for designs that cannot interpolate."""
    if not etas.all():
        raise ValueError(
            "eta = 0 has a dual vector only when the rows of X are independent; use positive etas"
        )
    return residuals / etas[:, None]


@dataclass(eq=False)
class Fit:
    """Ridge regression on one data set. Each array has a row, or an entry, for each penalty."""

    X: Array
    y: Array
    etas: Array
    estimates: Array
    _multipliers: Array | None  # (XXᵀ + nη)⁻¹y, known when X has independent rows
    _spectrum: Callable[[], Array]
    columns: Labels = None  # those of X, if it was a DataFrame

    def take(self, penalties: NDArray[np.bool_] | list[int]) -> "Fit":
        """The same fit at some of its penalties."""
        multipliers = None if self._multipliers is None else self._multipliers[penalties]
        etas, estimates = self.etas[penalties], self.estimates[penalties]
        return replace(self, etas=etas, estimates=estimates, _multipliers=multipliers)

    @cached_property
    def residuals(self) -> Array:
        """r̂ = (y − Xμ̂)/√n."""
        root = math.sqrt(self.X.shape[1])
        if self._multipliers is None:
            residuals = (self.estimates / -root) @ self.X.T
            residuals += self.y / root
            return residuals
        return (root * self.etas)[:, None] * self._multipliers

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
    problem = regression_problem(X, y, etas)
    with np.errstate(over="ignore", invalid="ignore"):  # a Gram matrix that overflows is not used
        return replace(GramProblem(*problem).by_reflections(), columns=labels(X, 1))


class GramProblem:
    """(A + nη)c = b, with A = XXᵀ and b = y if X is wide, and A = XᵀX and b = Xᵀy if it is tall."""

    def __init__(self, X: Array, y: Array, etas: Array) -> None:
        self.X, self.y, self.etas = X, y, etas
        self.wide = X.shape[0] <= X.shape[1]
        self.shifts = X.shape[1] * etas
        self.right = y if self.wide else y @ X
        self.tall = X.T if self.wide else X  # A = tallᵀ·tall

    def by_lanczos(self, progress: Progress, max_steps: int, single: bool = False) -> Fit:
        """One Krylov space for all penalties; reflections take over if A is too hard for it.

        In `single` precision the products read half as much memory, and keep five digits.
        """
        if not self.right.any():
            return self.by_reflections()
        # A is never formed, and going slab by slab reads X from memory once a step, not twice.
        tall = np.ascontiguousarray(self.tall, np.float32 if single else np.float64)
        slabs = np.array_split(tall, min(len(tall), math.ceil(tall.nbytes / SLAB)))

        def times(vector: Array) -> Array:
            image, factor = np.zeros_like(vector), vector.astype(tall.dtype, copy=False)
            for slab in slabs:
                image += slab.dot(factor).dot(slab)
            return image

        krylov = lanczos(times, self.right, progress, max_steps)
        condition = SINGLE_CONDITION if single else DIRECT_CONDITION
        if krylov is None or not krylov.is_within(condition, self.shifts.min()):
            return self.by_reflections()
        return self._fit(krylov.solve(self.shifts), lambda: decompose(self.X).values ** 2)

    def by_reflections(self, guess: float = 0, single: bool = False) -> Fit:
        """Householder's tridiagonal form; the accurate route takes over if A is near singular.

        A `guess` at a lower bound on the eigenvalues of A + nη saves work if it proves right,
        and only then is `single` precision kept.
        """
        order = len(self.right)
        # With b as a border, the first reflection turns it into a multiple of e₁.
        bordered = np.zeros((order + 1, order + 1), np.float32 if single else np.float64)
        bordered[0, 1:], tall = self.right, self.tall.astype(bordered.dtype, copy=False)
        np.matmul(tall.T, tall, out=bordered[1:, 1:])
        sytrd = scipy.linalg.lapack.ssytrd if single else scipy.linalg.lapack.dsytrd
        packed, diagonal, off, scales, _ = sytrd(
            bordered.T, lower=1, lwork=(8 if order < 400 else 32) * (order + 1), overwrite_a=1
        )
        reduced = Tridiagonal(diagonal[1:], np.concatenate((off[1:], (0.0,))))
        size, shift = 2 * max(diagonal.tolist()), min(self.shifts.tolist())
        if not EPSILON**8 < size < EPSILON**-8:  # squares of such data may leave the doubles
            return self.by_decomposition(decompose(self.X))
        reflect = partial(_reflect, packed[1:, :-1], scales)

        safe = size / DIRECT_CONDITION
        floor = guess if guess > safe and reduced.exceeds(guess - shift) else 0
        if not floor and reduced.exceeds(safe - shift):
            floor = 2.0 ** math.floor(math.log2(safe))  # rounded, so that the cache below hits
        if single and not floor == guess > 0:
            return self.by_reflections()
        # A tall or tiny fit can come so close to μ0 that its risk needs more digits than it does.
        error = 1e-6 if single else 2e-9 if self.wide and order >= 16 else 1e-12
        if floor and (few := interpolation(self.shifts.tobytes(), floor, error)):
            solution = reflect(reduced.solve_first(few.nodes, off[0]), "N")
            return self._fit(solution, reduced.eigenvalues, few.weights)
        if not floor and not reduced.exceeds(size / REFINABLE_CONDITION - shift):
            return self.by_decomposition(decompose(self.X))
        solution = reflect(reduced.solve_first(self.shifts, off[0]), "N")
        if not floor:
            weak = self.shifts < safe
            for _ in range(2):
                defect = self._defect(solution[weak]) - self.shifts[weak, None] * solution[weak]
                correction = reduced.solve(self.shifts[weak], reflect(defect, "T"))
                solution[weak] += reflect(correction, "N")
        return self._fit(solution, reduced.eigenvalues)

    def _defect(self, solution: Array) -> Array:
        """b − Ac, from X and not from the rounded Gram matrix."""
        if self.wide:
            return self.y - solution @ self.X @ self.X.T
        return (self.y - solution @ self.X.T) @ self.X

    def _fit(self, solution: Array, spectrum: Callable[[], Array], mix: Array | None = None) -> Fit:
        """The fit from c, given for each penalty or for the nodes that `mix` interpolates."""
        estimates = solution.dot(self.X) if self.wide else solution
        if mix is not None:
            estimates, solution = mix.dot(estimates), mix.dot(solution)
        return Fit(self.X, self.y, self.etas, estimates, solution if self.wide else None, spectrum)

    def by_decomposition(self, parts: Decomposition) -> Fit:
        """The accurate route, given the singular triplets of X."""
        coordinates, multipliers = parts.coordinates(self.y, self.etas), None
        if len(parts.values) == len(self.y):
            multipliers = (coordinates / parts.values) @ parts.left.T
        estimates = coordinates @ parts.right.T
        return Fit(self.X, self.y, self.etas, estimates, multipliers, lambda: parts.values**2)


def _reflect(reflectors: Array, scales: Array, rows: Array, transpose: str) -> Array:
    """Q or Qᵀ times each row. LAPACK works in blocks if given room, which pays on large inputs."""
    room = len(rows) if rows.size < 5000 or len(rows) < 8 else 32 * len(rows) + 4160
    ormqr = scipy.linalg.lapack.sormqr if scales.itemsize == 4 else scipy.linalg.lapack.dormqr
    columns = ormqr("L", transpose, reflectors, scales, rows.T, room, overwrite_c=1)[0]
    return np.asarray(columns.T, np.float64)
