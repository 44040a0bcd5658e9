"""The ridge path of a Gaussian draw, from its bidiagonal form alone."""

import math
from functools import cached_property

import numpy as np

from checker.ridge.dice import Bidiagonalisation
from checker.ridge.gram import duals_from_residuals
from checker.ridge.setting import Setting
from checker.ridge.tridiagonal import Tridiagonal
from checker.validation import Array, require_memory


class MatrixFreeFit:
    """Risks come from short vectors. Long ones, in the eigenbasis of Σ, are built on request."""

    def __init__(self, setting: Setting, etas: Array, run: Bidiagonalisation, seed: int) -> None:
        self._setting, self._etas, self._run, self._seed = setting, etas, run, seed
        alphas, below, start = run.alphas, run.betas[1:], run.betas[0]
        shifts = setting.features * etas
        # Along the left vectors: (XXᵀ + nη)⁻¹y and y − Xμ̂. Along the right ones: μ̂.
        self._multipliers: Array | None = None
        self._misfit = np.zeros((len(etas), len(alphas) + 1))
        if setting.samples <= setting.features:
            below = np.append(below[:-1], 0.0)
            reduced = Tridiagonal(alphas**2 + np.append(0.0, below[:-1]) ** 2, alphas * below)
            self._multipliers = solution = reduced.solve_first(shifts, start)
            self._coordinates = solution * alphas
            self._coordinates[:, :-1] += solution[:, 1:] * below[:-1]
            self._misfit[:, :-1] = shifts[:, None] * solution
        else:
            reduced = Tridiagonal(alphas**2 + below**2, np.append(alphas[1:], 0.0) * below)
            self._coordinates = reduced.solve_first(shifts, start * alphas[0])
            self._misfit[:, 0] = start
            self._misfit[:, :-1] -= self._coordinates * alphas
            self._misfit[:, 1:] -= self._coordinates * below

    def risks(self) -> tuple[Array, Array, Array, Array]:
        """Prediction, estimation, in-sample and residual."""
        run, signal, n = self._run, self._setting.eigen_signal, self._setting.features
        scaled_error = self._coordinates @ run.right.triangle
        scaled_error[:, 0] -= run.strength

        seen = run.right.triangle @ (run.right.basis @ (signal / self._setting.covariance.roots))
        unseen = signal @ signal - seen @ seen
        if unseen >= 1e-4 * (signal @ signal):
            estimation = squared_norms(self._coordinates - seen) + unseen
        else:  # the difference has lost its digits
            estimation = squared_norms(self.estimates - signal)

        fitted_error = -self._misfit - run.strength * np.array(run.left.image_coordinates)
        fitted_error[:, 0] += run.betas[0]
        in_sample = squared_norms(fitted_error) + (run.strength * run.left.image_leftover) ** 2
        residual = squared_norms(self._misfit)
        return squared_norms(scaled_error), estimation, in_sample / n, residual / n

    @cached_property
    def estimates(self) -> Array:
        estimates = _expand(self._coordinates @ self._run.right.triangle, self._run.right.basis)
        estimates /= self._setting.covariance.roots
        return estimates

    @cached_property
    def residuals(self) -> Array:
        left, frame = self._left_vectors
        return _expand(self._misfit @ left / math.sqrt(self._setting.features), frame)

    @cached_property
    def duals(self) -> Array:
        if self._multipliers is None:
            return duals_from_residuals(self.residuals, self._etas)
        left, frame = self._left_vectors
        return _expand(self._multipliers @ left[:-1] * math.sqrt(self._setting.features), frame)

    @cached_property
    def _left_vectors(self) -> tuple[Array, Array]:
        return self._run.left.vectors(np.random.default_rng(self._seed))


def _expand(coordinates: Array, basis: Array) -> Array:
    count, length = len(coordinates), basis.shape[1]
    require_memory(2 * count * length, f"{count:,} vectors of length {length:,}")
    return coordinates @ basis


def squared_norms(rows: Array) -> Array:
    """|row|² for each row."""
    return np.asarray(np.vecdot(rows, rows))
