"""One instance in exact arithmetic, and once more where nothing can round unnoticed."""

import dataclasses
import math
import operator
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from flint import arb, ctx

from checker import exact
from checker.claims.claim import Claim, Function, Inputs, parameters
from checker.engines.judging import (
    Comparison,
    is_rounded,
    judge,
    numbers,
)
from checker.engines.leaves import converted, leaves
from checker.engines.library import hold_library_to
from checker.engines.sides import pair
from checker.engines.unrounded import Sourced, Unrounded
from checker.exact.number import Real, Undecided
from checker.exact.rounding import FLOAT_BLUR, Ledger, raised_at, simple_rational, watch_rounding

# A drawn float may lie this far, relatively, beyond an end that was itself rounded.
_DRAWN_BLUR = 2.0**-46
# The bits with which an undecided instance is tried again, and those for a possible tie: the
# sides of a strict inequality may differ by the fourth power of the smallest float.
_MORE_BITS, _BITS_FOR_A_TIE = 1024, 4608
# A stored 1.0, or a bound or a filter that a strategy works out, may be off by this much.
_ONE_ROUNDING = 2.0**-48
# A Fraction over a power of two, with this many bits above and below, was made from a float.
_FLOAT_BITS = 40
_REMEDY = (
    "Compute it with checker.exact, or declare floats=True to vouch for the floating-point code."
)


def exactly(value: Any) -> Any:
    """An instance with each Fraction and float replaced by a Real. Whole numbers stay."""
    return converted(value, _at_face_value)


def _at_face_value(leaf: Any) -> Any:
    if isinstance(leaf, Fraction):
        return Real(leaf)
    return exact.real(leaf) if isinstance(leaf, float | np.floating) else leaf


def evaluate(
    claim: Claim, arguments: Inputs, ledger: Ledger, through: Callable[..., Any] = operator.call
) -> Comparison:
    def run(function: Function) -> Any:
        names = parameters(function)
        named = {name: value for name, value in arguments.items() if {name, "**"} & set(names)}
        return through(function, **named)

    try:
        with watch_rounding(ledger):
            for text, met in claim.assuming.items():
                if not run(met):
                    return Comparison("unmet", note=text)
            lefts, rights = pair(run(claim.sides), dtype=object)
            sides = numbers(lefts), numbers(rights)
        rounded = ledger.rounded or any(map(is_rounded, [*lefts.flat, *rights.flat]))
        seen = judge(claim, *sides, lefts.shape, (FLOAT_BLUR if rounded else 0, 0))
    except Undecided as reason:
        return Comparison("undecided", cause=str(reason))
    if seen.state == "holds" and not ledger.wary:
        hold_library_to(claim, arguments, lefts)
    return seen


def without_rounding(
    claim: Claim, inputs: Inputs, computed: Collection[str], first: Comparison
) -> Comparison:
    """Evaluate again where nothing can round unnoticed. A violation is explained or upheld."""
    arguments = {name: as_meant(value, name in computed) for name, value in inputs.items()}
    if first.is_tie:
        with _precision(_BITS_FOR_A_TIE):
            if (sharper := evaluate(claim, exactly(inputs), Ledger())).state == "holds":
                return sharper
    seen = _warily(claim, arguments, unrounded := Sourced(claim))
    if seen.state == "undecided":
        with _precision(_BITS_FOR_A_TIE if seen.is_tie else _MORE_BITS):
            seen = _warily(claim, arguments, unrounded := Sourced(claim))
    if seen.state == "unconfirmed" and unrounded.vouched:
        # Code that goes through floats on purpose may need its own floats, so it runs as written.
        as_written = _warily(claim, arguments, Unrounded(translating=False))
        seen = seen if as_written.state == "unconfirmed" else as_written
    doubt = f"given works on {', '.join(sorted(computed))}" if computed and seen.slack else ""
    doubt = f"a float is read{_at(unrounded.trusted[0])}" if unrounded.trusted else doubt
    if doubt and seen.state == "violated" and min(abs(seen.slack), abs(seen.gap)) < _ONE_ROUNDING:
        cause = f"That is no more than one rounding, and {doubt}. Use Fractions there."
        seen = Comparison("unconfirmed", cause=cause)
    if seen.state not in ("unconfirmed", "undecided"):
        return seen
    if first.state != "violated":
        return first
    blurred = [name for name, value in inputs.items() if _has_lost(value, name in computed)]
    if seen.state == "unconfirmed":
        cause = seen.cause
    elif blurred:
        cause = (
            f"The floats that given makes for {', '.join(blurred)}{_at(Path(claim.location).name)} "
            "are rounded, which may be the cause. Draw them with checker.strategies."
        )
    else:
        cause = f"Evaluated again without rounding{_at(Path(claim.location).name)}, {seen.cause}."
    return dataclasses.replace(first, state="unconfirmed", cause=cause)


