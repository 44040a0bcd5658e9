"""Writes the files of a run."""

from collections.abc import Sequence
from pathlib import Path

from checker.report import html, junit, markdown, table
from checker.report.certificates import write_certificates
from checker.report.model import Report
from checker.report.storage import write_atomically, write_json


def write_outputs(report: Report, out: Path, claims: Sequence[Path] = ()) -> None:
    """report.json comes first, because the other files can be drawn from it."""
    write_json(out / "report.json", report)
    write_certificates(report, out, claims)
    write_atomically(out / "junit.xml", junit.render(report))
    write_atomically(out / "index.html", html.render(report).encode())
    write_atomically(out / "errata.md", markdown.errata(report).encode())
    write_atomically(out / "results.csv", table.render(report))
