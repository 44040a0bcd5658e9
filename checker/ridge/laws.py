"""Laws with mean 0 and variance 1, for the entries of a design and for the noise."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from checker.validation import Array

Shape = int | tuple[int, ...]
Law = Callable[[np.random.Generator, Shape], Array]


def _gaussian(rng: np.random.Generator, shape: Shape) -> Array:
    return rng.standard_normal(shape)


def _rademacher(rng: np.random.Generator, shape: Shape) -> Array:
    signs = rng.integers(2, size=shape, dtype=np.bool_).view(np.int8)
    return (2 * signs - 1).astype(np.float64)


def _uniform(rng: np.random.Generator, shape: Shape) -> Array:
    return rng.uniform(-math.sqrt(3), math.sqrt(3), shape)


def _skewed(rng: np.random.Generator, shape: Shape) -> Array:
    """2 with probability 1/5, otherwise −1/2: bounded, with third moment 3/2."""
    values = rng.random(shape)
    np.multiply(values < 0.2, 2.5, out=values)
    values -= 0.5
    return values


def _student(rng: np.random.Generator, shape: Shape) -> Array:
    """Student's t with 10 degrees of freedom. Not sub-Gaussian, so outside the theorems."""
    return rng.standard_t(10, shape) * math.sqrt(0.8)


LAWS: Mapping[str, Law] = {
    "gaussian": _gaussian,
    "rademacher": _rademacher,
    "uniform": _uniform,
    "skewed": _skewed,
    "t10": _student,
}
SUB_GAUSSIAN_LAWS = ("gaussian", "rademacher", "uniform", "skewed")
