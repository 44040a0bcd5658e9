"""What a solver's maintainer reads and keeps: a summary, and a script for each failure."""

import shlex
from pathlib import Path

from checker.claims.result import PASSING
from checker.conform.wording import snippet
from checker.engines.wording import count
from checker.report.model import Report
from checker.report.storage import write_atomically, writing
from checker.report.terminal import Page

_STATES = {"supported": "passed", "refuted": "FAILED", "error": "FAILED", "unchecked": "skipped"}


def snippet_path(out: Path, id: str) -> Path:
    return out / "snippets" / f"{id}.py"


def write_snippets(report: Report, out: Path) -> None:
    for result in report.claims:
        path = snippet_path(out, result.id)
        if code := snippet(result):
            write_atomically(path, f"{code}\n".encode())
        else:
            with writing(path):
                path.unlink(missing_ok=True)


def summary(report: Report, out: Path, width: int) -> Page:
    """One fault often fails many checks, so only the first snippet is printed."""
    page = Page()
    failed = [result for result in report.claims if result.verdict not in (*PASSING, "unchecked")]
    failed.sort(key=lambda result: not result.id.endswith(".reference"))
    if first := next((result for result in failed if snippet(result)), None):
        page.heading(f"# To reproduce {first.id}:")
        page.line(snippet(first))
    for result in failed:
        page.heading(result.id, "red")
        page.paragraph(result.summary, 4, width)
        if snippet(result):
            page.line(f"    $ python {shlex.quote(str(snippet_path(out, result.id)))}", "dim")
    if page:
        page.line()
    margin = max((len(result.id) for result in report.claims), default=0)
    for result in report.claims:
        state = _STATES.get(result.verdict, "UNDECIDED")
        colour = {"passed": "green", "skipped": "yellow"}.get(state, "red")
        text = result.summary if state == "skipped" else result.statement.title
        page.line(f"{state:<7} {result.id:<{margin}}  {text}", colour)
    page.line()
    for finding in report.findings:
        if finding.cause not in ("new refutation", "error", "inconclusive"):
            page.paragraph(f"{finding.claim} {finding.message}".strip(), 0, width, "red")
    colour = "green" if report.green else "red"
    page.line(
        f"The gate is {colour}: {len(failed) or 'none'} of {count(len(report.claims), 'check')} "
        f"failed ({report.profile} profile, seed {report.seed}).",
        f"bold {colour}",
    )
    return page
