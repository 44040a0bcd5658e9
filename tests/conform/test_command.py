"""`ridgecheck conform`, and the same checks under pytest."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from checker.claims.errors import UsageError
from checker.conform import solver_checks
from checker.conform.problem import Precision
from checker.conform.source import Solver
from checker.conform.target import Target, parse_params

DOUBLED = """\
import numpy as np

def ridge(X, y, alpha, factor=2):
    print("chatter")
    return np.linalg.solve(X.T @ X + factor * alpha * np.eye(X.shape[1]), X.T @ y)

def two(X, y): ...
class Bare: ...
number = 3
"""


def conform(project, *words, **options):
    return project.command("conform", *words, "--profile", "quick", **options)


def test_a_failure_is_reported_replayed_and_mended(project, monkeypatch):
    file = project.write("my-solver.py", DOUBLED, preamble="").resolve()
    project.write("reports/report.json", "the papers'", preamble="")
    done = conform(project, "my-solver.py:ridge", "penalty", "repeatable", "--jobs=1", inline=False)
    assert done.status == 1
    assert "the solver uses 2·alpha" in done.text
    assert "chatter" not in done.text
    assert Path("reports/report.json").read_text() == "the papers'"
    verdicts = project.verdicts("reports/conform")
    assert verdicts == {"conform.penalty": "refuted", "conform.repeatable": "supported"}

    script = Path("reports/conform/snippets/conform.penalty.py").resolve()
    certificate = Path("reports/conform/certificates/conform.penalty.json").resolve()
    monkeypatch.chdir("..")
    assert b"AssertionError" in subprocess.run([sys.executable, script], capture_output=True).stderr
    assert "the refutation stands" in project.command("replay", certificate).text
    file.write_text(DOUBLED.replace("factor=2", "factor=1"))
    assert project.command("replay", certificate).status == 1
    assert subprocess.run([sys.executable, script], capture_output=True).returncode == 0


def test_a_class_is_fitted_without_an_intercept_and_with_its_params(project, solvers):
    assert conform(project, f"{solvers}:Model", "no-intercept").status == 0
    done = conform(project, f"{solvers}:Model", "conform.penalty", "--param", "scale=3")
    assert "Model(alpha=alpha, scale=3, fit_intercept=False)" in done.text
    assert "uses 3·alpha" in done.text
    assert (
        project.command("replay", "reports/conform/certificates/conform.penalty.json").status == 0
    )


def test_a_hang_fails_its_check_and_the_rest_go_on(project, solvers):
    params = "--param=how=hang", "--param=columns=100", "--timeout=1"
    done = conform(project, f"{solvers}:fails", "large", "repeatable", *params)
    assert "The solver hung" in done.text
    verdicts = project.verdicts("reports/conform")
    assert verdicts == {"conform.large": "refuted", "conform.repeatable": "supported"}


def test_a_slow_solver_is_never_passed_on_a_few_instances(project, solvers):
    done = conform(project, f"{solvers}:fails", "reference", "--param=how=dawdle", "--timeout=2")
    assert done.status == 1
    assert "too slow" in done.text


def test_accept_keeps_a_baseline_of_other_claims(project, solvers):
    project.write("lemmas.py")
    project.run("my.square")
    project.command("accept")
    conform(project, f"{solvers}:svd", "repeatable")
    assert project.command("accept", "--out", "reports/conform").status == 2
    assert list(json.loads(Path("reports/baseline.json").read_text())["claims"]) == ["my.square"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mine.py", "module:name or file.py:name"),
        ("gone.py:ridge", "There is no file gone.py"),
        ("gone:ridge", "Cannot import gone"),
        ("mine:rigde", "Did you mean 'ridge'"),
        ("mine.py:two", "It takes (X, y)"),
        ("mine.py:Bare", "no method fit"),
        ("mine.py:number", "of type int"),
        ("broken.py:ridge", "broken.py:1"),
        ("fatal.py:ridge", "ended its process (exit status 7)"),
        ("mine.py:ridge --param fctor=1", "unexpected keyword argument 'fctor'"),
        ("mine.py:ridge --param factor", "NAME=VALUE"),
        ("mine.py:ridge --param factor=1 --param factor=2", "twice"),
        ("mine.py:ridge --param alpha=1", "choose alpha themselves"),
        ("mine.py:ridge --param fit_intercept=True", "no intercept"),
        ("mine.py:ridge --precision half", "float64, float32"),
        ("mine.py:ridge --timeout 0", "timeout"),
        ("mine.py:ridge penalti", "Did you mean 'penalty'"),
    ],
)
def test_bad_use_is_one_clear_error(project, words, message):
    project.write("mine.py", DOUBLED, preamble="")
    project.write("broken.py", "def ridge(:", preamble="")
    project.write("fatal.py", "import os; os._exit(7)", preamble="")
    done = conform(project, *words.split())
    assert done.status == 2
    assert message in done.text
    assert not Path("reports").exists()


def test_params_are_literals_and_survive_a_certificate():
    params = parse_params(["a=svd", "b=1e-3", "c=None", "d='1'", "e=false", "f=x=y", "g='true'"])
    assert list(params.values()) == ["svd", 1e-3, None, "1", False, "x=y", "true"]
    solver = Solver(
        target=Target.parse("a.b:c", params),
        precision=Precision.parse("1e-6"),
        zero_alpha=False,
        timeout=9,
    )
    assert Solver.from_command(solver.command(), ()) == solver


def test_known_failures_are_strict(project):
    project.write("mine.py", DOUBLED, preamble="")
    tests = """
        from checker.conform import solver_checks
        from mine import ridge

        @solver_checks(
            ridge, zero_alpha=False, known_failures={"penalty": "Twice.", "repeatable": "Stale."}
        )
        def test_ridge(solver_check):
            solver_check()

        @solver_checks("mine.py:gone", known_failures={"penalty": "No excuse."})
        def test_gone(solver_check):
            solver_check()
    """
    project.write("test_mine.py", tests, preamble="")
    chosen = "penalty or (test_ridge and (repeatable or unshared or reference or minimum))"
    command = [sys.executable, "-m", "pytest", "-q", "-rA", "-k", chosen]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    for line in (
        "XFAIL test_mine.py::test_ridge[penalty] - Twice.",
        "FAILED test_mine.py::test_ridge[repeatable]",
        "[XPASS(strict)] Stale.",
        "PASSED test_mine.py::test_ridge[result-unshared]",
        "FAILED test_mine.py::test_ridge[reference]",
        "the solver uses 2·alpha",
        "alpha = 0 is declared unsupported",
        "FAILED test_mine.py::test_gone[penalty]",
    ):
        assert line in output, output


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("a:b", {"known_failures": {"penalti": "Why."}}, "Did you mean 'penalty'"),
        ("a:b", {"known_failures": {"penalty": ""}}, "no reason"),
        ("a:b", {"known_failures": ["penalty"]}, "map each check"),
        ("a:b", {"params": {"tol": object()}}, "not a literal"),
        (lambda X, y, alpha: y, {}, "top level"),
    ],
)
def test_bad_use_of_the_decorator(target, options, message):
    with pytest.raises(UsageError, match=message):
        solver_checks(target, **options)
