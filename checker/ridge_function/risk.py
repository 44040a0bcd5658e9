"""The empirical risk (4), its gradient (13) and its Hessian (15)."""

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge_function.curvature import curvature_weights
from checker.ridge_function.functions import Array, Link, Loss
from checker.ridge_function.standard import as_link, as_loss


def finite_array(name: str, values: ArrayLike, shape: tuple[int | None, ...]) -> Array:
    """The values as floats, refused unless they are real, finite and of the given shape."""
    if np.iscomplexobj(values):
        raise ValueError(f"{name} is complex; pass real numbers.")
    array = np.asarray(values, dtype=float)
    if array.ndim != len(shape) or any(
        have == 0 or want not in (None, have) for have, want in zip(array.shape, shape, strict=True)
    ):
        wanted = ", ".join("at least 1" if size is None else str(size) for size in shape)
        raise ValueError(f"{name} has shape {array.shape}; it should be ({wanted}).")
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(array))[0].tolist()
        raise ValueError(f"{name}{where} is {array[tuple(where)]}; remove or impute it.")
    return array


class EmpiricalRisk:
    """R(θ), the mean of l(y_i - f(x_i'θ)) over the rows of X."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        link: Link | str = "identity",
        loss: Loss | str = "quadratic",
    ) -> None:
        self.X = finite_array("X", X, (None, None))
        self.y = finite_array("y", y, (len(self.X),))
        self.link = as_link(link)
        self.loss = as_loss(loss)

    def __call__(self, theta: Array) -> float:
        return float(self.loss(self.y - self.link(self.X @ theta)).mean())

    def scores(self, theta: Array) -> Array:
        """l'(y_i - f(x_i'θ)) f'(x_i'θ); at θ* these are the entries of D_ν l'(ε)."""
        predictors = self.X @ theta
        return self.loss(self.y - self.link(predictors), 1) * self.link(predictors, 1)

    def weights(self, theta: Array) -> Array:
        """The curvature weights μ_i."""
        return curvature_weights(self.link, self.loss, self.y, self.X @ theta)

    def gradient(self, theta: Array) -> Array:
        return -(self.scores(theta) @ self.X) / len(self.y)

    def hessian(self, theta: Array) -> Array:
        return (self.X.T * self.weights(theta)) @ self.X / len(self.y)