def _warily(claim: Claim, arguments: Inputs, unrounded: Unrounded) -> Comparison:
    """Unconfirmed, whatever the sides come to, if a computed float had a part in them."""
    ledger = Ledger(wary=True)
    try:
        seen = evaluate(claim, arguments, ledger, unrounded.call)
    # This is how NumPy, SciPy and their like refuse an exact number.
    except (TypeError, AttributeError, ValueError) as error:
        return Comparison("unconfirmed", cause=refusal("the function", error))
    return vetted(claim, seen, unrounded, ledger)


def refusal(what: str, error: Exception) -> str:
    return (
        f"Without floats {what} fails{_at(raised_at(error))} with "
        f"“{type(error).__name__}: {str(error).rstrip('.')}”. {_REMEDY}"
    )


def vetted(claim: Claim, seen: Comparison, unrounded: Unrounded, ledger: Ledger) -> Comparison:
    """What `seen` is worth, given the floats that took part in a translation."""
    may_be_typed, here = unrounded.unread and not unrounded.computed, Path(claim.location).name
    if (
        ledger.computed
        or (ledger.spelled and not may_be_typed)
        or (unrounded.computed and not unrounded.vouched)
    ):
        lines = [*unrounded.computed, *ledger.computed, *ledger.spelled, here]
        cause = f"Floating point came in at {next(filter(None, lines))}, and may be the cause."
        return dataclasses.replace(seen, state="unconfirmed", cause=f"{cause} {_REMEDY}")
    if seen.state != "violated":
        return seen
    if unrounded.unread and (ledger.spelled or unrounded.trusted):
        cause = (
            f"The source of {unrounded.unread[0]} cannot be read, so a float such as 0.5 was taken "
            "for typed, and trusted to nine digits. Define it in a file for exact evidence."
        )
    elif unrounded.trusted:
        cause = (
            f"A number that is read at {unrounded.trusted[0] or here} was taken as meant, though "
            "the source does not show that it must be. Type it as a Fraction for exact evidence."
        )
    else:
        return seen
    return dataclasses.replace(seen, cause=cause)


def _at(line: str) -> str:
    return f" at {line}" if line else ""


@contextmanager
def _precision(bits: int) -> Iterator[None]:
    before, ctx.prec = ctx.prec, max(ctx.prec, bits)
    try:
        yield
    finally:
        ctx.prec = before


def _was_a_float(leaf: Any) -> bool:
    if not isinstance(leaf, Fraction) or leaf.denominator.bit_count() != 1:
        return False
    bits = leaf.numerator.bit_length()
    return _FLOAT_BITS < bits <= 53 and leaf.denominator.bit_length() > _FLOAT_BITS


def is_float(leaf: Any) -> bool:
    return _was_a_float(leaf) or (isinstance(leaf, float | np.floating) and math.isfinite(leaf))


def _has_lost(value: Any, is_computed: bool) -> bool:
    floats = [float(leaf) for leaf in leaves(value) if is_float(leaf)]
    return any(is_computed or is_rounded(number) for number in floats)


def as_meant(value: Any, is_computed: bool, keeping: Any = ()) -> Any:
    """A drawn 0.1 is the 1/10 that a typed one is, and any other float is a ball."""
    # A computed entry may be a small difference of large ones.
    scale = max([1.0, *(abs(float(leaf)) for leaf in leaves(value) if is_float(leaf))])

    def convert(leaf: Any) -> Any:
        if not is_float(leaf):
            return leaf if isinstance(leaf, keeping) else _at_face_value(leaf)
        number = float(leaf)
        if is_computed:
            return Real(arb(number, scale * FLOAT_BLUR))
        meant = simple_rational(number)
        return Real(arb(number) * arb(1, _DRAWN_BLUR) if meant is None else meant)

    return converted(value, convert)
