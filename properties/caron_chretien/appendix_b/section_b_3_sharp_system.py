"""Section B.3: the linear system that the augmented interpolator solves."""

from fractions import Fraction
from typing import Any

import numpy as np

from checker import Erratum, corrected, identity
from checker.ridge_function import LINKS
from properties.caron_chretien.models.exact_models import (
    FRESH_POINT,
    INTERPOLATION,
    RESPONSES,
    Model,
)
from properties.caron_chretien.models.exact_strategies import fresh_instances, known_model, rational
from properties.caron_chretien.models.exact_symbols import any_model
from properties.caron_chretien.models.interpolators import nearest, sharp


@identity(
    "cc.proof-b.3.sharp-system",
    cite="Section B.3, first display",
    formula=r"X\hat\theta^\sharp = y_{1:n},\quad X_{n+1}^\top\hat\theta^\sharp = y_{n+1}",
    tier="step",
    reading=f"{RESPONSES} θ̂♯ is defined in Section B.2, from the interpolator θ̂ nearest to θ*.",
    given=fresh_instances(links=tuple(LINKS)),
    symbolic=any_model("fresh", "fresh_noise"),
    assuming=FRESH_POINT | INTERPOLATION,
    examples=[
        {
            "model": known_model([[1, 1]], [1, 1], [0, 0], [0]),
            "fresh": rational([1, -1]),
            "fresh_noise": Fraction(1),
        }
    ],
    entries=lambda index: f"the equation for observation {index + 1}",
    erratum=Erratum(
        "gap in proof",
        "By its definition θ̂♯ reproduces the predictor of θ̂ at the fresh point, not the fresh "
        "response; and on the sample it reproduces f⁻¹(Y), not Y.",
    ),
)
def sharp_system(model: Model, fresh: Any, fresh_noise: Any) -> tuple[Any, Any]:
    """The linear system that the augmented interpolator solves."""
    rows = model.augmented(fresh)
    return rows @ sharp(model, fresh, nearest(model)), model.augmented_responses(fresh, fresh_noise)


@corrected(
    sharp_system,
    formula=r"f(X\hat\theta^\sharp) = y_{1:n},\quad "
    r"X_{n+1}^\top\hat\theta^\sharp = X_{n+1}^\top\hat\theta",
    reading="y is the responses, and θ̂ the interpolator nearest to θ*.",
)
def sharp_system_with_predictors(model: Model, fresh: Any) -> tuple[Any, Any]:
    x, theta_hat = model.A @ fresh, nearest(model)
    theta_sharp = sharp(model, fresh, theta_hat)
    return np.append(model.f(model.X @ theta_sharp), x @ theta_sharp), np.append(
        model.Y, x @ theta_hat
    )
