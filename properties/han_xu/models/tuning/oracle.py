"""The risks of a path, as someone who knew the signal would measure them."""

import numpy as np

from checker.ridge import Array, Draw, Fit, FixedPoint, Setting
from properties.han_xu.models.sampled.shared_design import Risks

TUNED = ("prediction", "estimation", "in_sample")
REGRET_SCALE = (
    "The excess in prediction and in estimation is measured against the least risk itself. The "
    "least in-sample risk is 0 without noise, so that excess is measured against φ(σ² + R^{pred})."
)


def risks_along(fit: Fit, setting: Setting) -> Array:
    """Rows of prediction, estimation and in-sample risk, with a column for each penalty."""
    errors = fit.estimates - setting.signal
    squares = np.square(setting.covariance.to_eigenbasis(errors))
    in_sample = np.square(errors @ fit.X.T).sum(axis=1) / setting.features
    return np.array([squares @ setting.eigenvalues, squares.sum(axis=1), in_sample])


def risks_of(draw: Draw | Risks | FixedPoint) -> Array:
    """The same rows, for a draw, for replicates or for the theory."""
    return np.array([getattr(draw, name) for name in TUNED])


def scales(least: Array, setting: Setting) -> Array:
    """What the excess over the three least risks is measured against."""
    return np.array([least[0], least[1], setting.phi * (setting.noise_var + least[0])])
