"""Models of Caron and Chrétien written out in the paper's symbols, for counterexamples."""

import math
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checker.ridge_function.families import Growth, Mixing, RidgeFunctionFamily, Signal
    from checker.ridge_function.laws import Design, Noise

_FORMULAS = {
    "identity": "z",
    "sigmoid": "1/(1 + e^(−z))",
    "tanh": "tanh z",
    "softplus": "log(1 + e^z)",
    "leaky_softplus": "0.7z + 0.3 log(1 + e^z)",
    "quadratic": "z²/2",
    "quadratic_log_cosh": "z²/2 + log cosh z",
    "huber": "z²/2 for |z| ≤ 1, and |z| − 1/2 beyond",
}
_SHAPES = {
    "sphere": "uniform on the sphere of radius √{}",
    "torus": "in independent pairs, uniform on the circle of radius √2 (three on a sphere, if odd)",
    "cube": "independent random signs",
}
_DEPENDENCE = {
    "none": "",
    "own_row": "; then multiplied by the sign of Z_i1",
    "shared_sign": "; then given the sign of s·Z_i1, where all i share one random sign s",
}


def formula(name: str) -> str:
    """A link or a loss of the library, as a function of z."""
    return _FORMULAS.get(name, name)


def family_in_symbols(family: "RidgeFunctionFamily") -> dict[str, str]:
    return {
        "f(z)": formula(family.link),
        "ℓ(z)": formula(family.loss),
        "Z_i": rows_in_symbols(family.design),
        "A": _matrix(family.mixing),
        "Aᵀθ*": _signal(family.signal),
        "ε_i": noise_in_symbols(family.noise) + _DEPENDENCE[family.dependence],
    }


def growth_in_symbols(growth: "Growth", n: int | None, p: int | None) -> dict[str, str]:
    """At most one of n and p is given, and it is the larger."""
    smaller, larger = ("p", "n") if n else ("n", "p") if p else ("min(n, p)", "max(n, p)")
    if not growth.exponent:
        return {smaller: f"{growth.smaller(64)}"}
    rule = f"{growth.base}·({larger}/64)^{growth.exponent:.3g}, rounded"
    return {smaller: f"{growth.smaller(size)} ({rule})" if (size := n or p) else rule}


def noise_in_symbols(noise: "Noise") -> str:
    if not noise.scale:
        return "0"
    law = noise.symmetric.in_symbols
    if noise.upper_mass == 0.5:
        return law if noise.scale == 1 else f"{_number(noise.scale)}·U, where U is {law}"
    factor, meaning = ("", "") if noise.law == "two_point" else ("·|U|", f", where U is {law}")
    upper, lower = map(_number, abs(noise.two_points()))
    return (
        f"{upper}{factor} with probability {noise.upper_mass:.4g}, "
        f"and −{lower}{factor} otherwise{meaning} (centred, and skewed)"
    )


def _number(value: float) -> str:
    """As a fraction, if it is a simple one."""
    simple = Fraction(value).limit_denominator(12)
    return str(simple) if math.isclose(simple, value) else f"{value:.4g}"


def rows_in_symbols(design: "Design") -> str:
    if design.mean == "intercept":
        return f"1 (an intercept), then p − 1 coordinates {_SHAPES[design.shape].format('(p − 1)')}"
    folded = "; the first is replaced by its absolute value" * (design.mean == "folded")
    return f"p coordinates {_SHAPES[design.shape].format('p')}{folded}"


def _matrix(mixing: "Mixing") -> str:
    rest = f"{mixing.tail / mixing.condition:.4g}"
    if mixing.tail and mixing.decay:
        rest = f"{rest}·p^(−{mixing.decay:.3g})".removeprefix("1·")
    if mixing.condition == 1 and rest == "1":
        return "I"
    first = f"min({mixing.head if mixing.head > 1 else ''}n, p)"
    head = (
        "are 1" if mixing.condition == 1 else f"fall geometrically from 1 to 1/{mixing.condition:g}"
    )
    return f"diagonal: the first {first} entries {head}, and any others are {rest}"


def _signal(signal: "Signal") -> str:
    if not signal.norm:
        return "0"
    place = {
        "first": "on the first coordinate",
        "spread": "spread evenly over the coordinates where A is not 0",
        "last": "on the last coordinate where A is not 0",
    }[signal.direction]
    return f"of length {signal.norm:.4g}, {place}"
