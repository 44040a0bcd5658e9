"""Holds the floating-point code that a claim names in `library` to its exact left side."""

from fractions import Fraction
from typing import Any

import numpy as np

from checker import exact
from checker.claims.claim import Claim, Function, Inputs, call
from checker.claims.errors import ClaimError
from checker.engines.jobs import Failure, attempt
from checker.engines.leaves import converted

_TOLERANCE = 1e-8
# No code in floats can be more precise than its result is steady, while the last bits of its inputs
# move. They move this many times, each by up to this many roundings.
_SHAKES, _ROUNDINGS = 8, 2048


def hold_library_to(claim: Claim, arguments: Inputs, lefts: Any) -> None:
    if claim.library is None or claim.mutation is not None:
        return
    expected = np.asarray(exact.floats(lefts))
    found = np.asarray(call(claim.library, arguments), dtype=float)
    size, gap = abs(expected).max(), abs(found - expected).max()
    if gap <= (_TOLERANCE * size if size > 1e-22 else 1e-12):
        return
    if not gap <= _unsteadiness(claim.library, arguments, found) < size:
        raise ClaimError(
            f"The numerical library gives {found.tolist()}, should be {expected.tolist()}."
        )


def _unsteadiness(library: Function, arguments: Inputs, found: Any) -> float:
    rng = np.random.default_rng(0)

    def shaken(leaf: Any) -> Any:
        share = Fraction(int(rng.integers(-_ROUNDINGS, _ROUNDINGS)), 2**52)
        return leaf * (1 + share) if isinstance(leaf, exact.Real) else leaf

    def moved() -> float:
        again = np.asarray(call(library, converted(arguments, shaken)), dtype=float)
        return float(abs(again - found).max())

    moves = [attempt(moved) for _ in range(_SHAKES)]
    # The least, since a count that is rounded from an input may jump.
    return min((move for move in moves if not isinstance(move, Failure)), default=0.0)
