import subprocess

import pytest

MISTAKES = """
from . import lemmas

@identity("new", given=x, uses=["my.step"])
def new(x):
    return x, 1

@identity("stale", given=x, erratum=Erratum("typo", "Not so."))
def stale(x):
    return x, x

@identity("raises", given=x, erratum=Erratum("typo", "An error is not this erratum."))
def raises(x):
    return {}[x], x

unchecked("beyond", kind="rate", reason="It has no special case.")
"""


@pytest.fixture
def run_pytest(project, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(*words):
        words = "-m", "pytest", "-p", "checker.pytest_plugin", "-rA", *words
        process = project.start(*words, stdout=subprocess.PIPE, text=True)
        return " ".join(process.communicate(timeout=240)[0].split())

    return run


def test_each_claim_of_a_project_is_a_test(project, run_pytest):
    project.write("properties/lemmas.py")
    project.write("properties/mistakes.py", MISTAKES)
    project.write("script.py", "raise SystemExit('no claims here')", preamble="")
    text = run_pytest("--ridgecheck-seed", 4, "--ridgecheck-jobs", 1)
    assert "3 failed, 2 passed, 1 skipped, 2 xfailed" in text
    assert "XFAIL properties/lemmas.py::my.step - known erratum, typo: A factor is lost." in text
    assert "New refutation: The left side is 2, should be 1. At x = 2." in text
    assert "Its proof breaks at my.step (typo)." in text
    assert "ridgecheck run --claims properties/mistakes.py new --profile quick --seed 4" in text
    assert "Stale erratum: It has an erratum (typo), but is supported." in text
    assert "KeyError" in text


def test_a_named_file_runs_under_xdist_with_a_selection(project, run_pytest):
    pytest.importorskip("xdist")
    project.write("lemmas.py")
    text = run_pytest("lemmas.py", "-p", "xdist.plugin", "-n", 2, "-k", "my.mean")
    assert "1 passed, 1 xfailed" in text


def test_the_setting_limits_collection_and_a_syntax_error_has_its_line(project, run_pytest):
    project.write("pytest.ini", "[pytest]\nridgecheck_claims = claims", preamble="")
    project.write("claims/broken.py", "def f(:")
    project.write("elsewhere.py")
    text = run_pytest("--collect-only")
    assert "broken.py:5: " in text
    assert "my.square" not in text
