"""The report as one HTML page."""

from html import escape

from checker.report.model import Report
from checker.report.terminal import summary


def render(report: Report) -> str:
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>ridgecheck</title>'
    return f"{head}<pre>{escape(summary(report).plain)}</pre></html>\n"
