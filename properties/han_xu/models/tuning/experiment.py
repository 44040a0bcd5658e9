"""The draws that the theorems of Section 4 share: data sets on one design, over Ξ_L."""

import math
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import experiment, ridge
from checker.ridge import Array
from checker.ridge.strategies import NON_GAUSSIAN_LAWS, RidgeFamily
from properties.han_xu.models import hypotheses
from properties.han_xu.models.hypotheses import Hypotheses
from properties.han_xu.models.sampled.shared_design import SharedDesign
from properties.han_xu.models.settings import (
    FORECAST_SIZE,
    OTHER_DESIGNS,
    faint_noise,
    features,
    solvable,
    wider,
    with_corners,
)
from properties.han_xu.models.tuning.oracle import risks_of, scales

DELTA = 1 / 2
# With more replicates than this, the design itself makes most of the scatter that is left.
COUNT = 32
EACH = np.arange(COUNT)
# The largest size that a run affords, and the relative excess risk that chance may cause there.
# With more, the excess has barely begun to fall, and no limit can be read from it.
TOP_SIZE, MOST_BY_CHANCE = 800, 0.015
# The best penalty of one data set strays too. That was seen to cost up to this much over min(m, n).
_BY_THE_ORACLE = 4
_NEARBY = 2.0 ** np.array([-2, -1, -1 / 2, 0, 1 / 2, 1, 2])

DESIGN = hypotheses.SUB_GAUSSIAN | hypotheses.ASPECT | hypotheses.SPECTRUM
NOISY_OR_WIDE: Hypotheses = {
    "1/K ≤ σ² ≤ K, or else σ² ≤ K and n/m ≥ 1 + 1/K": lambda family: (
        family.noise_bounded() or (family.noise_var <= family.K and family.overparametrised())
    )
}
OUTSIDE_THE_SMALL_BALL: Hypotheses = {"δ < ‖μ0‖ ≤ 1": lambda family: DELTA < family.norm <= 1}
SECTION_4 = DESIGN | NOISY_OR_WIDE | hypotheses.MOST_SIGNALS | OUTSIDE_THE_SMALL_BALL

ALL_THREE = r",\quad\#\in\{\mathsf{pred},\mathsf{est},\mathsf{in}\}"
ON_XI_L = (
    f"{OTHER_DESIGNS} A draw is the mean over {COUNT} data sets that share a design, each tuned on "
    "its own. δ = 1/2 and L = 4K. The grid of about twelve penalties has both ends of Ξ_L, and "
    "1/SNR with neighbours from a quarter to four times it. Families in which chance alone would "
    f"cost more than {MOST_BY_CHANCE:.1%} of the risk at √(mn) = {TOP_SIZE:,} are left to the "
    "Gaussian claims. They have φ beyond about 1/3 to 5, a faint signal, or a few directions that "
    "carry the risk."
)
FEWEST_FOLDS = (
    "k is about the least that the hypothesis on the batches allows, from 3 to about 200. That "
    "hypothesis and m_ℓ ≥ log^(2/δ) m hold from some size on, and smaller sizes are drawn too."
)
FIXED_FOLDS = (
    "The printed error term has a part C/k, which does not vanish at fixed k. It is not needed: "
    "the best penalty is 1/SNR at every aspect ratio, so leaving out a batch does not move it. The "
    "limit is therefore checked at fixed k, which implies the printed bound with any C."
)


def folds(family: RidgeFamily) -> int:
    """The fewest that keep every batch under n/(2K) rows, with a margin for rounding."""
    return max(2, math.ceil(2 * family.K * family.phi + 1 / 2))


def small_batches(family: RidgeFamily, n: int, k: int) -> bool:
    return 2 * family.K * math.ceil(family.samples(n) / k) <= n


SMALL_BATCHES = "no batch has more than n/(2K) rows"
BATCHES_IN_THE_END: Hypotheses = {
    f"{SMALL_BATCHES}, for large n": lambda family: small_batches(family, 10**6, folds(family))
}


