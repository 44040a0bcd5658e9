"""The experiment on designs that are not Gaussian: replicates, each beside its own theory."""

import copy
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, NamedTuple

import numpy as np

from checker import experiment
from checker.ridge import Array, fixed_point
from checker.ridge.strategies import NON_GAUSSIAN_LAWS, RidgeFamily
from properties.han_xu.models.sampled.shared_design import SINGLE, SharedDesign
from properties.han_xu.models.sampled.weights import weights
from properties.han_xu.models.settings import OTHER_DESIGNS, features, solvable, with_corners

# Functions of the coordinates take far more time than risks, and read fewer replicates.
COUNT, FEW = 128, 48
SCOPE = (
    f"{OTHER_DESIGNS} A draw is the mean over {COUNT} signals and noise vectors that share a "
    f"design, or {FEW} for functions of the coordinates. η takes about five values, with both "
    "ends of its range."
)
WITH_ALIGNED = (
    f"{SCOPE} Two families keep μ0 to the top or the bottom half of the eigenvectors. Such signals "
    "are rare in the ball, but lie in the set 𝒰 that Proposition 10.3 writes out."
)


class Point(NamedTuple):
    tau: Array
    gamma: Array


class Replicates(SharedDesign):
    """Over a grid of Ξ_K."""

    def __init__(
        self, rng: np.random.Generator, size: int, family: RidgeFamily, weight: str = "identity"
    ) -> None:
        etas = np.union1d(family.etas(4), 1 / family.K)
        super().__init__(rng, features(family, size), family, etas, COUNT)
        self.weight, self.positive = weight, etas >= 1 / family.K
        self._seed = int(rng.integers(2**63))

    @cached_property
    def few(self) -> "Replicates":
        """The first `FEW` of them."""
        part = copy.copy(self)
        for name in ("signals", "noises", "_y", "_along"):
            setattr(part, name, getattr(self, name)[:FEW])
        for name in ("estimates", "duals", "residuals", "draw", "theory"):
            vars(part).pop(name, None)
        return part

    @property
    def eigenspaces(self) -> tuple[Array, Array, Array]:
        """As in `Observation`, with each eigenvector as a space of its own."""
        n = self.setting.features
        return self.setting.eigenvalues, np.full(n, 1 / n), self.signals[:, 0] ** 2

    @cached_property
    def theory(self) -> Point:
        """The solution of (2.1), whose first equation is linear in γ²."""
        sigma, shares, energies = self.eigenspaces
        tau = fixed_point(self.setting, self.etas).tau
        kept = sigma / (sigma + tau[:, None])
        bias = energies @ (sigma * (1 - kept) ** 2).T
        gamma = np.sqrt((self.setting.noise_var + bias) / (self.setting.phi - kept**2 @ shares))
        return Point(tau.astype(SINGLE), gamma.astype(SINGLE))

    def normals(self, length: int) -> Array:
        """A standard normal vector for each replicate, independent of the data."""
        shape = len(self.signals), 1, length
        return np.asarray(np.random.default_rng(self._seed).standard_normal(shape, SINGLE))


def averaged(sides: Callable[[Any], tuple[Any, ...]]) -> Callable[[Any], tuple[Array, ...]]:
    """The means of sides whose first axis is that of the replicates."""

    @wraps(sides)
    def means(seen: SharedDesign) -> tuple[Array, ...]:
        return tuple(side.mean(axis=0, dtype=float) for side in np.broadcast_arrays(*sides(seen)))

    return means


@experiment(
    "hx.replicates",
    given={
        "family": with_corners(
            solvable(designs=NON_GAUSSIAN_LAWS, signals="uniform"), aligned=True
        ),
        "weight": weights,
    },
    size_name="√(mn)",
)
def replicates(rng: np.random.Generator, size: int, family: RidgeFamily, weight: str) -> Replicates:
    """Other designs, with the uniformly directed signals that "for most μ0" allows."""
    return Replicates(rng, size, family, weight)
