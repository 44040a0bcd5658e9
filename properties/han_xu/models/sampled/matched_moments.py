"""Optimal costs over a box, for matrices that share two moments."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from hypothesis import strategies as st

from checker import experiment
from checker.decomposition import EPSILON
from checker.ridge import LAWS, Array

READING = (
    "log₊ is 1 ∨ log. With L fixed the printed bound tends to 0, for every smooth bounded T, so "
    "the two costs must have one limit."
)
SCOPE = (
    "The sets are the cubes [−1, 1] and [0, 1], and the penalty is a multiple of the squared "
    "distance to a point mostly outside them. B is Gaussian and A is Rademacher, uniform, skewed "
    "or Student's t, with variances that are equal or differ from entry to entry. The rate is not "
    "checked: n^(−1/6) log^(2/3) n barely moves at sizes that fit in memory."
)


@dataclass(frozen=True, eq=False)
class Problem:
    """Two matrices, already divided by √n, and all that they have in common."""

    matrices: tuple[Array, Array]
    xi: Array
    centre: Array
    strength: float
    lowest: float

    def optimal_costs(self, reach: float) -> tuple[float, float]:
        """For each matrix A, the min over w and max over |u|∞ ≤ reach of

        (⟨u, Aw − ξ⟩ − |u|²/2 + strength·|w − centre|²/2) / n.
        """
        first, second = (self._optimal_cost(A, reach) for A in self.matrices)
        return first, second

    def _optimal_cost(self, A: Array, reach: float) -> float:
        def cost_and_gradient(w: Array) -> tuple[float, Array]:
            misfit, pull = A @ w - self.xi, w - self.centre
            u = np.clip(misfit, -reach, reach)
            cost = u @ (misfit - u / 2) + self.strength * (pull @ pull) / 2
            return float(cost), u @ A + self.strength * pull

        n = A.shape[1]
        # `minimize` would spend a third of the time on converting the bounds.
        _, cost, report = scipy.optimize.fmin_l_bfgs_b(
            cost_and_gradient, np.zeros(n), bounds=[(self.lowest, 1.0)] * n, factr=1e-5 / EPSILON
        )
        if report["warnflag"]:
            raise ArithmeticError(f"the box-constrained cost did not converge: {report['task']}")
        return float(cost / n)


@experiment(
    "hx.matched-moments",
    given={
        "law": st.sampled_from([law for law in LAWS if law != "gaussian"]),
        "phi": st.floats(0.25, 2),
        "uneven": st.booleans(),
        "strength": st.floats(0.1, 0.5),
        "lowest": st.sampled_from([-1.0, 0.0]),
    },
    size_name="n",
)
def matched_moments(
    rng: np.random.Generator,
    size: int,
    law: str,
    phi: float,
    uneven: bool,
    strength: float,
    lowest: float,
) -> Problem:
    m = math.ceil(phi * size)
    deviations = np.add.outer(np.linspace(0.1, 1, m), np.linspace(0.1, 1, size)) if uneven else 1
    A, B = (
        LAWS[name](rng, (m, size)) * (deviations / math.sqrt(size)) for name in (law, "gaussian")
    )
    return Problem((A, B), rng.standard_normal(m), np.linspace(-2, 3, size), strength, lowest)
