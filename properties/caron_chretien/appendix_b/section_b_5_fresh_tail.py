"""Section B.5: the conditional tail of the fitted noise at the fresh point.

The printed bounds fail only in the tail, where samples are scarce, so the probabilities come from
the exact law of a coordinate of the sphere.
"""

from fractions import Fraction
from typing import Any

from checker import Erratum, corrected, exact, inequality
from checker.strategies import positives
from properties.caron_chretien.models.exact_strategies import named
from properties.caron_chretien.models.fresh_point_tails import (
    MOMENT_NORM,
    SPHERE,
    dimensions,
    levels,
    moment_bound,
    sphere_in_symbols,
)
from properties.caron_chretien.models.sphere_law import sphere_psi2, sphere_tail


@inequality(
    "cc.proof-b.5.subgaussian-tail",
    cite="Section B.5, between (34) and (35)",
    formula=r"\mathbb P\big(|\langle v,Z_{n+1}\rangle|\ge u\mid\varepsilon,Z\big) \le "
    r"2\exp\Big(-\frac{u^2}{2K_Z^2\|v\|_2^2}\Big),\quad "
    r"v = A^\top X^\top(XX^\top)^\dagger\varepsilon",
    tier="step",
    reading=(
        f"{MOMENT_NORM} The printed bound holds if K_Z is instead the Orlicz norm of the paper's "
        "reference [18], or K_Z² a variance proxy."
    ),
    scope=SPHERE,
    given=named(p=dimensions, length=positives(1), u=levels).map(
        lambda drawn: drawn | {"u": drawn["u"] * drawn["length"]}
    ),
    examples=[{"p": 200, "length": Fraction(1), "u": Fraction(4)}],
    in_symbols=lambda p, length: sphere_in_symbols(p) | {"‖v‖": length},
    erratum=Erratum(
        "typo",
        "With the ψ₂ norm of Lemma A.2 the 2 in the exponent must be a larger constant, such as "
        "2e, which the unspecified C′ of (35) absorbs.",
    ),
)
def fitted_noise_tail(p: int, length: Any, u: Any) -> tuple[Any, Any]:
    """The conditional tail of the fitted noise at the fresh point."""
    return sphere_tail(p, u / length), 2 * exact.exp(-(u**2) / (2 * (sphere_psi2(p) * length) ** 2))


@corrected(
    fitted_noise_tail,
    formula=fitted_noise_tail.statement.formula.replace("2K_Z", "2eK_Z"),
    reading=MOMENT_NORM,
)
def fitted_noise_tail_by_moments(p: int, length: Any, u: Any) -> tuple[Any, Any]:
    return sphere_tail(p, u / length), moment_bound(u / (sphere_psi2(p) * length))
