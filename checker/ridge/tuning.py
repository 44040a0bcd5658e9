"""Choose the penalty from the data: by generalised cross-validation (4.3) or by k folds (4.5)."""

import math
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from checker.ridge.gram import Fit, GramProblem
from checker.ridge.inference import estimate_gamma, residual_trace
from checker.validation import Array, regression_problem, whole_number

Rows = NDArray[np.intp]
Folds = int | Iterable[tuple[ArrayLike, ArrayLike]]
FOLDS_REMEDY = "pass a number of folds, or (train, test) pairs"

POINTS_PER_DECADE = 8
# A penalty this far outside the spectrum changes no direction's shrinkage by more than 0.1%.
MARGIN = 1e3


@dataclass(frozen=True, eq=False)
class Tuned:
    """The path on all the data, and for each penalty an estimate of the error on a new sample."""

    fit: Fit
    intercepts: Array
    scores: Array

    @property
    def index(self) -> int:
        """Where in the grid the score is least."""
        return int(np.argmin(self.scores))

    @property
    def eta(self) -> float:
        """The chosen penalty."""
        return float(self.fit.etas[self.index])

    @property
    def estimate(self) -> Array:
        """μ̂ at the chosen penalty."""
        return np.array(self.fit.estimates[self.index])

    @property
    def intercept(self) -> float:
        """The intercept at the chosen penalty; 0 unless one was asked for."""
        return float(self.intercepts[self.index])


def gcv(
    X: ArrayLike, y: ArrayLike, etas: ArrayLike | None = None, *, intercept: bool = False
) -> Tuned:
    """Minimise γ̂ over `etas`, by default a grid that spans the spectrum of X.

    The score φγ̂² is the classical m|y − Xμ̂|²/(m − df)², and stays defined when μ̂ interpolates.
    """
    fit, intercepts = _solve(*_problem(X, y, etas, intercept), intercept)
    m, n = fit.X.shape
    return Tuned(fit, intercepts, estimate_gamma(fit) ** 2 * (m / n))


def kfold(
    X: ArrayLike,
    y: ArrayLike,
    etas: ArrayLike | None = None,
    *,
    folds: Folds = 5,
    intercept: bool = False,
) -> Tuned:
    """Minimise the mean, over the folds, of the mean squared error on the rows held out.

    `folds` is a number of consecutive batches, or pairs of training and test row numbers.
    """
    X, y, etas = _problem(X, y, etas, intercept)
    errors = []
    for train, test in _splits(folds, len(y)):
        fit, intercepts = _solve(X[train], y[train], etas, intercept)
        predictions = fit.estimates @ X[test].T + intercepts[:, None]
        errors.append(np.square(y[test] - predictions).mean(axis=1))
    if not errors:
        raise ValueError(f"folds is empty; {FOLDS_REMEDY}")
    return Tuned(*_solve(X, y, etas, intercept), np.mean(errors, axis=0))


def _solve(X: Array, y: Array, etas: Array, intercept: bool) -> tuple[Fit, Array]:
    """The path and its intercepts."""
    if not intercept:
        return GramProblem(X, y, etas).by_reflections(), np.zeros(len(etas))
    fit = GramProblem(_contrasts(X), _contrasts(y), etas).by_reflections()
    return fit, y.mean() - fit.estimates @ X.mean(axis=0)


def _contrasts(rows: Array) -> Array:
    """m − 1 orthonormal combinations of the rows, each blind to a constant.

    Centred rows give the same estimates, but they sum to 0. That dependence would count as a
    sample fitted without error, and drive the score of a wide X to 0 with η.
    """
    if len(rows) < 2:
        raise ValueError("1 sample is too few to fit an intercept; train on 2 rows or more")
    differences = rows[1:] - rows[0]  # exactly 0 in a constant column
    return np.asarray(differences - differences.sum(axis=0) / (len(rows) + math.sqrt(len(rows))))


def _problem(
    X: ArrayLike, y: ArrayLike, etas: ArrayLike | None, intercept: bool
) -> tuple[Array, Array, Array]:
    X, y, grid = regression_problem(X, y, 0 if etas is None else etas)
    if etas is not None:
        return X, y, grid
    spectrum = _solve(X, y, grid, intercept)[0].gram_eigenvalues
    return regression_problem(X, y, _shifts_across(spectrum) / X.shape[1])


def _shifts_across(spectrum: Array) -> Array:
    """Values of nη from 0 to beyond the eigenvalues of XXᵀ, less those too small to be scored.

    When X is nearly square and η is near 0, the residual lies along very few directions, and its
    length can be small by luck. Such penalties are left out, as Ξ_K leaves them out in the paper.
    """
    positive = spectrum[spectrum > 0]
    if not len(positive):
        return np.zeros(1)
    low, high = math.log10(positive[0] / MARGIN), math.log10(positive[-1] * MARGIN)
    shifts = np.logspace(low, high, math.ceil(POINTS_PER_DECADE * (high - low)) + 1)
    directions = residual_trace(spectrum, shifts) ** 2 / residual_trace(spectrum, shifts, power=2)
    enough = directions >= math.isqrt(len(spectrum))
    return np.append(0.0, shifts) if enough.all() else shifts[enough]


def _splits(folds: Folds, samples: int) -> Iterator[tuple[Rows, Rows]]:
    if isinstance(folds, Iterable) and not isinstance(folds, str):
        for pair in folds:
            if not isinstance(pair, Sized) or len(pair) != 2:
                raise ValueError(f"folds holds {pair!r}; {FOLDS_REMEDY}")
            yield _rows("training", pair[0], samples), _rows("test", pair[1], samples)
        return
    if whole_number("folds", folds, 2) > samples:
        raise ValueError(f"folds is {folds} and X has {samples} rows; pass at most one for each")
    everything = np.arange(samples)
    for test in np.array_split(everything, folds):
        yield np.delete(everything, test), test


def _rows(role: str, numbers: ArrayLike, samples: int) -> Rows:
    rows = np.asarray(numbers)
    numbered = rows.ndim == 1 and rows.size and rows.dtype.kind in "iu"
    if not numbered or rows.min() < 0 or rows.max() >= samples:
        raise ValueError(
            f"a fold's {role} rows are {rows}; pass one or more row numbers from 0 to {samples - 1}"
        )
    return rows
