"""What the floats that were stored before a claim ran stand for, going by their source."""

import ast
import dataclasses
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from flint import arb

from checker.engines.leaves import leaves
from checker.engines.unrounded import source
from checker.engines.unrounded.replay import (
    ROUNDED,
    Globals,
    Replay,
    Untraceable,
    Value,
    scopes_in,
    users_of,
)
from checker.engines.unrounded.scopes import spelling
from checker.exact import Real, floats
from checker.exact.rounding import is_authors


class Unread(Exception):
    """The module has no file, as at a prompt."""


@dataclasses.dataclass
class Meanings:
    """For each float that a place may hold: its exact number, or None if a library rounded it."""

    numbers: dict[float, Real | None] = dataclasses.field(default_factory=dict)
    is_complete: bool = True
    """Whether the place can have got its floats in no other way."""
    is_unread: bool = False
    spoiled: set[float] = dataclasses.field(default_factory=set)
    """The values of exact numbers that were made from a rounded float."""

    def add(self, value: Value) -> None:
        written = leaves(value.written)
        exact = [] if value.unrounded is ROUNDED else leaves(value.unrounded)
        exact = exact if len(exact) == len(written) else [None] * len(written)
        for stored, number in zip(written, exact, strict=True):
            is_known = isinstance(number, Real | Fraction | int | np.integer)
            if isinstance(stored, float | np.floating) and math.isfinite(stored):
                self._add(float(stored), Real(number) if is_known else None)
            elif isinstance(stored, Real | Fraction | int) and not (
                is_known and arb(Real(stored).value).overlaps(arb(Real(number).value))
            ):
                self.spoiled.add(Real(stored).approximate)

    def _add(self, stored: float, number: Real | None) -> None:
        other = self.numbers.setdefault(stored, number)
        if other is None or number is None:
            self.numbers[stored] = None
        elif other is not number and not other.value == number.value:  # noqa: SIM201
            # Two expressions round to one float, and either may be the one that was stored.
            self.numbers[stored] = Real(arb(other.value).union(arb(number.value)))


Origin = Callable[..., Iterator[Value]]
"""Takes a `Replay` and a place, and gives every value that the source may have put there."""


def of_global(replay: Replay, name: str, module: Globals) -> Iterator[Value]:
    scopes = scopes_in(_readable(module))
    if imported := source.imported(name, module):
        yield from of_global(replay, *imported)
        yield from _written(replay, name, module)
    else:
        yield from replay.variable(name, scopes.tree, module)
        yield from _written(replay, name, module, module.get(name))


def of_closure(replay: Replay, name: str, function: FunctionType) -> Iterator[Value]:
    module = _readable(function.__globals__)
    held = (function.__closure__ or ())[function.__code__.co_freevars.index(name)].cell_contents
    yield from replay.variable(name, _definition(function), module)
    yield from _written(replay, name, module, held)


def of_default(replay: Replay, name: str, function: FunctionType) -> Iterator[Value]:
    module = _readable(function.__globals__)
    yield from replay.default(_definition(function), name, module)
    yield from _written(replay, name, module)


def of_attribute(replay: Replay, name: str, kind: type, reader: Globals) -> Iterator[Value]:
    """Whatever is assigned to an attribute of that name, or passed under it."""
    modules = users_of(_readable(reader))
    for base in kind.__mro__:
        if (home := source.module_named(base.__module__)) and is_authors(home):
            scopes = scopes_in(_readable(home))
            modules += users_of(home)
            for body in (each for each in scopes.classes if each.name == base.__name__):
                for target in scopes.bound_in(body, name):
                    yield from (Value(*map(_default, v)) for v in replay.bound(target, home))
            if order := [*getattr(base, "__match_args__", ())]:
                yield from replay.passed(base.__name__, name, order, home)
    for module in {module["__file__"]: module for module in modules}.values():
        scopes = scopes_in(module)
        for target in scopes.fields[name]:
            yield from replay.bound(target, module)
        for keyword in (each for call in scopes.calls for each in call.keywords):
            if keyword.arg == name:
                yield from replay.if_traceable(replay.expression, keyword.value, module)
        yield from _written(replay, name, module)


def _default(declared: Any) -> Any:
    return declared.default if isinstance(declared, dataclasses.Field) else declared


def of_arguments(replay: Replay, callees: tuple[str, ...], reader: Globals) -> Iterator[Value]:
    """Whatever a module, or one next to it by an import, passes to functions of these names."""
    neighbours = [vars(value) for value in reader.values() if isinstance(value, ModuleType)]
    for statement in scopes_in(_readable(reader)).imports:
        if statement.col_offset == 0:
            neighbours.append(source.imported_module(statement, reader))
    neighbours += users_of(reader)
    modules = {each.get("__file__"): each for each in neighbours if is_authors(each)}
    for module in (each for file, each in modules.items() if file):
        for call in scopes_in(module).calls:
            callee = _named(call.func, module)
            name = getattr(callee, "__name__", spelling(call.func))
            if name in callees and callee is not floats:
                for node in (*call.args, *(keyword.value for keyword in call.keywords)):
                    yield from _unless_drawn(replay, node, module)


def of_truncations(replay: Replay, module: Globals) -> Iterator[Value]:
    """The whole numbers that a module makes of floats as it is loaded, as in `int(0.3 / 0.1)`."""
    scopes = scopes_in(_readable(module))
    for call in scopes.calls:
        if spelling(call.func) not in ("int", "round", "floor", "ceil"):
            continue
        # Only plain arithmetic is run again, as every claim reads some whole number.
        inner = (node for node in ast.walk(call) if isinstance(node, ast.Call) and node is not call)
        if scopes.is_global(call) and all(_is_arithmetic(node, module) for node in inner):
            values = _unless_drawn(replay, call, module)
            yield from (value for value in values if value.unrounded is not ROUNDED)


def _is_arithmetic(call: ast.Call, module: Globals) -> bool:
    callee = _named(call.func, module)
    return isinstance(callee, np.ufunc) or getattr(callee, "__module__", "") == "math"


def _unless_drawn(replay: Replay, node: ast.expr, module: Globals) -> list[Value]:
    """An argument that depends on a draw is worked out when the instance is drawn again."""
    try:
        return replay.expression(_unstarred(node), module)
    except Untraceable:
        return []


def _unstarred(node: ast.expr) -> ast.expr:
    return node.value if isinstance(node, ast.Starred) else node


def _named(node: ast.expr, module: Globals) -> Any:
    if isinstance(node, ast.Attribute) and isinstance(
        owner := _named(node.value, module), ModuleType
    ):
        module = vars(owner)
    elif not isinstance(node, ast.Name):
        return None
    return module.get(spelling(node))


def _written(replay: Replay, name: str, module: Globals, held: Any = None) -> Iterator[Value]:
    """What is put into a container after it was made."""
    scopes = scopes_in(module)
    if isinstance(held, list | dict | np.ndarray) and scopes.may_change_unseen(name):
        replay.is_complete = False
    for write in scopes.writes[name]:
        if isinstance(write, ast.Call):
            for node in (*write.args, *(keyword.value for keyword in write.keywords)):
                yield from replay.expression(_unstarred(node), module)
        else:
            yield from replay.bound(write, module)


def _definition(function: FunctionType) -> Any:
    tree = source.tree_of(function.__globals__)
    if (node := source.definition(tree, function.__code__)) is None:
        raise Untraceable
    return node


def _readable(module: Globals) -> Globals:
    if not source.tree_of(module).body:
        raise Unread
    return module
