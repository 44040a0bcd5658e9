"""Conversions, and functions that work alike on exact numbers, arrays and SymPy expressions."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import scipy
import sympy
from flint import arb

from checker.exact.branches import steered, taken
from checker.exact.dual import Dual, lift, primal
from checker.exact.handover import traceable
from checker.exact.number import Real, Undecided, elementary
from checker.exact.rough import in_floats
from checker.exact.rounding import at_face_value

pi = Real(arb.pi())


def _at_face_value(number: Any) -> Any:
    finite_float = isinstance(number, float | np.floating) and np.isfinite(number)
    return Real(at_face_value(float(number))) if finite_float else lift(number)


@traceable
@in_floats(lambda numbers: numbers)
def real(numbers: Any) -> Any:
    """A number or nested sequence as a Real or an array of them. Floats keep their exact value."""
    return np.frompyfunc(_at_face_value, 1, 1)(np.asarray(numbers, dtype=object))


def _nearest_float(entry: Any) -> Any:
    number = primal(entry)
    return float(number) if isinstance(number, float) else lift(number).approximate


@traceable
def floats(numbers: Any) -> Any:
    """Round to a float or a float array, deliberately: to call a solver that is then verified."""
    with np.errstate(over="ignore"):
        rounded = np.frompyfunc(_nearest_float, 1, 1)(numbers)
    return rounded.astype(float) if isinstance(rounded, np.ndarray) else rounded


def _entrywise(name: str) -> Callable[[Any], Any]:
    def apply(entry: Any) -> Any:
        if isinstance(entry, sympy.Basic):
            return getattr(sympy, name)(entry)
        return elementary(name, lift(entry))

    def function(numbers: Any) -> Any:
        return apply(numbers) if type(numbers) in (Real, int) else on_arrays(numbers)

    def of_floats(numbers: Any) -> Any:
        if isinstance(numbers, float):
            return of_one(numbers)
        return (getattr(np, name, None) or getattr(scipy.special, name))(numbers)

    on_arrays, of_one = np.frompyfunc(apply, 1, 1), getattr(math, name)
    function.__name__ = function.__qualname__ = name
    return traceable(in_floats(of_floats)(function))


sqrt, exp, log, erf, erfc, gamma = map(_entrywise, ("sqrt", "exp", "log", "erf", "erfc", "gamma"))
sin, cos, sinh, cosh, tanh = map(_entrywise, ("sin", "cos", "sinh", "cosh", "tanh"))


def _larger(first: Any, second: Any) -> Any:
    if isinstance(first, sympy.Basic) or isinstance(second, sympy.Basic):
        return sympy.Max(first, second)
    if isinstance(first, Real) and isinstance(second, Real):
        balls = arb(first.value), arb(second.value)
        if not (first.is_rational and second.is_rational) and balls[0].overlaps(balls[1]):
            return Real(balls[0].max(balls[1]))
    return first if first >= second else second


def _entries(values: tuple[Any, ...]) -> list[Any]:
    return [lift(entry) for value in values for entry in np.asarray(value, dtype=object).flat]


@traceable
def maximum(*values: Any) -> Any:
    """The largest of all entries. Unlike `max`, it has an answer when balls tie."""
    entries, branch = _entries(values), steered.get()
    return reduce(_larger, taken(branch, entries) if branch else entries)


@traceable
def minimum(*values: Any) -> Any:
    """The smallest of all entries. Unlike `min`, it has an answer when balls tie."""
    return -maximum([-entry for entry in _entries(values)])


@traceable
@in_floats(lambda x: scipy.special.ndtr(x))
def normal_cdf(x: Any) -> Any:
    return erfc(-x / sqrt(2)) / 2


def _incomplete(name: str, x: Any, *shapes: Any, regularized: bool) -> Any:
    def apply(*entries: Any) -> Real:
        numbers = [lift(entry) for entry in entries]
        if any(isinstance(number, Dual | sympy.Basic) for number in numbers):
            raise TypeError(f"{name}() takes numbers, and cannot be differentiated")
        at, *parameters = (arb(number.value) for number in numbers)
        if at < 0 or (name == "beta_lower" and at > 1) or any(p <= 0 for p in parameters):
            raise ValueError(f"{name}() is not defined at {numbers[0]} for {numbers[1:]}")
        image = getattr(at, name)(*parameters, regularized=int(regularized))
        if not image.is_finite():
            raise Undecided(f"{name}() could not be enclosed at {numbers[0]}")
        return Real(int(image.unique_fmpz())) if image.is_integer() else Real(image)

    return np.frompyfunc(apply, 1 + len(shapes), 1)(x, *shapes)


def _scaled(share: str, whole: str) -> Callable[..., Any]:
    def of_floats(*arguments: Any, regularized: bool = False) -> Any:
        scale = 1 if regularized else getattr(scipy.special, whole)(*arguments[:-1])
        return scale * getattr(scipy.special, share)(*arguments)

    return of_floats


@traceable
@in_floats(_scaled("gammainc", "gamma"))
def gamma_lower(a: Any, x: Any, *, regularized: bool = False) -> Any:
    """∫ t^(a−1) e^(−t) dt from 0 to x, divided by Γ(a) if `regularized`."""
    return _incomplete("gamma_lower", x, a, regularized=regularized)


@traceable
@in_floats(_scaled("gammaincc", "gamma"))
def gamma_upper(a: Any, x: Any, *, regularized: bool = False) -> Any:
    """∫ t^(a−1) e^(−t) dt from x to ∞, divided by Γ(a) if `regularized`."""
    return _incomplete("gamma_upper", x, a, regularized=regularized)


@traceable
@in_floats(_scaled("betainc", "beta"))
def beta_lower(a: Any, b: Any, x: Any, *, regularized: bool = False) -> Any:
    """∫ t^(a−1) (1 − t)^(b−1) dt from 0 to x, divided by B(a, b) if `regularized`."""
    return _incomplete("beta_lower", x, a, b, regularized=regularized)
