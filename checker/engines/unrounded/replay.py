"""The expressions that gave a variable its value, run again: as written, and without rounding."""

import ast
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from checker.claims.define import REGISTRY
from checker.engines.unrounded import source
from checker.engines.unrounded.equivalents import holds_floats
from checker.engines.unrounded.scopes import Function, Scopes, scopes_of, spelling
from checker.exact.rounding import is_authors

Globals = dict[str, Any]

# A variable that may hold more values than this is not followed.
_MOST_VALUES = 1000
# What an expression raises when it is run out of its context, or on exact numbers.
FAILURES = (
    ArithmeticError, AssertionError, AttributeError, LookupError, NameError, OSError, RuntimeError,
    StopIteration, SyntaxError, TypeError, ValueError,
)  # fmt: skip
ROUNDED: Any = object()
"""Stands for the unrounded value where floating point could not be avoided."""


class Untraceable(Exception):
    """The source does not tell which values something takes."""


class Value(NamedTuple):
    written: Any
    unrounded: Any


Translate = Callable[[ast.expr, Globals, Globals], Any]
"""Evaluates an expression of a module without rounding, given its local names, or is ROUNDED."""


def scopes_in(module: Globals) -> Scopes:
    return scopes_of(source.tree_of(module))


def _users_of(module: Globals) -> list[Globals]:
    """A module, and those of the author's that have imported it, or its functions or classes."""

    def is_from_there(value: Any) -> bool:
        if type(value) is ModuleType:
            return vars(value) is module
        is_defined = type(value) is FunctionType or issubclass(type(value), type)
        return is_defined and value.__module__ == module["__name__"]

    loaded = [vars(each) for each in list(sys.modules.values()) if type(each) is ModuleType]
    others = [each for each in loaded if each is not module and each.get("__file__")]
    return [module, *(m for m in others if is_authors(m) and any(map(is_from_there, m.values())))]


