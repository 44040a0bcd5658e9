"""Ridge regression on a Gaussian design that is never written out.

Golub–Kahan bidiagonalisation of X = GΣ^(1/2) from y touches G only through products, and each
product can be drawn from its law given the earlier ones (Lu, *Householder Dice*). This is exact
in law. Two things make it cheap:

- On the right, one orthonormal basis Q of the directions multiplied so far is all that is kept:
  Gᵀu = Q(GQ)ᵀu + (I − QQᵀ)g for a new left vector u, with g fresh.
- On the left nothing is kept. Outside the span of the left vectors so far, GQ has rank one,
  e·dᵀ, and by symmetry a fresh Gaussian vector matters only through its component along e
  (normal) and the length of the rest (chi). So a step is a plane rotation of the short vector d.

Everything here is in the eigenbasis of Σ.
"""

import math
from functools import cached_property

import numpy as np
import scipy

from checker.ridge.accurate import EPSILON
from checker.ridge.gram import duals_from_residuals
from checker.ridge.setting import Setting
from checker.ridge.tridiagonal import Progress, Tridiagonal
from checker.ridge.validation import Array, require_memory


class Bidiagonalisation:
    """XV = UB with B lower bidiagonal and y = β₁u₁, grown until `progress` is content."""

    def __init__(
        self,
        setting: Setting,
        noise: Array,
        rng: np.random.Generator,
        progress: Progress,
        room: int,
    ) -> None:
        m, n = setting.samples, setting.features
        roots, eigenvalues = setting.covariance.roots, setting.eigenvalues
        inverses = 1 / eigenvalues
        basis, triangle = np.empty((room, n)), np.zeros((room, room))

        # The first direction multiplied is Σ^(1/2)μ0, or any direction if there is no signal.
        signal = roots * setting.eigen_signal
        self.strength = math.sqrt(signal @ signal)
        basis[0] = signal / self.strength if self.strength else np.eye(1, n)[0]
        self.first_image = rng.standard_normal(m)
        self.y = self.strength * self.first_image + noise
        beta = math.sqrt(self.y @ self.y)
        along = float(self.first_image @ self.y) / beta
        inside, outside = np.zeros((2, min(m, n) + 3))  # (GQ)ᵀu for the newest u, and d
        inside[0] = along
        outside[0] = np.linalg.norm(self.first_image - along / beta * self.y)

        alphas, betas, turns, first_row = [], [beta], [], [along]
        scaled = np.zeros(n)  # Σ^(1/2)v for the newest v
        gemv, axpy, scal = (getattr(scipy.linalg.blas, f) for f in ("dgemv", "daxpy", "dscal"))
        for k in range(1, min(m, n) + 2):
            known = basis[:k]
            image = rng.standard_normal(n)
            image = gemv(1.0, known.T, inside[:k] - known.dot(image), 1.0, image, overwrite_y=1)
            image *= eigenvalues
            scaled = axpy(scaled, image, n, -beta)
            alpha = math.sqrt(scaled.dot(scaled * inverses)) if k <= n else 0.0
            if m > n and k > 1 and progress.converged(alphas[-1] ** 2 + beta**2, alpha * beta):
                break
            scal(1 / alpha, scaled)
            alphas.append(alpha)

            if k == len(basis):
                require_memory(3 * basis.size, f"{2 * k} Krylov steps with {n:,} features")
                basis, triangle = np.pad(basis, ((0, k), (0, 0))), np.pad(triangle, (0, k))
            overlap, height = _extend(basis, k, scaled)
            triangle[k, :k], triangle[k, k] = overlap, height

            normal = rng.standard_normal() if k < m else 0.0
            chi = math.sqrt(rng.chisquare(m - k - 1)) if k < m - 1 else 0.0
            old, new = float(outside[:k].dot(overlap)) + height * normal, height * chi
            previous, beta = beta, math.hypot(old, new) if k < m else 0.0
            cosine, sine = (old / beta, new / beta) if beta else (1.0, 0.0)
            outside[k] = normal if height else 0.0
            np.multiply(outside[: k + 1], cosine, out=inside[: k + 1])
            scal(-sine, outside[: k + 1])
            if height:
                inside[k] += sine * chi
                outside[k] += cosine * chi
            betas.append(beta)
            turns.append((cosine, sine))
            first_row.append(float(inside[0]))
            if m <= n and progress.converged(
                alpha**2 + (previous**2 if k > 1 else 0), alpha * beta
            ):
                break

        steps = len(alphas)
        self.alphas, self.betas, self.turns = np.array(alphas), np.array(betas), turns
        self.basis = basis[: steps + 1]
        self.triangle = triangle[1 : steps + 1, : steps + 1]  # row k: Σ^(1/2)v_k in the basis
        self.first_row = np.array(first_row)  # Uᵀ of `first_image`
        self.first_leftover = float(outside[0])  # and the length of the rest of it


