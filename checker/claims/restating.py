"""Instances restated in a paper's symbols, by the `in_symbols` option of their claim."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from checker.claims.claim import Claim, call, parameters
from checker.claims.errors import ClaimError
from checker.claims.plain import decode_inputs, shortened, size_text
from checker.claims.result import Outcome, Witness

# From here on a float does not hold every whole number, and its digits would be made up.
_EXACT_WHOLE = 2**53


def restated(claim: Claim, outcome: Outcome) -> Outcome:
    """Only what is shown changes. A certificate keeps the arguments as they were drawn."""
    cases = {"counterexample": outcome.counterexample, "extreme": outcome.extreme}
    return replace(outcome, **{name: restate(claim, case) for name, case in cases.items() if case})


def restate(claim: Claim, witness: Witness) -> Witness:
    if not (in_symbols := claim.in_symbols):
        return witness
    drawn = decode_inputs(witness.inputs)
    sizes = {name: int(size) if size.is_integer() else size for name, size in witness.at.items()}
    if claim.size_name in sizes:
        sizes["size"] = sizes[claim.size_name]
    arguments = {**drawn, **sizes}
    names = set(parameters(in_symbols)) - {"**"}
    if (names - set(arguments)) & {"size", *claim.over}:
        return witness  # The engine showed this family at no size.
    symbols = call(in_symbols, arguments)
    if not isinstance(symbols, Mapping):
        raise ClaimError(f'in_symbols returned {symbols!r}. Return a dictionary, like {{"σ²": 4}}.')
    replaced = (names & set(drawn)) - set(symbols)
    kept = {name: text for name, text in witness.shown.items() if name not in replaced}
    shown = {**kept, **symbols}
    return replace(
        witness, shown={str(name): _text(item) for name, item in shown.items() if item is not None}
    )


def _text(value: Any) -> str:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return size_text(value) if is_number and abs(value) < _EXACT_WHOLE else shortened(value)
