"""The optimal cost, and the price of an exceptional set, for Sections 10.3 to 10.6.

For a linear function the exceptional set is the outside of a slab, and the cost is quadratic, so
its optimum there has a closed form.
"""

from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from checker import experiment
from checker.ridge import Array, Fit, FixedPoint, Setting, fit, fixed_point, sample
from checker.ridge.gordon import max_min_value
from checker.ridge.strategies import NON_GAUSSIAN_LAWS, RidgeFamily
from properties.han_xu.models.settings import GRID, OTHER_DESIGNS, features, solvable

MAX_MIN = r"\max_{\beta>0}\min_{\gamma>0}\overline{\mathsf{D}}_\eta(\beta,\gamma)"
SLABS = (
    f"{OTHER_DESIGNS} The function is linear: one coordinate, the scaled sum, or the component "
    "along the signal or the noise. The optimum is taken without the bounds on the norms, which "
    "is harder on the claim. The slab is wide enough for the gap to stand clear of the "
    f"fluctuations of the cost, so Theorems 2.4 and 10.4 are the finer checks. {GRID}"
)


def typical_gap(bound: str) -> str:
    return (
        f"The paper lets this fail with probability {bound}, which for small ρ₀ exceeds 1 at every "
        "size within reach. That part is not tested: a typical draw is checked."
    )


def optimal_cost(estimates: Array, misfit: Array, etas: Array) -> Array:
    """H at its minimiser: |μ̂|²/2 + |r̂|²/(2η), where the second term vanishes at η = 0."""
    penalty = np.divide(misfit, etas, out=np.zeros_like(misfit), where=etas > 0)
    return np.asarray((np.vecdot(estimates, estimates) + penalty) / 2)


@dataclass(frozen=True, eq=False)
class Solved:
    """A data set with its design written out, and the name of a linear function."""

    setting: Setting
    noise: Array
    fit: Fit
    theory: FixedPoint
    direction: str

    def unit_vector(self, truth: Array) -> Array:
        size = len(truth)
        choices = {"truth": truth, "coordinate": np.eye(1, size)[0], "sum": np.ones(size)}
        return np.asarray(choices[self.direction] / np.linalg.norm(choices[self.direction]))

    def costs(self) -> tuple[Array, Array]:
        """The optimal cost and its limit."""
        misfit, etas = np.vecdot(self.fit.residuals, self.fit.residuals), self.fit.etas
        return optimal_cost(self.fit.estimates, misfit, etas), max_min_value(self.setting, etas)


@experiment(
    "hx.slabs",
    given={
        "family": solvable(designs=NON_GAUSSIAN_LAWS, signals="uniform"),
        "direction": st.sampled_from(["truth", "coordinate", "sum"]),
    },
    size_name="√(mn)",
)
def slabs(rng: np.random.Generator, size: int, family: RidgeFamily, direction: str) -> Solved:
    setting, etas = family.setting(features(family, size), rng), family.etas()
    X, y, noise, _ = sample(setting, rng)
    return Solved(setting, noise, fit(X, y, etas), fixed_point(setting, etas), direction)


def price_of_leaving(offset: Array, width: Array, compliance: Array) -> Array:
    """What a quadratic gains when ⟨a, x⟩ must move from `offset` out of (−width, width).

    `compliance` is aᵀ(its Hessian)⁻¹a.
    """
    return np.asarray(np.maximum(width - abs(offset), 0) ** 2 / (2 * compliance))
