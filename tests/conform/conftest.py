"""One solver process for many tests, and the checks decided in this one."""

import json
import os
from pathlib import Path

import pytest

from checker import check
from checker.conform.problem import Precision
from checker.conform.source import Solver
from checker.conform.target import Target
from checker.conform.wording import reword

SOLVERS = Path(__file__).with_name("solvers.py")
# CONFORM_SEEDS=20 repeats every verdict of these tests on that many seeds.
SEEDS = int(os.environ.get("CONFORM_SEEDS", "1"))


@pytest.fixture(scope="session")
def solvers():
    return SOLVERS


@pytest.fixture(scope="session")
def examine(tmp_path_factory):
    """The results of the named checks, or of all, for a function of solvers.py."""
    choice = tmp_path_factory.mktemp("conform") / "choice.json"
    target = Target.parse(f"{SOLVERS}:chosen", {"file": str(choice)})
    process = Solver(target=target).start()

    def examine(name, params, *checks, precision="float64", zero_alpha=True):
        choice.write_text(json.dumps([name, params]))
        solver = Solver(target=target, precision=Precision.parse(precision), zero_alpha=zero_alpha)
        return [
            reword(check(claim, profile="quick", seed=len(name) + 100 * turn))
            for turn in range(SEEDS)
            for id, claim in solver.load(process).claims.items()
            if not checks or id.removeprefix("conform.") in checks
        ]

    return examine
