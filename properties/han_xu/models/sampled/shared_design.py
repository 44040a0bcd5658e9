"""Ridge regression for many signals and noise vectors on one design that is written out.

Nearly all the scatter of a draw comes from μ0 and ξ, and nearly all its cost from the design. Such
replicates have one law, so a discrepancy and its mean over them have the same limit, and the mean
is several times as precise for the same time.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from checker.ridge import LAWS, Array
from checker.ridge.batches import squared_norms
from checker.ridge.setting import at_noise_level, sample_in_eigenbasis
from checker.ridge.strategies import RidgeFamily

# Twice as fast as doubles. At the condition numbers allowed, four digits or more are right.
SINGLE = np.float32
# A small discrete design may be singular, so eigenvalues are raised to this share of the largest.
_SINGULAR = 1e-6


class Risks(NamedTuple):
    prediction: Array
    estimation: Array
    in_sample: Array
    residual: Array


class SharedDesign:
    """Arrays go by replicate, penalty and coordinate, along the eigenvectors of Σ."""

    def __init__(
        self, rng: np.random.Generator, n: int, family: RidgeFamily, etas: Array, count: int
    ) -> None:
        self.family, self.etas = family, etas
        self.setting = setting = family.setting(n, rng)
        directions = rng.standard_normal((count, 1, n), SINGLE)
        directions[..., family.unused_eigenvectors(n)] = 0
        self.signals = family.norm * directions / np.linalg.norm(directions, axis=2, keepdims=True)
        standard = LAWS[family.noise](rng, (count, 1, setting.samples))
        self.noises = at_noise_level(setting, standard).astype(SINGLE)
        self.X = sample_in_eigenbasis(setting, rng, SINGLE)
        self._left, self._values, self._right = _singular_triplets(self.X)
        self._shifts = (n * etas[:, None]).astype(SINGLE)
        self._inverse = 1 / (self._values**2 + self._shifts)
        self._y = times(self.signals, self.X.T) + self.noises
        self._along = times(self._y, self._left)
        self._tall = setting.samples > n

    @cached_property
    def estimates(self) -> Array:
        """μ̂ of (1.2)."""
        return times(self._along * (self._values * self._inverse), self._right)

    @cached_property
    def duals(self) -> Array:
        """(XXᵀ + nη)⁻¹Y."""
        if not self._tall:
            return times(self._along * self._inverse, self._left.T)
        fitted = times(self._along * (self._values**2 * self._inverse), self._left.T)
        return np.asarray((self._y - fitted) / self._shifts)

    @cached_property
    def residuals(self) -> Array:
        """r̂ = (Y − Xμ̂)/√n."""
        return self._shifts / math.sqrt(self.setting.features) * self.duals

    @property
    def resolvent_traces(self) -> Array:
        """tr (XXᵀ + nη)⁻¹."""
        m, n = self.X.shape
        of_zeros = (m - n) / self._shifts[:, 0] if self._tall else 0
        return np.asarray(self._inverse.sum(axis=1, dtype=float) + of_zeros)

    @cached_property
    def draw(self) -> Risks:
        squares = np.square(self.estimates - self.signals)
        fitted = self.noises / math.sqrt(self.setting.features) - self.residuals
        prediction = squares @ self.setting.eigenvalues.astype(SINGLE)
        return Risks(prediction, squares.sum(axis=2), *map(squared_norms, (fitted, self.residuals)))

    def held_out(self, start: int, batches: int, rows: int) -> Array:
        """Y − Xμ̂ on each of these consecutive batches, with μ̂ fitted to all the other rows.

        By the block inverse of A = (XXᵀ + nη)⁻¹, that is (A_ℓℓ)⁻¹(AY)_ℓ, so nothing is refitted.
        It goes by penalty, batch, row and replicate.
        """
        span, count = slice(start, start + batches * rows), len(self.signals)
        left = self._left[span].reshape(batches, rows, -1)
        weights = self._inverse - (1 / self._shifts if self._tall else 0)
        blocks = np.array([(left * weight) @ left.mT for weight in weights])
        if self._tall:
            blocks += np.eye(rows, dtype=SINGLE) / self._shifts[..., None, None]
        duals = self.duals[..., span].reshape(count, len(self.etas), batches, rows)
        return np.asarray(np.linalg.solve(blocks, np.moveaxis(duals, 0, -1)))


def times(rows: Array, matrix: Array) -> Array:
    """As one product, where `@` would make one for each replicate."""
    return (rows.reshape(-1, len(matrix)) @ matrix).reshape(*rows.shape[:-1], -1)


def _singular_triplets(X: Array) -> tuple[Array, Array, Array]:
    """U, s and Vᵀ, from the smaller Gram matrix."""
    if X.shape[0] > X.shape[1]:
        left, values, right = _singular_triplets(X.T)
        return right.T, values, left.T
    squares, left = scipy.linalg.eigh(X @ X.T, driver="evd", check_finite=False)
    values = np.sqrt(np.maximum(squares, _SINGULAR * squares[-1]))
    return np.ascontiguousarray(left), values, (left / values).T @ X
