"""One instance of an identity or inequality: rigorously, or in floats if the author vouches."""

import dataclasses
import math
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from flint import arb

from checker.claims.claim import Claim, Inputs, call
from checker.claims.errors import ClaimError
from checker.engines.judging import (
    ABSOLUTE_SHARE,
    Comparison,
    judge,
    tolerance_of,
)
from checker.engines.leaves import converted, in_floats, leaves
from checker.engines.library import hold_library_to
from checker.engines.rigorous import evaluate, exactly, is_float, without_rounding
from checker.engines.sides import pair
from checker.exact.number import Real
from checker.exact.rough import roughly
from checker.exact.rounding import Ledger, simple_rational

__all__ = ["Comparison", "compare", "exactly", "quietly_rough"]

# Numerical noise is measured by moving the instance this far, relatively, this many times.
_JITTER, _JITTERS = 1e-7, 16
# A violation must be this many times the scatter that results.
_NOISE_MARGIN = 4


def compare(
    claim: Claim, inputs: Inputs, computed: Callable[[], Collection[str]] = tuple
) -> Comparison:
    """`computed` tells the arguments whose floats a strategy worked out, and so has rounded."""
    arguments = in_floats if claim.floats else exactly
    if claim.floats:
        seen = _numerically(claim, inputs)
    else:
        seen = evaluate(claim, exactly(converted(inputs, _as_spelled)), Ledger())
        if seen.state in ("violated", "undecided") and not claim.mutation:
            has_floats = any(map(is_float, leaves(inputs)))
            seen = without_rounding(claim, inputs, computed() if has_floats else (), seen)
    if claim.explain and seen.state == "violated":
        return dataclasses.replace(seen, note=call(claim.explain, arguments(inputs)))
    return seen


def _as_spelled(leaf: Any) -> Any:
    """A drawn 2.7 is the 27/10 that a typed one is, so that the two can tie."""
    is_finite = isinstance(leaf, float) and math.isfinite(leaf)
    return simple_rational(leaf) or leaf if is_finite else leaf


def _numerically(claim: Claim, inputs: Inputs) -> Comparison:
    tolerance = tolerance_of(claim)
    try:
        if unmet := _in_floats(claim.unmet_hypothesis, inputs):
            return Comparison("unmet", note=unmet)
        sides = _float_sides(claim, inputs)
    except (OverflowError, FloatingPointError) as error:
        return Comparison("undecided", cause=f"floating point gave out ({error})")
    lefts, rights = ([Real(arb(entry)) for entry in side.flat] for side in sides)
    seen = judge(claim, lefts, rights, sides[0].shape, (tolerance, tolerance * ABSOLUTE_SHARE))
    if seen.state == "holds":
        _in_floats(lambda arguments: hold_library_to(claim, arguments, sides[0]), inputs)
    if seen.state in ("holds", "undecided") or claim.mutation:
        return seen
    # An optimiser finds where a formula cancels. If it also runs exactly, that has the say.
    again = without_rounding(dataclasses.replace(claim, floats=False), inputs, (), seen)
    if again.state in ("holds", "unmet"):
        return dataclasses.replace(again, blur=max(again.blur, tolerance))
    noise = _noise(claim, inputs, sides[1] - sides[0])
    if (
        judge(claim, lefts, rights, sides[0].shape, (tolerance, _NOISE_MARGIN * noise)).state
        == "holds"
    ):
        cause = f"a violation of {abs(seen.gap):.1g} does not outlast a change in the eighth digit"
        return dataclasses.replace(seen, state="undecided", cause=cause)
    return seen


@contextmanager
def quietly_rough(rough: bool = True) -> Iterator[None]:
    """The far corners of a domain overflow and fail to converge, which is no news to an author."""
    with roughly(rough), np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def _in_floats(function: Callable[[Inputs], Any], inputs: Inputs) -> Any:
    with quietly_rough():
        return function(in_floats(inputs))


def _float_sides(claim: Claim, inputs: Inputs) -> tuple[Any, Any]:
    sides = pair(_in_floats(partial(call, claim.sides), inputs), dtype=object)
    try:
        lefts, rights = (side.astype(float) for side in sides)
    except (TypeError, ValueError) as error:
        raise ClaimError(f"A side holds something that is not a number: {error}.") from None
    if not (np.isfinite(lefts).all() and not np.isnan(rights).any()):
        raise FloatingPointError("a side is not finite")
    return lefts, rights


def _noise(claim: Claim, inputs: Inputs, unmoved: Any) -> float:
    """How widely the gap scatters when the instance changes in its eighth digit."""
    rng, gaps = np.random.default_rng(0), [unmoved]

    def jitter(leaf: Any) -> Any:
        is_real = isinstance(leaf, float | Fraction) and math.isfinite(leaf)
        return Fraction(float(leaf) * (1 - _JITTER * rng.random())) if is_real else leaf

    for _ in range(_JITTERS):
        # The change may leave the domain, as when an exponent is no longer whole.
        with suppress(ArithmeticError, ValueError, ClaimError):
            lefts, rights = _float_sides(claim, converted(inputs, jitter))
            gaps += [rights - lefts] if lefts.shape == unmoved.shape else []
    return float(np.nan_to_num(np.ptp(gaps, axis=0), posinf=0).max())
