"""Links and losses: one SymPy expression each, from which derivatives and NumPy code come."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import sympy
from numpy.typing import ArrayLike

from checker.validation import Array

z = sympy.Symbol("z", real=True)
distance = sympy.Symbol("s", positive=True)
decay = sympy.Symbol("u", positive=True)

# Beyond this, forms such as 1 - tanh(z)^2 start to cancel, and exp(z) heads for overflow.
_TAIL_STARTS = 4.0


@cache
def half_line_form(expression: Any, side: int) -> Any:
    """Rewrite for z = side * s, s >= 0, in terms of s and u = exp(-s), which cannot overflow."""
    rewritten = expression.replace(
        lambda part: isinstance(part, sympy.functions.elementary.hyperbolic.HyperbolicFunction),
        lambda part: part.rewrite(sympy.exp),
    ).subs(z, side * distance)
    rewritten = rewritten.replace(
        lambda part: isinstance(part, sympy.exp) and part.exp.diff(distance).is_number,
        lambda part: sympy.exp(sympy.expand(part.exp).subs(distance, -sympy.log(decay))),
    )
    if rewritten.has(decay):
        rewritten = rewritten.replace(
            sympy.log, lambda inside: sympy.expand_log(sympy.log(sympy.factor(inside)))
        )
        rewritten = sympy.factor(rewritten.subs(sympy.log(decay), -distance))
    return rewritten


@cache
def _numpy_code(expression: Any, orders: tuple[int, ...], side: int) -> Callable[..., Any]:
    """Code for several derivatives at once: of z when `side` is 0, else of s and u on that side."""
    forms = [_derivative(expression, order) for order in orders]
    if side:
        from sympy.codegen.rewriting import log1p_opt, optimize

        forms = [optimize(half_line_form(form, side), [log1p_opt]) for form in forms]
    code: Callable[..., Any] = sympy.lambdify(
        (distance, decay) if side else z, forms, "numpy", cse=True
    )
    return code


@cache
def _derivative(expression: Any, order: int) -> Any:
    return _derivative(expression, order - 1).diff(z) if order else expression


@cache
def _has_exponentials(expression: Any) -> bool:
    return bool(expression.has(sympy.exp, sympy.sinh, sympy.cosh, sympy.tanh))


@dataclass(frozen=True)
class SmoothFunction:
    """A real function of the symbol `z`, twice differentiable except at isolated points."""

    name: str
    expression: Any

    def __post_init__(self) -> None:
        if not isinstance(self.expression, sympy.Expr):
            raise TypeError(
                f"{self.name}: expected a SymPy expression, got {self.expression!r}; "
                "write it in the symbol checker.ridge_function.z."
            )
        symbols = self.expression.free_symbols
        if len(symbols) != 1:
            raise ValueError(
                f"{self.name}: {self.expression} has {len(symbols)} variables and needs exactly "
                "one; substitute numbers for its parameters."
            )
        object.__setattr__(self, "expression", self.expression.xreplace({symbols.pop(): z}))

    def derivative(self, order: int = 1) -> Any:
        """The derivative as a SymPy expression in `z`."""
        return _derivative(self.expression, order)

    def __call__(self, points: ArrayLike, order: int = 0) -> Array:
        """The function, or its derivative of the given order, at every point."""
        return self.jet(points, (order,))[0, ...]

    def jet(self, points: ArrayLike, orders: tuple[int, ...] = (0, 1, 2)) -> Array:
        """Several derivatives at every point, stacked; they share their common terms."""
        points = np.asarray(points, dtype=float)
        tails = _has_exponentials(self.expression) and np.abs(points).max(initial=0) > _TAIL_STARTS
        near = points.clip(-_TAIL_STARTS, _TAIL_STARTS) if tails else points
        values = np.empty((len(orders), *points.shape))
        for row, value in enumerate(_numpy_code(self.expression, orders, 0)(near)):
            values[row] = value
        for side in (1, -1) if tails else ():
            if (far := side * points > _TAIL_STARTS).any():
                reach = side * points[far]
                code = _numpy_code(self.expression, orders, side)
                for row, value in enumerate(code(reach, np.exp(-reach))):
                    values[row, ...][far] = value
        return values


@cache
def limits(expression: Any) -> tuple[float, float]:
    """The limits of an expression in `z` at minus and plus infinity; NaN where there is none."""

    def limit(side: int) -> float:
        # Substitution settles most cases, and is a hundred times faster than taking the limit.
        form = half_line_form(expression, side)
        value = form.subs(decay, 0).subs(distance, sympy.oo)
        if form.has(sympy.exp) or not value.is_comparable:
            # SymPy takes no limit of a Piecewise, so its conditions are settled first.
            end = side * sympy.oo
            branch = expression.replace(lambda part: part.is_Relational, lambda c: c.subs(z, end))
            value = sympy.limit(branch, z, end)
        return float(value) if value.is_comparable else np.nan

    return limit(-1), limit(1)


@dataclass(frozen=True)
class Link(SmoothFunction):
    """The function f in E[Y | X] = f(X'θ). `slope_bound` is C_f', a bound on |f'|, if known."""

    slope_bound: float = field(default=np.inf, kw_only=True)

    @property
    def range(self) -> tuple[float, float]:
        """The open interval of values that a strictly monotonic link takes."""
        low, high = sorted(limits(self.expression))
        return low, high


@dataclass(frozen=True)
class Loss(SmoothFunction):
    """The loss of a residual. `curvature_bound` is C_l'', a bound on |l''|, if known."""

    curvature_bound: float = field(default=np.inf, kw_only=True)
