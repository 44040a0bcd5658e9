"""Gordon's auxiliary problem, (6.2) to (6.4), and its convex surrogates (9.16)."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from checker.ridge.gordon.penalty import Penalty
from checker.ridge.gordon.saddle import POSITIVE, find_saddle
from checker.ridge.gordon.scalar import ScalarProblem, paired_penalty
from checker.ridge.setting import Setting
from checker.validation import Array, nonnegative, penalties, whole_number

Sign = Literal[-1, 1]


class Minimum(NamedTuple):
    """Where the Gordon cost is least, the length β of the dual vector there, and the cost."""

    w: Array
    beta: float
    value: float


@dataclass(frozen=True)
class GordonProblem:
    """The problem for one draw of g, h and the noise ξ, with n `features` and m `samples`.

    The vectors may be written in orthonormal coordinates of any subspaces that hold them, so they
    can be shorter than n and m.
    """

    penalty: Penalty
    g: Array
    h: Array
    noise: Array
    features: int
    samples: int

    def objective(self, eta: float, w: Array, v: Array) -> float:
        """ℓ_η(w, v) of (6.2)."""
        length = math.sqrt(v @ v)
        coupling = float(v @ self._misfit(w) - length * (self.g @ w)) / math.sqrt(self.features)
        return coupling + self.penalty(w) - eta * length**2 / 2

    def cost(self, eta: float, w: Array, dual_radius: float = math.inf) -> float:
        """L_η(w; L_v) of (6.3): the largest value of ℓ_η(w, v) over ‖v‖ ≤ `dual_radius`."""
        return self._cost(eta, w, float(np.linalg.norm(self._misfit(w))), dual_radius)

    def dual(self, eta: float, w: Array, dual_radius: float = math.inf) -> Array:
        """The v at which `cost` is attained."""
        misfit = self._misfit(w)
        length = float(np.linalg.norm(misfit))
        beta = _best_beta(eta, self._slope(w, length), dual_radius)
        return beta * (misfit / length if length else np.eye(1, len(misfit))[0])

    def noise_level(self, sign: Sign, radius: float) -> float:
        """σ±²(L_w) of (6.4), with L_w = `radius`."""
        shift = 2 * radius * abs(self.h @ self.noise)
        return max(float((self.noise @ self.noise + sign * shift) / (self.h @ self.h)), 0.0)

    def surrogate(
        self, sign: Sign, eta: float, w: Array, radius: float, dual_radius: float = math.inf
    ) -> float:
        """L_(η,±)(w; L_v) of (9.16): convex in w, and a bracket for `cost` on ‖w‖ ≤ `radius`."""
        length = math.sqrt((self.h @ self.h) * (w @ w + self.noise_level(sign, radius)))
        return self._cost(eta, w, length, dual_radius)

    def scalar(self, sign: Sign, radius: float) -> ScalarProblem:
        """D_(η,±) of (6.5), whose max-min is the least value of `surrogate`."""
        n = self.features
        aspect = float(self.h @ self.h) / n
        return ScalarProblem(
            self.penalty, self.g / math.sqrt(n), aspect, self.noise_level(sign, radius)
        )

    def minimise(
        self,
        eta: float,
        *,
        radius: float = math.inf,
        dual_radius: float = math.inf,
        start: tuple[float, float] = (1, 1),
    ) -> Minimum:
        """The global minimum of `cost` over ‖w‖ ≤ `radius`. `start` is a guess at (β, γ).

        The cost is convex but for the ball ‖w‖ < ⟨h, ξ⟩/‖h‖², whose radius is of order 1/√m. The
        search runs on a convex minorant that equals the cost outside that ball, so a minimiser
        outside it is global. One inside it is refused.
        """
        penalties(eta)
        if not (radius > 0 and dual_radius > 0):
            raise ValueError(f"the radii are {radius} and {dual_radius}; both must be positive")
        scalar = self.scalar(1, 0)
        centre = float(self.h @ self.noise / (self.h @ self.h))
        floor = max(scalar.noise_var - centre**2, 0)

        def misfit(length: float) -> float:
            return math.sqrt(scalar.aspect * (max(length - centre, 0) ** 2 + floor))

        def slope_in_beta(beta: float, gamma: float) -> float:
            w = scalar.error(beta, gamma)
            return misfit(math.sqrt(w @ w)) - float(scalar.g @ w) - eta * beta

        def slope_in_gamma(beta: float, gamma: float) -> float:
            w = scalar.error(beta, gamma)
            length = math.sqrt(w @ w)
            balance = gamma * scalar.aspect * (length - centre) - length * misfit(length)
            return max(balance, length - radius)

        betas = POSITIVE[0], min(dual_radius, POSITIVE[1])
        beta, gamma = find_saddle(slope_in_beta, slope_in_gamma, start, betas, POSITIVE)
        w = scalar.error(beta, gamma)
        if math.sqrt(w @ w) <= centre * (1 + 1e-9) and centre > 0:
            raise ArithmeticError(
                f"the minimiser lies within {centre:g} of 0, where the Gordon cost is not convex; "
                "use more samples, or a surrogate"
            )
        # The Lagrangian, unlike the cost at η = 0, is continuous in w and so tolerates rounding.
        value = beta * slope_in_beta(beta, gamma) + eta * beta**2 / 2 + self.penalty(w)
        return Minimum(w, beta, value)

    def _misfit(self, w: Array) -> Array:
        return math.sqrt(w @ w) * self.h - self.noise

    def _slope(self, w: Array, misfit: float) -> float:
        return (misfit - float(self.g @ w)) / math.sqrt(self.features)

    def _cost(self, eta: float, w: Array, misfit: float, dual_radius: float) -> float:
        slope = self._slope(w, misfit)
        beta = _best_beta(eta, slope, dual_radius)
        return beta * (slope - (eta * beta / 2 if eta else 0)) + self.penalty(w)


def _best_beta(eta: float, slope: float, most: float) -> float:
    """The β in [0, most] that maximises β·slope − ηβ²/2."""
    if slope <= 0:
        return 0.0
    return min(slope / eta, most) if eta else most


def draw_problem(
    setting: Setting, rng: np.random.Generator, *, copies: int = 1, noise_power: float | None = None
) -> GordonProblem:
    """Draw g and h for `setting` repeated `copies` times, given that ‖ξ‖²/m = `noise_power`.

    Repeating multiplies m, n and each eigenvalue's multiplicity, and keeps the norm of μ0 in each
    eigenspace, so the theory is unchanged. The problem sees g in each eigenspace only along μ0 and
    across it, and h likewise with ξ: the draw is exact in law and its cost is free of `copies`.
    `noise_power` is σ² unless given.
    """
    copies = whole_number("copies", copies, 1)
    power = setting.noise_var if noise_power is None else noise_power
    nonnegative("noise_power", power, 0, each="a mean square")
    m = setting.samples * copies
    return GordonProblem(
        paired_penalty(setting),
        g=_along_and_across(rng, setting.features, copies),
        h=_along_and_across(rng, 1, m),
        noise=np.array([math.sqrt(m * power), 0]),
        features=setting.features * copies,
        samples=m,
    )


def _along_and_across(rng: np.random.Generator, count: int, dimension: int) -> Array:
    """The first coordinates of standard normal vectors, then the norms of what is left of each."""
    across = np.sqrt(2 * rng.standard_gamma((dimension - 1) / 2, count))
    return np.concatenate([rng.standard_normal(count), across])
