"""What a solver's maintainer reads and keeps: a summary, and a script for each failure."""

import shlex
from pathlib import Path

from checker.conform.wording import snippet
from checker.report.model import Report
from checker.report.storage import write_atomically, writing
from checker.report.terminal import Page, failed_checks, list_checks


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
    scripted = [result for result in failed_checks(report) if snippet(result)]
    if scripted:
        page.heading(f"# To reproduce {scripted[0].id}:")
        page.line(snippet(scripted[0]))
    commands = {r.id: shlex.join(["python", str(snippet_path(out, r.id))]) for r in scripted}
    list_checks(page, report, commands, width)
    return page
