"""The ridge penalty in the whitened error w = Σ^(1/2)(μ − μ0), and its Moreau envelope."""

from dataclasses import dataclass

import numpy as np

from checker.validation import Array


@dataclass(frozen=True)
class Penalty:
    """F(w) = ‖μ0 + Σ^(−1/2) w‖² / 2 of Han and Xu's (6.1), in the eigenbasis of Σ."""

    eigenvalues: Array
    signal: Array

    def __call__(self, w: Array) -> float:
        estimate = self.estimate(w)
        return float(estimate @ estimate) / 2

    def estimate(self, w: Array) -> Array:
        """The coefficients μ whose whitened error is `w`."""
        return self.signal + w / np.sqrt(self.eigenvalues)

    def norm(self, w: Array) -> float:
        """‖Σ^(−1/2) w‖, the norm in which F is 1-strongly convex."""
        return float(np.linalg.norm(w / np.sqrt(self.eigenvalues)))

    def prox(self, x: Array, tau: float) -> Array:
        """The z that minimises ‖x − z‖² / (2τ) + F(z)."""
        pull = tau * np.sqrt(self.eigenvalues) * self.signal
        return (self.eigenvalues * x - pull) / (self.eigenvalues + tau)

    def envelope(self, x: Array, tau: float) -> float:
        """The Moreau envelope e_F(x; τ): the least value of ‖x − z‖² / (2τ) + F(z)."""
        response = np.sqrt(self.eigenvalues) * self.signal + x
        return float(response @ (response / (self.eigenvalues + tau))) / 2
