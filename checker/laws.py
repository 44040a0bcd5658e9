"""Laws with mean 0 and variance 1, for the designs and the noise of both libraries."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from checker.validation import Array, finite_array, one_of

Shape = int | tuple[int, ...]
Law = Callable[[np.random.Generator, Shape], Array]


def two_point(
    rng: np.random.Generator, shape: Shape, upper: float, lower: float, upper_mass: float
) -> Array:
    """`upper` with probability `upper_mass`, otherwise `lower`."""
    # Three times as fast as np.where. Overshooting and then clipping keeps both values exact.
    values = rng.random(shape)
    np.multiply(values < upper_mass, 2 * (upper - lower), out=values)
    values += lower
    return np.minimum(values, upper, out=values)


def on_sphere(rng: np.random.Generator, n: int, p: int, radius: float | None = None) -> Array:
    """n rows, uniform on the sphere of this radius, or of radius √p."""
    rows = rng.standard_normal((n, p))
    if p:
        squares = np.einsum("ij,ij->i", rows, rows)[:, None]
        rows *= np.sqrt(p / squares) if radius is None else radius / np.sqrt(squares)
    return rows


@dataclass(frozen=True)
class NamedLaw:
    """A law of the catalogue. Calling it with (rng, shape) draws from it."""

    draw: Law
    bound: float
    """The largest possible absolute value."""
    in_symbols: str

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        return self.draw(rng, shape)


def _signs(rng: np.random.Generator, shape: Shape) -> Array:
    bits = rng.integers(2, size=shape, dtype=np.bool_).view(np.int8)
    return (2 * bits - 1).astype(np.float64)


_HALF_WIDTH = math.sqrt(3)
LAWS: Mapping[str, NamedLaw] = {
    "gaussian": NamedLaw(lambda rng, shape: rng.standard_normal(shape), math.inf, "N(0, 1)"),
    "rademacher": NamedLaw(_signs, 1.0, "±1, with equal chances"),
    "uniform": NamedLaw(
        lambda rng, shape: rng.uniform(-_HALF_WIDTH, _HALF_WIDTH, shape),
        _HALF_WIDTH,
        "uniform between ±√3",
    ),
    "skewed": NamedLaw(
        lambda rng, shape: two_point(rng, shape, 2.0, -0.5, 0.2),
        2.0,
        "2 with probability 1/5, and −1/2 otherwise",
    ),
    "t10": NamedLaw(
        lambda rng, shape: rng.standard_t(10, shape) * math.sqrt(0.8),
        math.inf,
        "Student's t with 10 degrees of freedom, scaled to variance 1",
    ),
}
SUB_GAUSSIAN_LAWS = ("gaussian", "rademacher", "uniform", "skewed")
# Enough draws from a user's sampler to show a mean or a variance that is 3% off.
TRIAL_DRAWS = 50_000
# Standard errors by which such a moment may stray; generous, since heavy tails hide their error.
STRAY = 8


@dataclass(frozen=True)
class OwnLaw:
    """A sampler with the signature of a `Law`, or a frozen SciPy distribution, standardised."""

    source: Any
    mean: float = 0.0
    deviation: float = 1.0

    def __call__(self, rng: np.random.Generator, shape: Shape) -> Array:
        if hasattr(self.source, "rvs"):
            drawn = self.source.rvs(size=shape, random_state=rng)
        else:
            drawn = self.source(rng, shape)
        values = finite_array("the law's sample", drawn, 1, 2)
        if values.shape != np.broadcast_shapes(shape):
            raise ValueError(f"the law gave the shape {values.shape}; it must give {shape}")
        return (values - self.mean) / self.deviation

    def __str__(self) -> str:
        return "user-defined"


def checked_law(name: str, law: Any) -> str | OwnLaw:
    """One of the names in `LAWS`, or a user's own law once its first two moments are right."""
    if isinstance(law, OwnLaw):
        return law
    if hasattr(law, "rvs"):
        mean, deviation = float(law.mean()), float(law.std())
        if not (math.isfinite(mean) and 0 < deviation < math.inf):
            raise ValueError(f"{name} has the variance {deviation**2}; pass a finite, positive one")
        return OwnLaw(law, mean, deviation)
    if not callable(law):
        return one_of(name, law, LAWS)
    values = OwnLaw(law)(np.random.default_rng(0), TRIAL_DRAWS)
    for terms, wanted in (values, 0), (values**2, 1):
        if abs(terms.mean() - wanted) > STRAY * terms.std() / math.sqrt(TRIAL_DRAWS) + 1e-6:
            raise ValueError(
                f"{name} draws values with mean {values.mean():.3g} and variance "
                f"{values.var():.3g}; shift and scale them to 0 and 1"
            )
    return OwnLaw(law)


def sampler(law: str | OwnLaw) -> Law:
    return LAWS[law] if isinstance(law, str) else law
