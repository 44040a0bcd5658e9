"""What the numbers in one place stand for: each as it was stored, beside its unrounded twin."""

import ast
import dataclasses
import math
from collections.abc import Iterable
from fractions import Fraction
from types import FunctionType
from typing import Any

import numpy as np
import sympy
from flint import arb

from checker.engines.leaves import leaves
from checker.engines.unrounded.equivalents import holds_floats
from checker.engines.unrounded.replay import ROUNDED, Value
from checker.engines.unrounded.scopes import spelling
from checker.exact import Real, Undecided

EXACT = Real | Fraction | int | np.integer

# The calls that turn a float into a number which no longer shows it.
_CONVERSIONS = frozenset({
    "int", "round", "floor", "ceil", "trunc", "astype", "as_integer_ratio", "from_float",
    "Fraction", "Rational", "Real", "nsimplify",
})  # fmt: skip
_IN_FLOATS = frozenset({"float", "scipy", "sqrt", "exp", "log"})
_LIBRARIES = frozenset({"math", "np", "numpy"})


def is_finite_float(leaf: Any) -> bool:
    return isinstance(leaf, float | np.floating) and math.isfinite(leaf)


@dataclasses.dataclass
class Meanings:
    """For each float that a place may hold: its exact number, or None if a library rounded it."""

    numbers: dict[float, Real | None] = dataclasses.field(default_factory=dict)
    formulas: dict[Any, Any] = dataclasses.field(default_factory=dict)
    """The same for SymPy's expressions, in which a float may have cancelled without a trace."""
    sound: set[float] = dataclasses.field(default_factory=set)
    """The values of exact numbers that come out the same without rounding."""
    spoiled: set[float] = dataclasses.field(default_factory=set)
    """Those of the others."""
    is_complete: bool = True
    """Whether the place can have got its floats in no other way."""
    is_unread: bool = False
    has_skipped: bool = False
    """Whether an argument outside of any draw could not be run again."""
    may_convert: bool = False
    """Whether a statement that could not be run again may make exact numbers of floats."""
    converts: bool = False
    """Whether it evidently does."""
    reads_floats: bool = False
    """Whether such a statement has floats at all, which an integer array converts unasked."""

    def add(self, value: Value) -> None:
        written = held_in(value.written)
        exact = [] if value.unrounded is ROUNDED else held_in(value.unrounded)
        exact = exact if len(exact) == len(written) else [None] * len(written)
        for stored, number in zip(written, exact, strict=True):
            is_known = isinstance(number, EXACT)
            if is_finite_float(stored):
                self._add(float(stored), Real(number) if is_known else None)
            elif isinstance(stored, EXACT):
                agrees = is_known and arb(Real(stored).value).overlaps(arb(Real(number).value))
                (self.sound if agrees else self.spoiled).add(Real(stored).approximate)
            elif is_formula(stored):
                key = formula_key(stored)
                twin = number if is_formula(number) and not holds_floats(number) else None
                if formula_key(self.formulas.setdefault(key, twin)) != formula_key(twin):
                    self.formulas[key] = None

    def _add(self, stored: float, number: Real | None) -> None:
        other = self.numbers.setdefault(stored, number)
        if other is None or number is None:
            self.numbers[stored] = None
        elif other is not number and not other.value == number.value:  # noqa: SIM201
            # Two expressions round to one float, and either may be the one that was stored.
            self.numbers[stored] = Real(arb(other.value).union(arb(number.value)))

    def is_cut_wrongly(self, value: Any) -> bool:
        """Whether an integer array in it may have cut off a float that rounding had moved."""
        if not any(isinstance(leaf, np.ndarray) for leaf in leaves(value, whole_arrays=True)):
            return False
        unsure = self.reads_floats or (bool(self.numbers) and not self.is_complete)
        return unsure or not all(_cuts_alike(*pair) for pair in self.numbers.items())

    def read(self, statements: Iterable[ast.AST]) -> None:
        """Judge by its text what could not be run again, as in `total += Fraction(k**0.5)`."""
        for statement in statements:
            calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
            conversions = [*filter(_may_convert, calls)]
            self.converts |= any(_makes_floats(n) for call in conversions for n in ast.walk(call))
            self.reads_floats |= any(map(_spells_a_float, ast.walk(statement)))
            # Most helpers hold some Fraction(entry), so in them only the evident counts.
            self.may_convert |= bool(conversions) and not isinstance(statement, ast.FunctionDef)


def held_in(value: Any) -> list[Any]:
    """Its leaves, and the exact numbers in its sets."""
    found = leaves(value)
    sets = [leaf for leaf in found if isinstance(leaf, set | frozenset)]
    return found + [x for each in sets for x in sorted(x for x in each if isinstance(x, EXACT))]


def is_formula(value: Any) -> bool:
    is_lambdified = isinstance(value, FunctionType) and value.__name__ == "_lambdifygenerated"
    return is_lambdified or isinstance(value, sympy.Basic | sympy.MatrixBase)


def formula_key(formula: Any) -> Any:
    if isinstance(formula, FunctionType):
        return formula.__doc__  # in which lambdify prints the code
    return formula.as_immutable() if isinstance(formula, sympy.MatrixBase) else formula


def _may_convert(call: ast.Call) -> bool:
    name = spelling(call.func)
    # Fraction(a, b) takes no floats, and Fraction(1) has none.
    if name not in _CONVERSIONS or (name in ("Fraction", "Rational") and call.args[1:]):
        return False
    return not (call.args and isinstance(getattr(call.args[0], "value", None), int | str))


def _cuts_alike(stored: float, number: Real | None) -> bool:
    try:
        return number is not None and (int(number), number == 0) == (int(stored), stored == 0)
    except Undecided:
        return False


def _makes_floats(node: ast.AST) -> bool:
    return _spells_a_float(node) or spelling(node) in _LIBRARIES


def _spells_a_float(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, float)
    return isinstance(node, ast.Div) or spelling(node) in _IN_FLOATS
