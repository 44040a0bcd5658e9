"""Remark 1: the in-sample risk and the residual concentrate down to η = 0."""

import numpy as np

from checker import limit
from properties.han_xu.models.hypotheses import DELOCALISED_SIGNAL, GAUSSIAN_DESIGN, PROPORTIONAL
from properties.han_xu.models.sampled import replicates
from properties.han_xu.models.sampled.experiments import eigenspaces
from properties.han_xu.models.sampled.replicates import averaged
from properties.han_xu.models.settings import BY_EIGENSPACE, GRID, OPEN_POWER, corners, vanishes
from properties.han_xu.section_3.theorem_3_1 import OTHERWISE, Seen, Sides

REMARK = (
    vanishes(r"\sup_{\eta\in\Xi_K}|R^{\#}(\eta)-\bar R^{\#}(\eta)|")
    + r",\quad\#\in\{\mathsf{in},\mathsf{res}\}"
)


@limit(
    "hx.rem-1",
    cite="Remark 1",
    formula=REMARK,
    scope=f"{OPEN_POWER} {BY_EIGENSPACE} {GRID}",
    examples=corners(),
    assuming=GAUSSIAN_DESIGN | PROPORTIONAL,
    experiment=eigenspaces,
    uses=["hx.lem-11.4"],
)
def down_to_interpolation(seen: Seen) -> Sides:
    """The in-sample risk and the residual concentrate down to η = 0."""
    eta, tau, gamma = seen.etas, seen.theory.tau, seen.theory.gamma
    phi, noise_var = seen.setting.phi, seen.setting.noise_var
    misfit = (eta * gamma / tau) ** 2
    printed = misfit + phi * noise_var * (1 - 2 * eta / (phi * tau)), misfit
    return np.stack([seen.draw.in_sample, seen.draw.residual], -1), np.stack(printed, -1)


down_to_interpolation_elsewhere = limit(
    "hx.rem-1.universal",
    title="The in-sample risk and the residual concentrate down to η = 0: other designs",
    cite="Remark 1",
    formula=REMARK,
    scope=OTHERWISE,
    assuming=PROPORTIONAL | DELOCALISED_SIGNAL,
    experiment=replicates.replicates,
    uses=["hx.lem-11.4.universal"],
)(averaged(down_to_interpolation.sides))
