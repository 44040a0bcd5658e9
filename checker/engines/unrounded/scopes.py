"""What the source of a module says about its names: where each is bound, written to and called."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_ADDING = frozenset({"append", "extend", "insert", "add", "update", "setdefault", "fill"})


def spelling(node: ast.AST) -> str:
    """The last word of `name` or `owner.name`."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _root(node: ast.AST) -> str:
    """The name or the attribute that holds an entry, as `table` in `table[i][j]`."""
    return _root(node.value) if isinstance(node, ast.Subscript) else spelling(node)


class Scopes:
    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        nodes = list(ast.walk(tree))
        self.parents: dict[ast.AST, Any] = {
            child: node for node in nodes for child in ast.iter_child_nodes(node)
        }
        self.calls = [node for node in nodes if isinstance(node, ast.Call)]
        self.classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self.functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self.imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        self.reads: dict[str, list[ast.expr]] = defaultdict(list)
        self.stores: dict[str, list[ast.AST]] = defaultdict(list)
        """By name: where a variable or a parameter is bound."""
        self.fields: dict[str, list[ast.AST]] = defaultdict(list)
        """By name: where an attribute is."""
        self.writes: dict[str, list[ast.AST]] = defaultdict(list)
        """By the name of a container: each target in it, and each call that adds to it."""
        self._shared: set[str] = set()
        for node in nodes:
            self._index(node)

    def _index(self, node: ast.AST) -> None:
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                self.stores[name].append(node)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                self.fields[name].append(node)
            case ast.Subscript(ctx=ast.Store()):
                self.writes[_root(node)].append(node)
            case ast.Call(ast.Attribute(owner, method)) if method in _ADDING:
                self.writes[_root(owner)].append(node)
            case ast.Name() | ast.Attribute():
                self.reads[spelling(node)].append(node)
            case ast.Global(names) | ast.Nonlocal(names):
                self._shared.update(names)

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The scopes whose names a node sees, from the innermost."""
        is_direct, is_parameter = True, isinstance(node, ast.arg)
        while (parent := self.parents.get(node)) is not None:
            # A default and a decorator belong to the scope outside of their function.
            body = parent.body if isinstance(parent, Function) else None
            in_body = body and (is_parameter or node in _listed(body))
            in_class = is_direct and isinstance(parent, ast.ClassDef)
            if in_body or in_class or isinstance(parent, Comprehension | ast.Module):
                is_direct = False
                yield parent
            node = parent

    def bindings(self, name: str, seen_from: ast.AST) -> list[ast.AST]:
        """Every place that binds the variable which `name` means there."""
        if name in self._shared:
            return self.stores[name]
        scopes = [self.tree] if seen_from is self.tree else self.around(seen_from)
        return next(filter(None, (self.bound_in(scope, name) for scope in scopes)), [])

    def bound_in(self, scope: ast.AST, name: str) -> list[ast.AST]:
        return [node for node in self.stores[name] if next(self.around(node)) is scope]

    def sources_of(self, *targets: ast.AST) -> list[ast.AST]:
        """The expressions that give targets their values, and the functions here that they call."""
        found = [self._source_of(target) for target in targets]
        for node in found:
            named = {spelling(part) for part in ast.walk(node)}
            found += [each for each in self.functions if each.name in named and each not in found]
        return found

    def _source_of(self, target: ast.AST) -> ast.AST:
        if isinstance(target, ast.Call):
            return target
        if isinstance(parent := self.parents[target], ast.Tuple | ast.List | ast.Starred):
            return self._source_of(parent)
        return getattr(parent, "value", None) or getattr(parent, "iter", target)

    def class_of(self, field: Any) -> str:
        """The class whose method assigns to `self.field`. Nothing for any other owner."""
        node = field if spelling(field.value) == "self" else None
        while node and not isinstance(node, ast.ClassDef):
            node = self.parents.get(node)
        return node.name if node else ""

    def is_in_a_draw(self, node: ast.AST) -> bool:
        """Whether it is in a lambda, as `flatmap` takes, or in a composite strategy."""
        return any(
            isinstance(scope, ast.Lambda)
            or "composite" in map(spelling, getattr(scope, "decorator_list", ()))
            for scope in self.around(node)
        )

    def is_global(self, node: ast.AST) -> bool:
        return next(self.around(node)) is self.tree

    def may_change_unseen(self, name: str) -> bool:
        """Whether a container may be written to under another name, or by another module."""
        uses = [self.parents[read] for read in self.reads[name]]
        uses = [self.parents[use] if isinstance(use, ast.keyword) else use for use in uses]
        if all(isinstance(use, ast.BinOp | ast.UnaryOp | ast.Compare) for use in uses):
            return False
        # A call whose result is not kept is made for its effect.
        return any(
            isinstance(use, ast.Call) and isinstance(self.parents[use], ast.Expr) for use in uses
        ) or any(
            self._may_alias(binding)
            for other, writes in self.writes.items()
            for write in writes
            if other != name
            for binding in self.bindings(other, write)
        )

    def _may_alias(self, binding: ast.AST) -> bool:
        statement = self.parents[binding]
        if isinstance(statement, ast.Tuple):
            return self._may_alias(statement)
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            return not isinstance(statement, ast.AugAssign)
        values = getattr(statement.value, "elts", [statement.value])
        return any(isinstance(value, ast.Name | ast.Attribute | ast.Subscript) for value in values)

    def names_of(self, function: ast.AST) -> list[str]:
        """What a function is called by. A constructor goes by the name of its class."""
        parent = self.parents[function]
        if isinstance(function, ast.Lambda):
            return [spelling(target) for target in getattr(parent, "targets", ())]
        name = getattr(function, "name", "")
        return [parent.name, name] if name == "__init__" and hasattr(parent, "name") else [name]


def _listed(body: Any) -> list[Any]:
    return body if isinstance(body, list) else [body]


@cache
def scopes_of(tree: ast.Module) -> Scopes:
    return Scopes(tree)
