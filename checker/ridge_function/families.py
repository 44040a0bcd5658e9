"""Recipes for the paper's model that are valid at every size."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from checker.claims.moves import formerly
from checker.laws import LAWS
from checker.ridge_function.curvature import global_curvature
from checker.ridge_function.functions import Link, Loss
from checker.ridge_function.laws import Design, Noise
from checker.ridge_function.notation import family_in_symbols, growth_in_symbols
from checker.ridge_function.standard import as_link, as_loss
from checker.validation import Array, one_of

Direction = Literal["first", "spread", "last"]
Dependence = Literal["none", "own_row", "shared_sign"]

# Bounds on |Y| are rounded up to this times a power of two, so that many share one search for δ.
_LEAST_RESPONSE_BOUND = 4.0


@dataclass(frozen=True)
class Growth:
    """How the smaller of n and p follows the larger: base · (larger / 64)^exponent.

    With an exponent below 1 the ratio of the two tends to 0, so the paper's conditions
    C²p < (1 - α)²n and C²n < (1 - α)²p come to hold whatever the constant.
    """

    base: int = 8
    exponent: float = 0.0

    def smaller(self, larger: int) -> int:
        return max(3, round(self.base * math.pow(larger / 64, self.exponent)))

    def in_symbols(self, n: int | None = None, p: int | None = None) -> dict[str, str]:
        """The smaller size, given the larger."""
        return growth_in_symbols(self, n, p)


@dataclass(frozen=True)
class Mixing:
    """The diagonal matrix A, with at least min(n, p) non-zero singular values.

    The leading `head` · n values fall geometrically from 1 to 1 / `condition`. Any others equal
    the last of those times `tail` · p^(-`decay`): a tail of 0 makes A rank-deficient, and a
    positive decay leaves it invertible with a condition number that grows.
    """

    condition: float = 1.0
    head: int = 1
    tail: float = 1.0
    decay: float = 0.0

    def __post_init__(self) -> None:
        if not (self.condition >= 1 and self.head >= 1 and 0 <= self.tail <= 1 and self.decay >= 0):
            raise ValueError(f"{self} needs condition >= 1, head >= 1, 0 <= tail <= 1, decay >= 0.")

    @property
    def invertible(self) -> bool:
        return self.tail > 0

    @property
    def bounded_condition(self) -> bool:
        """Whether s_1(A) / s_p(A) stays bounded as p grows."""
        return self.invertible and self.decay == 0

    def singular_values(self, n: int, p: int, count: int | None = None) -> Array:
        """All p of them, or the first `count`, which must include the leading ones."""
        leading = min(self.head * n, p)
        values = np.full(count or p, self.tail * p**-self.decay / self.condition)
        values[:leading] = self.condition ** -np.linspace(0, 1, leading)
        return values


@dataclass(frozen=True)
class Signal:
    """The whitened parameter A'θ*: its norm, and where it lies among A's non-zero directions."""

    norm: float = 0.0
    direction: Direction = "first"

    def __post_init__(self) -> None:
        one_of("direction", self.direction, get_args(Direction))

    def parameter(self, singular_values: Array, counts: ArrayLike = 1) -> Array:
        """θ* itself. Each coordinate may stand for `counts` others with its singular value."""
        shares = np.where(singular_values > 0, counts, 0)
        if self.direction != "spread":
            chosen = np.flatnonzero(shares)[0 if self.direction == "first" else -1]
            shares = np.arange(len(shares)) == chosen
        whitened = self.norm * np.sqrt(shares / shares.sum())
        return np.asarray(whitened / np.where(shares, singular_values, 1))


@dataclass(frozen=True, eq=False)
class Sample:
    """One draw: y = f(X θ*) + noise, with X = Z A' and A = diag(singular_values).

    Of several draws, Z, X, `predictors`, `noise` and `y` have one entry each along a first axis.
    """

    Z: Array
    singular_values: Array
    theta: Array
    predictors: Array
    noise: Array
    y: Array

    @cached_property
    def X(self) -> Array:
        return self.Z * self.singular_values


@formerly("checker.ridge_function.families:Family")
@dataclass(frozen=True)
class RidgeFunctionFamily:
    """A model for every n and p. The link and the loss are named, so that it is plain data.

    The noise is independent of the rows, unless `dependence` is "own_row", which multiplies ε_i by
    the sign of Z_i1, or "shared_sign", which gives it the sign of s·Z_i1 for one random sign s.
    """

    link: str = "identity"
    loss: str = "quadratic"
    design: Design = field(default_factory=Design)
    noise: Noise = field(default_factory=Noise)
    mixing: Mixing = field(default_factory=Mixing)
    signal: Signal = field(default_factory=Signal)
    dependence: Dependence = "none"

    def __post_init__(self) -> None:
        one_of("dependence", self.dependence, get_args(Dependence))
        if self.dependence != "none" and self.design.mean != "zero":
            raise ValueError(
                f"dependence={self.dependence!r} needs a first coordinate of either sign, which "
                f"mean={self.design.mean!r} does not give; use mean='zero'."
            )

    def in_symbols(self) -> dict[str, str]:
        """The model as the paper would write it."""
        return family_in_symbols(self)

    @property
    def f(self) -> Link:
        return as_link(self.link)

    @property
    def ell(self) -> Loss:
        return as_loss(self.loss)

    @cached_property
    def predictor_bound(self) -> float:
        """A bound on |X'θ*| that holds at every size; infinite if there is none."""
        along_first = self.signal.direction == "first"
        reach = self.design.first_coordinate_bound if along_first else math.inf
        return self.signal.norm * reach if self.signal.norm else 0.0

    @cached_property
    def _mean_response_bound(self) -> float:
        reach = self.predictor_bound
        return float(np.abs(self.f([-reach, reach]) if reach < math.inf else self.f.range).max())

    @property
    def response_bound(self) -> float:
        """A bound on |Y| that holds at every size; infinite if there is none."""
        return self._mean_response_bound + self.noise.bound

    @property
    def delta(self) -> float:
        """A certified δ with μ >= δ for every θ and every draw; 0 if none is found."""
        return self.delta_at(1.0)

    def delta_at(self, sigma: float) -> float:
        """The same, with the noise multiplied by `sigma`."""
        bound = max(self._mean_response_bound + sigma * self.noise.bound, _LEAST_RESPONSE_BOUND)
        rounded = 2.0 ** math.ceil(math.log2(bound)) if bound < math.inf else bound
        return global_curvature(self.f, self.ell, rounded)

    @property
    def independent_pairs(self) -> bool:
        """Whether the pairs (X_i, ε_i) are independent of each other."""
        return self.dependence != "shared_sign"

    @property
    def centred_score(self) -> bool:
        """Whether E[l'(ε) | X] = 0."""
        values, weights = self.noise.quadrature()
        kept, flipped = self.ell([values, -values], 1) @ weights
        means = {"none": [kept], "own_row": [kept, flipped], "shared_sign": [kept + flipped]}
        return bool(np.abs(means[self.dependence]).max() <= 1e-12 * self.noise.scale)

    def draw(
        self,
        rng: np.random.Generator,
        n: int,
        p: int,
        *,
        sigma: float = 1.0,
        draws: int | None = None,
    ) -> Sample:
        """One sample, or `draws` independent ones, with the noise multiplied by `sigma`."""
        shape = (n,) if draws is None else (draws, n)
        Z = self.design.sample(rng, math.prod(shape), p).reshape(*shape, p)
        singular_values = self.mixing.singular_values(n, p)
        return self.respond(rng, Z, singular_values, self.signal.parameter(singular_values), sigma)

    def respond(
        self, rng: np.random.Generator, Z: Array, singular_values: Array, theta: Array, sigma: float
    ) -> Sample:
        """The sample with these rows."""
        predictors = Z @ (singular_values * theta)
        noise = sigma * self.draw_noise(rng, Z)
        return Sample(Z, singular_values, theta, predictors, noise, self.f(predictors) + noise)

    def draw_noise(self, rng: np.random.Generator, Z: Array) -> Array:
        """ε given Z, or given each of a stack of such matrices."""
        noise = self.noise.sample(rng, Z.shape[:-1])
        if self.dependence == "shared_sign":
            noise = np.abs(noise) * LAWS["rademacher"](rng, (*Z.shape[:-2], 1))
        return noise if self.dependence == "none" else noise * np.sign(Z[..., 0])


Family = RidgeFunctionFamily
"""Its short name, for a program that uses one of the two libraries."""
