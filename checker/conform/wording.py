"""A check's result in the words of a bug report: the fault first, then code that shows it."""

import re

from msgspec.structs import replace

from checker.claims.result import Result, Witness
from checker.conform.examination import RELATIVE_ERROR
from checker.report.text import inputs

_LEAD = "A short script reproduces it.\n\n"


def reword(result: Result) -> Result:
    """The engines speak of two sides; an examination puts its diagnosis in the witness's note."""
    witness, extreme = result.counterexample, result.extreme
    if witness is None:
        return replace(result, summary=re.sub(r"^\w+\.py:\d+: ", "", result.summary))
    if result.kind != "inequality":
        risks = f"The solver's risk is {witness.left} where the theory predicts {witness.right}."
        return replace(result, summary=f"{risks} {inputs(witness)} {result.summary}")
    diagnosis, _, code = witness.note.partition("\n\n")
    # Shrinking stops at the edge of the tolerance, which makes a fault look slight.
    shown, worst = _relative_error(witness), _relative_error(extreme or witness)
    if worse := worst > 2 * shown > 0:
        diagnosis += f" On another problem it is {worst:.2g}."
    left = "infinite" if "inf" in witness.left else witness.left
    return replace(
        result,
        summary=diagnosis,
        counterexample=replace(witness, left=left, note=_LEAD + code),
        extreme=extreme if worse else None,
    )


def snippet(result: Result) -> str:
    """The code that shows a reworded result's fault, if there is any."""
    return result.counterexample.note.partition(_LEAD)[2] if result.counterexample else ""


def _relative_error(witness: Witness) -> float:
    found = re.search(rf"{RELATIVE_ERROR}(\S+)\.$", witness.note, re.MULTILINE)
    return float(found[1]) if found else 0.0
