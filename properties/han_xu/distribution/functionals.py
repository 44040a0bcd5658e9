"""The named 1-Lipschitz functions on which the distributional theorems are checked."""

import math
from functools import lru_cache

import numpy as np
import scipy

from checker.ridge import Array
from properties.han_xu.distribution.experiments import DIRECT_SCOPE, Observation

FUNCTIONALS = (
    "Eleven 1-Lipschitz functions: three linear ones; the ℓ_2 norm, the scaled ℓ_1 norm and the "
    "norm of the first half; the distances to a point, to the positive orthant and to a cube; and "
    "two weighted sums of the sorted coordinates."
)
SCOPE = (
    f"{FUNCTIONALS} Discrepancies are measured against the root mean square length of the "
    f"population vector. {DIRECT_SCOPE}"
)


def functionals(rows: Array, anchor: Array, lengths: Array) -> Array:
    """Each function at each row. `anchor` is a fixed vector, and `lengths` scale the cubes."""
    n = rows.shape[1]
    sizes, ordered = abs(rows), np.sort(rows, axis=1)
    top = max(1, n // 10)
    outside_cube = np.maximum(sizes - lengths[:, None] / math.sqrt(n), 0)
    return np.array(
        [
            rows @ anchor / np.linalg.norm(anchor),
            rows[:, 0],
            rows.sum(axis=1) / math.sqrt(n),
            _length(rows),
            sizes.sum(axis=1) / math.sqrt(n),
            _length(rows[:, : n // 2]),
            _length(rows - anchor),
            _length(np.minimum(rows, 0)),
            _length(outside_cube),
            ordered @ _normal_scores(n),
            ordered[:, -top:].sum(axis=1) / math.sqrt(top),
        ]
    )


def of_estimator(seen: Observation) -> tuple[Array, Array, Array]:
    """g(μ̂), an unbiased estimate of E g(μ̂_seq), and the scale, over Ξ_K."""
    setting, tau = seen.setting, seen.theory.tau[:, None]
    spectrum, gamma = setting.eigenvalues, seen.theory.gamma[:, None]
    energy = (spectrum * setting.eigen_signal) ** 2 + gamma**2 * spectrum / setting.features
    lengths = np.sqrt(np.sum(energy / (spectrum + tau) ** 2, axis=1))
    return _compare(seen.draw.estimates, seen.sequence_estimates, setting.signal, lengths)


def of_residual(seen: Observation) -> tuple[Array, Array, Array]:
    """h(r̂), an unbiased estimate of E h(r*) given ξ, and the scale, over [1/K, K]."""
    kept, anchor = seen.positive, seen.draw.noise / math.sqrt(seen.setting.features)
    lengths = np.sqrt(seen.theory.residual[kept])
    return _compare(seen.draw.residuals[kept], seen.population_residuals[kept], anchor, lengths)


def _compare(
    empirical: Array, population: Array, anchor: Array, lengths: Array
) -> tuple[Array, Array, Array]:
    left, right = (functionals(rows, anchor, lengths) for rows in (empirical, population))
    return left, right, np.broadcast_to(lengths, left.shape)


def _length(rows: Array) -> Array:
    return np.asarray(np.sqrt(np.vecdot(rows, rows)))


@lru_cache(maxsize=8)
def _normal_scores(n: int) -> Array:
    """Normal quantiles, whose squares sum to less than 1."""
    return np.asarray(scipy.special.ndtri((np.arange(n) + 0.5) / n) / math.sqrt(n))
