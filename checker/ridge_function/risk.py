"""The empirical risk (4), its gradient (13) and its Hessian (15)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge_function.curvature import weight_from_jets
from checker.ridge_function.functions import Link, Loss
from checker.ridge_function.standard import as_link, as_loss
from checker.validation import Array, finite_array, vector


class _Terms(NamedTuple):
    theta: bytes
    value: float
    scores: Array
    weights: Array


class EmpiricalRisk:
    """R(θ), the mean of l(y_i - f(x_i'θ)) over the rows of X."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        link: Link | str = "identity",
        loss: Loss | str = "quadratic",
    ) -> None:
        self.X = finite_array("X", X, 2)
        self.y = vector("y", y, len(self.X), "row of X")
        self.link = as_link(link)
        self.loss = as_loss(loss)
        self._latest: _Terms | None = None

    def _terms(self, theta: ArrayLike) -> _Terms:
        # Optimisers ask for the value, the gradient and the Hessian at one point in turn.
        theta = np.asarray(theta, dtype=float)
        if self._latest is None or self._latest.theta != theta.tobytes():
            link = self.link.jet(self.X @ theta)
            loss = self.loss.jet(self.y - link[0])
            value = float(loss[0].sum()) / len(self.y)
            self._latest = _Terms(
                theta.tobytes(), value, loss[1] * link[1], weight_from_jets(link, loss)
            )
        return self._latest

    def __call__(self, theta: ArrayLike) -> float:
        return self._terms(theta).value

    def scores(self, theta: ArrayLike) -> Array:
        """l'(y_i - f(x_i'θ)) f'(x_i'θ); at θ* these are the entries of D_ν l'(ε)."""
        return self._terms(theta).scores.copy()

    def weights(self, theta: ArrayLike) -> Array:
        """The curvature weights μ_i."""
        return self._terms(theta).weights.copy()

    def gradient(self, theta: ArrayLike) -> Array:
        return self._terms(theta).scores @ self.X / -len(self.y)

    def hessian(self, theta: ArrayLike) -> Array:
        return (self.X.T * self._terms(theta).weights) @ self.X / len(self.y)

    def hessian_times(self, theta: ArrayLike, direction: Array) -> Array:
        """The Hessian applied to a vector, without forming it."""
        return (self._terms(theta).weights * (self.X @ direction)) @ self.X / len(self.y)
