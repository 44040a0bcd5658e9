"""k folds, at the sizes and the resolution that Gaussian designs allow."""

from fractions import Fraction
from typing import Any

import numpy as np

from checker import experiment, ridge
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.hypotheses import GAUSSIAN_DESIGN
from properties.han_xu.models.sampled.experiments import FINE_TOLERANCE
from properties.han_xu.models.settings import SMALLEST, STEPPED, steps, wider
from properties.han_xu.models.tuning import large_gaussian
from properties.han_xu.models.tuning.experiment import (
    SECTION_4,
    SMALL_BATCHES,
    folds,
    norms,
    section_4_families,
    small_batches,
)
from properties.han_xu.models.tuning.large_gaussian import LargeStudy

# The k + 1 fits share one design, and a draw costs the cube of all their steps together.
MOST_STEPS_IN_ALL = 85
SCOPE = (
    f"{large_gaussian.SCOPE} k is about the least that the hypothesis on the batches allows, and "
    "the more folds there are, the smaller the condition number is kept."
)


def _affordable(family: RidgeFamily) -> bool:
    return (folds(family) + 1) * steps(family, wider(family).etas(2)[0]) <= MOST_STEPS_IN_ALL


@experiment(
    "hx.folds-gaussian",
    given={"family": section_4_families(norms=norms, **STEPPED).filter(_affordable)},
    cost="constant",
    smallest=SMALLEST,
    size_name="n",
)
def large_folds(rng: np.random.Generator, size: int, family: RidgeFamily) -> LargeStudy:
    """One data set, fitted once in full and once without each batch."""
    setting, etas = family.by_eigenspace(size, rng), large_gaussian.grid(family)
    draw = ridge.draw(setting, etas, rng, folds=folds(family), tolerance=FINE_TOLERANCE)
    return LargeStudy(family, draw, ridge.fixed_point(setting, etas))


SHARED: dict[str, Any] = {
    "assuming": GAUSSIAN_DESIGN
    | SECTION_4
    | {SMALL_BATCHES: lambda family, size: small_batches(family, size, folds(family))},
    "experiment": large_folds,
    "examples": [
        {"family": RidgeFamily(K=2, phi=phi, covariance="two-level", low=0.5, high=1.0)}
        for phi in (Fraction(1, 2), Fraction(3, 2))
    ],
}
