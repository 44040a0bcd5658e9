"""What the floats that were stored before a claim ran stand for, going by their source."""

import ast
import dataclasses
from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from checker.engines.unrounded import source
from checker.engines.unrounded.replay import (
    Globals,
    Replay,
    Untraceable,
    Value,
    scopes_in,
)
from checker.engines.unrounded.scopes import spelling
from checker.exact import floats
from checker.exact.rounding import is_authors


class Unread(Exception):
    """The module has no file, as at a prompt."""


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
    modules = replay.users_of(_readable(reader))
    for base in kind.__mro__:
        if (home := source.module_named(base.__module__)) and is_authors(home):
            scopes = scopes_in(_readable(home))
            modules += replay.users_of(home)
            for body in (each for each in scopes.classes if each.name == base.__name__):
                for target in scopes.bound_in(body, name):
                    yield from (Value(*map(_default, v)) for v in replay.bound(target, home))
            if order := [*getattr(base, "__match_args__", ())]:
                yield from replay.passed(base.__name__, name, order, home)
    for module in {module["__file__"]: module for module in modules}.values():
        scopes = scopes_in(module)
        owners = {"", *(base.__name__ for base in kind.__mro__)}
        targets = [each for each in scopes.fields[name] if scopes.class_of(each) in owners]
        try:
            yield from (value for target in targets for value in replay.bound(target, module))
        except Untraceable:
            replay.unfollowed += scopes.sources_of(*targets)
            raise
        yield from _under_keyword(replay, name, module)
        yield from _written(replay, name, module)


def of_examples(replay: Replay, reader: Globals) -> Iterator[Value]:
    yield from _under_keyword(replay, "examples", _readable(reader))


def _under_keyword(replay: Replay, name: str, module: Globals) -> Iterator[Value]:
    for keyword in (each for call in scopes_in(module).calls for each in call.keywords):
        if keyword.arg == name:
            yield from replay.if_traceable(replay.expression, keyword.value, module)


def _default(declared: Any) -> Any:
    return declared.default if isinstance(declared, dataclasses.Field) else declared


def of_arguments(replay: Replay, callees: tuple[str, ...], reader: Globals) -> Iterator[Value]:
    """Whatever a module, or one next to it by an import, passes to functions of these names."""
    neighbours = [vars(value) for value in reader.values() if isinstance(value, ModuleType)]
    for statement in scopes_in(_readable(reader)).imports:
        if statement.col_offset == 0:
            neighbours.append(source.imported_module(statement, reader))
    neighbours += replay.users_of(reader)
    modules = {each.get("__file__"): each for each in neighbours if is_authors(each)}
    for module in (each for file, each in modules.items() if file):
        for call in scopes_in(module).calls:
            callee = _named(call.func, module)
            name = getattr(callee, "__name__", spelling(call.func))
            if name in callees and callee is not floats:
                for node in (*call.args, *(keyword.value for keyword in call.keywords)):
                    yield from _unless_drawn(replay, node, module)


def _unless_drawn(replay: Replay, node: ast.expr, module: Globals) -> list[Value]:
    """An argument that depends on a draw is worked out when the instance is drawn again."""
    try:
        return replay.expression(_unstarred(node), module)
    except Untraceable:
        replay.has_skipped |= not scopes_in(module).is_in_a_draw(node)
        return []
    finally:
        replay.unfollowed.clear()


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
                replay.unfollowed.append(node)
                yield from replay.expression(_unstarred(node), module)
                replay.unfollowed.remove(node)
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
