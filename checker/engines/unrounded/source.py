"""A function compiled from its source again, with its arithmetic routed through an object."""

import ast
import copy
import linecache
import sys
from contextlib import suppress
from functools import cache
from itertools import repeat
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from checker.exact.rounding import is_authors

ROUTER = "_unrounded_"
"""The free variable through which a translation reaches that object."""

Definition = ast.FunctionDef | ast.Lambda

_OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.LShift: "lshift",
}


def translated(function: FunctionType, router: Any) -> FunctionType | None:
    """The function with its own globals and closure, or None if its source cannot be read.

    The router answers `literal`, `stored`, `attribute`, `binary`, `call` and `noted`, and reads the
    values that the function holds in `from_closure` and `from_default`.
    """
    original = function.__code__
    if (code := _compiled(original, _text(original, function.__globals__))) is None:
        return None
    cells = dict(zip(original.co_freevars, function.__closure__ or (), strict=True))
    for name, cell in cells.items():
        with suppress(ValueError):  # the cell is empty
            value = router.from_closure(cell.cell_contents, name, function)
            cells[name] = cell if value is cell.cell_contents else CellType(value)
    cells[ROUTER] = CellType(router)
    closure = tuple(cells[name] for name in code.co_freevars)
    given = function.__defaults__ or ()
    names = original.co_varnames[original.co_argcount - len(given) : original.co_argcount]
    defaults = tuple(map(router.from_default, given, names, repeat(function)))
    twin = FunctionType(code, function.__globals__, function.__name__, defaults, closure)
    twin.__kwdefaults__ = {
        name: router.from_default(value, name, function)
        for name, value in (function.__kwdefaults__ or {}).items()
    }
    return twin


def constant(name: str, module: dict[str, Any], router: Any) -> Any:
    """A module's constant, worked out again from its one assignment. None if there is no such."""
    if not is_authors(module):
        return None
    if elsewhere := imported(name, module):
        return constant(*elsewhere, router)
    tree = tree_of(module)
    values = [
        statement.value
        for statement in tree.body
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value
        for target in getattr(statement, "targets", None) or [statement.target]  # type: ignore[union-attr]
        if isinstance(target, ast.Name) and target.id == name
    ]
    if len(values) != 1 or _assigned(tree).count(name) != 1:
        return None
    return evaluated(values[0], module, router, {})


def evaluated(node: ast.expr, module: dict[str, Any], router: Any, names: dict[str, Any]) -> Any:
    """An expression of a module in translation. `names` holds its local variables."""
    routed = _Routing(tree_of(module), {*_assigned(node), *names}).visit(copy.deepcopy(node))
    code = compile(ast.fix_missing_locations(ast.Expression(routed)), module["__file__"], "eval")
    return eval(code, {**module, **names, ROUTER: router})


def imported(name: str, module: dict[str, Any]) -> tuple[str, dict[str, Any]] | None:
    """The name and the module that a global was imported from, unless it is assigned here."""
    tree = tree_of(module)
    for statement in tree.body if name not in _assigned(tree) else ():
        for alias in statement.names if isinstance(statement, ast.ImportFrom) else ():
            if alias.name == "*" or (alias.asname or alias.name) == name:
                there, home = alias.name.replace("*", name), imported_module(statement, module)
                if there in home:
                    return there, home
    return None


def imported_module(statement: Any, module: dict[str, Any]) -> dict[str, Any]:
    # The module's own __import__ knows which of several siblings it means.
    where = f"{statement.module or ''!r}, globals(), None, ['*'], {statement.level}"
    found: dict[str, Any] = vars(eval(f"__import__({where})", module))
    return found


def module_at(file: str) -> dict[str, Any]:
    """The globals of the module that was loaded last from a file, or none."""
    loaded = (vars(each) for each in reversed([*sys.modules.values()]) if type(each) is ModuleType)
    return next((each for each in loaded if each.get("__file__") == file), {})


def module_named(name: str) -> dict[str, Any]:
    return vars(sys.modules[name]) if name in sys.modules else {}


def tree_of(module: dict[str, Any]) -> Any:
    return _parsed("".join(linecache.getlines(module.get("__file__") or "", module)))


