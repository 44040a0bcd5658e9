"""Sums over a spectrum, at a cost that does not grow with its length."""

import numpy as np

from checker.validation import Array

# A resolvent has its pole at λ ≤ 0, so on an octave each node gains a factor 3 + √8 ≈ 5.8.
NODES_PER_OCTAVE = 18
_CHEBYSHEV = np.cos(np.pi * (np.arange(NODES_PER_OCTAVE) + 0.5) / NODES_PER_OCTAVE)


class Quadrature:
    """Nodes and weights with Σ_i mass_i f(λ_i) = Σ_j weight_j f(node_j) for resolvent-like f.

    Few distinct eigenvalues are their own nodes. Many are replaced by Chebyshev nodes in each
    octave [2^k, 2^(k+1)), which changes a sum by less than 1e-11 of itself.
    """

    def __init__(self, eigenvalues: Array) -> None:
        self._order = np.argsort(eigenvalues)
        self.ascending = eigenvalues[self._order]
        self._starts = np.flatnonzero(np.diff(self.ascending, prepend=0))
        self.nodes: Array = self.ascending[self._starts]
        self._positions: Array | None = None
        mantissas, exponents = np.frexp(self.ascending)
        octaves = np.flatnonzero(np.diff(exponents, prepend=exponents[0] - 1))
        if len(self.nodes) > 8 * NODES_PER_OCTAVE * len(octaves):
            self._starts, self._positions = octaves, 4 * mantissas - 3
            self.nodes = np.ldexp((_CHEBYSHEV + 3) / 4, exponents[octaves, None]).ravel()
        self.counts = self.weights(np.ones_like(eigenvalues))

    def weights(self, masses: Array) -> Array:
        """The weights that stand for one mass on each eigenvalue."""
        terms = masses[self._order]
        if self._positions is None:
            return np.add.reduceat(terms, self._starts)
        moments = np.empty((NODES_PER_OCTAVE, len(self._starts)))
        for moment in moments:
            np.add.reduceat(terms, self._starts, out=moment)
            terms *= self._positions
        powers = np.vander(_CHEBYSHEV, increasing=True).T
        return np.linalg.solve(powers, moments).T.ravel().astype(np.float64, copy=False)
