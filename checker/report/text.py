"""One claim in plain words, for `show`, pytest and JUnit."""

import re
import textwrap
from collections.abc import Iterable, Mapping

from checker.claims.result import PASSING, Result, Statement, Witness
from checker.report.account import added_hypotheses, correction
from checker.report.standing import standing, trace

Row = tuple[str, str]
"""A label and its text."""

REFUTATION_REMEDY = "Correct the claim or, if its source is wrong, give it an Erratum."

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_VERBATIM = {"Formula", "Its formula", "Its code", "Traceback", "Reproduce", "Replay"}
_MARGIN = 16


def printable(text: str) -> str:
    """Control characters would act on a terminal, and cannot be written in XML."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def statement_rows(statement: Statement) -> list[Row]:
    return [
        ("Source", statement.cite),
        ("Formula", statement.formula),
        ("Assuming", "\n".join(statement.hypotheses)),
        ("Read as", statement.reading),
        ("Checked on", statement.scope),
        ("Proof uses", ", ".join(statement.uses)),
    ]


def result_rows(result: Result, results: Mapping[str, Result], command: str) -> list[Row]:
    """`results` holds the claim's correction and the steps of its proof, if they were run."""
    evidence = f" ({result.evidence} evidence)" if result.evidence else ""
    erratum = result.statement.erratum
    rows = [
        *statement_rows(result.statement),
        ("Verdict", f"{result.verdict}{evidence}. {result.summary}"),
        ("Erratum", f"Known, {erratum.severity}. {erratum.reason}" if erratum else ""),
        ("Resolution", str(result.resolution or "")),
        ("Derivation", "\n".join(f"{n}. {step.text}" for n, step in enumerate(result.steps, 1))),
    ]
    if witness := result.counterexample:
        origin = "Found by search." if witness.origin == "found" else "Given with the claim."
        instance, _, code = counterexample(result).partition("\n\n")
        rows += [("Counterexample", f"{instance}\n{origin}"), ("Its code", code)]
    if (extreme := result.extreme) and extreme != result.counterexample:
        label = "Tightest case" if result.verdict in PASSING else "Worst case"
        rows.append((label, f"{_sides(extreme)} {inputs(extreme)}".strip().partition("\n\n")[0]))
    if repaired := correction(result, results):
        rows.append(("Correction", f"{repaired.id} is {standing(repaired)}."))
        if repaired.statement.formula != result.statement.formula:
            rows.append(("Its formula", repaired.statement.formula))
        rows.append(("Also assuming", "\n".join(added_hypotheses(result, repaired))))
    return [
        *rows,
        ("Proof", trace(result, results).sentence),
        ("Traceback", result.traceback),
        ("Reproduce", command),
    ]


def counterexample(result: Result) -> str:
    """Both sides and the inputs."""
    witness = result.counterexample
    if witness is None:
        return ""
    comparison = _sides(witness)
    if comparison and result.kind in ("identity", "inequality"):
        bound = "below " if witness.left == witness.right else "at most "
        relation = "" if result.kind == "identity" else bound
        comparison = f"The left side is {witness.left}, should be {relation}{witness.right}."
    return f"{comparison} {inputs(witness)}".strip()


def inputs(witness: Witness | None) -> str:
    if witness is None:
        return ""
    values = ", ".join(f"{name} = {value}" for name, value in witness.shown.items())
    return f"{f'At {values}.' if values else ''} {witness.note}".strip()


def lay_out(rows: Iterable[Row], width: int = 100) -> str:
    """Labels in a margin. Commands and formulas are never wrapped, so that they can be copied."""
    lines = []
    for label, text in rows:
        parts = printable(text).splitlines()
        if label not in _VERBATIM:
            parts = [line for part in parts for line in wrap(part, width - _MARGIN)]
        lines += [f"{'' if n else label:<{_MARGIN}}{part}".rstrip() for n, part in enumerate(parts)]
    return "\n".join(lines)


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 30), break_long_words=False, break_on_hyphens=False)


def _sides(witness: Witness) -> str:
    if not (witness.left and witness.right):
        return ""
    return f"The left side is {witness.left}, against {witness.right} on the right."