def _text(code: CodeType, module: dict[str, Any]) -> str:
    return "".join(linecache.getlines(code.co_filename, module))


@cache
def _parsed(text: str) -> Any:
    try:
        tree: Any = ast.parse(text)
    except SyntaxError:  # the file has changed since it was imported
        tree = ast.parse("")
    tree.text = text
    return tree


@cache
def _assigned(tree: ast.AST) -> list[str]:
    return [
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    ]


@cache
def _compiled(original: CodeType, text: str) -> CodeType | None:
    tree = _parsed(text)
    if (found := definition(tree, original)) is None:
        return None
    node = copy.deepcopy(found)
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    # Inside a function that names the free variables, they compile as free variables again.
    outer: Any = ast.parse(f"def outer({', '.join([ROUTER, *original.co_freevars])}): pass")
    # A name that an inner scope binds may mean a global in another.
    routed = _Routing(
        tree, set(_assigned(node)) - {*_outer_names(original), *original.co_freevars}
    ).visit(node)
    if isinstance(routed, ast.FunctionDef):
        routed.decorator_list, routed.name = [], "_translation_"
    outer.body[0].body = [routed if isinstance(routed, ast.stmt) else ast.Expr(routed)]
    code = compile(ast.fix_missing_locations(outer), original.co_filename, "exec")
    for _ in range(2):
        code = next(inner for inner in code.co_consts if isinstance(inner, CodeType))
    return code.replace(co_name=original.co_name)


def _outer_names(code: CodeType) -> set[str]:
    inner = (_outer_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def definition(tree: ast.AST, code: CodeType) -> Definition | None:
    candidates = [
        node
        for node in ast.walk(tree)
        if isinstance(node, Definition)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    # Of several lambdas on one line, it is the innermost one that holds all of the code.
    spans = [
        ((line, column), (last_line, last_column))
        for line, last_line, column, last_column in code.co_positions()
        if last_column
    ]
    holding = [node for node in candidates if spans and all(_holds(node, *span) for span in spans)]
    return holding[-1] if holding else None


def _holds(node: Any, start: Any, end: Any) -> bool:
    body = node.body
    is_whole = (start, end) == (
        (node.lineno, node.col_offset),
        (node.end_lineno, node.end_col_offset),
    )
    return is_whole or bool(
        (body.lineno, body.col_offset) <= start and end <= (body.end_lineno, body.end_col_offset)
    )


class _Routing(ast.NodeTransformer):
    def __init__(self, tree: Any, local_names: set[str]) -> None:
        self.text, self.local_names = tree.text, local_names

    def _route(self, like: ast.AST, method: str, *arguments: Any) -> ast.Call:
        nodes = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
        target = ast.Attribute(ast.Name(ROUTER, ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(target, nodes, []), like)

    def visit(self, node: ast.AST) -> Any:
        for annotation in ("annotation", "returns"):
            if not isinstance(node, ast.AnnAssign) and hasattr(node, annotation):
                setattr(node, annotation, None)
        return node if isinstance(node, ast.pattern) else super().visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not isinstance(node.value, float):
            return node
        return self._route(node, "literal", ast.get_source_segment(self.text, node), node.value)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if type(node.ctx) is not ast.Load or node.id in self.local_names:
            return node
        module = ast.Call(ast.Name("globals", ast.Load()), [], [])
        return self._route(node, "stored", node, node.id, module)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        is_read = type(node.ctx) is ast.Load
        return self._route(node, "attribute", node.value, node.attr) if is_read else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        return self._route(node, "noted", node) if type(node.ctx) is ast.Load else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = _OPERATORS.get(type(node.op))
        return self._route(node, "binary", name, node.left, node.right) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        if (name := _OPERATORS.get(type(node.op))) is None:
            return self.generic_visit(node)
        before = copy.deepcopy(node.target)
        before.ctx = ast.Load()
        after = self._route(node, "binary", f"i{name}", self.visit(before), self.visit(node.value))
        return ast.copy_location(ast.Assign([self.visit(node.target)], after), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        # These read the frame that calls them.
        if isinstance(node.func, ast.Name) and node.func.id in ("super", "locals", "globals"):
            return node
        self.generic_visit(node)
        call = self._route(node, "call", node.func, *node.args)
        call.keywords = node.keywords
        return call
