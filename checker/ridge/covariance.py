"""A covariance, held as its eigenvalues and a rotation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from checker.decomposition import EPSILON, WELL_CONDITIONED, jacobi_svd
from checker.labels import by_label, labels
from checker.ridge.quadrature import Quadrature
from checker.validation import Array, finite_array, frozen, require_memory


class Rotation(Protocol):
    """An orthogonal matrix V of eigenvectors, applied along the last axis."""

    def forward(self, vectors: Array) -> Array:
        """Vᵀx: the coordinates of x along the eigenvectors."""

    def backward(self, coordinates: Array) -> Array:
        """Vc: the vector with these coordinates."""


@dataclass(frozen=True, eq=False)
class DenseRotation:
    """Eigenvectors stored as the columns of a matrix."""

    columns: Array

    def forward(self, vectors: Array) -> Array:
        return vectors @ self.columns

    def backward(self, coordinates: Array) -> Array:
        return coordinates @ self.columns.T


@dataclass(frozen=True, eq=False)
class CosineRotation:
    """The cosine basis with each coordinate's sign flipped or not: dense, at O(n log n)."""

    signs: Array

    def forward(self, vectors: Array) -> Array:
        return np.asarray(scipy.fft.dct(self._flipped(vectors), norm="ortho", overwrite_x=True))

    def backward(self, coordinates: Array) -> Array:
        return self._flipped(scipy.fft.idct(coordinates, norm="ortho"))

    def _flipped(self, vectors: Array) -> Array:
        single = np.asarray(vectors).dtype == np.float32
        return np.asarray(np.multiply(vectors, self.signs, dtype=np.float32 if single else None))


class Covariance:
    """Σ = V diag(eigenvalues) Vᵀ. Share one between settings to share what is cached on it.

    `values` is a vector of eigenvalues, in any order, or a symmetric positive semidefinite matrix.
    Eigenvalues without a `rotation` stand for a diagonal matrix.
    """

    def __init__(self, values: ArrayLike, rotation: Rotation | None = None) -> None:
        self.labels = labels(values, -1)
        array = finite_array("covariance", by_label("covariance", values, self.labels), 1, 2)
        if array.ndim == 2:
            if rotation is not None:
                raise ValueError("a covariance matrix has its own rotation; pass eigenvalues")
            array, rotation = _diagonalise(array)
        if array.min() < 0:
            raise _indefinite(array.min())
        if not array.any():
            raise ValueError("covariance is 0 throughout; give some feature a positive variance")
        self.eigenvalues = frozen(array)
        self.rotation = rotation

    def __len__(self) -> int:
        return len(self.eigenvalues)

    def __repr__(self) -> str:
        low, high = self.eigenvalues.min(), self.eigenvalues.max()
        return f"<Covariance: {len(self)} eigenvalues in [{low:g}, {high:g}]>"

    @cached_property
    def roots(self) -> Array:
        """The eigenvalues of Σ^(1/2)."""
        return frozen(np.sqrt(self.eigenvalues))

    @cached_property
    def quadrature(self) -> Quadrature:
        """A short stand-in for the spectrum, in traces and quadratic forms of resolvents."""
        return Quadrature(self.eigenvalues)

    def require_inverse(self) -> Self:
        """This covariance, for a formula that holds Σ⁻¹."""
        if not self.eigenvalues.all():
            raise ValueError(
                "covariance is not positive definite, and its inverse is needed here; drop the "
                "redundant features, or use one that was not estimated from too few rows"
            )
        return self

    def to_eigenbasis(self, vectors: Array) -> Array:
        """The coordinates along the eigenvectors, of a vector or of each row."""
        return vectors if self.rotation is None else self.rotation.forward(vectors)

    def from_eigenbasis(self, coordinates: Array) -> Array:
        """The inverse of `to_eigenbasis`."""
        return coordinates if self.rotation is None else self.rotation.backward(coordinates)

    def apply(self, function: Callable[[Array], Array], vectors: Array) -> Array:
        """f(Σ)x, for a vector or for each row; `function` maps the eigenvalues."""
        return self.from_eigenbasis(self.to_eigenbasis(vectors) * function(self.eigenvalues))

    def matrix(self) -> Array:
        """Σ written out."""
        require_memory(3 * len(self) ** 2, f"a covariance matrix of order {len(self):,}")
        return self.apply(np.positive, np.eye(len(self)))


def _diagonalise(matrix: Array) -> tuple[Array, Rotation | None]:
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"covariance has shape {matrix.shape}; pass a square matrix")
    diagonal = np.diag(matrix)
    if np.count_nonzero(matrix) == np.count_nonzero(diagonal):
        return diagonal, None
    require_memory(5 * matrix.size, f"diagonalising a covariance of order {len(matrix):,}")
    roots = np.sqrt(np.abs(diagonal))
    skew = np.abs(matrix - matrix.T) > 1e-6 * np.outer(roots, roots)
    if skew.any():
        i, j = np.argwhere(skew)[0]
        raise ValueError(
            f"covariance is not symmetric: [{i}, {j}] is {matrix[i, j]} but [{j}, {i}] is "
            f"{matrix[j, i]}; pass (S + S.T) / 2 if that is what you mean"
        )
    matrix = (matrix + matrix.T) / 2
    eigenvalues, vectors = np.linalg.eigh(matrix)
    if eigenvalues[0] > eigenvalues[-1] / WELL_CONDITIONED:
        return eigenvalues, DenseRotation(vectors)
    # Features in very different units: eigh blurs the small eigenvalues, and this does not.
    scales = np.where(roots > 0, roots, 1)
    shares, axes = np.linalg.eigh(matrix / np.outer(scales, scales))
    rounding = 4 * len(matrix) * EPSILON * np.abs(shares).max()
    if shares[0] < -rounding:
        raise _indefinite(min(eigenvalues[0], 0))
    kept = shares > rounding
    _, values, vectors = jacobi_svd((axes[:, kept] * np.sqrt(shares[kept])).T * scales)
    null = np.linalg.qr(vectors, mode="complete")[0][:, len(values) :]
    return np.append(values**2, np.zeros(null.shape[1])), DenseRotation(np.hstack([vectors, null]))


def _indefinite(smallest: float) -> ValueError:
    return ValueError(
        f"covariance is not positive semidefinite: its smallest eigenvalue is {smallest:g}; "
        "add a positive number to the diagonal"
    )
