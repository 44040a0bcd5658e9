"""Shared by draws of Gordon's problem at very large n, shared by the rates of sections 8 and 9."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import experiment
from checker.ridge import Array, FixedPoint, Setting, fixed_point
from checker.ridge.gordon import GordonProblem, Minimum, Saddle, Sign, draw_problem, max_min_value
from checker.ridge.strategies import ASPECTS, COVARIANCES, RidgeFamily, families
from properties.han_xu.models.hypotheses import ASPECT, BOUNDED_SIGNAL, HARMONIC_MEAN, NOISE
from properties.han_xu.models.notation import etas_in_symbols

LEVELS = 60
# The statements need a small δ. From here on σ±² is near σ² in every family.
SMALLEST = 2**18
SIGNS: tuple[Sign, Sign] = (-1, 1)
SCOPE = (
    f"Spectra of up to {LEVELS} distinct eigenvalues, each repeated in proportion to n; "
    "η at both ends of its range and one point between."
)
LARGE_RADII = (
    "The radii L_w and L_v are large enough to hold the saddle point, so the constraints are "
    "inactive; Proposition 9.9 checks that radii of constant order suffice."
)
OWN_EVENT = "δ and M are the smallest for which the draw lies in the event; both vanish as stated."

BOUNDED = ASPECT | NOISE | HARMONIC_MEAN | BOUNDED_SIGNAL
TYPICAL_NOISE = {**BOUNDED, "|‖ξ‖²/m − σ²| ≤ √(t/n)": lambda drift: abs(drift) <= 1}


def gaussian_families(aspects: tuple[str, ...] = ASPECTS) -> st.SearchStrategy[RidgeFamily]:
    """All that BOUNDED allows. Given ξ only its norm matters, so one law of noise serves."""
    return families(
        aspects=aspects,
        covariances=COVARIANCES,
        norms=(1.0, 2.0, 0.25, 0.0),
        designs="gaussian",
        noises="gaussian",
    )


GIVEN = {"family": gaussian_families(), "drift": st.sampled_from([1, 0, -1])}


def noise_power(family: RidgeFamily, drift: int, t: float, n: int) -> float:
    """‖ξ‖²/m at the centre (drift 0) or at an end (±1) of the event 𝓔_(1,ξ)(√(t/n))."""
    return family.noise_var + drift * math.sqrt(t / n)


def edge_in_symbols(size: int, family: RidgeFamily, drift: int) -> dict[str, Any]:
    """The values at t = √n. Only the length of ξ matters, so it has no law."""
    power = f"σ² {'+' if drift > 0 else '−'} √(t/n)" if drift else "σ²"
    return {
        "η": etas_in_symbols(family.etas(2)),
        "t": f"√n = {math.sqrt(size):,.0f}",
        "ξ_i/σ": None,
        "ξ": f"any vector with ‖ξ‖²/m = {power}",
    }


@dataclass(frozen=True)
class Trial:
    """One draw of g and h. Each part is solved when a claim first asks for it."""

    family: RidgeFamily
    setting: Setting
    problem: GordonProblem
    t: float

    @property
    def deviation(self) -> float:
        """√(t/n)."""
        return math.sqrt(self.t / self.problem.features)

    @cached_property
    def g_n(self) -> Array:
        return self.problem.g / math.sqrt(self.problem.features)

    @cached_property
    def point(self) -> FixedPoint:
        """The fixed point (2.1), on a grid over Ξ_K."""
        return fixed_point(self.setting, self.family.etas(3))

    @cached_property
    def limit(self) -> Array:
        """The max-min of D̄."""
        return max_min_value(self.setting, self.point.eta)

    def population_minimisers(self, point: FixedPoint) -> list[Array]:
        """w_(η,*) of (9.14), for each η."""
        pairs = zip(point.gamma, point.tau, strict=True)
        return [self.problem.penalty.prox(gamma * self.g_n, tau) for gamma, tau in pairs]

    @cached_property
    def radius(self) -> float:
        """An L_w that is free of n, and holds the population minimisers with room to spare."""
        return 1 + 2 * math.sqrt(self.point.prediction.max())

    def start(self, index: int) -> tuple[float, float]:
        """(β*, γ*), from where the solvers set out."""
        gamma = float(self.point.gamma[index])
        return gamma / float(self.point.tau[index]), gamma

    @cached_property
    def minima(self) -> list[Minimum]:
        """The global minimum of L_η, for each η."""
        etas = enumerate(self.point.eta)
        return [self.problem.minimise(eta, start=self.start(index)) for index, eta in etas]

    @cached_property
    def saddles(self) -> dict[Sign, list[Saddle]]:
        """The saddle point of D_(η,±), for each sign and η."""
        return {
            sign: [
                self.problem.scalar(sign, self.radius).max_min(eta, start=self.start(index))
                for index, eta in enumerate(self.point.eta)
            ]
            for sign in SIGNS
        }

    def of_saddles(self, name: str) -> Array:
        """beta, gamma, tau or value: a row for each sign and a column for each η."""
        return np.array([[getattr(s, name) for s in row] for row in self.saddles.values()])

    @cached_property
    def _resolvent_powers(self) -> tuple[Array, Array]:
        """(Σ(Σ + τ)⁻¹)^ℓ for ℓ = 1, 2, and τ(Σ + τ)⁻¹, on a grid of τ from 0 to nearly ∞."""
        taus = np.append(0, np.logspace(-3, 4, 36))[:, None]
        kept = self.problem.penalty.eigenvalues / (self.problem.penalty.eigenvalues + taus)
        return np.array([kept, kept**2]), 1 - kept

    @cached_property
    def linear_terms(self) -> float:
        """The largest |Δ_ℓ(τ)| of Lemma 8.3."""
        (kept, _), lost = self._resolvent_powers
        aligned = self._root_signal * self.problem.g
        return float(abs(np.array([lost, 2 * lost * kept]) @ aligned).max())

    @cached_property
    def quadratic_terms(self) -> float:
        """The largest |Ξ_ℓ(τ) − EΞ_ℓ(τ)| of Lemma 8.4."""
        powers, problem = self._resolvent_powers[0], self.problem
        return float(abs(powers @ problem.g**2 - problem.features * powers.mean(axis=-1)).max())

    @cached_property
    def perturbation(self) -> float:
        """M/√n + δ, for the smallest M ≥ 1 and δ whose events hold this draw."""
        problem, n, m = self.problem, self.problem.features, self.problem.samples
        delta = max(
            abs(problem.g @ problem.g / n - 1),
            abs(problem.h @ problem.h / m - 1),
            abs(self._root_signal @ self.g_n),
            abs(problem.h @ problem.noise / n),
            abs(problem.noise @ problem.noise / m - self.setting.noise_var),
        )
        M = max(1, self.linear_terms, self.quadratic_terms / math.sqrt(n))
        return float(M / math.sqrt(n) + delta)

    @property
    def _root_signal(self) -> Array:
        return np.sqrt(self.problem.penalty.eigenvalues) * self.problem.penalty.signal


def draw_trial(
    rng: np.random.Generator, size: int, family: RidgeFamily, drift: int = 0, t: float | None = None
) -> Trial:
    """A trial with about `size` features. By default t = log(en), the low end of its range."""
    copies = math.ceil(size / LEVELS)
    setting, n = family.setting(LEVELS, rng), LEVELS * copies
    t = 1 + math.log(n) if t is None else t
    power = noise_power(family, drift, t, n)
    return Trial(family, setting, draw_problem(setting, rng, copies=copies, noise_power=power), t)


trials = experiment("hx.gordon", given=GIVEN, cost="constant", smallest=SMALLEST, size_name="n")(
    draw_trial
)


def distance_from_one(*values: Array) -> float:
    """The least C such that every value lies in [1/C, C]."""
    return float(np.exp(abs(np.log(values)).max()))


OVER_TAU = f"{SCOPE} The supremum is over 37 values of τ from 0 to 10⁴, at t = log(en)."