class Replay:
    """Ignores the flow of control, so it finds every value that a variable may have had."""

    def __init__(self, translate: Translate, users: dict[str, list[Globals]]) -> None:
        self._users = users
        self._translate, self._open = translate, set[ast.AST]()
        self.is_complete = True
        """False once some call, or some write, could not be followed."""
        self.has_skipped = False
        self.unfollowed: list[ast.AST] = []
        """The statements that could not be run again."""

    def users_of(self, module: Globals) -> list[Globals]:
        if (file := module["__file__"]) not in self._users:
            self._users[file] = _users_of(module)
        return self._users[file]

    def variable(self, name: str, seen_from: ast.AST, module: Globals) -> list[Value]:
        bindings = scopes_in(module).bindings(name, seen_from)
        if not (found := [value for node in bindings for value in self.bound(node, module)]):
            raise Untraceable
        return found

    def bound(self, target: ast.AST, module: Globals) -> list[Value]:
        """What a parameter, or the target of an assignment or of a loop, is given."""
        if target in self._open:
            raise Untraceable
        self._open.add(target)
        try:
            if isinstance(target, ast.arg):
                return self._parameter(target, module)
            return self._assigned(target, module)
        except Untraceable:
            # One failure hides the statements after it, so all that bind the name are noted.
            scopes = scopes_in(module)
            others = scopes.bindings(target.id, target) if isinstance(target, ast.Name) else []
            self.unfollowed += scopes.sources_of(target, *others)
            raise
        finally:
            self._open.remove(target)

    def _assigned(self, target: ast.AST, module: Globals) -> list[Value]:
        match parent := scopes_in(module).parents[target]:
            case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
                return self.expression(parent.value, module) if parent.value else []
            case ast.For() | ast.comprehension():
                return _entries(self.expression(parent.iter, module))
            case ast.Tuple(parts) | ast.List(parts) if ast.Starred not in map(type, parts):
                place = [*parts].index(target)  # type: ignore[arg-type]
                return _entries(self._assigned(parent, module), slice(place, place + 1))
        raise Untraceable

    def _parameter(self, parameter: ast.arg, module: Globals) -> list[Value]:
        scopes = scopes_in(module)
        function: Function = scopes.parents[scopes.parents[parameter]]
        found = self.default(function, parameter.arg, module)
        for decorator in getattr(function, "decorator_list", ()):
            found += self._parametrised(decorator, parameter.arg, module)
        order = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
        order = order[order[:1] in (["self"], ["cls"]) :]
        if parameter in (function.args.vararg, function.args.kwarg):
            raise Untraceable
        self.is_complete &= bool(names := scopes.names_of(function))
        for name in names:
            found += self.passed(name, parameter.arg, order, module)
        return found

    def default(self, function: Function, name: str, module: Globals) -> list[Value]:
        listed = function.args
        positional = reversed([*listed.posonlyargs, *listed.args])
        defaults = zip(positional, reversed(listed.defaults), strict=False)
        for parameter, node in (
            *defaults,
            *zip(listed.kwonlyargs, listed.kw_defaults, strict=True),
        ):
            if node and parameter.arg == name:
                return self.expression(node, module)
        return []

    def _parametrised(self, decorator: ast.expr, name: str, module: Globals) -> list[Value]:
        """What pytest passes."""
        if not (isinstance(decorator, ast.Call) and spelling(decorator.func) == "parametrize"):
            return []
        if len(decorator.args) < 2:
            raise Untraceable
        names = self.expression(decorator.args[0], module)[0].written
        names = names.replace(",", " ").split() if isinstance(names, str) else list(names)
        if name not in names:
            return []
        cases = _entries(self.expression(decorator.args[1], module))
        place = names.index(name)
        return _entries(cases, slice(place, place + 1)) if names[1:] else cases

    def passed(self, callee: str, name: str, order: Sequence[str], module: Globals) -> list[Value]:
        """What the calls of a function or a class pass for one of the parameters in `order`."""
        found = []
        for user in self.users_of(module):
            scopes = scopes_in(user)
            aliases = [a.asname for i in scopes.imports for a in i.names if a.name == callee]
            for read in (node for each in {callee, *aliases} for node in scopes.reads[each or ""]):
                call = scopes.parents[read]
                if isinstance(call, ast.Call) and call.func is read:
                    found += self.if_traceable(self._argument, call, name, order, user)
                elif not (callee[:1].isupper() or isinstance(call, ast.Attribute)):
                    self.is_complete = False  # it is handed on, and called out of sight
        return found

    def _argument(
        self, call: ast.Call, name: str, order: Sequence[str], module: Globals
    ) -> list[Value]:
        found, place = [], order.index(name) if name in order else len(call.args)
        for keyword in call.keywords:
            if keyword.arg == name:
                return self.expression(keyword.value, module)
            if keyword.arg is None:
                tables = self.expression(keyword.value, module)
                found += [_part(table, name) for table in tables if name in table.written]
        if name in order and ast.Starred in map(type, call.args[: place + 1]):
            listed = ast.copy_location(ast.Tuple(call.args, ast.Load()), call)
            return found + _entries(self.expression(listed, module, call), slice(place, place + 1))
        given = call.args[place : place + 1]
        return found + [value for node in given for value in self.expression(node, module)]

    def if_traceable(self, find: Callable[..., list[Value]], *arguments: Any) -> list[Value]:
        try:
            return find(*arguments)
        except Untraceable:
            self.is_complete = False
            return []

    def expression(self, node: ast.expr, module: Globals, at: ast.AST | None = None) -> list[Value]:
        """Its value for each combination of the values of the variables that it reads."""
        ranges = dict(self._variables(node, at or node, module))
        if math.prod(map(len, ranges.values())) > _MOST_VALUES:
            raise Untraceable
        found = []
        # Claims that the expression declares once more are not to be collected.
        module = {**module, REGISTRY: []}
        for values in product(*ranges.values()):
            written = {name: value.written for name, value in zip(ranges, values, strict=True)}
            exact = {name: value.unrounded for name, value in zip(ranges, values, strict=True)}
            try:
                code = compile(ast.Expression(node), module["__file__"], "eval")
                result = _kept(eval(code, module | written))
            except FAILURES:
                raise Untraceable from None
            is_lost = any(value is ROUNDED for value in exact.values())
            unrounded = ROUNDED if is_lost else _kept(self._translate(node, module, exact))
            found.append(Value(result, unrounded))
        return found

    def _variables(
        self, node: ast.expr, at: ast.AST, module: Globals
    ) -> Iterator[tuple[str, list[Value]]]:
        """Those that a function or a loop binds. A module's constants are read as they stand."""
        scopes = scopes_in(module)
        read = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
        for name in sorted(read):
            if not (bindings := scopes.bindings(name, at)):
                continue
            statement = scopes.parents[bindings[0]]
            is_outermost = scopes.parents[statement] is scopes.tree
            if is_outermost and not bindings[1:] and not isinstance(statement, ast.For):
                continue
            try:
                if scopes.writes[name]:
                    raise Untraceable
                yield name, self.variable(name, at, module)
            except Untraceable:
                if not (scopes.is_global(bindings[0]) and name in module):
                    raise
                self.is_complete = False
                self.unfollowed += scopes.sources_of(*bindings, *scopes.writes[name])
                held = module[name]
                yield name, [Value(held, ROUNDED if holds_floats(held) else held)]


def _kept(value: Any) -> Any:
    """What `zip` and its like give, in a form that can be read more than once."""
    return [*islice(value, _MOST_VALUES + 1)] if isinstance(value, Iterator) else value


def _part(value: Value, key: Any) -> Value:
    return Value(*(side if side is ROUNDED else side[key] for side in value))


def _entries(values: list[Value], chosen: slice = slice(None)) -> list[Value]:
    found: list[Value] = []
    for value in values:
        try:
            written, exact = (side if side is ROUNDED else _kept(iter(side)) for side in value)
        except TypeError:
            raise Untraceable from None
        if len(written) > _MOST_VALUES:
            raise Untraceable
        if exact is ROUNDED or len(exact) != len(written) or isinstance(value.written, set):
            exact = [ROUNDED] * len(written)
        found += map(Value, written[chosen], exact[chosen])
    return found
