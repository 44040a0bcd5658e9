"""The page of the two papers as their authors would use it, in Chromium and in Firefox."""

import re

import pytest
from msgspec.structs import replace

from checker import Panel, Series, gate
from checker.claims.discovery import source_of
from checker.claims.listing import source_text
from checker.claims.result import Result, Witness
from checker.report import html
from checker.report.model import Report
from checker.report.solver import SolverView

PHONE, DESKTOP = (390, 740), (1200, 800)
SHOWN = "[...document.querySelectorAll('.claim:not([hidden])')].map(claim => claim.id)"


def written(pages, name, report):
    (pages / name).write_text(html.render(report), "utf-8")
    return pages / name


@pytest.fixture(scope="module")
def papers(pages):
    """Every statement of both papers, with the verdict that its erratum or lack of one expects."""
    catalogue = source_of(None).load()
    results = tuple(
        Result(
            id=claim.id,
            kind=claim.kind,
            statement=claim.statement,
            source=source_text(claim),
            verdict="refuted" if claim.statement.erratum else "supported",
            evidence="search",
            summary="",
        )
        for claim in catalogue.select(())[0]
    )
    report = Report(seed=0, profile="quick", papers=tuple(catalogue.papers), claims=results)
    return written(pages, "papers.html", report)


def test_the_first_screen_of_a_phone_names_each_false_theorem_and_who_checked(tab, papers):
    tab.open(papers, PHONE)
    seen = tab.run(
        "[...document.querySelectorAll('.provenance, article a')].filter(e => {"
        "const box = e.getBoundingClientRect(); return box.height && box.bottom < innerHeight"
        "}).map(e => e.textContent)"
    )
    assert {"Theorem 2.1", "Theorem 2.2", "Theorem 3.1", "ℓ′(ε) is taken to be centred"} <= {*seen}
    assert "No author or referee has confirmed" in seen[0]
    tab.run("document.forms[0].elements.unfold.click()")
    assert tab.run("document.documentElement.scrollWidth") <= PHONE[0]


def test_a_search_finds_a_citation_however_it_is_written_and_puts_it_first(tab, papers):
    tab.open(papers, DESKTOP)
    for words, first in [
        ("Prop 3.3", "hx.prop-3.3."),
        ("Proposition 3.3", "hx.prop-3.3."),
        ("Thm 3.1", "cc.thm-3.1"),
        ("han thm. 3.1", "hx.thm-3.1.pred"),
        ("Theorem 2.3(2)", "hx.thm-2.3.2"),
        ("Eq. (22)", "cc.eq-22"),
        ("(22)", "cc.eq-22"),
        ("equation 9.2", "hx.eq-9.2."),
        ("Lemma A.3", "cc.lem-a.3"),
        ("Caron", "cc.thm-2.1"),
        ("chretien cor 2.5", "cc.cor-2.5"),
        ("hx.lem-7.7", "hx.lem-7.7"),
    ]:
        tab.choose("words", words)
        assert tab.run(SHOWN)[0].startswith(first), words
    tab.choose("words", "Eq. (9.2)")
    assert "hx.eq-9.26" not in tab.run(SHOWN)
    tab.choose("words", "")
    cleared = tab.run(SHOWN)
    tab.open(papers, DESKTOP)
    assert cleared == tab.run(SHOWN)


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_link_out_of_a_filtered_list_keeps_it_and_back_returns_to_the_link(tab, papers, size):
    tab.open(papers, size)
    tab.choose("paper", "hx")
    tab.choose("verdict", "refuted")
    listed, address = tab.run(SHOWN), tab.run("location.search")
    assert address == "?paper=hx&verdict=refuted"
    link = """document.querySelector('[id="hx.prop-3.3.est"] a[href="#hx.eq-11.9"]')"""
    top = f"{link}.getBoundingClientRect().top"
    tab.run(f"{link}.closest('details').open = true")
    tab.run(f"{link}.scrollIntoView({{block: 'center'}})")
    before = tab.run(top)
    tab.run(f"{link}.click()")
    tab.until("document.activeElement.parentElement.id === 'hx.eq-11.9'")
    assert set(tab.run(SHOWN)) == {*listed, "hx.eq-11.9"}
    assert 0 < tab.run("document.activeElement.getBoundingClientRect().top") < 200
    tab.run("history.back()")
    tab.until(f"document.activeElement === {link}")
    assert tab.run(SHOWN) == listed
    assert tab.run(top) == pytest.approx(before, abs=2)
    tab.open(papers, size, address)
    assert tab.run(SHOWN) == listed


def test_no_tick_or_title_of_a_plot_is_clipped_on_a_phone(tab, pages, eventful):
    ranges = [(-0.00025, 0.00075), (1e-7, 3e-7), (-250_000, 500_000), (1, 1e12), (0.99990, 1.0001)]
    label = "the discrepancy between the sides, as a share of their scale"
    panels = [
        Panel("Ticks", label, label, [Series("", [*ends], [*ends])], log, log)
        for ends in ranges
        for log in {False, ends[0] > 0}
    ]
    figure = replace(eventful.figures[0], panels=panels)
    tab.open(written(pages, "plots.html", replace(eventful, figures=(figure,))), PHONE)
    assert tab.run("document.querySelectorAll('figure text').length") > 8 * len(panels)
    clipped = tab.run(
        "[...document.querySelectorAll('figure text')].filter(text => {"
        "const own = text.getBoundingClientRect();"
        "const all = text.ownerSVGElement.getBoundingClientRect();"
        "return own.left < all.left - 1 || own.right > all.right + 1 || own.top < all.top - 1"
        "}).map(text => text.textContent)"
    )
    assert clipped == []


def test_a_partial_run_with_a_baseline_and_errors_says_so(tab, pages, eventful):
    tab.open(written(pages, "eventful.html", eventful), PHONE)
    text = " ".join(tab.run("document.body.innerText").split())
    for said in (
        "The run is partial, and the counts below leave out 1 claim.",
        "Error: crash",
        "regression: weaker verdict",
        "Not reached: 1 claim",
    ):
        assert said in text
    assert tab.run("document.documentElement.scrollWidth") <= PHONE[0]


def test_a_filtered_list_is_printed_alone_with_its_claims_open(tab, papers):
    tab.visit(f"{papers.as_uri()}?paper=cc&verdict=false+as+stated")
    listed, printed = tab.run(SHOWN), tab.printed()
    assert "No author or referee has confirmed" in printed[0]
    assert listed[0] in printed[0]
    text = " ".join(printed)
    assert set(re.findall(r"ridgecheck run (\S+) --profile", text)) == set(listed)
    assert "Copy" not in text
    assert tab.run("document.querySelectorAll('.claim[open]').length") == 0


def test_a_script_is_copied_whole(tab, pages, eventful):
    tab.visit(written(pages, "eventful.html", eventful).as_uri() + "#news")
    assert tab.copied_by("#news .code button") == "if True:\n    solve(X, y)"


def test_a_solvers_script_is_copied_and_its_version_is_shown(tab, pages, make_result, markup):
    script = f"def f():\n    return {markup!r}"
    failure = make_result(
        "conform.reference", "refuted", counterexample=Witness({}, {}, script=script)
    )
    report = Report(
        seed=0,
        profile="quick",
        claims=(failure,),
        findings=gate.findings([failure], (), []),
        versions={"my-solver": "4.5.6"},
    )
    page = pages / "solver.html"
    page.write_bytes(SolverView(report, pages).documents()["index.html"])
    tab.visit(page.as_uri())
    assert "my-solver 4.5.6" in tab.run("document.body.innerText")
    assert tab.copied_by(".code button") == script
