"""The results as a table, with a row for each claim."""

from pathlib import Path

import pandas as pd

from checker.report.account import accounts, corrects
from checker.report.model import Report, read_report
from checker.report.text import printable

_TEXT = "id paper title cite tier kind verdict evidence severity erratum corrects gate summary"
_COLUMNS = {
    **dict.fromkeys(_TEXT.split(), "string"),
    "resolution": "float64",
    "resolution_unit": "string",
    **dict.fromkeys(["instances", "draws", "largest_size"], "int64"),
    "seconds": "float64",
    "cause": "string",
}


def results_table(report: Report | Path | str) -> pd.DataFrame:
    """The results of a run, given its report, its report.json or its folder.

    The claim: `id`, `paper` (the prefix of its id), `title`, `cite`, `tier` and `kind`.
    What was found: `verdict`, `evidence` and `summary`. `severity` and `erratum` are on record.
    `cause` is the id of the step where a refutation's cause lies, and `corrects` the id of a
    correction's original. `gate` is "green", or the reasons why this claim turns the gate red.
    `resolution` is the smallest error that would have shown, and `resolution_unit` is "relative"
    or "exponent". The effort: `instances`, `draws`, `largest_size` and `seconds`.
    """
    if not isinstance(report, Report):
        report = read_report(report)
    rows = []
    for account in accounts(report):
        paper = account.paper
        graded = (cause for alike in account.graded.values() for cause in alike)
        roots = {result.id: cause.id for cause in graded for result in cause.refuted}
        for result in account.results:
            erratum, resolution = result.statement.erratum, result.resolution
            causes = [finding.cause for finding in report.findings if finding.claim == result.id]
            derived = {
                "paper": paper.prefix or None,
                "title": result.statement.title,
                "cite": result.statement.cite or None,
                "tier": result.statement.tier,
                "severity": erratum and erratum.severity,
                "erratum": erratum and erratum.reason,
                "cause": roots.get(result.id),
                "corrects": corrects(result) or None,
                "gate": ", ".join(causes) or "green",
                "resolution": resolution and resolution.value,
                "resolution_unit": resolution and resolution.unit,
            }
            rows.append([derived[c] if c in derived else getattr(result, c) for c in _COLUMNS])
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)


def render(report: Report) -> bytes:
    """CSV for a spreadsheet. The byte order mark tells Excel that it is UTF-8."""
    table = results_table(report)
    for column in _TEXT.split():
        table[column] = table[column].map(_inert, na_action="ignore")
    return table.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + printable(text)
