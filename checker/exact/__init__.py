"""Rigorous arithmetic for the sides of identities and inequalities."""

from checker.exact.dual import derivative, gradient
from checker.exact.functions import (
    cos,
    cosh,
    erf,
    erfc,
    evaluate,
    exp,
    floats,
    gamma,
    log,
    maximum,
    minimum,
    normal_cdf,
    pi,
    real,
    sin,
    sinh,
    sqrt,
    tanh,
)
from checker.exact.linalg import (
    det,
    eigenvalues,
    eye,
    inv,
    norm,
    operator_norm,
    pinv,
    rank,
    singular_values,
    solve,
)
from checker.exact.number import Real, Undecided
from checker.exact.roots import root

__all__ = [
    "Real", "Undecided", "cos", "cosh", "derivative", "det", "eigenvalues", "erf", "erfc",
    "evaluate", "exp", "eye", "floats", "gamma", "gradient", "inv", "log", "maximum", "minimum",
    "norm", "normal_cdf", "operator_norm", "pi", "pinv", "rank", "real", "root", "sin",
    "singular_values", "sinh", "solve", "sqrt", "tanh",
]  # fmt: skip
