"""Choosing among 31 penalties, against scikit-learn's two ways of doing so."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV

from benchmarks.timing import Row, race, versus
from checker.ridge import Array, Setting, gcv, kfold, sample

SHAPES = (100, 200), (500, 1000), (1000, 2000), (500, 500), (2000, 200)
ETAS = np.linspace(0.05, 1.55, 31)

Tuner = Callable[[Array, Array, Array], object]


def by_ridge_cv(X: Array, y: Array, etas: Array) -> object:
    """Leave-one-out by its shortcut formula, which needs the eigenvectors that GCV does not."""
    return RidgeCV(etas * X.shape[1], fit_intercept=False).fit(X, y)


def by_grid_search(X: Array, y: Array, etas: Array) -> object:
    """The same five folds and the same score as `kfold`."""
    grid, score = {"alpha": etas * X.shape[1]}, "neg_mean_squared_error"
    return GridSearchCV(Ridge(fit_intercept=False), grid, cv=5, scoring=score).fit(X, y)


def generalised() -> Iterator[Row]:
    """Milliseconds to score 31 penalties and fit the best."""
    return _table({"gcv": gcv, "RidgeCV": by_ridge_cv}, target=2)


def five_folds() -> Iterator[Row]:
    """Milliseconds to score 31 penalties on five folds and fit the best."""
    return _table({"kfold": kfold, "GridSearchCV": by_grid_search}, target=5)


def _table(tuners: dict[str, Tuner], target: float) -> Iterator[Row]:
    for m, n in SHAPES:
        setting = Setting(np.linspace(0.5, 2, n), np.full(n, n**-0.5), 1.0, m)
        X, y, *_ = sample(setting, np.random.default_rng(0))
        times = race({name: partial(tune, X, y, ETAS) for name, tune in tuners.items()})
        yield {"m": f"{m:,}", "n": f"{n:,}"} | versus(times, target)
