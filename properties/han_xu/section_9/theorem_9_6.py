"""Theorem 9.6: the Gordon cost is higher on the exceptional set."""

import math
from dataclasses import replace

import numpy as np
import scipy
from hypothesis import strategies as st

from checker import rate
from checker.ridge import Array
from checker.ridge.gordon import Minimum, Penalty, population_problem
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.minimisers import GORDON_USES
from properties.han_xu.models.gordon.trials import (
    GIVEN,
    LARGE_RADII,
    LEVELS,
    SCOPE,
    SMALLEST,
    TYPICAL_NOISE,
    Trial,
    draw_trial,
)


def furthest_within(trial: Trial, index: int, direction: Array, level: float) -> Array:
    """The w that maximises ⟨direction, μ⟩ among those whose Gordon cost is at most `level`.

    It minimises the cost less θ⟨direction, μ⟩ for some θ > 0, which only moves the μ0 in F.
    """
    F, eta = trial.problem.penalty, trial.point.eta[index]
    least = trial.minima[index].value

    def tilted(theta: float) -> Minimum:
        penalty = Penalty(F.eigenvalues, F.signal - theta * direction)
        found = replace(trial.problem, penalty=penalty).minimise(eta, start=trial.start(index))
        return found._replace(value=found.value - penalty(found.w) + F(found.w))

    def shortfall(theta: float) -> float:
        return math.sqrt(tilted(theta).value - least) - math.sqrt(level - least)

    # By strong convexity the cost rises by at most θ²/2, so the root lies above this.
    guess = math.sqrt(2 * (level - least))
    return tilted(scipy.optimize.newton(shortfall, guess, x1=2 * guess, rtol=1e-2)).w


@rate(
    "hx.thm-9.6",
    cite="Theorem 9.6",
    formula=r"P^\xi\Big(\min_{w\in D_{\eta;C(t/n)^{1/4}}(\mathsf g)\cap B_n(L_w)}L_\eta(w;L_v)"
    r"\le\max_{\beta>0}\min_{\gamma>0}\overline{\mathsf D}_\eta+\sqrt{t/n}\Big)\le Ce^{-t/C}",
    tier="step",
    size_name="n",
    given={
        **GIVEN,
        "eta_index": st.integers(0, 2),
        "eigenspaces": st.sampled_from([(0, LEVELS), (0, 1), (LEVELS - 1, LEVELS)]),
        "side": st.sampled_from([1, -1]),
    },
    cost="constant",
    smallest=SMALLEST,
    assuming=TYPICAL_NOISE,
    reading=(
        "The left side is how far g strays from its mean over the w that cost at most √(t/n) more "
        f"than the max-min, or than the least cost if that is higher. {LARGE_RADII}"
    ),
    scope=f"g is linear in μ: along the top eigenspace, the bottom one, or all at once. {SCOPE}",
    uses=["hx.prop-9.8", *GORDON_USES],
)
def exceptional_set(
    rng: np.random.Generator,
    size: int,
    family: RidgeFamily,
    drift: int,
    eta_index: int,
    eigenspaces: tuple[int, int],
    side: int,
) -> tuple[float, float]:
    """The Gordon cost is higher on the exceptional set."""
    trial = draw_trial(rng, size, family, drift)
    direction = np.zeros(2 * LEVELS)
    direction[slice(*eigenspaces)] = side / math.sqrt(eigenspaces[1] - eigenspaces[0])
    level = max(trial.limit[eta_index], trial.minima[eta_index].value) + trial.deviation
    w = furthest_within(trial, eta_index, direction, level)
    # On the coordinates that `direction` reads, the population problem's w is the mean of w_(η,*).
    mean = population_problem(trial.setting).error(*trial.start(eta_index))
    estimate = trial.problem.penalty.estimate
    return abs(float(direction @ (estimate(w) - estimate(mean)))), math.sqrt(trial.deviation)
