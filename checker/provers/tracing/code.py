"""A claim's code during a trace: it cannot round, and `len`, `sum` and `np.eye` accept tracers.

Python and NumPy offer no protocol for those. Soundness does not rest on their replacement, as
the originals refuse a tracer.
"""

import dataclasses
import dis
import inspect
import math
import operator
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from types import CodeType
from typing import Any

import hypothesis
import numpy as np

from checker import exact
from checker.engines.unrounded import Sourced, Unrounded, origins
from checker.engines.unrounded.equivalents import CONSTANTS
from checker.exact.rounding import is_authors
from checker.provers import terms
from checker.provers.tracing.library import holds_tracer
from checker.provers.tracing.operations import ENTRYWISE
from checker.provers.tracing.trace import current, ending_on_error, refuse
from checker.provers.tracing.tracers import Sequence, Tracer, apply, blurred, size_of, term_of, wrap

Replacement = Callable[..., Any]
"""Takes the arguments of a call, and returns NotImplemented to leave it to the original."""

_IRRATIONAL = "sqrt exp expm1 log log1p log2 log10 sin cos tan sinh cosh tanh"


class TracedCode(Sourced):
    @staticmethod
    def binary(name: str, left: Any, right: Any) -> Any:
        if isinstance(left, Tracer) or isinstance(right, Tracer):
            with ending_on_error():
                return getattr(operator, name)(left, right)
        is_root = name == "pow" and isinstance(right, exact.Real) and right.is_rational
        if is_root and right.as_fraction().denominator > 1:
            return apply("power", left, right)
        return Unrounded.binary(name, left, right)

    def stored(self, value: Any, name: str = "", module: dict[str, Any] | None = None) -> Any:
        if value is math.pi or value is np.pi or value is exact.pi:
            return wrap(terms.PI)
        # A pasted 2.718281828459045 may mean e or what it spells, so a proof covers both.
        is_named = any(value is constant for constant in (math.e, np.e, math.tau, np.euler_gamma))
        if isinstance(value, float) and value in CONSTANTS and not is_named:
            return wrap(blurred(value))
        return super().stored(value, name, module)

    def recalled(self, value: Any, origin: origins.Origin, *place: Any) -> Any:
        doubts = len(self.computed), len(self.trusted)
        meant = super().recalled(value, origin, *place)
        if (len(self.computed), len(self.trusted)) != doubts:
            refuse("a stored number may have been made from a rounded float")
        return meant

    def drawn(self, inputs: Any) -> Any:
        """Floats that no source explains are read by value, as the proof's domain prints them."""
        chosen = super().recalled(inputs, origins.of_arguments, ("sampled_from", "just"), self.home)
        return Unrounded.from_global(self, chosen, "", None)

    def literal(self, text: str, value: float) -> Any:
        read = super().literal(text, value)
        if not math.isfinite(value) or isinstance(read, Tracer):
            return read
        as_spelled = isinstance(read, exact.Real) and read.is_rational and read == Fraction(text)
        return read if as_spelled else wrap(blurred(value))

    def attribute(self, owner: Any, name: str) -> Any:
        if name == "__class__":
            _inspection(owner)
        with ending_on_error():
            return super().attribute(owner, name)

    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        with ending_on_error():
            return self._call(function, *args, **kwargs)

    def _translate(self, function: Any) -> Any:
        is_read = inspect.isfunction(function) and is_authors(function.__globals__)
        if is_read and _tests_identity(function.__code__):
            refuse("the function uses `is`, or matches on a type or on True")
        return super()._translate(function)

    def _call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        # A strategy that was made during the trace holds its function wrapped already.
        if isinstance(function, partial) and function.func == self.call:
            return function(*args, **kwargs)
        named = isinstance(function, Hashable) and not inspect.ismethod(function)
        replacement = _REPLACED.get(function) if named and args else None
        if replacement and (found := replacement(*args, **kwargs)) is not NotImplemented:
            return found
        if _is_plain_class(function):
            self.call(function.__init__, made := object.__new__(function), *args, **kwargs)
            return made
        # Hypothesis makes its functions in modules of their own, which pass for an author's.
        if getattr(function, "is_hypothesis_strategy_function", False):
            return function(*args, **kwargs)
        return super().call(function, *args, **kwargs)


