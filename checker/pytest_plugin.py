"""The pytest plugin: options, and a cheap test for files that hold claims.

Every project in the environment loads this module, so it imports nothing heavy.
"""

import re
from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path

import pytest

_IMPORTS_CHECKER = re.compile(rb"(?:^|\xef\xbb\xbf)(?:from|import) checker\b", re.MULTILINE)
_DEFINES_A_CLAIM = re.compile(rb"\b(?:identity|inequality|tail|limit|rate|corrected|unchecked)\(")
_DEFINES_A_TEST = re.compile(rb"^(?:(?:async )?def test|class Test)", re.MULTILINE)


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("ridgecheck", "claims checked by ridgecheck").addoption
    add(
        "--ridgecheck-profile",
        choices=("quick", "default", "thorough"),
        help="The budgets, and so the resolution. Default: quick.",
    )
    add("--ridgecheck-seed", type=int, default=0, metavar="N", help="Default: 0.")
    add("--ridgecheck-jobs", type=int, metavar="N", help="Worker processes. Default: one per core.")
    add("--ridgecheck-timeout", type=float, metavar="SECONDS", help="The limit for one task.")
    add("--ridgecheck-no-examples", action="store_true", help="Ignore claims' known instances.")
    parser.addini("ridgecheck_profile", "The profile for claims.", default="quick")
    parser.addini(
        "ridgecheck_claims",
        "The files and folders that hold claims. Default: any file that seems to define one.",
        type="paths",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "claim: a statement that ridgecheck decides")


@pytest.fixture
def solver_check(request: pytest.FixtureRequest) -> Callable[[], None]:
    """One check of a ridge solver, in a test under `checker.conform.solver_checks`. Call it."""
    from checker.pytest_claims import settings

    if not hasattr(request, "param"):
        pytest.fail("Decorate this test with @checker.conform.solver_checks(...).", pytrace=False)
    suite, name = request.param
    return partial(suite.check, name, settings(request.config)[0])


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    if file_path.suffix != ".py" or not _holds_claims(file_path, parent.session):
        return collectors
    from checker.claims.discovery import NEVER_CLAIMS
    from checker.pytest_claims import ClaimFile

    if file_path.name in NEVER_CLAIMS:
        return collectors
    if not _DEFINES_A_TEST.search(file_path.read_bytes()):
        # pytest takes any file on its command line for a test module, and would import it too.
        collectors = [each for each in collectors if type(each) is not pytest.Module]
    return [*collectors, ClaimFile.from_parent(parent, path=file_path)]


def _holds_claims(file: Path, session: pytest.Session) -> bool:
    places = session.config.getini("ridgecheck_claims")
    if any(file.is_relative_to(place) for place in places):
        return True
    if places and not session.isinitpath(file):
        return False
    try:
        text = file.read_bytes()
    except OSError:
        return False
    if b"checker" not in text or (places and _DEFINES_A_TEST.search(text)):
        return False
    return bool(_IMPORTS_CHECKER.search(text) and _DEFINES_A_CLAIM.search(text))
