"""A translation that takes no stored float on trust: each is worked out again from its source."""

import ast
import math
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any

import numpy as np
from flint import ctx

from checker.claims.claim import Claim, Function
from checker.engines.leaves import converted, leaves
from checker.engines.unrounded import origins, source
from checker.engines.unrounded.equivalents import holds_floats
from checker.engines.unrounded.evaluation import Unrounded
from checker.engines.unrounded.origins import Meanings, Origin, Unread
from checker.engines.unrounded.replay import FAILURES, ROUNDED, Globals, Replay, Untraceable
from checker.exact import Real
from checker.exact.rounding import Ledger, authors_line, is_authors, simple_rational, watch_rounding

# A larger table is not worked out again, which would take minutes.
_LARGEST_TABLE = 10_000


@lru_cache(maxsize=8)
def _known(sides: Function, location: str, bits: int) -> dict[Any, Meanings]:
    """Shrinking evaluates a claim a thousand times, and its source is followed once."""
    return {}


class Sourced(Unrounded):
    """A stored float is exact if the source shows what it stands for, and else counts as computed.

    Where the source shows it but may not show everything, the line is noted in `trusted`.
    """

    def __init__(self, claim: Claim) -> None:
        super().__init__()
        self.claim = claim

    @cached_property
    def home(self) -> Globals:
        """The module that declares the claim."""
        return source.module_at(self.claim.location.rpartition(":")[0])

    def meanings(self, origin: Origin, *place: Any) -> Meanings:
        known = _known(self.claim.sides, self.claim.location, ctx.prec)
        key = origin, *(part.get("__file__") if isinstance(part, dict) else part for part in place)
        if key not in known:
            known[key] = Meanings()  # which is the answer if it depends on itself
            known[key] = self._follow(origin, place)
        return known[key]

    def _follow(self, origin: Origin, place: tuple[Any, ...]) -> Meanings:
        def translate(node: ast.expr, module: Globals, names: Globals) -> Any:
            inner, ledger = Sourced(self.claim), Ledger(wary=True)
            try:
                with watch_rounding(ledger):
                    value = source.evaluated(node, module, inner, names)
            except FAILURES:
                return ROUNDED
            replay.is_complete &= not inner.trusted
            return ROUNDED if inner.computed or ledger.computed or ledger.spelled else value

        replay, found = Replay(translate), Meanings()
        try:
            with watch_rounding(Ledger()), np.errstate(all="ignore"):
                for value in origin(replay, *place):
                    found.add(value)
        except Untraceable:
            return Meanings()
        except Unread:
            return Meanings(is_unread=True)
        found.is_complete = replay.is_complete
        return found

    def recalled(self, value: Any, origin: Origin, *place: Any) -> Any:
        """The value with exact numbers for its floats, or as it is if one cannot be explained."""
        floats = {float(leaf) for leaf in leaves(value) if _is_finite_float(leaf)}
        if not 0 < len(floats) <= _LARGEST_TABLE:
            return value
        found = self.meanings(origin, *place)
        numbers = found.numbers
        if found.is_unread:
            meant = {each: simple_rational(each) for each in floats}
            numbers = {each: Real(ratio) for each, ratio in meant.items() if ratio is not None}
        if any(numbers.get(each) is None for each in floats):
            return value
        if found.is_unread or not found.is_complete:
            self.trusted.append(authors_line())
        return converted(
            value, lambda leaf: numbers[float(leaf)] if _is_finite_float(leaf) else leaf
        )

    def _checked(self, value: Any, origin: Origin, *place: Any) -> Any:
        """As `recalled`. A Fraction that was made from a rounded float counts as one."""
        if holds_floats(value):
            return self.recalled(value, origin, *place)
        if type(value) is int:
            self.whole(value, place[-1] if origin is origins.of_global else self.home)
        is_table = isinstance(value, list | tuple | dict | np.ndarray)
        if isinstance(value, Real | Fraction) or (
            is_table and len(leaves(value)) <= _LARGEST_TABLE
        ):
            held = {Real(x).approximate for x in leaves(value) if isinstance(x, Real | Fraction)}
            if held and held & self.meanings(origin, *place).spoiled:
                self.computed.append(authors_line())
        return value

    def whole(self, number: int | None, module: Globals) -> None:
        """Note a whole number that the module may have got by rounding the wrong way."""
        if number in self.meanings(origins.of_truncations, module).spoiled:
            self.computed.append(authors_line())

    def from_global(self, value: Any, name: str, module: Globals | None) -> Any:
        if module and module.get(name) is value and is_authors(module):
            value = self._checked(value, origins.of_global, name, module)
        return self.noted(value)

    def from_closure(self, value: Any, name: str, function: FunctionType) -> Any:
        return self._checked(value, origins.of_closure, name, function)

    def from_default(self, value: Any, name: str, function: FunctionType) -> Any:
        return self.stored(self._checked(value, origins.of_default, name, function))

    def from_attribute(self, value: Any, name: str, owner: Any) -> Any:
        if holds_floats(value) and not isinstance(owner, np.ndarray | np.generic):
            kind = owner if isinstance(owner, type) else type(owner)
            name = owner.name if isinstance(owner, Enum) and name == "value" else name
            value = self.recalled(value, origins.of_attribute, name, kind, self.home)
        return self.stored(value)

    def from_partial(self, value: Any) -> Any:
        if holds_floats(value):
            value = self.recalled(value, origins.of_arguments, ("partial",), self.home)
        return self.stored(value)


def _is_finite_float(leaf: Any) -> bool:
    return isinstance(leaf, float | np.floating) and math.isfinite(leaf)
