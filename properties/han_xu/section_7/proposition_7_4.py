"""Proposition 7.4: concentration of the Moreau envelope."""

import math

import numpy as np
from hypothesis import strategies as st

from checker import rate
from checker.ridge.gordon import population_problem
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.trials import LEVELS, draw_trial, gaussian_families

powers = st.sampled_from([0, 0.25, -0.25])


@rate(
    "hx.prop-7.4",
    cite="Proposition 7.4",
    formula=r"P\Big(|(\mathrm{id}-E)\,\mathsf e_F(\gamma g_n;\tau)|\ge C\big\{v\,E^{1/2}"
    r"\mathsf e_F(\gamma g_n;\tau)\sqrt{t/n}+v^2t/n\big\}\Big)\le Ce^{-t/C}",
    tier="step",
    size_name="n",
    in_symbols=lambda gamma_power, tau_power: {
        "γ": f"n^({gamma_power:g})",
        "τ": f"n^({tau_power:g})",
    },
    given={"family": gaussian_families(), "gamma_power": powers, "tau_power": powers},
    cost="constant",
    quantile=0.75,
    reading="γ > 0. Since C is universal, γ and τ move with n, as powers of it.",
    scope=f"t = 1, and spectra of up to {LEVELS} distinct eigenvalues, each repeated.",
    uses=["hx.eq-7.2", "hx.prop-b.1"],
)
def envelope_concentrates(
    rng: np.random.Generator, size: int, family: RidgeFamily, gamma_power: float, tau_power: float
) -> tuple[float, float]:
    """Concentration of the Moreau envelope."""
    trial = draw_trial(rng, size, family)
    F, n, gamma, tau = (
        trial.problem.penalty,
        trial.problem.features,
        size**gamma_power,
        size**tau_power,
    )
    mean = F.envelope(gamma * population_problem(trial.setting).g, tau)
    resolvent = 1 / (F.eigenvalues + tau)
    v = gamma * math.sqrt(tau * resolvent.max() ** 2 + (F.eigenvalues * resolvent**2).max())
    return abs(F.envelope(gamma * trial.g_n, tau) - mean), v * math.sqrt(mean / n) + v**2 / n
