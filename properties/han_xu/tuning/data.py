"""A data set (X, Y) in exact numbers, and the SymPy stand-in for one of any shape."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import sympy
from hypothesis import strategies as st

from checker import exact, note, ridge
from checker.strategies import arrays
from properties.han_xu.algebra import estimators, symbols


@dataclass(frozen=True)
class Data:
    """A design of any rank, and responses."""

    X: Any
    Y: Any

    @property
    def shape(self) -> tuple[Any, Any]:
        """(m, n)."""
        return exact.real(self.X.shape[0]), exact.real(self.X.shape[1])

    def estimate(self, eta: Any) -> Any:
        """μ̂ of (1.2)."""
        return estimators.ridge(self.X, self.Y, eta)

    def times(self, vector: Any) -> Any:
        """Xv."""
        return self.X @ vector

    def transposed(self, vector: Any) -> Any:
        """Xᵀu."""
        return self.X.T @ vector

    def solve_gram(self, vector: Any) -> Any:
        """(XXᵀ)⁻¹u."""
        return exact.solve(self.X @ self.X.T, vector)

    def inverse_trace(self, scale: Any, shift: Any) -> Any:
        """tr (scale · XXᵀ + shift · I)⁻¹."""
        return np.trace(exact.inv(scale * (self.X @ self.X.T) + shift * exact.eye(len(self.X))))

    def df(self, eta: Any) -> Any:
        """The trace of the linear map from Y to Xμ̂."""
        return np.trace(self.X @ estimators.ridge(self.X, exact.eye(len(self.X)), eta))

    def fit(self, eta: Any) -> ridge.Fit:
        """The same problem, solved by the floating-point library."""
        return ridge.fit(*map(exact.floats, (self.X, self.Y, eta)))


class AnyData:
    """Every (X, Y) at once, with the methods of `Data`."""

    shape = sympy.symbols("m n", positive=True)
    Y, _singular = sympy.Symbol("y_j", real=True), sympy.Symbol("s_j", nonnegative=True)

    def __init__(self) -> None:
        note(
            "Along each pair of singular vectors, X and Xᵀ multiply by the singular value s_j, "
            "which is 0 on the kernels. A vector is represented by its j-th coordinate. "
            "A trace is m times a mean over the eigenvalues λ_j of XXᵀ, which stands for Σ below."
        )

    @cached_property
    def _gram(self) -> symbols.AnyPair:
        return symbols.AnyPair()

    def estimate(self, eta: Any) -> Any:
        n = self.shape[1]
        return self._singular * self.Y / (self._singular**2 / n + eta) / n

    def times(self, vector: Any) -> Any:
        return self._singular * vector

    transposed = times

    def solve_gram(self, vector: Any) -> Any:
        return vector / self._singular**2

    def inverse_trace(self, scale: Any, shift: Any) -> Any:
        return self._trace(1 / (scale * self._singular**2 + shift))

    def df(self, eta: Any) -> Any:
        return self._trace(sympy.diff(self.times(self.estimate(eta)), self.Y))

    def _trace(self, entry: Any) -> Any:
        return self.shape[0] * self._gram.mean(lambda x: entry.subs(self._singular, sympy.sqrt(x)))


def data_sets(m: int, n: int) -> st.SearchStrategy[Data]:
    return st.builds(Data, arrays((m, n)), arrays(m))
