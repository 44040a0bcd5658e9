"""Theorems 4.1(2) and 4.2 once more, at the finer resolution that Gaussian designs allow.

A Gaussian draw this large has no matrix, and so no trace for τ̂. τ* stands in for it.
"""

from typing import NamedTuple

import numpy as np

from checker import experiment, limit, ridge
from checker.ridge import Array
from checker.ridge.strategies import Family
from properties.han_xu.distribution.experiments import TOLERANCE
from properties.han_xu.hypotheses import GAUSSIAN_DESIGN
from properties.han_xu.tuning import theorem_4_1, theorem_4_2
from properties.han_xu.tuning.experiment import L_OVER_K, SECTION_4, section_4_families
from properties.han_xu.tuning.oracle import REGRET_SCALE, regret

KNOWN_TAU = (
    "Gaussian designs, with τ* for τ̂ in γ̂: the paper treats them as interchangeable when Σ is "
    "known (lines 497 and 567), and hx.thm-4.1.1 bounds their difference."
)


class LargeStudy(NamedTuple):
    draw: ridge.Draw
    gamma: Array
    in_xi_k: Array


@experiment("hx.tuning-gaussian", given={"family": section_4_families("gaussian")}, cost="linear")
def large(rng: np.random.Generator, size: int, family: Family) -> LargeStudy:
    """One draw with n = size, from the lower end of Ξ_K up to L."""
    setting, narrow = family.setting(size, rng), family.etas(21)
    etas = np.append(narrow, np.geomspace(family.K, L_OVER_K * family.K, 7)[1:])
    draw = ridge.draw(setting, etas, rng, tolerance=TOLERANCE)
    gamma = ridge.fixed_point(setting, etas).tau * np.linalg.norm(draw.duals, axis=1)
    return LargeStudy(draw, gamma, etas <= family.K)


@limit(
    "hx.thm-4.1.2.gaussian",
    cite=theorem_4_1.effective_noise.statement.cite,
    formula=theorem_4_1.effective_noise.statement.formula,
    scope=f"{KNOWN_TAU} Ξ_K is a grid of 21 points with both ends.",
    assuming=GAUSSIAN_DESIGN | SECTION_4,
    experiment=large,
)
def effective_noise(study: LargeStudy) -> tuple[Array, Array]:
    """γ̂ tends to the effective noise: large Gaussian designs."""
    theory = ridge.fixed_point(study.draw.setting, study.draw.etas)
    return study.gamma[study.in_xi_k], theory.gamma[study.in_xi_k]


@limit(
    "hx.thm-4.2.gaussian",
    cite=theorem_4_2.generalised.statement.cite,
    formula=theorem_4_2.generalised.statement.formula,
    scope=f"{KNOWN_TAU} η takes 27 values from the lower end of Ξ_K to L = 4K. {REGRET_SCALE}",
    assuming=GAUSSIAN_DESIGN | SECTION_4,
    experiment=large,
)
def generalised(study: LargeStudy) -> tuple[Array, Array, Array]:
    """Generalised cross-validation is near-optimal for all three risks: large Gaussian designs."""
    draw = study.draw
    risks = np.array([draw.prediction, draw.estimation, draw.in_sample])
    return regret(risks, int(study.gamma.argmin()), draw.setting)
