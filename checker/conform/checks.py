"""The checks: for each, a kind of problem, the calls to make, and what should come back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from hypothesis import strategies as st

from checker.conform.process import PLAIN_CALL
from checker.conform.strategies import (
    Instance,
    Instances,
    Problems,
    graded,
    instance,
    planted,
    varying,
)

Standard = Literal["exact", "control", "alone", "untouched"]
"""What `b` is held to: the exact solution; the script's `expected`, within the tolerance; a plain
call in a fresh process; or the script's `expected`, bit for bit."""


@dataclass(frozen=True)
class Check:
    name: str
    title: str
    given: Instances | Sequence[Instance]
    """A list is tried in full."""
    examples: Sequence[Instance] = ()
    script: Callable[..., str] = lambda: PLAIN_CALL
    standard: Standard = "exact"
    complaint: str = ""
    """What a failure means, where the standard is the solver's own answer."""
    well_conditioned: bool = True
    singular: bool = False
    """Whether a solver must tell a singular value of zero from one that rounding made."""
    needs_zero_alpha: bool = False
    time_shares: float = 1


ERRATIC = "The same call gave two answers: the solver is random, or keeps state."

_CONTROL = "expected = np.array(solve(X.copy(), y.copy(), alpha))\n"
_LAYOUTS = {
    "Fortran-ordered": "X = np.asfortranarray(X)",
    "strided": "X, y = np.repeat(X, 2, axis=1)[:, ::2], np.repeat(y, 2)[::2]",
    "negatively strided": "X, y = X[::-1].copy()[::-1], y[::-1].copy()[::-1]",
    "read-only": "X.flags.writeable = y.flags.writeable = False",
}
_EARLIER_CALLS = {
    "y": "solve(X, y + 1, alpha)",
    "alpha": "solve(X, y, alpha + 1)",
    "X": "solve(2 * X, y, alpha)",
    "X in place": "X *= 2\nsolve(X, y, alpha)",
}
_TALL = ([[2, 1], [1, 3], [4, -1]], [1, -2, 4])
_WIDE = ([[2, 1, 4], [1, 3, -1]], [1, -2])


def checks(problems: Problems) -> list[Check]:
    return [*_accuracy(problems), *_invariances(problems), *_manners(problems)]


def _accuracy(problems: Problems) -> list[Check]:
    """Examples with alpha = 0 are dropped for a solver that does not support it."""
    gap = 10.0 ** -max(1, int(problems.digits / 2))
    collinear = np.array([[1, 1 + gap], [2, 2 - gap], [3, 3]])
    return [
        Check(
            "reference",
            "The answer is the exact solution, to working precision",
            problems.decimal(),
            [instance(np.divide(X, 7), np.divide(y, 7), 0.1) for X, y in (_TALL, _WIDE)]
            + [instance(*_TALL, 0)],
        ),
        Check(
            "penalty",
            "The penalty is alpha·|b|², for small and large alpha",
            problems.penalised(),
            [instance(*_WIDE, 3), *(instance(*_TALL, alpha) for alpha in (3, 1e-12, 1e12))],
        ),
        Check(
            "no-intercept",
            "Data far from the origin are neither centred nor standardised",
            problems.off_centre(),
            [instance([[5], [7], [9]], [21, 20, 24], 1)],
        ),
        Check(
            "minimum-norm",
            "At alpha = 0 a wide X gets the solution of minimum norm",
            problems.wide(),
            [instance(*_WIDE, 0)],
            needs_zero_alpha=True,
        ),
        Check(
            "duplicate-column",
            "At alpha = 0 equal columns or rows get the minimum norm",
            problems.duplicated(),
            # LAPACK's SVD of these leaves more than one rounding in place of the zero.
            [
                instance([[1, 1], [-9, -9], [-2, -2]], [1, 2, 3], 0),
                instance([[2, 3, 2], [-7, 8, -7], [-5, -8, -5], [-2, -9, -2]], [1, 2, 3, 4], 0),
            ],
            singular=True,
            needs_zero_alpha=True,
        ),
        Check(
            "degenerate",
            "Zeros, repeats, one row and one column are handled",
            problems.degenerate(),
            [
                instance(X, y, alpha)
                for X, y in (
                    ([[0, 0], [0, 0]], [1, 2]),
                    (_TALL[0], [0, 0, 0]),
                    ([[1, 0], [2, 0], [3, 0]], _TALL[1]),
                    ([[1, 1], [2, 1], [3, 1]], _TALL[1]),
                    ([[1, 2]], [3]),
                    ([[1], [2]], [3, 1]),
                )
                for alpha in (1, 0)
            ],
        ),
        Check(
            "column-scales",
            "Columns may have very different scales",
            problems.unevenly_scaled(),
            [instance(np.vander([1, 2, 3, 5, 7], 4) * [1, 10, 100, 1000], [1, -2, 4, 0, 3], 1)],
            well_conditioned=False,
        ),
        Check(
            "ill-conditioned",
            "Nearly equal columns cost κ in accuracy, not κ²",
            problems.nearly_collinear(),
            [instance(collinear, collinear @ [1, 2], alpha) for alpha in (0, gap**2)],
            well_conditioned=False,
        ),
        Check(
            "rank-cutoff",
            "A small but real singular value is kept",
            problems.graded(),
            [graded(2, problems.deepest, penalised) for penalised in (False, True)],
            well_conditioned=False,
        ),
        Check(
            "convergence",
            "Up to 40 correlated columns are solved without stopping early",
            problems.correlated(),
            [planted(80, 40, 1, correlated=True)],
            well_conditioned=False,
        ),
        Check(
            "large",
            "The answer stays right up to 2,100 rows or 1,030 columns",
            problems.large(),
            well_conditioned=False,
            time_shares=4,
        ),
    ]


