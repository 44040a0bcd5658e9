"""The checks of a solver as parametrised pytest tests."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from checker.claims.catalogue import suggestion
from checker.claims.errors import UsageError
from checker.claims.result import PASSING
from checker.claims.run import Run
from checker.conform.examination import PREFIX
from checker.conform.problem import Precision
from checker.conform.process import SolverProcess
from checker.conform.source import TIMEOUTS, Solver
from checker.conform.target import Target
from checker.conform.wording import reword, snippet
from checker.report.model import command_line
from checker.report.text import printable
from checker.runner.single import decide_here


class CheckFailed(AssertionError):
    """The only failure that a known failure excuses: a bad target is not one."""


def solver_checks(
    target: str | Callable[..., Any],
    *,
    params: Mapping[str, Any] | None = None,
    precision: str | float = "float64",
    zero_alpha: bool = True,
    timeout: float | None = None,
    known_failures: Mapping[str, str] | None = None,
) -> pytest.MarkDecorator:
    """Run a test once for each check, which it takes as `solver_check` and calls.

    `known_failures` maps the name of a check to the reason why it fails. If it passes, the test
    fails, so that the list stays true.
    """
    solver = Solver(
        target=Target.parse(target if isinstance(target, str) else _spell(target), params or {}),
        precision=Precision.parse(precision),
        zero_alpha=zero_alpha,
        timeout=TIMEOUTS[0] if timeout is None else timeout,
    )
    suite, names = _Suite(solver, by_profile=timeout is None), solver.names()
    marks = {}
    for name, reason in _known(known_failures or {}, names).items():
        marks[name] = pytest.mark.xfail(reason=reason, strict=True, raises=CheckFailed)
    tests = [pytest.param((suite, name), id=name, marks=marks.get(name, ())) for name in names]
    return pytest.mark.parametrize("solver_check", tests, indirect=True)


class _Suite:
    """The tests of one solver share its process."""

    def __init__(self, solver: Solver, *, by_profile: bool) -> None:
        self._solver, self._by_profile = solver, by_profile
        self._process: SolverProcess | UsageError | None = None

    def check(self, name: str, run: Run) -> None:
        __tracebackhide__ = True
        solver = self._solver
        if self._by_profile:
            solver = replace(solver, timeout=TIMEOUTS[run.budget.level])
        try:
            self._process = self._process or solver.start()
        except UsageError as error:
            self._process = error
        if isinstance(self._process, UsageError):
            pytest.fail(printable(str(self._process)), pytrace=False)
        claim = solver.load(self._process).claims[f"{PREFIX}.{name}"]
        result = reword(decide_here(claim, run))
        if result.verdict == "unchecked":
            pytest.skip(result.summary)
        if result.verdict not in PASSING:
            again = f"$ {command_line(solver.command(), result.id, run)}"
            parts = filter(None, [result.summary, snippet(result), again])
            raise CheckFailed(printable("\n\n".join(parts)))


def _known(failures: Mapping[str, str], names: list[str]) -> dict[str, str]:
    if not isinstance(failures, Mapping):
        raise UsageError('known_failures must map each check to a reason: {"penalty": "Why."}.')
    known = {name.removeprefix(f"{PREFIX}."): reason for name, reason in failures.items()}
    for name, reason in known.items():
        if name not in names:
            raise UsageError(
                f"known_failures names {name!r}, which is no check. "
                f"{suggestion(name, names)}The checks are {', '.join(names)}."
            )
        if not (isinstance(reason, str) and reason.strip()):
            raise UsageError(f"known_failures gives no reason for {name!r}. Say why it fails.")
    return known


def _spell(solver: Callable[..., Any]) -> str:
    """Another process imports the solver, so it needs a name that leads to it."""
    name, module = getattr(solver, "__qualname__", "<"), inspect.getmodule(solver)
    file = getattr(module, "__file__", None)
    if "<" in name or module is None or file is None or inspect.ismethod(solver):
        raise UsageError(
            f"{solver!r} cannot be imported by name. Give a function or a class at the top level "
            "of a module, and its options as params."
        )
    installed = "site-packages" in Path(file).parts or not file.endswith(".py")
    return f"{module.__name__ if installed else file}:{name}"
