"""What a translated function does at each literal, name, operator and call."""

import inspect
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property, partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from checker import exact
from checker.claims.claim import Claim
from checker.engines.leaves import converted
from checker.engines.unrounded import equivalents, source
from checker.engines.unrounded.equivalents import floats_in, holds_floats
from checker.exact import Real
from checker.exact.rounding import authors_line, is_authors, simple_rational

# A decimal of this many digits was printed by floating point, and pasted.
_PASTED_DIGITS = range(15, 18)
_MEMOISED = type(cache(len))


class Unrounded:
    """One evaluation. The author's functions are translated as they are reached, in any module."""

    def __init__(self, *, translating: bool = True) -> None:
        self._translating = translating
        self.computed: list[str] = []
        """The lines at which a float came out of code that is not translated."""
        self.trusted: list[str] = []
        """Those at which a float such as 0.5 was read from a variable, and taken as it spells."""
        self.vouched = False
        """Whether `exact.floats` or `exact.real` was used, to go through floats on purpose."""
        self.unread: list[str] = []
        """The author's functions that ran as they are, for want of their source."""
        self._translations: dict[Any, Any] = {}
        self._constants: dict[tuple[str, str], Any] = {}

    binary = staticmethod(equivalents.binary)

    def literal(self, text: str, value: float) -> Any:
        decimal = Decimal(text)
        if len(decimal.normalize().as_tuple().digits) in _PASTED_DIGITS or math.isinf(value):
            return self.stored(value)
        return Real(Fraction(decimal))

    def stored(self, value: Any, name: str = "", module: dict[str, Any] | None = None) -> Any:
        """A value from before the call. Its floats are exact if all are evidently as meant."""
        if isinstance(value, float) and value in equivalents.CONSTANTS:
            return equivalents.CONSTANTS[value]()
        is_number = isinstance(value, float | Fraction | Real)
        if is_number and module and module.get(name) is value:
            again = self._constant(name, module)
            value = value if again is None else again
        return self.from_global(value, name, module)

    def from_global(self, value: Any, name: str, module: dict[str, Any] | None) -> Any:
        """This and the next four are where `Sourced` asks the source in place of the value."""
        if not (floats := [number for number in floats_in(value) if math.isfinite(number)]):
            return value
        if self.computed or any(simple_rational(number) is None for number in floats):
            return self.noted(value)
        self.trusted.append(authors_line() or "a default argument")
        return converted(value, _as_spelled)

    def from_closure(self, value: Any, name: str, function: FunctionType) -> Any:
        return value

    def from_default(self, value: Any, name: str, function: FunctionType) -> Any:
        return self.stored(value)

    def from_attribute(self, value: Any, name: str, owner: Any) -> Any:
        return self.stored(value)

    def from_partial(self, value: Any) -> Any:
        return self.stored(value)

    def _constant(self, name: str, module: dict[str, Any]) -> Any:
        if (key := (module.get("__name__", ""), name)) not in self._constants:
            self._constants[key] = source.constant(name, module, self)
        return self._constants[key]

    def attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, ModuleType):
            return self.stored(getattr(owner, name), name, vars(owner))
        declared = inspect.getattr_static(type(owner), name, None)
        if isinstance(declared, property) and not isinstance(owner, super):
            return self.call(declared.fget, owner)
        if isinstance(declared, cached_property) and name not in vars(owner):
            vars(owner)[name] = self.call(declared.func, owner)
        return self.from_attribute(getattr(owner, name), name, owner)

    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not self._translating:
            return function(*args, **kwargs)
        if (translation := self._translation(function)) is not None:
            return translation(*args, **kwargs)
        if function is exact.floats or (function is exact.real and holds_floats(args)):
            self.vouched = True
        args = tuple(map(self._callback, args))
        kwargs = {name: self._callback(value) for name, value in kwargs.items()}
        if _is_numpys(function):
            result = equivalents.from_numpy(function, args, kwargs)
            if equivalents.may_have_wrapped(function, args, kwargs, result):
                self.computed.append(authors_line())
            return self.noted(result)
        if inspect.isbuiltin(function) or isinstance(function, type | FunctionType):
            function = equivalents.FUNCTIONS.get(function, function)
        # Code that is not translated, such as math.prod, may be handed NumPy's integers.
        with np.errstate(over="call", call=lambda *_: self.computed.append(authors_line())):
            return self.noted(function(*args, **kwargs))

    def noted(self, value: Any) -> Any:
        if any(map(math.isfinite, floats_in(value))):
            self.computed.append(authors_line())
        return value

    def _callback(self, value: Any) -> Any:
        """A function on its way into a library, as in `map(math.log, ...)`."""
        is_function = inspect.isroutine(value) or isinstance(value, np.ufunc | partial | Claim)
        return partial(self.call, value) if is_function else value

    def _translation(self, function: Any) -> Callable[..., Any] | None:
        match function:
            case Claim():
                return partial(self.call, function.sides)
            case partial():
                named = {name: self.from_partial(each) for name, each in function.keywords.items()}
                given = map(self.from_partial, function.args)
                return partial(self.call, function.func, *given, **named)
            case MethodType() if inner := self._translation(function.__func__):
                return partial(inner, function.__self__)
            case FunctionType() if source.ROUTER in function.__code__.co_freevars:
                return function
            case FunctionType() | _MEMOISED():
                if function not in self._translations:
                    self._translations[function] = self._translate(function)
                found: Callable[..., Any] | None = self._translations[function]
                return found
        method = inspect.getattr_static(type(function), "__call__", None)
        is_python = isinstance(method, FunctionType)
        return self._translation(function.__call__) if is_python else None

    def _translate(self, function: Any) -> Any:
        if isinstance(function, _MEMOISED):
            # Its own cache holds what floating point computed.
            inner = self._translation(function.__wrapped__)
            return inner and cache(inner)
        if not is_authors(function.__globals__):
            return None
        if (translation := source.translated(function, self)) is None:
            self.unread.append(function.__name__)
        return translation or function


def _is_numpys(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    if isinstance(function, np.ufunc) or isinstance(owner, np.ndarray | np.generic | np.ufunc):
        return True
    is_public = getattr(function, "__module__", None) in ("numpy", "numpy.linalg")
    return is_public and not isinstance(function, type | np.vectorize)


def _as_spelled(leaf: Any) -> Any:
    if isinstance(leaf, float | np.floating) and math.isfinite(leaf):
        return Real(simple_rational(float(leaf)))
    return leaf
