"""Proposition 9.5: the deterministic max-min is localised, and continuous at η = 0."""

from fractions import Fraction
from typing import Any

import numpy as np

from checker import Erratum, corrected, rate
from checker.ridge import Array, Setting, fixed_point
from checker.ridge.gordon import max_min_value, population_problem
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.scalar_max_min import BOXED, FREE, MEAN, SMALLEST_BOX
from properties.han_xu.models.gordon.trials import BOUNDED, distance_from_one, gaussian_families
from properties.han_xu.models.hypotheses import OVERPARAMETRISED
from properties.han_xu.models.notation import etas_in_symbols


def fixed_setting(family: RidgeFamily, n: int) -> Setting:
    """These statements are about every μ0, so any one direction serves for a uniform signal."""
    return family.setting(n, np.random.default_rng(n))


@rate(
    "hx.prop-9.5.a",
    cite="Proposition 9.5",
    formula=f"{FREE}{MEAN}={BOXED}{MEAN}",
    tier="step",
    given={"family": gaussian_families()},
    cost="linear",
    assuming=BOUNDED,
    reading=SMALLEST_BOX,
    size_name="n",
    uses=["hx.prop-9.5.saddle", "hx.prop-2.1.2a", "hx.prop-2.1.2b"],
)
def deterministic_localised(size: int, family: RidgeFamily) -> tuple[float, float]:
    """The deterministic max-min is localised to a box."""
    setting, etas = fixed_setting(family, size), family.etas(3)
    problem, point = population_problem(setting), fixed_point(setting, etas)
    # The fixed point only tells the solver where to begin.
    starts = zip(etas, point.gamma / point.tau, point.gamma, strict=True)
    saddles = [problem.max_min(eta, start=(beta, gamma)) for eta, beta, gamma in starts]
    return distance_from_one(np.array([(saddle.beta, saddle.gamma) for saddle in saddles])), 1


def below_square(size: int, family: RidgeFamily) -> dict[str, Any]:
    """The statement is deterministic, so the laws are left out."""
    m, etas = min(family.samples(size), size - 1), np.maximum(family.etas(), 1 / size)
    return {"m": m, "φ": Fraction(m, size), "η": etas_in_symbols(etas), "Z_ij": None, "ξ_i/σ": None}


@rate(
    "hx.prop-9.5.b",
    cite="(9.13), in Proposition 9.5",
    formula=rf"\big|{FREE}{MEAN}-{FREE}\overline{{\mathsf D}}_0\big|\le C\eta",
    tier="step",
    given={"family": gaussian_families(("wide", "nearly-square", "square"))},
    cost="linear",
    assuming=BOUNDED,
    reading=(
        "The proposition does not ask that 0 lie in Ξ_K. Only m < n is drawn, since otherwise the "
        "max-min at η = 0 is infinite."
    ),
    size_name="n",
    in_symbols=below_square,
    erratum=Erratum(
        "edge case",
        "The localisation covers η = 0 only when n/m ≥ 1 + 1/K; as m/n rises to 1 the max-min at "
        "η = 0 grows without bound, and from there on it is infinite.",
    ),
    examples=[{"family": RidgeFamily(phi=Fraction(1))}],
    uses=["hx.prop-9.5.a"],
)
def continuous_at_zero(size: int, family: RidgeFamily) -> tuple[Array, Array]:
    """The deterministic max-min moves by O(η) from η = 0."""
    full = fixed_setting(family, size)
    setting = Setting(full.covariance, full.signal, full.noise_var, min(full.samples, size - 1))
    etas = np.maximum(family.etas(), 1 / size)
    return abs(max_min_value(setting, etas) - max_min_value(setting, 0)), etas


corrected(
    continuous_at_zero,
    given={"family": gaussian_families(("wide",))},
    assuming=OVERPARAMETRISED,
    reading="The least η on the grid is 1/n, so the ladder also takes η to 0.",
)(continuous_at_zero)
