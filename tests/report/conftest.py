"""A red, partial report that has one of everything, and text that tries to be markup."""

import os
import shutil
import socket

import pytest
from msgspec.structs import replace

from checker import Argument, Fault, Panel, Paper, Reason, Series, gate
from checker.claims.plots import Picture
from checker.claims.result import Erratum, Resolution, Statement, Step, Witness
from checker.report.model import Change, FailedFigure, Finding, Report
from docs import refresh
from tests.report.tabs import ChromiumTab, FirefoxTab


def require(path, name):
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"No {name} is on PATH.")
    return path


@pytest.fixture(scope="module")
def chromium():
    require(refresh.chromium_path(), "chromium")
    with refresh.chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Playwright drives only its own build of Firefox, so this one is driven by Marionette."""
    path = require(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox")
    from marionette_driver.marionette import Marionette

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=path,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        startup_timeout=300,
    )
    driver.start_session()
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return tmp_path_factory.mktemp("pages")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, pages):
    browser = request.getfixturevalue(request.param)
    if request.param == "chromium":
        tab = ChromiumTab(pages)
        tab.page = browser.new_page()
    else:
        tab = FirefoxTab(pages)
        tab.driver = browser
    return tab


@pytest.fixture(scope="session")
def markup():
    return '=1+1 <img src=x onerror="alert(1)"></script> **b** | [a](b) $x$ ``` &amp; {{ 7*7 }}'


@pytest.fixture(scope="session")
def eventful(make_result, markup):
    def claim(id, verdict="supported", *, formula=r"a \le b", assuming=("n ≥ 1",), **fields):
        result = make_result(id, verdict, **fields)
        told = {"cite": f"Source of {id}", "formula": formula, "hypotheses": assuming}
        return replace(result, statement=replace(result.statement, **told))

    witness = Witness({}, {"X": "[[1, 2], [3, 4]]", "n": "3"}, left="9", right="8")
    bands = [Series(f"family {n}", [10, 100], [1, n], [0.9, n / 2], [1.1, 2 * n]) for n in (1, 2)]
    ladder = Panel("The constant", "size", "left / right", bands, x_log=True, y_log=True)
    unruly = Panel(markup, markup, markup, [Series(markup, [0, 1], [0, float("nan")])])
    results = (
        claim("p.a-slip", "refuted", severity="typo", counterexample=witness),
        claim("p.a-slip.corrected", "proved", formula=r"a \le 2b", steps=(Step("Cancel.", "0"),)),
        claim("p.aside", "refuted", severity="false as stated", kind="inequality"),
        claim("p.gap", "refuted", severity="gap in proof", uses=["p.sound"]),
        claim("p.gap.corrected", assuming=("n ≥ 1", "n is even")),
        claim("p.main", "refuted", severity="false as stated", uses=["p.gap", "p.sound", "p.late"]),
        claim("p.sound", "proved", title="Théorème 3.1 on spectra"),
        claim(
            "q.main",
            kind="rate",
            uses=["p.a-slip"],
            plots=(ladder,),
            resolution=Resolution(0.5, "exponent"),
        ),
        claim("q.stale", severity="edge case", formula=r"\nonsense{<b>}"),
        claim("q.unsure", "inconclusive", kind="tail", extreme=witness),
        claim("q.vague", "unchecked"),
        claim("crash", "error", traceback=f"Traceback:\n  {markup}\x1b[2J"),
        claim(
            "news",
            "refuted",
            counterexample=replace(witness, note="Paste this:\n\nif True:\n    solve(X, y)"),
        ),
        replace(
            make_result("unruly", "refuted", summary=markup, plots=(unruly,)),
            steps=(Step(markup, markup),),
            counterexample=Witness({}, {markup: markup}, markup, markup, note=markup),
            statement=Statement(
                markup,
                markup,
                r"\text{<img src=x>}",
                hypotheses=(markup,),
                uses=(markup,),
                reading=markup,
                scope=markup,
                erratum=Erratum("typo", markup),
            ),
        ),
    )
    changes = (
        Change("vanished", "p.gone", "It was proved, and is no longer there."),
        Change("weaker verdict", "p.gap.corrected", "It is supported, and was proved."),
        Change("worse resolution", "q.main", "Its resolution is size^0.50, and was size^0.10."),
        Change("new claim", "p.sound", "It is proved."),
    )
    others = [
        Finding("partial run", "", "The run decided 14 of 15 claims."),
        Finding("not loaded", "", markup),
        Finding("unknown step", "unruly", "`uses` names no claim."),
    ]
    return Report(
        seed=7,
        profile="quick",
        partial=True,
        pending=("p.late",),
        versions={"ridgecheck": "1.2.3"},
        papers=(
            Paper(
                "p",
                "First paper",
                "Paper P",
                "Version 5.",
                "n samples.",
                ("p.main",),
                provenance="Nobody has confirmed it.",
                faults=[Fault("A term is dropped", "It is not 0.", ["p.gap"], ["p.main"])],
                arguments=[
                    Argument(
                        ["p.main"],
                        "Take n = 1.",
                        [Reason("It is negative.", "p.sound")],
                        "print(-1)",
                    )
                ],
                symbols={"X": "Ξ"},
            ),
            Paper("q", markup, "Paper Q", markup, markup, provenance=markup),
        ),
        findings=gate.findings(results, changes, others),
        changes=changes,
        claims=results,
        figures=(Picture("p.figure", markup, markup, [ladder, unruly]),),
        failed_figures=(FailedFigure("q.figure", "Lost", markup, markup),),
    )
