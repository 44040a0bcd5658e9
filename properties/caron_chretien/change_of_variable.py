"""Section A.1.2: the change of variable θ^(A) = Aᵀθ."""

from typing import Any

from checker import Erratum, corrected, exact, identity
from properties.caron_chretien.exact_models import ASSUMPTION_2, Model, has_full_rank
from properties.caron_chretien.exact_strategies import (
    instances,
    invertible,
    known_model,
    linear_instances,
    vectors,
)
from properties.caron_chretien.exact_symbols import any_model


@identity(
    "cc.eq-17",
    cite="(17), in Section A.1.2 (line 340)",
    formula=r"\hat R_n(\theta) = \hat R^{(A)}_n(A^\top\theta) = "
    r"\frac1n\sum_{i=1}^n \ell(Y_i-f(Z_i^\top A^\top\theta))",
    tier="step",
    reading="The risk is a function of Aᵀθ, as line 342 says; line 338 omits the transpose.",
    given=instances(theta=vectors),
    assuming=ASSUMPTION_2,
    symbolic=any_model,
    library=lambda model, theta: model.library_risk()(exact.floats(theta)),
)
def whitened_risk(model: Model, theta: Any) -> tuple[Any, Any]:
    """The empirical risk in whitened coordinates."""
    return model.risk(theta), model.whitened_risk(model.A.T @ theta)


@identity(
    "cc.proof-a.1.change-of-variable",
    cite="Section A.1.2 (line 342)",
    formula=r"w\in\operatorname{argmin}\hat R^{(A)}_n \implies w = A^\top\theta\ \text{for some}\ "
    r"\theta,\ \text{and}\ \min\hat R_n = \hat R^{(A)}_n(w)",
    tier="step",
    uses=["cc.eq-17"],
    reading=(
        "θ^(A) ranges over all of ℝ^p, as it does in the gradient (18), in Neuberger's equation "
        "(21) and in its solution (24). Confined to the range of Aᵀ the sentence is true, but "
        "the proof of Theorem 2.2 does not stay there."
    ),
    scope="Least squares, at the minimiser w = Aᵀθ* + Z†ε that Lemmas A.3 and A.4 construct.",
    given=linear_instances(),
    assuming=ASSUMPTION_2,
    examples=[{"model": known_model([[1, 1]], [1, 0], [0, 0], [2])}],
    erratum=Erratum(
        "gap in proof",
        "Assumption 2 allows a singular A when p > n, and a minimiser in θ^(A) then need not lie "
        "in the range of Aᵀ, so it corresponds to no θ.",
    ),
)
def same_minimisers(model: Model) -> tuple[Any, Any]:
    """Minimising in θ is equivalent to minimising in θ^(A)."""
    w = model.A.T @ model.theta_star + exact.pinv(model.Z) @ model.noise
    nearest_in_range = model.A.T @ (exact.pinv(model.A.T) @ w)
    least_risk = model.risk(exact.pinv(model.X) @ model.Y)
    return [*nearest_in_range, least_risk], [*w, model.whitened_risk(w)]


corrected(
    same_minimisers,
    formula=same_minimisers.statement.formula + r"\quad(A\ \text{invertible})",
    reading="",
    given=linear_instances(least_rank=invertible),
    assuming={"A is invertible": lambda model: has_full_rank(model.A)},
)(same_minimisers)
