"""Exact equivalents of the operators and library functions that round or overflow."""

import math
import operator
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
import sympy
from flint import arb

from checker import exact
from checker.exact import Real

CONSTANTS: dict[float, Callable[[], Any]] = {
    math.pi: lambda: Real(arb.pi()),
    math.tau: lambda: Real(2 * arb.pi()),
    math.e: lambda: exact.exp(1),
    np.euler_gamma: lambda: Real(arb.const_euler()),
}
# NumPy's functions that turn whole numbers into floats, besides its ufuncs.
_ROUNDING = frozenset({"mean", "average", "median", "var", "std", "linspace", "norm"})
_OVERFLOWING = frozenset({
    "sum", "prod", "cumsum", "cumprod", "dot", "vdot", "inner", "outer", "matmul", "kron", "trace",
    "einsum", "tensordot", "convolve", "add", "subtract", "multiply", "square", "power",
    "matrix_power", "polyval",
})  # fmt: skip
_WHOLE_FILLED = frozenset({"eye", "identity", "ones", "zeros", "empty", "tri"})


def floats_in(value: Any) -> Iterator[float]:
    if isinstance(value, float | np.floating | complex | Decimal):
        yield float(value.real)
    elif isinstance(value, sympy.Basic | sympy.MatrixBase):
        yield from map(float, value.atoms(sympy.Float))
    elif type(value).__name__ == "mpf":  # of mpmath
        yield float(value)
    elif isinstance(value, np.ndarray) and value.dtype.kind in "fc":
        yield from value.real.ravel().tolist()
    elif isinstance(value, list | tuple | set | frozenset | deque | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from floats_in(item)


def holds_floats(value: Any) -> bool:
    return next(floats_in(value), None) is not None


def _is_machine_whole(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "iu"


def _lifted(value: Any) -> Any:
    """Whole numbers and Fractions as Reals, also inside an array."""
    if isinstance(value, np.ndarray | list | tuple | range):
        return np.frompyfunc(_lifted, 1, 1)(np.asarray(value, dtype=object))
    return Real(value) if isinstance(value, int | Fraction | np.integer | np.bool_) else value


def _without_overflow(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Computed in Python's integers, and given back in NumPy's where they fit."""
    wide = [np.asarray(arg).astype(object) if _is_machine_whole(arg) else arg for arg in args]
    result = function(*wide, **kwargs)
    entries = np.asarray(result, dtype=object)
    if all(type(entry) is int and abs(entry) < 2**63 for entry in entries.flat):
        return entries.astype(np.int64)[()]
    return result


def binary(name: str, left: Any, right: Any) -> Any:
    """`left` and `right` under the function of that name in `operator`."""
    operation, kind = getattr(operator, name), name.removeprefix("i")
    if kind == "truediv":
        rounds = not isinstance(left, Fraction) and not isinstance(right, Fraction)
    else:
        rounds = kind == "pow" and not _keeps_rationals(left, right)
    if rounds and not _is_lifted(left):
        return operation(_lifted(left), right)
    if any(map(_is_machine_whole, (left, right))) and not isinstance(left, list | tuple | str):
        if name != kind and isinstance(left, np.ndarray) and left.dtype.kind == "O":
            return operation(left, np.array(right, dtype=object))
        return _without_overflow(operation, left, right)
    return operation(left, right)


def _is_lifted(value: Any) -> bool:
    """Such an array needs no copy, so that `/=` still changes it in place."""
    return isinstance(value, np.ndarray) and all(isinstance(entry, Real) for entry in value.flat)


def _keeps_rationals(base: Any, exponent: Any) -> bool:
    powers = np.asarray(exponent, dtype=object).ravel()
    if not all(isinstance(power, int | np.integer) for power in powers):
        return False
    return isinstance(base, Fraction) or all(powers >= 0)


def from_numpy(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Call a function of NumPy, or a method of an array, without rounding where it can."""
    name, owner = function.__name__, getattr(function, "__self__", None)
    if kwargs.get("dtype") in (float, np.float64):
        kwargs = kwargs | {"dtype": object}
    if name == "astype" and args in ((float,), (np.float64,)):
        return _lifted(owner)
    if isinstance(owner, np.ndarray | np.generic) and name in _ROUNDING | _OVERFLOWING:
        function, args = getattr(np, name), (owner, *args)
    if name == "matrix_rank" and len(args) == 1 and not kwargs and not holds_floats(args):
        return exact.rank(args[0])
    if name == "empty":
        function = np.zeros
    result = function(*args, **kwargs)
    if holds_floats(args):
        return result
    if name in _WHOLE_FILLED and holds_floats(result):
        return exact.real(result)
    takes_objects = isinstance(function, np.ufunc) and any("O" in loop for loop in function.types)
    if holds_floats(result) and (takes_objects or name in _ROUNDING):
        return function(_lifted(args[0]), *args[1:], **kwargs)
    if _is_machine_whole(result) and (name in _OVERFLOWING or isinstance(owner, np.ufunc)):
        whole = list | tuple | range | (int if isinstance(function, np.ufunc) else range)
        arrays = [np.asarray(arg) if isinstance(arg, whole) else arg for arg in args]
        return _without_overflow(function, *arrays, **kwargs)
    return result


def may_have_wrapped(function: Any, args: tuple[Any, ...], kwargs: Any, result: Any) -> bool:
    """Whether NumPy's integers may have overflowed, as the same call in floats shows."""
    if not _is_machine_whole(result) or not any(np.ndim(arg) for arg in args if _is_data(arg)):
        return False
    rough = [np.asarray(arg, float) if _is_data(arg) and np.ndim(arg) else arg for arg in args]
    with suppress(TypeError, ValueError, IndexError, OverflowError), np.errstate(all="ignore"):
        return bool(np.max(np.abs(function(*rough, **kwargs)), initial=0) >= 2.0**63)
    return False


def _is_data(value: Any) -> bool:
    listed = isinstance(value, list | tuple | range) and all(type(v) is int for v in value)
    return listed or _is_machine_whole(value)


def _method(name: str, number: Any) -> Any:
    return getattr(Real(number), name)()


def _float(value: Any = 0) -> Any:
    if isinstance(value, str):
        return Real(Fraction(value)) if math.isfinite(float(value)) else float(value)
    number = _lifted(value[()] if isinstance(value, np.ndarray) else value)
    return number if isinstance(number, Real) else float(number)


def _fraction(*parts: Any) -> Any:
    if not any(isinstance(part, Real) for part in parts):
        return Fraction(*parts)
    quotient = Real(parts[0]) / (parts[1] if parts[1:] else 1)
    return quotient.as_fraction() if quotient.is_rational else quotient


_SAME_NAME = "sqrt exp expm1 log1p log2 log10 sin cos tan sinh cosh tanh erf erfc gamma lgamma"
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **{getattr(math, name): partial(_method, name) for name in _SAME_NAME.split()},
    **{
        getattr(math, f"a{name}"): partial(_method, f"arc{name}")
        for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
    },
    math.log: lambda x, base=None: exact.log(x) / (1 if base is None else exact.log(base)),
    math.pow: lambda base, exponent: Real(base) ** exponent,
    math.hypot: lambda *sides: exact.norm(sides),
    math.isfinite: lambda x: math.isfinite(exact.floats(x)),
    math.isinf: lambda x: math.isinf(exact.floats(x)),
    math.fabs: abs,
    math.fsum: sum,
    pow: lambda *args: binary("pow", *args) if len(args) == 2 else pow(*args),
    operator.truediv: partial(binary, "truediv"),
    operator.pow: partial(binary, "pow"),
    float: _float,
    Fraction: _fraction,
    Decimal: _float,
    sympy.Float: lambda value=0, *_, **__: sympy.sympify(value, rational=True),
    sympy.sympify: partial(sympy.sympify, rational=True),
}
