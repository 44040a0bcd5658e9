"""The manual's examples give the verdicts that it shows, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
VERDICT = "proved|supported|refuted|inconclusive"


def python_of(page):
    return "\n".join(re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))


def prose_of(page):
    return re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", list(filter(python_of, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text(python_of(page), "utf-8")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for verdict in re.findall(rf"^print\(.*# ({VERDICT})", python_of(page), re.M):
        assert f": {verdict}." in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_that_defines_a_claim_asserts_a_verdict(page):
    code = python_of(page)
    if re.search(r"^@(identity|inequality|tail|limit|rate)\(", code, re.M):
        assert re.search(rf"^(assert .*\.verdict\b|print\(.*# ({VERDICT}))", code, re.M)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


EXAMPLES = {
    "proved": """
        textbook.hoeffding-lemma textbook.sherman-morrison
        hmrt.bias hmrt.variance hmrt.shortcut hmrt.shortcut.gcv
        hmrt.optimal-risk hmrt.optimal-penalty
    """,
    "supported": """
        textbook.hoeffding textbook.least-squares textbook.marchenko-pastur
        hmrt.underparametrised hmrt.isotropic hmrt.misspecified
        hmrt.correlated hmrt.correlated.pace hmrt.correlated.han-xu
        hmrt.ridge hmrt.gcv hmrt.gcv.tuned hmrt.leave-one-out hmrt.shortcut.ridgeless
    """,
    "refuted": """
        textbook.hoeffding-lemma.by-variance textbook.hoeffding.two-sided
        textbook.least-squares.no-root textbook.marchenko-pastur.linearised
        textbook.sherman-morrison.swapped hmrt.bias.one-projection hmrt.misspecified.bias-only
    """,
    "unchecked": "hmrt.nonlinear",
}


def test_each_example_holds_and_each_wrong_twin_is_refuted(project):
    run = project.run("--jobs", 1, claims=ROOT / "examples", inline=False)
    expected = {id: verdict for verdict, ids in EXAMPLES.items() for id in ids.split()}
    assert project.verdicts() == expected
    assert run.status == 0
    report = project.report()
    assert [figure["id"] for figure in report["figures"]] == ["hmrt.double-descent"]
    blamed_on_the_authors = [
        claim["id"]
        for claim in report["claims"]
        if claim["id"].startswith("hmrt.")
        and claim["verdict"] == "refuted"
        and claim["statement"].get("tier") != "ours"
    ]
    assert not blamed_on_the_authors


def test_the_examples_use_only_the_public_interface():
    sources = "\n".join(file.read_text("utf-8") for file in (ROOT / "examples").rglob("*.py"))
    modules = set(re.findall(r"^\s*(?:from|import) (checker[\w.]*)", sources, re.M))
    assert modules == {"checker", "checker.exact", "checker.strategies"}
