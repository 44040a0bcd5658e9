"""An identity: the inverse of a rank-one update."""

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, identity
from checker.exact import inv
from checker.strategies import arrays, covariances

updates = st.integers(1, 4).flatmap(
    lambda n: st.fixed_dictionaries({"A": covariances(n), "u": arrays(n), "v": arrays(n)})
)
invertible = {"1 + vᵀA⁻¹u ≠ 0": lambda A, u, v: 1 + v @ inv(A) @ u != 0}


@identity(
    "textbook.sherman-morrison",
    formula=r"(A + uv^\top)^{-1} = A^{-1} - \frac{A^{-1}uv^\top A^{-1}}{1 + v^\top A^{-1}u}",
    given=updates,
    assuming=invertible,
    scope="Positive definite A.",
)
def sherman_morrison(A, u, v):
    """The Sherman–Morrison formula."""
    B = inv(A)
    return inv(A + np.outer(u, v)), B - B @ np.outer(u, v) @ B / (1 + v @ B @ u)


@identity(
    "textbook.sherman-morrison.swapped",
    formula=r"(A + uv^\top)^{-1} = A^{-1} - \frac{A^{-1}vu^\top A^{-1}}{1 + v^\top A^{-1}u}",
    given=updates,
    assuming=invertible,
    erratum=Erratum("typo", "The numerator has u and v the wrong way round."),
)
def swapped(A, u, v):
    """The Sherman–Morrison formula with its numerator transposed."""
    B = inv(A)
    return inv(A + np.outer(u, v)), B - B @ np.outer(v, u) @ B / (1 + v @ B @ u)
