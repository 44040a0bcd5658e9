"""Theorem 9.2: the Gordon cost concentrates on the deterministic max-min.

As printed the threshold is √(t/n) with no constant, while ‖ξ‖²/m may itself be off by √(t/n).
The cost is linear in ‖ξ‖²/m with slope 1/(2τ), so that alone crosses the threshold if τ < 1/2.
"""

import math

import numpy as np

from checker import corrected, rate
from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.optimal_cost import (
    GORDON_COST,
    LIKELY_EVENTS,
    MAX_MIN,
    MISSING_CONSTANT,
    SMALL_TAU,
    gordon_costs,
)
from properties.han_xu.models.gordon.trials import (
    GIVEN,
    LARGE_RADII,
    SCOPE,
    SMALLEST,
    TYPICAL_NOISE,
    Trial,
    draw_trial,
    edge_in_symbols,
    trials,
)
from properties.han_xu.models.notation import etas_in_symbols


@rate(
    "hx.thm-9.2",
    cite="Theorem 9.2",
    formula=rf"P^\xi\Big(\big|{GORDON_COST}-{MAX_MIN}\big|\ge\sqrt{{t/n}}\Big)\le Ce^{{-t/C}}",
    tier="step",
    given=GIVEN,
    cost="constant",
    smallest=SMALLEST,
    assuming=TYPICAL_NOISE,
    reading=f"{LIKELY_EVENTS} {LARGE_RADII}",
    scope=SCOPE,
    size_name="n",
    in_symbols=lambda size, family, drift: (
        edge_in_symbols(size, family, drift) | {"η": etas_in_symbols(family.etas(3))}
    ),
    erratum=MISSING_CONSTANT,
    examples=[{"family": SMALL_TAU, "drift": 1}],
    uses=[
        "hx.prop-9.3.bracket",
        "hx.prop-9.3.local",
        "hx.prop-9.4",
        "hx.prop-9.5.a",
        "hx.lem-7.7",
        "hx.lem-8.3",
        "hx.lem-8.4",
    ],
)
def gordon_cost(
    rng: np.random.Generator, size: int, family: RidgeFamily, drift: int
) -> tuple[Array, float]:
    """The Gordon cost concentrates on the deterministic max-min."""
    trial = draw_trial(rng, size, family, drift, t=math.sqrt(size))
    return np.where(abs(gordon_costs(trial) - trial.limit) >= trial.deviation, trial.t, 0), 1


@corrected(
    gordon_cost,
    formula=rf"P^\xi\Big(\big|{GORDON_COST}-{MAX_MIN}\big|\ge C\sqrt{{t/n}}\Big)\le Ce^{{-t/C}}",
    experiment=trials,
    reading=LARGE_RADII,
    examples=(),
    in_symbols=None,
)
def gordon_cost_within_a_constant(trial: Trial) -> tuple[Array, float]:
    return abs(gordon_costs(trial) - trial.limit), trial.deviation
