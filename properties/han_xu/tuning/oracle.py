"""The risks of a path, as someone who knew the signal would measure them."""

import numpy as np

from checker.ridge import Array, Fit, Setting

REGRET_SCALE = (
    "The bound is additive and a least risk can be 0, so the excess is measured against the least "
    "test error σ² + R^pred in the units of each risk: times 1, tr(Σ⁻¹)/n and φ."
)


def risks_along(fit: Fit, setting: Setting) -> Array:
    """Rows of prediction, estimation and in-sample risk, with a column for each penalty."""
    errors = fit.estimates - setting.signal
    squares = np.square(setting.covariance.to_eigenbasis(errors))
    in_sample = np.square(errors @ fit.X.T).sum(axis=1) / setting.features
    return np.array([squares @ setting.eigenvalues, squares.sum(axis=1), in_sample])


def regret(risks: Array, chosen: int, setting: Setting) -> tuple[Array, Array, Array]:
    """The three risks at the chosen penalty, their minima over the grid, and their scales."""
    least = risks.min(axis=1)
    units = np.array([1, np.mean(1 / setting.eigenvalues), setting.phi])
    return risks[:, chosen], least, (setting.noise_var + least[0]) * units
