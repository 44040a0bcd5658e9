"""The draws that the limit theorems share: one data set, solved over a grid of penalties."""

from functools import cached_property

import numpy as np

from checker import experiment
from checker.ridge import RISKS, Array, draw, fixed_point, sequence
from checker.ridge.strategies import COVARIANCES, NON_GAUSSIAN_LAWS, Family, families
from properties.han_xu.distribution.weights import weights

# A worst-case bound on the solver's relative error. The tests hold the effect on what the claims
# read to a tenth of the finest resolution of any profile.
TOLERANCE = 5e-3
GRID = "The supremum over η is taken on a grid of about nine points that includes both ends."
K_RANGE = "K is 2, 3 or 4."
LIMIT_ONLY = "The limit is checked, and not the rate of the probability bound."
DIRECT_SCOPE = f"{K_RANGE} {GRID} {LIMIT_ONLY}"
GAUSSIAN_DESIGNS = "Gaussian designs, with μ0 uniform on a sphere."
OTHER_DESIGNS = "Rademacher, uniform and skewed designs, with μ0 uniform on a sphere."


class Observation:
    """One draw over Ξ_K, beside the theory and independent copies from the sequence model."""

    def __init__(
        self,
        rng: np.random.Generator,
        size: int,
        family: Family,
        *,
        noise: Array | None = None,
        weight: str = "identity",
    ) -> None:
        self.family, self.weight = family, weight
        self.setting = family.setting(size, rng)
        self.etas = np.union1d(family.etas(8), 1 / family.K)
        self.positive = self.etas >= 1 / family.K
        self._estimate_rng, self._residual_rng = rng.spawn(2)
        self.draw = draw(self.setting, self.etas, rng, noise=noise, tolerance=TOLERANCE)
        self.theory = fixed_point(self.setting, self.etas)

    @cached_property
    def sequence_estimates(self) -> Array:
        """One draw of the sequence estimator at (γ*, τ*), a row for each η."""
        g = self._estimate_rng.standard_normal(self.setting.features)
        return sequence.estimate(self.setting, self.theory.gamma, self.theory.tau, g)

    @cached_property
    def population_residuals(self) -> Array:
        """One draw of r* given this draw's noise, a row for each η."""
        h = self._residual_rng.standard_normal(self.setting.samples)
        return sequence.population_residual(self.setting, self.theory, self.draw.noise, h)

    def risks(self, *names: str) -> tuple[Array, Array]:
        """The empirical and the theoretical risks of these names, or all four, a row for each."""
        empirical, theoretical = (
            np.array([getattr(source, name) for name in names or RISKS])
            for source in (self.draw, self.theory)
        )
        return empirical, theoretical


@experiment(
    "hx.gaussian-design",
    given={"family": families(designs="gaussian", covariances=COVARIANCES)},
    cost="linear",
)
def gaussian_design(rng: np.random.Generator, size: int, family: Family) -> Observation:
    """Gaussian designs, with signals of every kind."""
    return Observation(rng, size, family)


@experiment(
    "hx.general-design",
    given={"family": families(designs=NON_GAUSSIAN_LAWS, signals="uniform"), "weight": weights},
)
def general_design(rng: np.random.Generator, size: int, family: Family, weight: str) -> Observation:
    """Other designs, with the uniformly directed signals that "for most μ0" allows."""
    return Observation(rng, size, family, weight=weight)
