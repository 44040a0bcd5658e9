"""The theory at growing n, for the statements with unspecified constants. No design is drawn."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import SimpleNamespace

import numpy as np
from hypothesis import strategies as st

from checker import experiment
from checker.ridge import FixedPoint, Setting, StieltjesTransform, fixed_point, stieltjes_transform
from checker.ridge.strategies import COVARIANCES, Family, families
from properties.han_xu.hypotheses import ASPECT, HARMONIC_MEAN, MOST_SIGNALS, UNIT_BALL

REGULAR = ASPECT | HARMONIC_MEAN
REGULAR_MOST_SIGNALS = REGULAR | UNIT_BALL | MOST_SIGNALS
GRID_SCOPE = "The supremum over Ξ_K is taken on a grid of nine penalties with both ends."
LIMIT_SCOPE = (
    "The error tends to zero for a signal of uniform direction. Its rate is that of Lemma 11.1, "
    f"and the bound on the volume of the other signals is not tested. {GRID_SCOPE}"
)
DIRECTED_SIGNALS = ("sparse", "top", "bottom")


def regular_families(**options: object) -> st.SearchStrategy[Family]:
    """Families with ‖Σ‖ ∨ tr(Σ⁻¹)/n ≤ K. The laws of Z and ξ play no part in the theory."""
    return families(covariances=COVARIANCES, designs="gaussian", noises="gaussian", **options)  # type: ignore[arg-type]


def optimal_penalty(family: Family) -> float:
    """η* = 1/SNR."""
    return family.noise_var / family.norm**2


def fixed_setting(family: Family, size: int) -> Setting:
    """The setting of a family whose signal is not random."""
    return family.setting(size, np.random.default_rng(0))


@dataclass
class RandomSignal:
    """One signal of uniform direction, and the theory for it over Ξ_K."""

    family: Family
    setting: Setting

    @cached_property
    def point(self) -> FixedPoint:
        return fixed_point(self.setting, self.family.etas())

    @property
    def stieltjes(self) -> SimpleNamespace:
        """What the formulas of Theorem 3.2 are made of."""
        eta, m, first, _ = _transform(self.family, self.setting.features)
        return SimpleNamespace(
            eta=eta,
            m=m,
            first=first,
            phi=self.setting.phi,
            energy=self.family.norm**2,
            noise_var=self.setting.noise_var,
        )


@lru_cache(maxsize=128)
def _transform(family: Family, size: int) -> StieltjesTransform:
    return stieltjes_transform(fixed_setting(family, size), family.etas())


@experiment(
    "hx.random-signal",
    given={"family": regular_families(signals="uniform", noise_vars=(1.0, 0.0, 0.01, 2.0))},
    cost="linear",
)
def random_signal(rng: np.random.Generator, size: int, family: Family) -> RandomSignal:
    return RandomSignal(family, family.setting(size, rng))
