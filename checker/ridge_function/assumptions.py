"""Assumptions 1 to 4 as executable checks."""

import math
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from checker.ridge_function.curvature import WHOLE_LINE, smallest_curvature
from checker.ridge_function.enclosure import Minimum, enclose, minimise
from checker.ridge_function.functions import Link, Loss, half_line_form, limits
from checker.ridge_function.laws import psi2_norm
from checker.ridge_function.risk import EmpiricalRisk
from checker.ridge_function.standard import as_link, as_loss
from checker.validation import finite_array, vector

_FALSE_ALARM = 1e-9


@dataclass(frozen=True)
class Finding:
    """The conditions that fail, and the assumption's constants. True when nothing fails."""

    failures: tuple[str, ...]
    constants: dict[str, float] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return not self.failures


def _finding(conditions: dict[str, Any], **constants: float) -> Finding:
    return Finding(tuple(failure for failure, met in conditions.items() if not met), constants)


def check_assumption_1(link: Link | str, loss: Loss | str) -> Finding:
    """f is strictly monotonic, |f'| and |l''| are bounded, and l'(0) = 0."""
    f, ell = as_link(link), as_loss(loss)
    slope = _magnitude_bound(f.derivative(1), f.slope_bound)
    curvature = _magnitude_bound(ell.derivative(2), ell.curvature_bound)
    return _finding(
        {
            "f could not be shown to be strictly monotonic": _is_positive(f.derivative(1))
            or _is_positive(-f.derivative(1)),
            "|f'| is unbounded, or above its declared bound": slope < math.inf,
            "l'(0) is not 0": ell(0.0, 1) == 0,
            "|l''| is unbounded, or above its declared bound": curvature < math.inf,
        },
        slope_bound=slope,
        curvature_bound=curvature,
    )


@cache
def _minimum(expression: Any) -> Minimum:
    return minimise(lambda ball: enclose(expression, ball), [(WHOLE_LINE,)], tolerance=0.01)


def _is_positive(expression: Any) -> bool:
    """SymPy sees the sign of a slope that fades to 0, which no lower bound can show."""
    halves = (half_line_form(expression, side) for side in (1, -1))
    return all(half.is_positive for half in halves) or _minimum(expression).certified > 0


def _magnitude_bound(expression: Any, declared: float) -> float:
    """The declared bound unless a value exceeds it, or else a computed one; infinite if none."""
    if np.isinf(limits(expression)).any():
        return math.inf
    extremes = (_minimum(expression), _minimum(-expression))
    if declared == math.inf:
        return -min(extreme.certified for extreme in extremes)
    attained = -min(extreme.attained for extreme in extremes)
    return declared if attained <= declared * (1 + 1e-12) else math.inf


def check_assumption_2(Z: ArrayLike, A: ArrayLike) -> Finding:
    """Z has full rank, rows of norm √p and identity second moment; A has rank min(n, p) or more.

    The paper asks for n non-zero singular values of A, which is impossible when p < n.
    The second moment belongs to the law, so it is tested: the matrix Chernoff bound limits the
    spectrum of Z'Z, with a chance of 1e-9 of a false alarm.
    """
    Z = finite_array("Z", Z, 2)
    n, p = Z.shape
    A = finite_array("A", A, 2)
    if A.shape != (p, p):
        raise ValueError(f"A has shape {A.shape}; Z has {p} columns, so pass a {p} × {p} matrix.")
    squares = np.linalg.svd(Z, compute_uv=False) ** 2
    # The eigenvalues of Z'Z / n are x with probability at most p exp(-(n/p)(x log x - x + 1)).
    extremes = np.maximum([squares[0] / n, squares[-1] / n if n >= p else 1], 1e-300)
    surprise = n / p * np.max(extremes * np.log(extremes) - extremes + 1)
    return _finding(
        {
            "A has fewer than min(n, p) non-zero singular values": np.linalg.matrix_rank(A)
            >= min(n, p),
            "Z does not have full rank": np.linalg.matrix_rank(Z) == min(n, p),
            "a row of Z does not have norm √p": np.allclose((Z**2).sum(axis=1), p, rtol=1e-6),
            "the second moment of the rows is not I": surprise <= math.log(2 * p / _FALSE_ALARM),
        }
    )


def check_assumption_3(values: ArrayLike, probabilities: ArrayLike) -> Finding:
    """The noise law with these values and probabilities is centred; its ψ2 norm is K_ε."""
    values = finite_array("values", values, 1)
    masses = vector("probabilities", probabilities, len(values), "value")
    if masses.min() < 0 or not math.isclose(masses.sum(), 1):
        raise ValueError(f"probabilities are {masses}; they must be non-negative and sum to 1.")
    mean = float(masses @ values)
    return _finding(
        {f"the noise has mean {mean:g}": abs(mean) <= 1e-12 * np.abs(values).max()},
        psi2_norm=psi2_norm(values, masses),
    )


def check_assumption_4(
    X: ArrayLike,
    y: ArrayLike,
    link: Link | str,
    loss: Loss | str,
    *,
    centre: ArrayLike,
    radius: float,
    absolute: bool = True,
) -> Finding:
    """|μ_i| >= δ > 0 at every θ within `radius` of `centre`; `absolute=False` asks for μ_i >= δ.

    Over the ball the i-th predictor fills the interval x_i'centre ± radius ‖x_i‖, and δ is a
    certified bound over those intervals. Pass Z and A'θ* for the ball ‖A'(θ - θ*)‖ <= radius.
    """
    if not radius >= 0:
        raise ValueError(f"radius is {radius}; it must be at least 0.")
    risk = EmpiricalRisk(X, y, link, loss)
    middles = risk.X @ vector("centre", centre, risk.X.shape[1], "column of X")
    reaches = min(radius, WHOLE_LINE[1]) * np.linalg.norm(risk.X, axis=1) * (1 + 1e-12)
    boxes = [
        ((response, response), (middle - reach, middle + reach))
        for response, middle, reach in zip(risk.y, middles, reaches, strict=True)
    ]
    delta = smallest_curvature(risk.link, risk.loss, boxes, absolute=absolute).certified
    return _finding(
        {"the curvature could not be bounded away from 0 on the ball": delta > 0},
        delta=max(delta, 0.0),
    )
