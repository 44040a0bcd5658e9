"""The theoretical risks of a random signal, beside those that ‖μ0‖ alone gives."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from checker import experiment
from checker.ridge import Array, FixedPoint, Setting, fixed_point, stieltjes_transform
from checker.ridge.strategies import STEPPED_COVARIANCES, RidgeFamily
from properties.han_xu.models.exact.stepped import REGULAR, stepped_families
from properties.han_xu.models.hypotheses import MOST_SIGNALS, UNIT_BALL
from properties.han_xu.models.settings import ALL_EPSILONS, EPSILONS, GRID, RANGES, faint_noise

SHAPES = (*STEPPED_COVARIANCES, "sinking")
SCOPE = f"Σ has up to three eigenspaces, and ‖Σ⁻¹‖ may grow like √n. {RANGES} {GRID}"
HYPOTHESES = REGULAR | UNIT_BALL | MOST_SIGNALS


class Symbols(NamedTuple):
    """What the formulas of Theorem 3.2 are made of."""

    eta: Array
    m: Array
    first: Array
    phi: float
    energy: float
    noise_var: float


@dataclass
class Theory:
    """Both forms of the theory for one signal, over Ξ_K."""

    setting: Setting
    etas: Array

    @cached_property
    def point(self) -> FixedPoint:
        return fixed_point(self.setting, self.etas)

    @cached_property
    def symbols(self) -> Symbols:
        setting = self.setting
        eta, m, first, _ = stieltjes_transform(setting, self.etas)
        energy = float(setting.signal_energies.sum())
        return Symbols(eta, m, first, setting.phi, energy, setting.noise_var)


@experiment(
    "hx.random-signal",
    given={
        "family": stepped_families(covariances=SHAPES, signals="uniform")
        | stepped_families(covariances=SHAPES, signals="uniform", noise_vars=faint_noise)
    },
    cost="constant",
    size_name="n",
)
def random_signal(rng: np.random.Generator, size: int, family: RidgeFamily) -> Theory:
    return Theory(family.by_eigenspace(size, rng), family.etas())


Gaps = Callable[[Theory], Any]


@lru_cache(maxsize=256)
def _at_the_vertices(gaps: Gaps, family: RidgeFamily, n: int) -> Array:
    """The gaps at μ0 = 0, and at a unit vector in each eigenspace."""
    (eigenvalues, sizes), m = family.eigenspaces(n), family.samples(n)
    settings = (
        Setting.by_eigenspace(eigenvalues, sizes, norms, family.noise_var, m)
        for norms in np.eye(len(sizes) + 1, len(sizes), -1)
    )
    return np.array([np.ravel(gaps(Theory(setting, family.etas()))) for setting in settings])


def largest_gaps(
    gaps: Gaps, family: RidgeFamily, n: int, rng: np.random.Generator, radii: Array
) -> Array:
    """For uniform directions and these lengths. A gap is affine in ‖μ0‖² by eigenspace."""
    sizes, vertices = family.eigenspaces(n)[1], _at_the_vertices(gaps, family, n)
    energies = radii[:, None] ** 2 * rng.dirichlet(np.divide(sizes, 2), len(radii))
    return np.asarray(abs(vertices[0] + energies @ (vertices[1:] - vertices[0])).max(axis=1))


BOUND = r"\le C\varepsilon^{-1}e^{-n\varepsilon^2/C}"
VOLUME: dict[str, Any] = {
    "scope": f"n is from 32 to 10¹². {ALL_EPSILONS} {SCOPE}",
    "entries": lambda index: f"ε = {EPSILONS[index]:.3g}",
    # A multiple of the identity has no exceptional signal at all.
    "given": {"family": stepped_families(covariances=SHAPES[1:], signals="uniform", norms=[1.0])},
    "over": {"n": (32, 10**12)},
    "unknown": "C",
}
