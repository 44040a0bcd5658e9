"""The named 1-Lipschitz functions on which the distributional theorems are checked."""

import math
from functools import lru_cache

import numpy as np
import scipy

from checker.ridge import Array

FUNCTIONALS = (
    "Eleven 1-Lipschitz functions: three linear ones; the ℓ_2 norm, the scaled ℓ_1 norm and the "
    "norm of the first half; the distances to a point, to the positive orthant and to a cube; and "
    "two weighted sums of the sorted coordinates."
)
SCOPE = (
    f"{FUNCTIONALS} Discrepancies are measured against the root mean square length of the "
    "population vector."
)


def functionals(rows: Array, anchor: Array, lengths: Array) -> Array:
    """The functions, along the last axis. `anchor` is fixed, and `lengths` scale the cubes."""
    n = rows.shape[-1]
    sizes, ordered = abs(rows), np.sort(rows, axis=-1)
    top = max(1, n // 10)
    outside_cube = np.maximum(sizes - lengths[..., None].astype(rows.dtype) / math.sqrt(n), 0)
    values = [
        np.vecdot(rows, anchor) / _length(anchor),
        rows[..., 0],
        rows.sum(axis=-1) / math.sqrt(n),
        _length(rows),
        sizes.sum(axis=-1) / math.sqrt(n),
        _length(rows[..., : n // 2]),
        _length(rows - anchor),
        _length(np.minimum(rows, 0)),
        _length(outside_cube),
        ordered @ _normal_scores(n).astype(rows.dtype),
        ordered[..., -top:].sum(axis=-1) / math.sqrt(top),
    ]
    return np.stack(values, axis=-1)


def compared(
    empirical: Array, population: Array, anchor: Array, lengths: Array
) -> tuple[Array, Array, Array]:
    """The functions at both, and their scale. One population vector estimates their means."""
    left, right = (functionals(rows, anchor, lengths) for rows in (empirical, population))
    return left, right, np.broadcast_to(lengths[..., None], left.shape)


def sequence_lengths(sigma: Array, signal: Array, tau: Array, gamma: Array) -> Array:
    """The root mean square length of the sequence estimator, from μ0 along Σ's eigenvectors."""
    energy = (sigma * signal) ** 2 + gamma[..., None] ** 2 * sigma / len(sigma)
    return np.asarray(np.sqrt(np.vecdot(energy, (sigma + tau[:, None]) ** -2.0)))


def _length(rows: Array) -> Array:
    return np.asarray(np.sqrt(np.vecdot(rows, rows)))


@lru_cache(maxsize=8)
def _normal_scores(n: int) -> Array:
    """Normal quantiles, whose squares sum to less than 1."""
    return np.asarray(scipy.special.ndtri((np.arange(n) + 0.5) / n) / math.sqrt(n))
