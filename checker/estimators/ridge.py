"""Ridge regression, tuned and debiased as in Section 4 of Han and Xu."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_is_fitted, validate_data

from checker import ridge
from checker.ridge import Array


class TunedRidge(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Ridge regression whose penalty is chosen by generalised or k-fold cross-validation.

    Parameters
    ----------
    etas : the penalties to try, each scikit-learn's alpha over the number of features.
        By default, a grid that spans the spectrum of X.
    cv : None for generalised cross-validation; otherwise a number of folds or a splitter.
    covariance : the population covariance of a row of X, as a matrix or as its diagonal.
        A DataFrame or a Series is matched to the columns of X by name.
    level : the confidence level of `intervals_`.
    fit_intercept : whether to fit an intercept, which is not penalised.

    Attributes
    ----------
    coef_, intercept_ : the fit at the chosen penalty.
    eta_, alpha_ : that penalty, on the paper's scale and on scikit-learn's.
    tau_, gamma_ : the estimated effective regularisation and effective noise there.
    cv_results_ : eta, alpha, tau, gamma and the estimated squared error, for each penalty.
    noise_var_ : the estimated variance of the noise, or 0 if that is negative. Needs `covariance`.
    intervals_ : the debiased estimate, low and high, for each feature. Needs `covariance`.
    """

    def __init__(
        self,
        etas: ArrayLike | None = None,
        *,
        cv: Any = None,
        covariance: ArrayLike | None = None,
        level: float = 0.95,
        fit_intercept: bool = True,
    ) -> None:
        self.etas = etas
        self.cv = cv
        self.covariance = covariance
        self.level = level
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Choose the penalty, and fit all the data with it."""
        X, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=2)
        if self.cv is None:
            tuned = ridge.gcv(X, y, self.etas, intercept=self.fit_intercept)
        else:
            folds = check_cv(self.cv).split(X, y)
            tuned = ridge.kfold(X, y, self.etas, folds=folds, intercept=self.fit_intercept)
        self._infer(tuned)
        self.coef_, self.intercept_ = tuned.estimate, tuned.intercept
        self.cv_results_ = pd.DataFrame(
            {
                "eta": tuned.fit.etas,
                "alpha": tuned.fit.etas * self.n_features_in_,
                "tau": ridge.estimate_tau(tuned.fit),
                "gamma": ridge.estimate_gamma(tuned.fit),
                "error": tuned.scores,
            }
        )
        self.eta_, self.alpha_, self.tau_, self.gamma_, _ = self.cv_results_.iloc[tuned.index]
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The fitted linear function at each row."""
        check_is_fitted(self, "coef_")
        design = validate_data(self, X, dtype=np.float64, reset=False)
        return np.asarray(design @ self.coef_ + self.intercept_)

    def _infer(self, tuned: ridge.Tuned) -> None:
        for stale in "noise_var_", "intervals_":
            self.__dict__.pop(stale, None)
        if self.covariance is None:
            return
        names = getattr(self, "feature_names_in_", None)
        sigma = ridge.Covariance(_in_order(self.covariance, names))
        bounds = ridge.intervals(tuned.fit, sigma, level=self.level)
        centre, reach = bounds.centres[tuned.index], bounds.half_widths[tuned.index]
        self.noise_var_ = max(float(ridge.estimate_noise_var(tuned.fit, sigma)[tuned.index]), 0.0)
        self.intervals_ = pd.DataFrame(
            {"debiased": centre, "low": centre - reach, "high": centre + reach}, index=names
        )


def _in_order(covariance: ArrayLike, names: Any) -> ArrayLike:
    """A labelled covariance, in the order of the columns of X."""
    if names is None or not isinstance(covariance, pd.DataFrame | pd.Series):
        return covariance
    for labels in covariance.axes:
        if missing := [name for name in names if name not in labels]:
            raise ValueError(
                f"covariance has no entry labelled {missing[0]!r}; label it with the column "
                "names of X, or pass a plain array in their order"
            )
    return np.asarray(covariance.loc[(names,) * covariance.ndim])
