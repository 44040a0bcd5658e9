"""Optimal costs over a box, for matrices that share two moments."""

import math
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from checker import experiment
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
# A cost is found to this share of itself.
_DUALITY_GAP = 1e-3
_FIRST_STEP, _PATIENCE, _MOST_STEPS = 0.5, 50, 5000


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
        """By projected gradients with Barzilai and Borwein's steps, until the dual agrees."""
        strength, centre, lowest = self.strength, self.centre, self.lowest
        w = move = gradient = np.zeros(len(centre))
        for number in range(_MOST_STEPS):
            misfit, pull = A @ w - self.xi, w - centre
            u = np.minimum(np.maximum(misfit, -reach), reach)
            cost = u @ (misfit - u / 2) + strength * (pull @ pull) / 2
            earlier, gradient = gradient, u @ A + strength * pull
            to_the_dual = w - np.minimum(np.maximum(w - gradient / strength, lowest), 1)
            if to_the_dual @ (gradient - strength * to_the_dual / 2) < _DUALITY_GAP * cost:
                return float(cost / len(w))
            step = (move @ move) / (move @ (gradient - earlier)) if number else _FIRST_STEP
            # These steps can cycle, and shorter ones cannot.
            step /= 1 + number // _PATIENCE
            move = np.minimum(np.maximum(w - step * gradient, lowest), 1) - w
            w = w + move
        raise ArithmeticError("the box-constrained cost did not converge")


@experiment(
    "hx.matched-moments",
    given={
        "law": st.sampled_from([law for law in LAWS if law != "gaussian"]),
        "phi": st.floats(0.25, 2),
        "uneven": st.booleans(),
        "strength": st.floats(0.1, 0.5),
        "lowest": st.sampled_from([-1.0, 0.0]),
    },
    cost="quadratic",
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
    A, B = (LAWS[name](rng, (m, size)) for name in (law, "gaussian"))
    # Putting each row of A in the order of B's leaves both laws as they are, and the costs close.
    np.put_along_axis(A, B.argsort(), np.sort(A), axis=1)
    scales = deviations / math.sqrt(size)
    return Problem(
        (A * scales, B * scales), rng.standard_normal(m), np.linspace(-2, 3, size), strength, lowest
    )
