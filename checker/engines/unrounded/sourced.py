"""A translation that takes no stored float on trust: each is worked out again from its source."""

import ast
from dataclasses import is_dataclass
from enum import Enum
from functools import cached_property, lru_cache
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np
from flint import ctx

from checker.claims.claim import Claim, Function
from checker.engines.leaves import converted
from checker.engines.unrounded import origins, source
from checker.engines.unrounded.equivalents import holds_floats
from checker.engines.unrounded.evaluation import Unrounded
from checker.engines.unrounded.meanings import (
    EXACT,
    Meanings,
    formula_key,
    held_in,
    is_finite_float,
    is_formula,
)
from checker.engines.unrounded.origins import Origin, Unread
from checker.engines.unrounded.replay import FAILURES, ROUNDED, Globals, Replay, Untraceable
from checker.exact import Real, handover
from checker.exact.rounding import Ledger, authors_line, is_authors, simple_rational, watch_rounding

# A larger table is not worked out again, which would take minutes.
_LARGEST_TABLE = 10_000


@lru_cache(maxsize=8)
def _known(
    sides: Function, location: str, bits: int
) -> tuple[dict[Any, Meanings], dict[str, list[Globals]]]:
    """Shrinking evaluates a claim a thousand times, and its source is followed once."""
    return {}, {}


def _is_authors_class(kind: type) -> bool:
    return is_authors(source.module_named(kind.__module__))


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
        known, users = _known(self.claim.sides, self.claim.location, ctx.prec)
        key = origin, *(part.get("__file__") if isinstance(part, dict) else part for part in place)
        if key not in known:
            known[key] = Meanings()  # which is the answer if it depends on itself
            known[key] = self._follow(origin, place, users)
        return known[key]

    def _follow(
        self, origin: Origin, place: tuple[Any, ...], users: dict[str, list[Globals]]
    ) -> Meanings:
        def translate(node: ast.expr, module: Globals, names: Globals) -> Any:
            inner, ledger = Sourced(self.claim), Ledger(wary=True)
            try:
                with watch_rounding(ledger):
                    value = source.evaluated(node, module, inner, names)
            except FAILURES:
                return ROUNDED
            replay.is_complete &= not inner.trusted
            return ROUNDED if inner.computed or ledger.computed or ledger.spelled else value

        replay, found = Replay(translate, users), Meanings()
        prover = handover.tracer.set(None)  # the source is run on numbers, also during a proof
        try:
            with watch_rounding(Ledger()), np.errstate(all="ignore"):
                for value in origin(replay, *place):
                    found.add(value)
        except Untraceable:
            found = Meanings(spoiled=found.spoiled)
        except Unread:
            found = Meanings(is_unread=True)
        finally:
            handover.tracer.reset(prover)
        found.is_complete, found.has_skipped = replay.is_complete, replay.has_skipped
        found.read(replay.unfollowed)
        return found

    def recalled(self, value: Any, origin: Origin, *place: Any) -> Any:
        """The value without rounding, as far as the source explains it. Doubts are noted."""
        held = held_in(value)
        floats = {float(leaf) for leaf in held if is_finite_float(leaf)}
        if len(floats) > _LARGEST_TABLE:
            return value
        exact = [leaf for leaf in held if isinstance(leaf, EXACT)]
        formulas = [leaf for leaf in held if is_formula(leaf)]
        if not (floats or formulas or 0 < len(exact) <= _LARGEST_TABLE):
            return value
        found = self.meanings(origin, *place)
        numbers = found.numbers
        if found.is_unread:
            meant = {each: simple_rational(each) for each in floats}
            numbers = {each: Real(ratio) for each, ratio in meant.items() if ratio is not None}
        twins = [found.formulas.get(formula_key(each), each) for each in formulas]
        is_spoiled = any(Real(each).approximate in found.spoiled for each in exact)
        is_spoiled |= found.is_cut_wrongly(value)
        if is_spoiled or any(twin is None for twin in twins) or (found.converts and not floats):
            self.computed.append(authors_line())
            return value
        if any(numbers.get(each) is None for each in floats):
            return value
        if found.may_convert or (floats and (found.is_unread or not found.is_complete)):
            self.trusted.append(authors_line())
        if not floats and twins == formulas:
            return value

        def twin(leaf: Any) -> Any:
            if is_formula(leaf):
                return found.formulas.get(formula_key(leaf), leaf)
            return numbers[float(leaf)] if is_finite_float(leaf) else leaf

        return converted(value, twin)

    def from_global(self, value: Any, name: str, module: Globals | None) -> Any:
        # The fields of the author's dataclass are followed one by one, as they are read.
        by_field = is_dataclass(value) and _is_authors_class(type(value))
        if module and module.get(name) is value and is_authors(module) and not by_field:
            value = self.recalled(value, origins.of_global, name, module)
        return self.noted(value)

    def from_closure(self, value: Any, name: str, function: FunctionType) -> Any:
        return self.recalled(value, origins.of_closure, name, function)

    def from_default(self, value: Any, name: str, function: FunctionType) -> Any:
        return self.stored(self.recalled(value, origins.of_default, name, function))

    def from_attribute(self, value: Any, name: str, owner: Any) -> Any:
        kind = owner if isinstance(owner, type) else type(owner)
        is_own = kind is SimpleNamespace or _is_authors_class(kind)
        if is_own or (holds_floats(value) and not isinstance(owner, np.ndarray | np.generic)):
            name = owner.name if isinstance(owner, Enum) and name == "value" else name
            value = self.recalled(value, origins.of_attribute, name, kind, self.home)
        return self.stored(value)

    def from_partial(self, value: Any) -> Any:
        return self.stored(self.recalled(value, origins.of_arguments, ("partial",), self.home))
