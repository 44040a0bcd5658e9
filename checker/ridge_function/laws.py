"""Laws of the rows Z (Assumption 2) and of the noise (Assumption 3)."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, get_args

import numpy as np
import scipy
from numpy.typing import ArrayLike

from checker.laws import LAWS, NamedLaw, on_sphere, two_point
from checker.validation import Array, one_of

Shape = Literal["sphere", "torus", "cube"]
Mean = Literal["zero", "folded", "intercept"]
NoiseLaw = Literal["two_point", "uniform", "gaussian"]

# A normal density is below 1e-22 beyond this.
_GAUSSIAN_REACH = 10
_MOMENT_ORDERS = 2 ** np.linspace(0, 6, 97)


def psi2_norm(values: ArrayLike, probabilities: ArrayLike | None = None) -> float:
    """The paper's ψ2 norm, sup over γ >= 1 of (E|X|^γ)^(1/γ) / √γ, of a finite law or a sample.

    The supremum is taken over a fine grid of γ from 1 to 64.
    """
    sizes = np.abs(np.asarray(values, dtype=float)).ravel()
    if not (largest := sizes.max()):
        return 0.0
    weights = None if probabilities is None else np.asarray(probabilities, dtype=float)
    moments = np.average((sizes / largest) ** _MOMENT_ORDERS[:, None], axis=1, weights=weights)
    return float(largest * np.max(moments ** (1 / _MOMENT_ORDERS) / np.sqrt(_MOMENT_ORDERS)))


@dataclass(frozen=True)
class Design:
    """Independent rows of norm √p with E[ZZ'] = I, subgaussian uniformly in p.

    The shape is the uniform law on the sphere, on a product of circles, or on the corners of the
    cube. The first coordinate may be replaced by its absolute value ("folded"), or be the
    constant 1 ("intercept"); either gives the rows a mean and keeps their second moment.
    """

    shape: Shape = "sphere"
    mean: Mean = "zero"

    def __post_init__(self) -> None:
        one_of("shape", self.shape, get_args(Shape))
        one_of("mean", self.mean, get_args(Mean))

    @property
    def full_rank(self) -> bool:
        """Whether Z has full rank with probability one (for p >= 3): a cube's rows can repeat."""
        return self.shape != "cube"

    @property
    def first_coordinate_bound(self) -> float:
        """A bound on the first coordinate that holds for every p."""
        if self.mean == "intercept" or self.shape == "cube":
            return 1.0
        return math.sqrt(3) if self.shape == "torus" else math.inf

    def sample(self, rng: np.random.Generator, n: int, p: int) -> Array:
        """The n × p matrix Z."""
        intercept = int(self.mean == "intercept")
        width = p - intercept
        if self.shape == "cube":
            rows = LAWS["rademacher"](rng, (n, width))
        elif self.shape == "sphere" or width <= 3:
            rows = on_sphere(rng, n, width)
        else:
            rows = _on_torus(rng, n, width)
        if intercept:
            rows = np.hstack([np.ones((n, 1)), rows])
        if self.mean == "folded":
            rows[:, 0] = np.abs(rows[:, 0])
        return rows


def _on_torus(rng: np.random.Generator, n: int, p: int) -> Array:
    # An odd p leaves a block of three, which goes on a sphere.
    circles = p // 2 - p % 2
    # One tangent of the half angle is cheaper than a cosine and a sine.
    tangents = rng.uniform(0, np.pi, (n, circles))
    np.tan(tangents, out=tangents)
    chords = tangents * tangents
    chords += 1
    np.divide(math.sqrt(8), chords, out=chords)
    rows = np.empty((n, p))
    np.subtract(chords, math.sqrt(2), out=rows[:, : 2 * circles : 2])
    np.multiply(chords, tangents, out=rows[:, 1 : 2 * circles : 2])
    rows[:, 2 * circles :] = on_sphere(rng, n, p - 2 * circles)
    return rows


@dataclass(frozen=True)
class Noise:
    """A centred subgaussian law with standard deviation `scale`.

    The two-point law is positive with probability `upper_mass`: 0.5 gives random signs, and 0.1
    gives 3 or -1/3, times the scale. The other laws multiply it by the absolute value of an
    independent draw from `LAWS`, so at 0.5 they are the usual ones and otherwise they are skewed.
    """

    law: NoiseLaw = "two_point"
    scale: float = 1.0
    upper_mass: float = 0.5

    def __post_init__(self) -> None:
        one_of("law", self.law, get_args(NoiseLaw))
        if not 0 <= self.scale < math.inf:
            raise ValueError(f"scale is {self.scale}; it must be finite and not negative.")
        if not 0 < self.upper_mass < 1:
            raise ValueError(f"upper_mass is {self.upper_mass}; it must lie between 0 and 1.")

    @property
    def symmetric(self) -> NamedLaw:
        """The law that this is at scale 1 and without skew."""
        return LAWS["rademacher" if self.law == "two_point" else self.law]

    @cached_property
    def bound(self) -> float:
        """The largest possible absolute value."""
        return self.symmetric.bound * float(abs(self.two_points()).max()) if self.scale else 0.0

    @property
    def psi2_norm(self) -> float:
        """K_ε."""
        return self.scale * _unit_psi2_norm(self.law, self.upper_mass)

    def two_points(self) -> Array:
        """The positive and the negative value of the two-point law."""
        odds = math.sqrt((1 - self.upper_mass) / self.upper_mass)
        return np.array([self.scale * odds, -self.scale / odds])

    def quadrature(self) -> tuple[Array, Array]:
        """Values and weights for expectations: the law itself, or a Gauss rule on each half."""
        magnitudes = weights = np.ones(1)
        if self.law != "two_point":
            nodes, weights = _gauss_rule()
            magnitudes = nodes * min(self.symmetric.bound, _GAUSSIAN_REACH)
        if self.law == "gaussian":
            weights = weights * np.exp(-(magnitudes**2) / 2)
        masses = np.outer([self.upper_mass, 1 - self.upper_mass], weights / weights.sum())
        return np.outer(self.two_points(), magnitudes).ravel(), masses.ravel()

    def sample(self, rng: np.random.Generator, size: int | tuple[int, ...]) -> Array:
        upper, lower = self.two_points()
        values = two_point(rng, size, upper, lower, self.upper_mass)
        if self.law != "two_point":
            values *= np.abs(self.symmetric(rng, size))
        return values


@cache
def _unit_psi2_norm(law: NoiseLaw, upper_mass: float) -> float:
    return psi2_norm(*Noise(law, 1.0, upper_mass).quadrature())


@cache
def _gauss_rule() -> tuple[Array, Array]:
    nodes, weights = scipy.special.roots_sh_legendre(40)
    return nodes, weights
