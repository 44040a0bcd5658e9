"""Equation (9.52): the expected error at the fixed point is bounded below."""

from fractions import Fraction
from typing import Any

import numpy as np

from checker import Erratum, corrected, inequality
from properties.han_xu.models.exact.fixed_point import Model
from properties.han_xu.models.exact.pairs import MatrixPair
from properties.han_xu.models.gordon.population import PENALISED, moments

ONE = Fraction(1)
ERROR = r"E\,\mathsf{err}(\gamma_{\eta,*};\tau_{\eta,*})"
TRACE = r"\operatorname{tr}\big((\Sigma+\tau_{\eta,*}I)^{-2}\Sigma^2\big)"


@inequality(
    "hx.eq-9.52.err",
    cite="The bound before (9.52), in the proof of Theorem 2.3",
    formula=rf"{TRACE}\le {ERROR}",
    tier="step",
    given=PENALISED["given"],
    assuming=PENALISED["assuming"] | {"σ² > 0": lambda model: model.noise_var > 0},
    erratum=Erratum(
        "typo", "The trace, which is of order n, lacks the factor γ²/n that it has after (9.39)."
    ),
    examples=[
        {
            "model": Model(
                MatrixPair(np.full(1, ONE), (1,), np.full(1, 0 * ONE), np.full((1, 1), ONE)),
                phi=ONE,
                noise_var=ONE * 3 / 16,
                eta=ONE / 2,
                tau=ONE,
            ),
            "gamma": ONE / 2,
        }
    ],
    symbolic=PENALISED["symbolic"],
    uses=["hx.lem-7.1.err"],
)
def error_floor(model: Any, gamma: Any) -> tuple[Any, Any]:
    """The expected error at the fixed point is bounded below."""
    return model.pair.n * model.T(2, 2), moments(model, gamma)[0]


@corrected(error_floor, formula=rf"\frac{{\gamma_{{\eta,*}}^2}}n{TRACE}\le {ERROR}")
def normalised_error_floor(model: Any, gamma: Any) -> tuple[Any, Any]:
    return gamma**2 * model.T(2, 2), moments(model, gamma)[0]