def inverse_snr(family: RidgeFamily) -> float:
    return family.noise_var / family.norm**2


@lru_cache(maxsize=32)
def grid(family: RidgeFamily) -> Array:
    ends = wider(family).etas(5)
    return np.union1d(ends, np.clip(inverse_snr(family) * _NEARBY, ends[0], ends[-1]))


class Study(SharedDesign):
    def __init__(self, rng: np.random.Generator, size: int, family: RidgeFamily) -> None:
        super().__init__(rng, features(family, size), family, grid(family), COUNT)

    @property
    def gamma(self) -> Array:
        """γ̂ of (4.1). Both of its cases reduce to this, by hx.thm-4.1.residual."""
        root = math.sqrt(self.setting.features)
        return np.asarray(root * np.linalg.norm(self.duals, axis=-1) / self.resolvent_traces)

    @cached_property
    def fold_scores(self) -> Array:
        """R^{CV,k} of (4.5), on consecutive batches whose sizes differ by at most one."""
        m = self.setting.samples
        k = min(folds(self.family), m)
        rows, longer = divmod(m, k)
        groups = (0, longer, rows + 1), (longer * (rows + 1), k - longer, rows)
        errors = [np.square(self.held_out(*group)).mean(axis=2) for group in groups if group[1]]
        return np.asarray(np.hstack(errors).mean(axis=1).T)


def excess_by_chance(family: RidgeFamily, size: int) -> float:
    """A generous forecast, mostly the cost of a penalty one standard error from 1/SNR.

    By Fisher's information, that error is √(2/m) over the deviation of the eigenvalues of
    (XXᵀ/n + η)⁻¹, whose first two moments are 1/(φτ) and τ′/(φτ²).
    """
    n, m, best = FORECAST_SIZE, family.samples(features(family, size)), inverse_snr(family)
    covariance = family.covariance_at(n)
    even = covariance.from_eigenbasis(np.full(n, family.norm / math.sqrt(n)))
    setting = ridge.Setting(covariance, even, family.noise_var, family.samples(n))
    point, phi = ridge.fixed_point(setting, best), setting.phi
    deviation = math.sqrt(phi * point.tau_prime[0] - 1) / (phi * point.tau[0])
    error = math.sqrt(2 / m) / deviation
    step = point.tau[0] / 100  # over which each risk is a parabola
    least, near = (risks_of(at)[:, 0] for at in (point, ridge.fixed_point(setting, best + step)))
    by_the_choice = ((near - least) / scales(least, setting)).max() * (error / step) ** 2
    # A few small eigenvalues may carry most of the estimation risk.
    weights = 1 / (covariance.eigenvalues + point.tau)
    carrying = min(1, 2 * weights.mean() ** 2 / np.mean(weights**2)) * features(family, size)
    return float(by_the_choice + _BY_THE_ORACLE / min(m, carrying))


def section_4_families(**options: Any) -> st.SearchStrategy[RidgeFamily]:
    """Both cases of Theorem 4.1(2): noise of order 1, or any noise with a wide design."""
    most_signals = partial(solvable, signals="uniform", on_xi_l=True, **options)
    return most_signals() | most_signals(aspects="wide", noise_vars=faint_noise)


norms = st.floats(0, 0.49).map(lambda shortfall: round(1 - shortfall, 3))
_tunable = section_4_families(norms=norms, designs=NON_GAUSSIAN_LAWS).filter(
    lambda family: excess_by_chance(family, TOP_SIZE) <= MOST_BY_CHANCE
)


@experiment("hx.tuning", given={"family": with_corners(_tunable)}, smallest=40, size_name="√(mn)")
def tuning(rng: np.random.Generator, size: int, family: RidgeFamily) -> Study:
    """Designs that are not Gaussian, written out, so that each estimator is computed as printed."""
    return Study(rng, size, family)
