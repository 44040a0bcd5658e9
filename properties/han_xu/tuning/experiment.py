"""The draws that the theorems of Section 4 share: one data set, tuned by GCV and by k folds."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import experiment, ridge
from checker.ridge import Array
from checker.ridge.strategies import Family, families
from properties.han_xu import hypotheses
from properties.han_xu.hypotheses import Hypotheses
from properties.han_xu.tuning.oracle import regret, risks_along

# L ≥ K/δ², at δ = 1/2.
L_OVER_K = 4

DESIGN = hypotheses.SUB_GAUSSIAN | hypotheses.ASPECT | hypotheses.SPECTRUM
NOISY_OR_WIDE: Hypotheses = {
    "1/K ≤ σ² ≤ K, or else σ² ≤ K and n/m ≥ 1 + 1/K": lambda family: (
        family.noise_bounded() or (family.noise_var <= family.K and family.overparametrised())
    )
}
# The volume of the ball, and so every set of "most" signals, gathers at its surface.
ON_THE_SPHERE: Hypotheses = {"‖μ0‖ = 1": lambda family: family.norm == 1}
SECTION_4 = DESIGN | NOISY_OR_WIDE | hypotheses.MOST_SIGNALS | ON_THE_SPHERE

SIZE = "The size is m + n, and the designs are Gaussian, Rademacher, uniform and skewed."
ON_XI_K = f"{SIZE} The supremum over Ξ_K is taken on five points that include both ends."
ON_XI_L = f"{SIZE} δ = 1/2 and L = 4K, and Ξ_L is a grid of about 28 points with both ends."
NOISE_FLOOR = (
    "Under heavy noise a data set of these sizes locates the best penalty only roughly, so the "
    "first two scales are at least σ²/2 and σ² tr(Σ⁻¹)/(2n)."
)
GROWING_FOLDS = (
    "The term 1/k does not vanish at fixed k, so k grows here like log n. The whole error term and "
    "the probability bound then tend to 0. The batches exceed log⁴ m rows from some size on, "
    "which is all that a limit needs, although that size is beyond the ladder."
)


def features(family: Family, size: int) -> int:
    """n, when the size is m + n: a draw then costs about the same at every aspect ratio."""
    return round(size / (1 + family.phi))


def folds(family: Family, size: int, five_at: int = 800) -> int:
    """Five at one size and growing like its logarithm, or as many as keep the batches small."""
    n = features(family, size)
    fewest = math.ceil(family.samples(n) / (n // (2 * family.K)))
    return max(5 + math.ceil(math.log(size / five_at)), fewest)


def small_batches(count: Callable[[Family, int], int]) -> Hypotheses:
    def holds(family: Family, size: int) -> bool:
        n = features(family, size)
        return 2 * family.K * math.ceil(family.samples(n) / count(family, size)) <= n

    return {"no batch has more than n/(2K) rows": holds}


SMALL_BATCHES = small_batches(folds)


class Study:
    """One data set over a grid of Ξ_L, beside the theory."""

    def __init__(self, rng: np.random.Generator, size: int, family: Family) -> None:
        self.setting = family.setting(features(family, size), rng)
        self._X, self._y, *_ = ridge.sample(self.setting, rng)
        self._folds = folds(family, size)
        narrow = family.etas(5)
        etas = np.union1d(narrow, replace(family, K=L_OVER_K * family.K).etas(24))
        self.in_xi_k = np.isin(etas, narrow)
        self.gcv = ridge.gcv(self._X, self._y, etas)
        self.fit = self.gcv.fit
        self.theory = ridge.fixed_point(self.setting, etas)

    @cached_property
    def kfold(self) -> ridge.Tuned:
        return ridge.kfold(self._X, self._y, self.fit.etas, folds=self._folds)

    def intervals(self, alpha: float) -> ridge.Intervals:
        """CI_j(η) of (4.7), centred with τ* as in (4.6)."""
        sigma = self.setting.covariance
        return ridge.intervals(self.fit, sigma, level=1 - alpha, tau=self.theory.tau)

    def regret(self, tuned: ridge.Tuned) -> tuple[Array, Array, Array]:
        risks = risks_along(self.fit, self.setting)
        return regret(risks, tuned.index, self.setting, floor=self.setting.noise_var / 2)


def section_4_families(**options: Any) -> st.SearchStrategy[Family]:
    """Both cases of Theorem 4.1(2): noise of order 1, or any noise with a wide design."""
    most_signals = partial(families, signals="uniform", norms=[1.0], **options)
    return most_signals() | most_signals(aspects="wide", noise_vars=[0.0, 0.01])


@experiment("hx.tuning", given={"family": section_4_families()}, smallest=40)
def tuning(rng: np.random.Generator, size: int, family: Family) -> Study:
    """Designs of every law, written out, so that each estimator is computed as printed."""
    return Study(rng, size, family)
