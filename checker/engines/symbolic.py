"""Proof by SymPy: the claim's own function, called on stand-ins for every instance."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np
import sympy

from checker.claims.claim import Claim, call
from checker.claims.errors import ClaimError
from checker.claims.result import Step
from checker.engines.sides import unpack

_LONGEST_LATEX = 700

_steps: ContextVar[list[Step] | None] = ContextVar("steps", default=None)


def note(text: str, formula: Any = "") -> None:
    """Add a step to the derivation being recorded, if any. `formula` is LaTeX or SymPy."""
    if (steps := _steps.get()) is None:
        return
    latex = formula if isinstance(formula, str) else sympy.latex(formula)
    step = Step(text, latex if len(latex) <= _LONGEST_LATEX else "")
    if step not in steps:
        steps.append(step)


def prove(claim: Claim) -> tuple[Step, ...]:
    """The steps of a proof, or none if SymPy does not settle the claim."""
    if claim.symbolic is None or claim.mutation is not None:
        return ()
    steps: list[Step] = []
    token = _steps.set(steps)
    try:
        stand_ins = claim.symbolic if isinstance(claim.symbolic, Mapping) else claim.symbolic()
        for name, stand_in in stand_ins.items():
            if isinstance(stand_in, int | float | list | tuple | np.ndarray | sympy.MatrixBase):
                raise ClaimError(
                    f"symbolic[{name!r}] has a fixed value or dimension, so reducing it would "
                    "prove one case. Use a SymPy symbol, or drop symbolic= to rely on the search."
                )
        lefts, rights = np.broadcast_arrays(*map(_entries, unpack(call(claim.sides, stand_ins))))
        proved = all(_settles(claim, *sides) for sides in zip(lefts, rights, strict=True))
    finally:
        _steps.reset(token)
    return tuple(steps) if proved else ()


def _entries(side: Any) -> Any:
    items = list(np.ravel(side)) if isinstance(side, list | tuple | np.ndarray) else [side]
    entries = np.empty(len(items), dtype=object)
    for index, item in enumerate(items):
        expression = sympy.sympify(item, strict=True)
        decimals = {number: sympy.Rational(str(number)) for number in expression.atoms(sympy.Float)}
        entries[index] = expression.xreplace(decimals)
    return entries


def _settles(claim: Claim, left: Any, right: Any) -> bool:
    note("The left side, for arbitrary parameters.", left)
    note("The right side.", right)
    if isinstance(left, sympy.MatrixExpr):
        settled = claim.form == "identity" and (right - left).doit().expand().is_ZeroMatrix
        note("Expanded, the difference is the zero matrix.", "0")
        return bool(settled)
    difference = (right - left).doit()
    if claim.form == "inequality":
        factored = sympy.factor(difference)
        note("Right minus left factors into terms of known sign.", factored)
        return (factored.is_positive if claim.strict else factored.is_nonnegative) is True
    if sympy.cancel(sympy.together(difference)) == 0:
        note("Over a common denominator, the difference cancels to zero.", "0")
        return True
    note("The difference simplifies to zero.", "0")
    return bool(sympy.simplify(difference) == 0)
