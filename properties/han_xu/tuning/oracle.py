"""The risks of a path, as someone who knew the signal would measure them."""

import numpy as np

from checker.ridge import Array, Fit, Setting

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


def regret(
    risks: Array, chosen: int, setting: Setting, floor: float = 0
) -> tuple[Array, Array, Array]:
    """The three risks at the chosen penalty, their minima over the grid, and their scales.

    `floor` is the least scale, in the units of the prediction risk.
    """
    least = risks.min(axis=1)
    own = np.maximum(least[:2], [floor, floor * np.mean(1 / setting.eigenvalues)])
    return risks[:, chosen], least, np.append(own, setting.phi * (setting.noise_var + least[0]))
