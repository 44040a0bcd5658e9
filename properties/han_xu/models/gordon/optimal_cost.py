"""The Gordon cost and the primal cost, against the max-min of D̄."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from checker import Claim, Erratum, corrected, experiment, rate
from checker.ridge import Array, Setting, draw
from checker.ridge.gordon import max_min_value
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.trials import (
    GIVEN,
    TYPICAL_NOISE,
    Trial,
    edge_in_symbols,
    noise_power,
)
from properties.han_xu.models.notation import etas_in_symbols

PRIMAL_LEVELS = 8
MAX_MIN = r"\max_{\beta>0}\min_{\gamma>0}\overline{\mathsf D}_\eta(\beta,\gamma)"
GORDON_COST = r"\min_{w\in B_n(L_w)}L_\eta(w;L_v)"
LIKELY_EVENTS = (
    "The bound Ce^(−t/C) lets an event be likely only while t stays bounded, so the left side is "
    "t if the event occurs and 0 if not, at t = √n."
)
MISSING_CONSTANT = Erratum(
    "edge case",
    "The threshold needs a constant, as in the proof of Theorem 9.2: noise at the edge of "
    "𝓔_(1,ξ)(√(t/n)) moves the cost by √(t/n)/(2τ), which exceeds √(t/n) whenever τ < 1/2.",
)
# τ = 1/4 at η = 0, so the cost moves by twice the threshold.
SMALL_TAU = RidgeFamily(K=4, phi=Fraction(1, 2), low=0.25, high=0.25, norm=0.25)


def gordon_costs(trial: Trial) -> Array:
    return np.array([minimum.value for minimum in trial.minima])


@dataclass(frozen=True)
class PrimalCost:
    """min H_η less the max-min of D̄ for each η, and ‖v̂_η‖ of (9.34) for each η > 0."""

    excess: Array
    dual_lengths: Array
    K: float
    n: int
    t: float

    @property
    def deviation(self) -> float:
        return math.sqrt(self.t / self.n)


@experiment("hx.gordon.primal", given=GIVEN, cost="constant", smallest=1024, size_name="n")
def primal_costs(
    rng: np.random.Generator, size: int, family: RidgeFamily, drift: int
) -> PrimalCost:
    recipe, copies = family.setting(PRIMAL_LEVELS, rng), math.ceil(size / PRIMAL_LEVELS)
    spectrum, size = recipe.spectrum, PRIMAL_LEVELS * copies
    setting = Setting.by_eigenspace(
        spectrum.distinct,
        [int(count) * copies for count in spectrum.multiplicities],
        np.sqrt(recipe.signal_energies),
        family.noise_var,
        family.samples(size),
    )
    etas, t = family.etas(2), math.sqrt(size)
    noise_norm = math.sqrt(setting.samples * noise_power(family, drift, t, size))
    # The cost is stationary at the estimate, so its error is about the square of the tolerance.
    fit = draw(setting, etas, rng, noise_norm=noise_norm, tolerance=1e-3)
    misfit = np.divide(fit.residual, etas, out=np.zeros(len(etas)), where=etas > 0)
    cost = (np.sum(fit.spanned[2] ** 2, axis=1) + misfit) / 2
    dual_lengths = np.sqrt(fit.residual[etas > 0]) / etas[etas > 0]
    return PrimalCost(cost - max_min_value(setting, etas), dual_lengths, family.K, size, t)


def positive_edge_in_symbols(size: int, family: RidgeFamily, drift: int) -> dict[str, Any]:
    etas = family.etas(2)
    return edge_in_symbols(size, family, drift) | {"η": etas_in_symbols(etas[etas > 0])}


def primal_deviation(number: str, sign: int) -> Claim:
    """(9.26) for sign 1 and (9.27) for sign −1, each with its correction."""
    relation, shift = (r"\ge", "+") if sign > 0 else (r"\le", "-")
    event = rf"P^\xi\Big(\min_w H_\eta(w){relation}{MAX_MIN}{shift}"

    @rate(
        f"hx.eq-{number}",
        title=f"{'Upper' if sign > 0 else 'Lower'} deviation of the primal optimal cost",
        cite=f"({number}), in the proof of Theorem 2.3",
        formula=rf"{event}\sqrt{{t/n}}\Big)\le C_1e^{{-t/C_1}}",
        tier="step",
        experiment=primal_costs,
        assuming=TYPICAL_NOISE,
        reading=LIKELY_EVENTS,
        scope=f"Up to {PRIMAL_LEVELS} distinct eigenvalues; η at both ends of Ξ_K.",
        in_symbols=edge_in_symbols,
        erratum=MISSING_CONSTANT,
        examples=[{"family": SMALL_TAU, "drift": sign}],
        uses=[
            "hx.prop-9.1",
            "hx.lem-7.6",
            "hx.thm-6.1.2" if sign > 0 else "hx.thm-6.1.1",
            "hx.eq-6.3",
            "hx.prop-9.9",
            "hx.thm-9.2",
        ],
    )
    def printed(cost: PrimalCost) -> tuple[Array, float]:
        return np.where(sign * cost.excess >= cost.deviation, cost.t, 0), 1

    @corrected(
        printed,
        formula=rf"{event}C_1\sqrt{{t/n}}\Big)\le C_1e^{{-t/C_1}}",
        reading="Checked at t = √n, on the absolute deviation, which bounds both tails.",
    )
    def within_a_constant(cost: PrimalCost) -> tuple[Array, float]:
        return abs(cost.excess), cost.deviation

    return printed
