"""A stand-in for the model at every n and p, with an arbitrary link and loss."""

from functools import cache
from typing import Any

import sympy

from checker import note
from properties.caron_chretien.exact_models import Model


@cache
def _arbitrary(name: str, order: int) -> Any:
    """The derivative of a function about which nothing is known but that it has another."""

    def fdiff(self: Any, argindex: int = 1) -> Any:
        return _arbitrary(name, order + 1)(*self.args)

    def latex(self: Any, printer: Any, exp: str | None = None) -> str:
        value = name + "'" * order + rf"\left({printer._print(self.args[0])}\right)"
        return value if exp is None else f"{value}^{{{exp}}}"

    return type(name + "'" * order, (sympy.Function,), {"fdiff": fdiff, "_latex": latex})


class _Rows:
    """A matrix with any number of rows, known by its i-th."""

    def __init__(self, row: Any) -> None:
        self.row = row

    def __matmul__(self, other: Any) -> Any:
        product = (self.row * other).expand()
        if other.cols != 1:
            return _Rows(product)
        # Each distinct product of matrices becomes a free number, which assumes nothing of it.
        terms = (term.as_coeff_mmul() for term in sympy.MatAdd.make_args(product))
        return sum(factor * sympy.Symbol(f"{{{sympy.latex(rest)}}}") for factor, rest in terms)


class _AnyModel(Model):
    @property
    def zero(self) -> Any:
        return sympy.S.Zero

    def f(self, predictors: Any, order: int = 0) -> Any:
        return _arbitrary("f", order)(predictors)

    def ell(self, residuals: Any, order: int = 0) -> Any:
        return _arbitrary(r"\ell", order)(residuals)

    def mean(self, terms: Any) -> Any:
        note(
            "Both sides are averages over i = 1, …, n, and differentiation commutes with a finite "
            "sum, so it is enough to compare their i-th terms. The link and the loss are "
            "arbitrary functions, and the matrices have an arbitrary dimension p."
        )
        return terms


def any_model() -> dict[str, Any]:
    """Stand-ins for a model, a point θ and two directions."""
    p = sympy.Symbol("p", integer=True, positive=True)
    model = _AnyModel(
        Z=_Rows(sympy.MatrixSymbol("Z_i", p, 1).T),
        A=sympy.MatrixSymbol("A", p, p),
        theta_star=sympy.MatrixSymbol("theta^*", p, 1),
        noise=sympy.Symbol("varepsilon_i"),
    )
    return {"model": model} | {name: sympy.MatrixSymbol(name, p, 1) for name in ("theta", "u", "v")}
