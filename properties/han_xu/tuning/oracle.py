"""The risks of a path, as someone who knew the signal would measure them."""

import numpy as np

from checker.ridge import Array, Fit, Setting


def risks_along(fit: Fit, setting: Setting) -> Array:
    """Rows of prediction, estimation and in-sample risk, with a column for each penalty."""
    errors = fit.estimates - setting.signal
    squares = np.square(setting.covariance.to_eigenbasis(errors))
    in_sample = np.square(errors @ fit.X.T).sum(axis=1) / setting.features
    return np.array([squares @ setting.eigenvalues, squares.sum(axis=1), in_sample])
