"""Keeps findings.md and report.png in step with the last run of both papers."""

import argparse
import difflib
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from checker.claims.errors import UsageError
from checker.report.markdown import findings
from checker.report.model import read_report

if TYPE_CHECKING:
    from playwright.sync_api import Browser

DOCS = Path(__file__).parent


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


@contextmanager
def chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    if not chromium_path():
        raise UsageError("No chromium is on PATH. Install it, and repeat the command.")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=offline)


def take_picture(out: Path, picture: Path) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1120, "height": 1200})
        page.goto((out / "index.html").resolve().as_uri())
        end = page.evaluate("document.querySelector('section').getBoundingClientRect().bottom")
        page.screenshot(path=picture, clip={"x": 0, "y": 0, "width": 1120, "height": end + 20})


def refresh(action: str, out: Path, docs: Path = DOCS) -> str | None:
    """Returns a complaint, if there is one."""
    report, page = read_report(out), docs / "findings.md"
    if report.partial or report.patterns or report.command != ("run",):
        if action == "check":
            return print(f"{page} is not checked, because {out} holds only part of the papers.")
        return f"{out} does not hold all of the papers. Run `ridgecheck run` first."
    if action == "picture":
        take_picture(out, docs / "report.png")
    elif action == "findings":
        page.write_text(findings(report), "utf-8", newline="\n")
    else:
        old, new = page.read_text("utf-8-sig").splitlines(), findings(report).splitlines()
        if changes := "\n".join(difflib.unified_diff(old, new, n=0, lineterm="")):
            return f"{changes}\n{page} is out of date. Run `python docs/refresh.py findings`."
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["findings", "picture", "check"])
    parser.add_argument("--out", type=Path, default=Path("reports"), help="the folder of the run")
    try:
        sys.exit(refresh(**vars(parser.parse_args())))
    except UsageError as error:
        sys.exit(f"Error: {error}")
