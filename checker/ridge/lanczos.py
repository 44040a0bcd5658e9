"""(A + shift)⁻¹b for every shift from one Krylov space, for one matrix or for a batch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from checker.ridge.batches import Scalars, inner, reciprocal, stacked
from checker.ridge.tridiagonal import Progress, Tridiagonal
from checker.validation import Array


class Krylov(NamedTuple):
    """A along an orthonormal basis whose first row is b/|b|."""

    reduced: Tridiagonal
    basis: Array
    norm: Scalars  # |b|

    def solve(self, shifts: Array) -> Array:
        coordinates = self.reduced.solve_first(shifts, self.norm)
        return np.asarray(coordinates.astype(self.basis.dtype, copy=False) @ self.basis)

    def is_within(self, condition: float, shift: float) -> bool:
        """Whether A + shift showed no larger a condition number."""
        diagonal, off = self.reduced
        # Each matrix of a batch ends in a zero link, so together they are one.
        return Tridiagonal(diagonal.ravel(), off.ravel()).exceeds(
            diagonal.max() / condition - shift
        )


def lanczos(
    times: Callable[[Array], Array], right: Array, progress: Progress, max_steps: int
) -> Krylov | None:
    """`times` multiplies by A. None if `progress` is not content within the steps."""
    norm = inner(right, right) ** 0.5
    basis = np.empty((*right.shape[:-2], max_steps, right.shape[-1]), right.dtype)
    newest, previous = right * reciprocal(norm), 0.0
    diagonal: list[Scalars] = []
    off: list[Scalars] = []
    for k in range(max_steps):
        basis[..., k : k + 1, :] = newest
        known, image = basis[..., : k + 1, :], times(newest)
        image -= previous
        entry = inner(image, newest)
        image -= entry * newest
        image -= image @ known.mT @ known
        link = inner(image, image) ** 0.5
        diagonal.append(entry)
        if progress.converged(entry, link):
            reduced = (stacked(each).astype(float) for each in (diagonal, [*off, 0 * link]))
            return Krylov(Tridiagonal(*reduced), known, norm)
        off.append(link)
        previous, newest = link * newest, image * reciprocal(link)
    return None
