"""Lemma A.2 and the step of its proof: the ψ2 norm of ℓ′(ε)."""

from fractions import Fraction
from typing import Any

from checker import Erratum, identity, inequality
from checker.strategies import positives, rationals
from properties.caron_chretien.models.scores import (
    THREE_POINTS,
    loss_named,
    losses,
    masses,
    psi2,
    score,
)

LEAST_AT_ZERO = (
    "A loss is least at 0, since Section B.1 calls the interpolators minimisers. Then the "
    "one-sided bound ℓ″ ≤ C of Assumption 1 gives ℓ′(z)² ≤ 2C(ℓ(z) − ℓ(0)) ≤ C²z², even if ℓ is "
    "not convex."
)


@inequality(
    "cc.proof-a.2.lipschitz",
    cite="Proof of Lemma A.2",
    formula=r"|\ell'(\varepsilon_i)-\ell'(0)| \le C_{\ell''}\,|\varepsilon_i|",
    tier="step",
    reading=LEAST_AT_ZERO,
    scope="The quadratic and Huber losses, z²/2 + log cosh z, and log(1 + z²)/2.",
    given={"loss": losses, "noise": rationals()},
)
def linear_growth(loss: str, noise: Any) -> tuple[Any, Any]:
    """The derivative of the loss grows at most linearly."""
    return abs(score(loss, noise) - score(loss, 0)), loss_named(loss).curvature_bound * abs(noise)


def law_in_symbols(loss: str, size: Any, mass: Any) -> dict[str, Any]:
    chances = ", with equal chances" if mass == 1 else f" with probability {mass}, and otherwise 0"
    return {"loss": loss, "C_ℓ″": loss_named(loss).curvature_bound, "ε_i": f"±{size}{chances}"}


@identity(
    "cc.lem-a.2",
    cite="Lemma A.2",
    formula=r"\|\ell'(\varepsilon_i)\|_{\psi_2} = C_{\ell''}\,\|\varepsilon_i\|_{\psi_2}",
    uses=["cc.proof-a.2.lipschitz"],
    reading="C is the least bound on ℓ″; any larger one only widens the gap.",
    scope=THREE_POINTS,
    given={"loss": losses, "size": positives(2), "mass": masses},
    examples=[{"loss": "huber", "size": Fraction(2), "mass": Fraction(1)}],
    in_symbols=law_in_symbols,
    erratum=Erratum(
        "typo",
        "The proof gives ≤, which is all that is used later; the equality, repeated after (23), "
        "fails unless the loss is quadratic over the range of the noise.",
    ),
)
def score_norm(loss: str, size: Any, mass: Any) -> tuple[Any, Any]:
    """The subgaussian norm of the loss derivative at the noise."""
    return psi2(score(loss, size), mass), loss_named(loss).curvature_bound * psi2(size, mass)


inequality(
    "cc.lem-a.2.corrected",
    title="The subgaussian norm of the loss derivative at the noise, corrected",
    cite=score_norm.statement.cite,
    formula=r"\|\ell'(\varepsilon_i)\|_{\psi_2} \le C_{\ell''}\,\|\varepsilon_i\|_{\psi_2}",
    reading=LEAST_AT_ZERO,
    scope=THREE_POINTS,
    given=score_norm.given,
    in_symbols=law_in_symbols,
)(score_norm)