def _invariances(problems: Problems) -> list[Check]:
    reach = problems.reach
    exponents = st.integers(-reach, reach)
    return [
        Check(
            "permutation",
            "The order of rows and columns, and the sign of X, do not matter",
            problems.whole(),
            [instance(*_TALL, 1), instance(*_WIDE, 1)],
            lambda: (
                _CONTROL + "X, y = -X[::-1, ::-1], y[::-1].copy()\n"
                "b = -np.array(solve(X, y, alpha))[::-1]"
            ),
            "control",
            "Reversing the rows and columns and negating X changes the answer.",
        ),
        Check(
            "rescaling",
            "The units of X and y do not matter",
            varying(problems.whole(), {"x_power": exponents, "y_power": exponents}),
            [
                instance(*_TALL, alpha, x_power=x_power, y_power=y_power)
                for x_power, y_power in ((-reach, 0), (reach, 0), (0, -reach), (0, reach))
                for alpha in (1, 0)
            ],
            lambda x_power, y_power: (
                _CONTROL + f"s, t = 2.0**{x_power:d}, 2.0**{y_power:d}\n"
                "b = np.array(solve(s * X, t * y, s * s * alpha)) * s / t"
            ),
            "control",
            "Changing units by powers of two, which rounds nothing, changes the answer. Look for "
            "an absolute threshold or tolerance, or a floor or jitter on alpha.",
        ),
        Check(
            "integer-input",
            "Integer X, y and alpha give the same answer as floats",
            problems.integer(),
            [
                instance(*_TALL, 1, dtype="int64"),
                instance([[200, 10], [30, 250], [90, 90]], [1, 200, 3], 2, dtype="uint8"),
            ],
            lambda dtype: (
                _CONTROL + f"X, y = X.astype({dtype!r}), y.astype({dtype!r})\n"
                "b = solve(X, y, int(alpha))"
            ),
            "control",
            "Integer input gets another answer than the same numbers as floats. Look for a work "
            "array that takes the dtype of the input, or a product that overflows.",
        ),
        Check(
            "memory-layout",
            "Fortran-ordered, strided and read-only arrays work alike",
            problems.few(layout=tuple(_LAYOUTS)),
            script=lambda layout: f"{_CONTROL}{_LAYOUTS[layout]}\n{PLAIN_CALL}",
            standard="control",
            complaint="The answer depends on how the arrays lie in memory.",
        ),
    ]


def _manners(problems: Problems) -> list[Check]:
    return [
        Check(
            "inputs-unchanged",
            "The caller's X and y are not overwritten",
            problems.few(unique=False, order=("C", "F")),
            script=lambda order: (
                f"X = np.array(X, order={order!r})\nexpected = np.append(X, y)\n"
                "solve(X, y, alpha)\nb = np.append(X, y)"
            ),
            standard="untouched",
            complaint="The solver overwrote the caller's data: X or y is modified by the call.",
        ),
        Check(
            "result-unshared",
            "A returned array is not overwritten by the next call",
            problems.few(),
            script=lambda: (
                "b = solve(X.copy(), y.copy(), alpha)\nexpected = np.array(b)\n"
                "solve(X, y + 1, alpha)"
            ),
            standard="untouched",
            complaint="The next call overwrote an earlier result: the solver reuses its buffer.",
        ),
        Check(
            "repeatable",
            "The same call twice gives the same answer",
            problems.few(),
            script=lambda: _CONTROL + PLAIN_CALL,
            standard="control",
            complaint=ERRATIC,
        ),
        Check(
            "stateless",
            "An earlier call leaves no trace in the answer",
            problems.few(changed=tuple(_EARLIER_CALLS)),
            script=lambda changed: (
                f"kept = X.copy(), y.copy()\n{_EARLIER_CALLS[changed]}\n"
                f"X[:], y[:] = kept\n{PLAIN_CALL}"
            ),
            standard="alone",
            complaint="The answer after another call is not that of a fresh process: the solver "
            "keeps state between calls, such as a cache or a warm start, or is random.",
        ),
    ]