def _extend(basis: Array, k: int, vector: Array) -> tuple[Array, float]:
    """Make row k the new direction of `vector`; return its old coordinates and its new one."""
    known, row = basis[:k], basis[k]
    overlap = known.dot(vector)
    np.subtract(vector, overlap.dot(known), out=row)
    squared, removed = float(row.dot(row)), float(overlap.dot(overlap))
    if squared < removed:  # much cancelled, and a second pass restores orthogonality
        correction = known.dot(row)
        row -= correction.dot(known)
        overlap += correction
        squared = float(row.dot(row))
        if squared < removed * EPSILON**1.75:  # nothing new but rounding
            row[:] = 0
            return overlap, 0.0
    height = math.sqrt(squared)
    row *= 1 / height
    return overlap, height


class MatrixFreeFit:
    """The ridge path of one Gaussian draw: risks from short vectors, long ones on request."""

    def __init__(
        self,
        setting: Setting,
        etas: Array,
        noise: Array,
        rng: np.random.Generator,
        progress: Progress,
        room: int,
    ) -> None:
        self._setting, self._etas, self._noise = setting, etas, noise
        self._run = run = Bidiagonalisation(setting, noise, rng, progress, room)
        self._frame_seed = int(rng.integers(2**63))
        alphas, below, start = run.alphas, run.betas[1:], run.betas[0]
        shifts, first = setting.features * etas, np.eye(1, len(alphas))[0]
        self._multipliers: Array | None = None
        self._misfit = np.zeros((len(etas), len(alphas) + 1))  # y − Xμ̂ along the left vectors
        if setting.samples <= setting.features:
            below = np.append(below[:-1], 0.0)
            reduced = Tridiagonal(alphas**2 + np.append(0.0, below[:-1]) ** 2, alphas * below)
            self._multipliers = solution = reduced.solve(shifts, start * first)
            self._coordinates = solution * alphas
            self._coordinates[:, :-1] += solution[:, 1:] * below[:-1]
            self._misfit[:, :-1] = shifts[:, None] * solution
        else:
            reduced = Tridiagonal(alphas**2 + below**2, np.append(alphas[1:], 0.0) * below)
            self._coordinates = reduced.solve(shifts, start * alphas[0] * first)
            self._misfit[:, 0] = start
            self._misfit[:, :-1] -= self._coordinates * alphas
            self._misfit[:, 1:] -= self._coordinates * below

    def risks(self) -> tuple[Array, Array, Array, Array]:
        """Prediction, estimation, in-sample and residual."""
        run, signal, n = self._run, self._setting.eigen_signal, self._setting.features
        scaled_error = self._coordinates @ run.triangle
        scaled_error[:, 0] -= run.strength
        seen = run.triangle @ (run.basis @ (signal / self._setting.covariance.roots))
        unseen = signal @ signal - seen @ seen
        if unseen >= 1e-4 * (signal @ signal):
            estimation = squared_norms(self._coordinates - seen) + unseen
        else:  # the difference has lost its digits
            estimation = squared_norms(self.estimates - signal)
        fitted_error = -self._misfit - run.strength * run.first_row
        fitted_error[:, 0] += run.betas[0]
        in_sample = squared_norms(fitted_error) + (run.strength * run.first_leftover) ** 2
        residual = squared_norms(self._misfit)
        return squared_norms(scaled_error), estimation, in_sample / n, residual / n

    @cached_property
    def estimates(self) -> Array:
        n = self._setting.features
        require_memory(2 * len(self._etas) * n, f"{len(self._etas):,} estimates of length {n:,}")
        estimates = self._coordinates @ self._run.triangle @ self._run.basis
        estimates /= self._setting.covariance.roots
        return estimates

    @cached_property
    def residuals(self) -> Array:
        return self._in_sample_space(self._misfit / math.sqrt(self._setting.features))

    @cached_property
    def duals(self) -> Array:
        if self._multipliers is None:
            return duals_from_residuals(self.residuals, self._etas)
        return self._in_sample_space(self._multipliers * math.sqrt(self._setting.features))

    def _in_sample_space(self, coordinates: Array) -> Array:
        """Vectors of length m, from their coordinates along the left vectors."""
        frame, left = self._left_vectors
        m = self._setting.samples
        require_memory(len(self._etas) * m, f"{len(self._etas):,} vectors of length {m:,}")
        return coordinates @ left[: coordinates.shape[1]] @ frame.T

    @cached_property
    def _left_vectors(self) -> tuple[Array, Array]:
        """A frame (y, the first e, then uniformly random directions), and U's coordinates in it."""
        run, m = self._run, self._setting.samples
        size = len(run.turns) + 2
        require_memory(2 * size * m, f"{size} directions among {m:,} samples")
        columns = np.random.default_rng(self._frame_seed).standard_normal((size, m))
        columns[0] = run.y
        if self._noise.any():
            columns[1] = run.first_image
        frame, factor = scipy.linalg.qr(
            columns.T, mode="economic", overwrite_a=True, check_finite=False
        )
        axes = np.eye(size, frame.shape[1]) * np.sign(np.diag(factor))
        left, leftover = [axes[0]], axes[1]
        for (cosine, sine), fresh in zip(run.turns, axes[2:], strict=True):
            left.append(cosine * leftover + sine * fresh)
            leftover = cosine * fresh - sine * leftover
        return frame, np.array(left)


def squared_norms(rows: Array) -> Array:
    """|row|² for each row."""
    return np.asarray(np.vecdot(rows, rows))
