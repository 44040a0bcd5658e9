"""Many samples of one size at once. Each quantity has an entry for each, and is computed once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge_function import ConvergenceError, RidgeFunctionFamily, Sample, invert_link
from checker.ridge_function.curvature import weight_from_jets
from checker.ridge_function.wide import draw_with_fresh_row
from checker.validation import Array
from properties.caron_chretien.models.hypotheses import delta_near_truth

# Newton's method squares the error, so a step this small leaves far less than draws can resolve.
_LAST_STEP, _MOST_STEPS = 1e-3, 60
# An error may be exactly 0, and then the steps are what rounding leaves.
_ROUNDING = 1e-12


def norm(vectors: ArrayLike) -> Array:
    return np.asarray(np.linalg.norm(np.asarray(vectors), axis=-1))


def times(matrices: Array, vectors: Array) -> Array:
    return (matrices @ vectors[..., None])[..., 0]


def transposed(matrices: Array) -> Array:
    return matrices.swapaxes(-1, -2)


def solve(matrices: Array, vectors: Array) -> Array:
    return np.asarray(np.linalg.solve(matrices, vectors[..., None])[..., 0], dtype=float)


def least_norm(designs: Array, targets: Array) -> Array:
    """The shortest solution of design·v = targets, for designs with independent rows."""
    try:
        return times(transposed(designs), solve(designs @ transposed(designs), targets))
    except np.linalg.LinAlgError:
        # The Gram matrix is several times as fast, but squares a condition number that can be 10⁸.
        return times(np.asarray(np.linalg.pinv(designs), dtype=float), targets)


@dataclass(frozen=True)
class Draws:
    family: RidgeFunctionFamily
    sample: Sample
    n: int
    p: int
    sigma: float

    @property
    def K_noise(self) -> float:
        return self.sigma * self.family.noise.psi2_norm

    @property
    def C_link(self) -> float:
        return self.family.f.slope_bound

    @property
    def C_loss(self) -> float:
        return self.family.ell.curvature_bound

    @property
    def delta(self) -> float:
        return delta_near_truth(self.family, self.sigma)

    def s(self, index: int) -> float:
        """s_index(A). A wide sample may leave out columns, whose value is that of its last."""
        return float(self.sample.singular_values[:index][-1])

    @cached_property
    def truth(self) -> Array:
        """A'θ*."""
        return self.sample.singular_values * self.sample.theta

    def scores_and_weights(self, predictors: Array) -> tuple[Array, Array]:
        """The terms of the gradient (18), and μ, at these linear predictors."""
        link = self.family.f.jet(predictors)
        slope, bend = self.family.ell.jet(self.sample.y - link[0], (1, 2))
        return slope * link[1], weight_from_jets(link, {1: slope, 2: bend})

    @cached_property
    def at_truth(self) -> tuple[Array, Array]:
        """D_ν ℓ′(ε), and μ at θ*."""
        return self.scores_and_weights(self.sample.predictors)

    @cached_property
    def singular(self) -> tuple[Array, Array]:
        """The singular values of Z, smallest first, and its singular vectors on the short side."""
        short = transposed(self.sample.Z) if self.n > self.p else self.sample.Z
        squares, vectors = np.linalg.eigh(short @ transposed(short))
        return np.sqrt(squares), vectors


@dataclass(frozen=True)
class TallDraws(Draws):
    counts: Array | float = 1.0
    """How often each row of the sample occurs in each draw."""

    def newton_step(self, scores: Array, weights: Array) -> Array:
        """The d with Z'D_μ Z d = Z'·scores."""
        columns = transposed(self.sample.Z)
        hessians = (columns * (self.counts * weights)[:, None]) @ self.sample.Z
        return solve(hessians, times(columns, self.counts * scores))

    @cached_property
    def newton_direction(self) -> Array:
        return self.newton_step(*self.at_truth)

    @cached_property
    def error(self) -> Array:
        """A'(θ̂ − θ*) for the minimiser of the risk (17), which must be strongly convex."""
        error = step = self.newton_direction
        if (self.family.link, self.family.loss) == ("identity", "quadratic"):
            return error
        damping = np.ones(len(error))
        for _ in range(_MOST_STEPS):
            predictors = self.sample.predictors + times(self.sample.Z, error)
            previous, step = step, self.newton_step(*self.scores_and_weights(predictors))
            damping[norm(step) > norm(previous) * (1 - damping / 4)] = 1 / 2  # It overshot.
            error = error + damping[:, None] * step
            if np.all(norm(step) <= _LAST_STEP * norm(error) + _ROUNDING * self.sigma):
                return error
        raise ConvergenceError("Newton's method did not settle; is the risk strongly convex?")

    def project(self, vectors: Array) -> Array:
        """U'v, where Z = UΣV'."""
        values, right = self.singular
        return times(transposed(right), times(transposed(self.sample.Z), vectors)) / values


@dataclass(frozen=True)
class WideDraws(Draws):
    fresh: Sample

    @cached_property
    def targets(self) -> Array:
        """f⁻¹(Y), the linear predictors that every interpolator shares."""
        return invert_link(self.family.f, self.sample.y.ravel()).reshape(self.sample.y.shape)

    @cached_property
    def nearest_error(self) -> Array:
        """The shortest A'(θ̂ − θ*) over all stationary points θ̂. It lies in the range of A'.

        X has rank n, f' has no zero and ℓ' has only one, so these are the interpolators.
        """
        in_range = self.sample.singular_values > 0
        Z = self.sample.Z if in_range.all() else self.sample.Z * in_range
        return least_norm(Z, self.targets - self.sample.predictors)

    @cached_property
    def fitted_noise(self) -> Array:
        """X'(XX')⁺ε."""
        return least_norm(self.sample.X, self.sample.noise)

    def fresh_predictor(self, theta: Array) -> Array:
        return np.asarray((self.fresh.X * theta).sum(axis=1))

    @cached_property
    def prediction_gap(self) -> Array:
        """|f(x'θ°) − f(x'θ*)| at the fresh point x, for the interpolator θ° of least norm."""
        fitted = self.fresh_predictor(least_norm(self.sample.X, self.targets))
        return np.abs(self.family.f(fitted) - self.family.f(self.fresh.predictors))


def draw_tall(
    rng: np.random.Generator,
    draws: int,
    family: RidgeFunctionFamily,
    n: int,
    p: int,
    sigma: float = 1.0,
) -> TallDraws:
    return TallDraws(family, family.draw(rng, n, p, sigma=sigma, draws=draws), n, p, sigma)


def draw_wide(
    rng: np.random.Generator,
    draws: int,
    family: RidgeFunctionFamily,
    n: int,
    p: int,
    sigma: float = 1.0,
) -> WideDraws:
    sample, fresh = draw_with_fresh_row(family, rng, n, p, sigma=sigma, draws=draws)
    return WideDraws(family, sample, n, p, sigma, fresh)
