"""The ridge-function model of Caron and Chrétien as a scikit-learn regressor."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from checker.ridge_function import Link, Loss, as_link, minimise_risk
from checker.validation import Array


class RidgeFunctionRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Fit y ≈ f(intercept_ + X coef_) by minimising the mean loss, with no penalty.

    Where many coefficient vectors fit equally well, as on wide data, `coef_` is the one of least
    norm. The intercept does not count towards that norm.

    Parameters
    ----------
    link, loss : a standard name, or a `Link` or `Loss` of `checker.ridge_function`.
    fit_intercept : whether to fit an intercept inside the link.
    allow_outside_range : accept responses that the link cannot reach, treating them as noise.
    """

    def __init__(
        self,
        link: Link | str = "identity",
        loss: Loss | str = "quadratic",
        *,
        fit_intercept: bool = True,
        allow_outside_range: bool = False,
    ) -> None:
        self.link = link
        self.loss = loss
        self.fit_intercept = fit_intercept
        self.allow_outside_range = allow_outside_range

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        design, responses = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        features = design.shape[1]
        if self.fit_intercept:
            # A constant column is orthogonal to centred ones, so it leaves their norm alone.
            # Shifting by a row first makes a constant feature exactly zero.
            shifted = design - design[0]
            means = design[0] + shifted.mean(axis=0)
            centred = shifted - shifted.mean(axis=0)
            unit = np.abs(centred).max() or 1.0
            design = np.column_stack([centred, np.full(len(centred), unit)])
        theta = minimise_risk(
            design, responses, self.link, self.loss, allow_outside_range=self.allow_outside_range
        )
        self.coef_ = theta[:features]
        self.intercept_ = (
            float(unit * theta[-1] - means @ self.coef_) if self.fit_intercept else 0.0
        )
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        design = validate_data(self, X, dtype=np.float64, reset=False)
        return as_link(self.link)(design @ self.coef_ + self.intercept_)