@cache
def _tests_identity(code: CodeType) -> bool:
    """Python tells no object of `is`, nor of patterns that use it. `is None` is harmless."""
    return any(
        (step.opname == "IS_OP" and (before.opname, before.argval) != ("LOAD_CONST", None))
        or step.opname == "MATCH_CLASS"
        or (isinstance(step.argval, CodeType) and _tests_identity(step.argval))
        for before, step in pairwise(dis.get_instructions(code))
    )


def _is_plain_class(kind: Any) -> bool:
    """An author's, whose instances are made by a handwritten `__init__` alone."""
    return (
        type(kind) is type
        and inspect.isfunction(start := inspect.getattr_static(kind, "__init__"))
        and is_authors(start.__globals__)
        and inspect.getattr_static(kind, "__new__") is vars(object)["__new__"]
        and not dataclasses.is_dataclass(kind)
    )


def _on_any_length(traced: Callable[..., Any]) -> Replacement:
    def replacement(first: Any, *args: Any, **options: Any) -> Any:
        if not isinstance(first, Sequence):
            return NotImplemented
        return traced(wrap(first.term), *args, **options)

    return replacement


def _along_vector(function: Callable[[Any], Any]) -> Replacement:
    """A built-in runs along the first axis only."""
    return _on_any_length(lambda array: function(array if array.ndim == 1 else list(array)))


def _extreme(original: Callable[..., Any], traced: Callable[..., Any]) -> Replacement:
    def replacement(*args: Any, **options: Any) -> Any:
        if options:
            return NotImplemented
        if len(args) == 1 and isinstance(args[0], Sequence):
            return traced(args[0])
        items = list(args[0] if len(args) == 1 else args)
        numbers = not any(isinstance(item, Sequence | list | tuple | np.ndarray) for item in items)
        return (traced if numbers and holds_tracer(items) else original)(items)

    return replacement


def _filled(traced: Callable[..., terms.Term]) -> Replacement:
    def replacement(shape: Any, *args: Any, **options: Any) -> Any:
        if not holds_tracer(shape) or args or options.keys() - {"dtype"}:
            return NotImplemented
        return wrap(traced(*map(term_of, shape if isinstance(shape, tuple) else (shape,))))

    return replacement


def _fraction(top: Any, bottom: Any = 1) -> Any:
    return apply("divide", top, bottom) if holds_tracer([top, bottom]) else NotImplemented


def _array(array: Any, dtype: Any = object) -> Any:
    return array if dtype in (object, float) else int(array)


def _inspection(value: Any, *_: Any) -> Any:
    if isinstance(value, Tracer):
        refuse("the function asks for the type of a traced value")
    return NotImplemented


def _logarithm(x: Any, *base: Any) -> Any:
    return apply("log", x) / apply("log", *base) if base else apply("log", x)


def _entrywise(name: str) -> Replacement:
    """It keeps np.sqrt(2) exact, and np.maximum from comparing the entries of a fixed array."""

    def replacement(*args: Any, **options: Any) -> Any:
        exact_anyway = name not in _IRRATIONAL.split() and not holds_tracer(args)
        return NotImplemented if options or exact_anyway else apply(name, *args)

    return replacement


_REPLACED: dict[Any, Replacement] = {
    **{getattr(np, name): _entrywise(name) for name in ENTRYWISE if hasattr(np, name)},
    **{getattr(math, name): partial(apply, name) for name in ENTRYWISE if hasattr(math, name)},
    **{each: _on_any_length(each) for each in (np.sum, np.mean, np.var, np.std, np.prod, np.dot)},
    math.log: _logarithm,
    len: _on_any_length(lambda array: size_of(array.term.shape[0])),
    sum: _along_vector(np.sum),
    all: _along_vector(np.all),
    any: _along_vector(np.any),
    math.prod: _along_vector(np.prod),
    max: _extreme(max, exact.maximum),
    min: _extreme(min, exact.minimum),
    np.array: _on_any_length(_array),
    np.asarray: _on_any_length(_array),
    np.eye: _filled(terms.eye),
    np.identity: _filled(terms.eye),
    np.ones: _filled(terms.ones),
    np.zeros: _filled(lambda *shape: terms.ones(*shape) * 0),
    Fraction: _fraction,
    hypothesis.assume: lambda condition: current().restrict(lambda: condition),
    **dict.fromkeys((isinstance, type, hasattr, getattr, id, np.isscalar), _inspection),
    float: lambda value: value if isinstance(value, Tracer) else NotImplemented,
}
