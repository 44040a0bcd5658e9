"""Section A.2.1: Assumption 4, stated on a ball of θ, is applied on a ball of θ^(A) = Aᵀθ."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, exact, inequality
from checker.ridge_function import as_link, as_loss, check_assumption_4, curvature_weights
from properties.caron_chretien.models.exact_models import INCREASING_LINK, UNDERPARAMETRISED, Model
from properties.caron_chretien.models.exact_strategies import (
    designs,
    instances,
    known_model,
    rational,
)

# Far more than rounding an instance to floats can move a weight by.
_ROUNDING = Fraction(1, 10**9)


@lru_cache(maxsize=16)
def _interval_delta(link: str, loss: str, response: float, centre: float, reach: float) -> Any:
    # A change of sign rules out any δ, and is much quicker to see than to enclose.
    probes = centre + reach * np.linspace(-1.001, 1.001, 9)
    probed = curvature_weights(as_link(link), as_loss(loss), response, probes)
    if probed.min() <= 0 <= probed.max():
        return exact.real(0)
    finding = check_assumption_4([[1]], [response], link, loss, centre=[centre], radius=reach)
    return exact.real(finding.constants["delta"]) - _ROUNDING


def delta_on_ball(model: Model, design: Any, r: Any) -> Any:
    """A certified δ on the ball of radius r about the truth: of θ for X, and of θ^(A) for Z."""
    reaches = [r * exact.norm(row) for row in design]
    observations = exact.floats(np.array([model.Y, model.X @ model.theta_star, reaches])).T
    return exact.minimum([_interval_delta(model.link, model.loss, *row) for row in observations])


def offsets(p: int) -> st.SearchStrategy[Any]:
    """Points of the unit ball: a row of norm √p, shortened."""
    lengths = {1: Fraction(1), 2: Fraction(7, 10)}
    shares = st.sampled_from([1, -1, Fraction(1, 2), Fraction(-1, 2)])
    return st.builds(lambda row, share: row[0] * lengths[p] * share, designs(1, p), shares)


def ratio_sides(model: Model, r: Any, offset: Any, delta: Any) -> tuple[Any, Any]:
    mu = model.mu(model.Z @ (model.A.T @ model.theta_star + r * offset))
    slope_bound = exact.real(as_link(model.link).slope_bound)
    return delta * exact.maximum(abs(model.nu)), slope_bound * exact.minimum(abs(mu))


GIVEN = instances(
    ((2, 1), (3, 1), (3, 2)),
    r=lambda p: st.sampled_from([Fraction(tenths, 10) for tenths in (10, 20, 40, 5, 1)]),
    offset=offsets,
)
IN_BALL = UNDERPARAMETRISED | {"‖θ^(A) − Aᵀθ*‖ ≤ r": lambda offset: offset @ offset <= 1}


@inequality(
    "cc.proof-a.3.nu-mu-ratio",
    cite="Proof of Lemma A.3, after (23)",
    formula=r"\frac{\max_i|\nu_i|}{\min_i|\mu_i|} \le \frac{C_{f'}}{\delta}\quad\text{for}\ "
    r"\|\theta^{(A)}-A^\top\theta^*\|_2\le r",
    tier="step",
    reading=(
        f"{INCREASING_LINK} The step uses no property of r, so r is any positive number. The "
        "sides shown are δ·max|ν_i| and C·min|μ_i|, since a weight may vanish."
    ),
    given=GIVEN,
    assuming=IN_BALL
    | {"Assumption 4 on ‖θ − θ*‖ ≤ r": lambda model, r: delta_on_ball(model, model.X, r) > 0},
    examples=[
        {
            "model": known_model([[1], [-1]], ["1/10"], [0], [0, 0], loss="quadratic_log_cosh"),
            "r": Fraction(1),
            "offset": rational([1]),
        }
    ],
    in_symbols=lambda model, r, offset: {
        "r": r,
        "θ^(A)": model.A.T @ model.theta_star + r * offset,
        "δ": float(exact.floats(delta_on_ball(model, model.X, r))),
    },
    erratum=Erratum(
        "gap in proof",
        "Assumption 4 covers ‖θ − θ*‖ ≤ r, while the proof needs it on ‖Aᵀ(θ − θ*)‖ ≤ r, which "
        "reaches further when A has a singular value below 1.",
    ),
)
def slope_over_weight(model: Model, r: Any, offset: Any) -> tuple[Any, Any]:
    """The largest slope of the link over the smallest curvature weight."""
    return ratio_sides(model, r, offset, delta_on_ball(model, model.X, r))


@inequality(
    "cc.proof-a.3.nu-mu-ratio.corrected",
    title=f"{slope_over_weight.statement.title}, corrected",
    cite=slope_over_weight.statement.cite,
    formula=r"\frac{\max_i|\nu_i|}{\min_i|\mu_i|} \le \frac{C_{f'}}{\delta}\quad\text{if}\ "
    r"|\mu_i|\ge\delta\ \text{on}\ \|A^\top(\theta-\theta^*)\|_2\le r",
    tier="step",
    reading=INCREASING_LINK,
    given=GIVEN,
    assuming=IN_BALL
    | {"Assumption 4 on ‖Aᵀ(θ − θ*)‖ ≤ r": lambda model, r: delta_on_ball(model, model.Z, r) > 0},
)
def slope_over_weight_on_whitened_ball(model: Model, r: Any, offset: Any) -> tuple[Any, Any]:
    return ratio_sides(model, r, offset, delta_on_ball(model, model.Z, r))
