"""Tuning, at the sizes and the resolution that Gaussian designs allow."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from checker import Claim, experiment, ridge
from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.hypotheses import GAUSSIAN_DESIGN
from properties.han_xu.models.sampled.experiments import FINE_TOLERANCE
from properties.han_xu.models.settings import BY_EIGENSPACE, SMALLEST, STEPPED, corners, wider
from properties.han_xu.models.tuning.experiment import (
    DELTA,
    SECTION_4,
    inverse_snr,
    norms,
    section_4_families,
)

# Relative distances from 1/SNR. The excess risk is quadratic in them, and near 1e-7 at the first.
_NEARBY = np.geomspace(1e-3, 0.3, 6)
SCOPE = (
    f"{BY_EIGENSPACE} δ = 1/2 and L = 4K. The grid of about 25 penalties has both ends of Ξ_K and "
    "of Ξ_L, and 1/SNR with neighbours at distances from 0.1% to 30% of it, and at δ."
)
PROBED = (
    "The trace in τ̂ is that of a random probe on a second design: unbiased, with an error of "
    "order 1/√m."
)
BY_LENGTHS = (
    "α is 0.05 and 0.25. In each eigenspace the error of the debiased estimator points in a "
    "uniformly random direction, so its length gives the share of intervals that cover, up to 1/√n."
)


@lru_cache(maxsize=32)
def grid(family: RidgeFamily) -> Array:
    best, ends = inverse_snr(family), wider(family).etas(8)
    nearby = [best, best - DELTA, best + DELTA, *best * (1 - _NEARBY), *best * (1 + _NEARBY)]
    return np.unique([*ends, *family.etas(3), *np.clip(nearby, ends[0], ends[-1])])


class LargeStudy(NamedTuple):
    family: RidgeFamily
    draw: ridge.Draw
    theory: ridge.FixedPoint

    @property
    def in_xi_k(self) -> NDArray[np.bool_]:
        least, most = self.family.etas(2)
        return np.asarray((least <= self.draw.etas) & (self.draw.etas <= most))

    def debiased_deviations(self, chosen: int) -> Array:
        """The root mean square of the coordinates of (4.6) less μ0, in each eigenspace."""
        spectrum, (along, signal, estimates) = self.draw.setting.spectrum, self.draw.spanned
        errors = (along + self.theory.tau[chosen]) / along * estimates[chosen] - signal
        squares = (along == spectrum.distinct[:, None]) @ errors**2
        return np.asarray(np.sqrt(squares / spectrum.multiplicities))


@experiment(
    "hx.tuning-gaussian",
    given={"family": section_4_families(norms=norms, **STEPPED)},
    cost="constant",
    smallest=SMALLEST,
    size_name="n",
)
def large(rng: np.random.Generator, size: int, family: RidgeFamily) -> LargeStudy:
    """One draw by eigenspace, over Ξ_L."""
    setting, etas = family.by_eigenspace(size, rng), grid(family)
    draw = ridge.draw(setting, etas, rng, tolerance=FINE_TOLERANCE)
    return LargeStudy(family, draw, ridge.fixed_point(setting, etas))


def restating(claim: Claim) -> dict[str, Any]:
    return {name: getattr(claim.statement, name) for name in ("cite", "formula", "reading")}


SHARED: dict[str, Any] = {
    "assuming": GAUSSIAN_DESIGN | SECTION_4,
    "experiment": large,
    "examples": corners(),
}
