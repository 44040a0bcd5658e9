"""Equation (32): the tail of the signal at the fresh point.

The printed bounds fail only in the tail, where samples are scarce, so the probabilities come from
the exact law of a coordinate of the sphere.
"""

from fractions import Fraction
from typing import Any

from checker import Erratum, corrected, exact, identity, inequality
from checker.strategies import rationals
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
    "cc.eq-32",
    cite="(32), in Section B.5",
    formula=r"\mathbb P\big(|\langle A^\top\theta^*,Z_{n+1}\rangle|\ge t\,K_Z\|A^\top\theta^*\|_2"
    r"\big) \le e^{-t^2/2}",
    tier="step",
    reading=(
        f"{MOMENT_NORM} No other norm saves the bound: along an intercept the probability is 1 "
        "for t ≤ 1/K_Z."
    ),
    scope=SPHERE,
    given={"p": dimensions, "t": levels},
    examples=[{"p": 100, "t": Fraction(3)}],
    in_symbols=lambda p: sphere_in_symbols(p) | {"Aᵀθ*": "any vector but 0"},
    erratum=Erratum(
        "edge case",
        "The bound, which Theorem 3.1 repeats, needs a factor 2 and, with the paper's ψ₂ norm, "
        "a smaller exponent: a nearly Gaussian coordinate has variance 1 but K_Z² near 2/π.",
    ),
)
def signal_tail(p: int, t: Any) -> tuple[Any, Any]:
    """The tail of the signal at the fresh point."""
    return sphere_tail(p, t * sphere_psi2(p)), exact.exp(-(t**2) / 2)


@corrected(
    signal_tail,
    formula=signal_tail.statement.formula.replace("e^{-t^2/2}", "2e^{-t^2/(2e)}"),
    reading=MOMENT_NORM,
)
def signal_tail_by_moments(p: int, t: Any) -> tuple[Any, Any]:
    return sphere_tail(p, t * sphere_psi2(p)), moment_bound(t)


@identity(
    "cc.eq-32.equality",
    cite="The equality in (32), in Section B.5",
    formula=r"\mathbb P\big(|\langle\theta^*,X_{n+1}\rangle|\ge t\,K_X\|\theta^*\|_2\big) = "
    r"\mathbb P\big(|\langle A^\top\theta^*,Z_{n+1}\rangle|\ge t\,K_Z\|A^\top\theta^*\|_2\big)",
    tier="step",
    reading=(
        "K_X is the ψ₂ norm of X_{n+1} (Section C.1), here s_1(A) K_Z. A and θ* then matter only "
        "through ‖Aᵀθ*‖ / (s_1(A) ‖θ*‖)."
    ),
    scope=SPHERE,
    given={"p": dimensions, "t": levels, "gain": rationals(Fraction(1, 10), 1)},
    examples=[{"p": 3, "t": Fraction(1), "gain": Fraction(3, 4)}],
    in_symbols=lambda p, gain: (
        sphere_in_symbols(p) | {"A": f"diag({gain}, 1, …, 1)", "θ*": "the first unit vector"}
    ),
    erratum=Erratum(
        "typo",
        "The two thresholds differ unless A stretches θ* as much as any vector, so = should be ≤; "
        "only the second probability is used later.",
    ),
)
def two_thresholds(p: int, t: Any, gain: Any) -> tuple[Any, Any]:
    """The signal's tail in original and in whitened coordinates."""
    level = t * sphere_psi2(p)
    return sphere_tail(p, level / gain), sphere_tail(p, level)


inequality(
    "cc.eq-32.equality.corrected",
    title=f"{two_thresholds.statement.title}, corrected",
    cite=two_thresholds.statement.cite,
    formula=two_thresholds.statement.formula.replace(" = ", r" \le "),
    tier="step",
    reading=two_thresholds.statement.reading,
    scope=SPHERE,
    given=two_thresholds.given,
    in_symbols=two_thresholds.in_symbols,
)(two_thresholds)
