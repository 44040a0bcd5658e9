"""Theorem 10.4: the optimal cost is universal."""

from checker import limit
from checker.ridge import Array
from checker.ridge.gordon import max_min_value
from properties.han_xu.models.hypotheses import DELOCALISED_SIGNAL, GAUSSIAN_DESIGN, PROPORTIONAL
from properties.han_xu.models.sampled import replicates
from properties.han_xu.models.sampled.experiments import Observation, eigenspaces
from properties.han_xu.models.sampled.optimal_cost import MAX_MIN, optimal_cost
from properties.han_xu.models.sampled.replicates import Replicates, averaged
from properties.han_xu.models.settings import BY_EIGENSPACE, GRID, out_of_reach, vanishes


@limit(
    "hx.thm-10.4",
    tier="step",
    cite="Theorem 10.4",
    formula=vanishes(rf"\min_wH_{{\eta;Z}}(w)-{MAX_MIN}"),
    scope=f"{out_of_reach('Cρ₀^(−3)·n^(−1/6+3ϑ)')} {replicates.WITH_ALIGNED}",
    assuming=PROPORTIONAL | DELOCALISED_SIGNAL,
    experiment=replicates.replicates,
    uses=["hx.prop-10.3", "hx.thm-10.2", "hx.eq-9.26", "hx.eq-9.27"],
)
@averaged
def global_cost(seen: Replicates) -> tuple[Array, Array]:
    """The optimal cost is universal."""
    (sigma, _, energies), tau = seen.eigenspaces, seen.theory.tau
    # D̄ at its saddle point, which is the solution of (2.1).
    level = (seen.setting.noise_var / tau + energies @ (sigma / (sigma + tau[:, None])).T) / 2
    return optimal_cost(seen.estimates, seen.draw.residual, seen.etas), level


@limit(
    "hx.thm-10.4.gaussian",
    tier="step",
    cite=global_cost.statement.cite,
    formula=global_cost.statement.formula,
    scope=f"{BY_EIGENSPACE} Every signal is allowed, as in (9.26) and (9.27). {GRID}",
    assuming=GAUSSIAN_DESIGN | PROPORTIONAL,
    experiment=eigenspaces,
    uses=["hx.eq-9.26", "hx.eq-9.27"],
)
def gaussian_cost(seen: Observation) -> tuple[Array, Array]:
    """The optimal cost tends to the deterministic max-min: large Gaussian designs."""
    cost = optimal_cost(seen.draw.spanned.estimates, seen.draw.residual, seen.etas)
    return cost, max_min_value(seen.setting, seen.etas)
