"""k-fold cross-validation on a Gaussian design too large to write out.

A fit that leaves out a batch sees X only through products, with the batch's rows set to zero. So
the k fits and the full one can share a design whose products are drawn on demand, each from its law
given the earlier ones (Lu, *Householder Dice*). This is exact in law, at a cost linear in m + n.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from checker.ridge import Array, Setting
from checker.ridge.draws import Plan
from checker.ridge.setting import sample_noise
from checker.ridge.tridiagonal import Progress, Tridiagonal
from checker.validation import require_memory

Product = Callable[[Array], Array]

# A direction with less than this share of a block's squared length is rounding.
NEGLIGIBLE = 1e-12


class _Side:
    """Orthonormal rows that G has been multiplied by on one side, and their images."""

    def __init__(self, length: int, image_length: int, room: int) -> None:
        self._basis, self._images = np.empty((room, length)), np.empty((room, image_length))
        self._size = 0

    def multiply(self, rows: Array, other: "_Side", rng: np.random.Generator) -> Array:
        basis, start = self._basis[: self._size], self._size
        known = rows @ basis.T
        rest = rows - known @ basis
        squares, axes = np.linalg.eigh(rest @ rest.T)
        kept = squares > NEGLIGIBLE * np.vdot(rows, rows)
        new = (axes[:, kept] / np.sqrt(squares[kept])).T @ rest

        # Along the other side's basis an image is already determined; across it, it is fresh.
        across, back = other._basis[: other._size], other._images[: other._size]
        fresh = rng.standard_normal((len(new), across.shape[1]))
        self._size = stop = start + len(new)
        self._basis[start:stop] = new
        self._images[start:stop] = fresh + (new @ back.T - fresh @ across.T) @ across
        return np.asarray(np.hstack([known, rest @ new.T]) @ self._images[:stop])


def gaussian_products(
    m: int, n: int, room: int, rng: np.random.Generator
) -> tuple[Product, Product]:
    """v ↦ Gv and u ↦ Gᵀu for one standard Gaussian G, on up to `room` rows each in all."""
    if 4 * room > min(m, n):
        G = rng.standard_normal((m, n))
        return (lambda rows: rows @ G.T), (lambda rows: rows @ G)
    require_memory(2 * room * (m + n), f"{room:,} products with a {m:,} × {n:,} design")
    right, left = _Side(n, m, room), _Side(m, n, room)
    return (
        lambda rows: right.multiply(rows, left, rng),
        lambda rows: left.multiply(rows, right, rng),
    )


class Folded(NamedTuple):
    """For each penalty: the score (4.5), and of the full fit the risks, |dual| and μ̂."""

    scores: Array
    risks: Array
    dual_norms: Array
    eigen_estimates: Array


def draw_folded(
    setting: Setting, etas: Array, folds: int, rng: np.random.Generator, tolerance: float
) -> Folded:
    """Draw a data set with a Gaussian design, and cross-validate it on consecutive batches."""
    plan = Plan(setting, etas, tolerance)
    room = 1 + (folds + 1) * plan.steps
    products = gaussian_products(setting.samples, setting.features, room, rng)
    return cross_validate(plan, folds, sample_noise(setting, rng), *products)


def cross_validate(
    plan: Plan, folds: int, noise: Array, times: Product, transposed: Product
) -> Folded:
    """Lanczos on the Gram matrix of each training set, and last of all the rows, side by side."""
    setting, roots = plan.setting, plan.setting.covariance.roots
    m, n = setting.samples, setting.features
    batches = np.array_split(np.arange(m), folds)
    training = np.ones((folds + 1, m))
    for rows, batch in zip(training, batches, strict=False):
        rows[batch] = 0
    mean = times((roots * setting.eigen_signal)[None])[0]
    y = mean + noise

    starts = links = np.linalg.norm(training * y, axis=1)
    u, previous = training * y / starts[:, None], np.zeros_like(training)
    progress = Progress(plan.shift, plan.floor, plan.tolerance)
    steps, entries = [], []
    for _ in range(plan.steps):
        v = transposed(u) * roots
        image = times(v * roots)
        diagonal = np.vecdot(v, v)
        following = training * image - diagonal[:, None] * u - links[:, None] * previous
        links = np.linalg.norm(following, axis=1)
        steps.append((u[-1].copy(), v[-1].copy(), image))
        entries.append((diagonal, links))
        if progress.converged(diagonal[-1], links[-1]):
            break
        u, previous = following / links[:, None], u

    us, vs, images = map(np.array, zip(*steps, strict=True))
    *held_out, full = (
        Tridiagonal(diagonal, np.append(off[:-1], 0)).solve_first(n * plan.etas, start)
        for (diagonal, off), start in zip(np.transpose(entries), starts, strict=True)
    )
    errors = [
        np.square(y[batch] - weights @ images[:, fold, batch]).mean(axis=1)
        for fold, (batch, weights) in enumerate(zip(batches, held_out, strict=True))
    ]
    estimates = full @ vs
    squares = np.square(estimates - setting.eigen_signal)
    in_sample = np.square(full @ images[:, -1] - mean).sum(axis=1) / n
    risks = np.array([squares @ setting.eigenvalues, squares.sum(axis=1), in_sample])
    dual_norms = math.sqrt(n) * np.linalg.norm(full @ us, axis=1)
    return Folded(np.mean(errors, axis=0), risks, dual_norms, estimates)
