import math
import random
import re
import sys
import types
from fractions import Fraction

import msgspec
import numpy as np
import pytest
import sympy
from hypothesis import strategies as st

from checker import (
    Erratum,
    Mean,
    Probability,
    corrected,
    identity,
    inequality,
    limit,
    rate,
    tail,
)
from checker.claims.claim import Form
from checker.claims.define import decorator
from checker.claims.forms import Options
from checker.claims.result import Outcome
from checker.claims.run import Run
from checker.engines.deliberation import decide
from checker.engines.engine import Engine
from checker.strategies import arrays, rationals

QUICK = Run(profile="quick")
x = {"x": rationals(1, 9)}


def coins(rng, draws):
    return Probability(rng.random(draws) < 0.5)


def check(claim, run=QUICK):
    return decide([claim], run)[0]


def timeless(result):
    return msgspec.structs.replace(result, seconds=0)


@pytest.mark.parametrize(
    ("decorator", "options", "sides", "remedy"),
    [
        (identity, {"given": x}, lambda x: x == x, "return left, right"),
        (identity, {"given": x}, lambda x: (math.nan, x), "NaN"),
        (identity, {"given": x}, lambda x: ([x] * 3, [[x]] * 3), r"shapes \(3,\) and \(3, 1\)"),
        (identity, {"given": x}, lambda x: ("x", x), "not a number"),
        (identity, {"given": x}, lambda y: (y, y), "takes 'y', which nothing supplies"),
        (identity, {"given": {"x": 3}}, lambda x: (x, x), "st.just"),
        (identity, {"given": st.integers()}, lambda x: (x, x), "Name what it draws"),
        (identity, {"given": x}, lambda x: (x / (x - x), x), "ZeroDivisionError.*x = "),
        (
            identity,
            {"given": {"a": arrays((2, 2))}},
            lambda a: (np.linalg.inv(a), a),
            "checker.exact",
        ),
        (
            identity,
            {"given": x, "library": lambda x: float(x) + 1e-6},
            lambda x: (x, x),
            "should be",
        ),
        (inequality, {"given": x}, lambda x: (random.random(), x), "ignores the seed"),
        (tail, {}, lambda draws: (Probability(np.ones(draws + 1) > 0), 1), "first axis"),
        (tail, {}, lambda rng, draws: (Mean([0.5], between=(0, 1), variance=1), 1), "not both"),
        (tail, {}, lambda rng, draws: (Mean(99 * rng.random(draws), variance=1), 1), "spread far"),
        (tail, {}, lambda rng, draws: (rng.random(draws).mean(), 1), "Neither side"),
        (limit, {}, lambda rng, size: (rng.random() / size, 0), "third item"),
        (limit, {}, lambda size: (np.ones(size), 1), "one shape at every size"),
        (rate, {}, lambda size: (random.random(), 1), "ignores the seed"),
        (rate, {}, lambda rng, size: (np.random.default_rng(0).random(), 1), "never draws from it"),
        (rate, {}, lambda size: (np.nan, 1), "NaN.*size = "),
        (rate, {}, lambda size: sys.exit(3), "SystemExit"),
        (rate, {"given": x}, lambda rng, x: (rng.random(), x), "does not take `size`"),
        (rate, {"given": x}, lambda size, x: (np.exp(x), size), r"convert with float\(\)"),
        (identity, {"given": [st.integers()]}, lambda x: (x, x), "Name what it draws"),
        (identity, {"given": x}, lambda x: (np.log(x - x), x), "Rule this instance out"),
        (tail, {}, lambda draws: (coins(np.random.default_rng(0), draws), 0.5), "ignores the seed"),
        (tail, {}, lambda rng, draws: (coins(rng, draws), rng.random()), "changes with the draws"),
        (tail, {}, lambda rng, draws: (coins(rng, draws) + coins(rng, draws), 1), "Combine"),
    ],
)
def test_a_mistake_is_an_error_with_its_line_and_remedy(decorator, options, sides, remedy):
    result = check(decorator("mistake", **options)(sides))
    assert result.verdict == "error"
    assert re.match(rf"test_engines.py:\d+: .*{remedy}", result.summary), result.summary


def test_a_tail_whose_randomness_ignores_the_seed_is_an_error():
    unseeded = tail("a")(lambda draws: (Mean(np.random.default_rng().random(draws), variance=1), 1))
    assert "ignores the seed" in check(unseeded).summary


def test_a_violation_that_passed_through_floats_never_refutes():
    cancels = identity("a", given=x)(lambda x: ((1e17 + float(x)) - 1e17, x))
    assert check(cancels).verdict == "supported"
    agrees = identity("a", given=x)(lambda x: (math.exp(math.log(x)), x))
    assert check(agrees).verdict == "proved"


def test_sides_that_are_always_zero_are_not_a_pass():
    assert check(identity("a", given=x)(lambda x: (x - x, 0))).verdict == "inconclusive"


def test_a_bound_that_never_bites_is_not_a_pass():
    never = tail("a")(lambda rng, draws: (Probability(rng.random(draws) > 2), 0.5))
    assert check(never).verdict == "inconclusive"


def test_a_symbolic_branch_cannot_prove_what_the_search_refutes():
    options = {"given": x, "symbolic": {"x": sympy.Symbol("x")}}
    two_faced = identity("a", **options)(lambda x: (x, x if isinstance(x, sympy.Basic) else 2 * x))
    assert check(two_faced).verdict == "refuted"


def test_a_known_instance_is_reported_as_given_and_can_be_ignored():
    needle = Fraction(987654321, 123456787)
    claim = inequality("a", given=x, examples=[{"x": needle}])(lambda x: (int(x == needle), x / 9))
    assert check(claim).counterexample.origin == "given"
    assert check(claim, Run(profile="quick", examples=False)).verdict == "supported"


def test_a_known_instance_that_breaks_a_hypothesis_refutes_nothing():
    options = {"given": x, "assuming": {"x > 0": lambda x: x > 0}, "examples": [{"x": -1}]}
    assert check(inequality("a", **options)(lambda x: (0, x))).verdict == "proved"


def test_an_erratum_does_not_sway_the_verdict():
    claim = inequality("a", given=x, erratum=Erratum("typo", "It is not."))(lambda x: (1, x))
    assert check(claim).verdict == "proved"


def test_instances_do_not_depend_on_which_modules_are_imported(tmp_path, monkeypatch):
    def drawn():
        seen = []
        claim = identity("a", given={"n": st.integers(1, 10**9)})(
            lambda n: (seen.append(n) or n, n)
        )
        check(claim, Run())
        return [n for n in seen if isinstance(n, int)]

    before = drawn()
    module = types.ModuleType("full_of_constants")
    module.__file__ = str(tmp_path / "full_of_constants.py")
    (tmp_path / "full_of_constants.py").write_text(f"numbers = {list(range(7000, 7900))}")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert drawn() == before


def test_a_new_form_is_an_engine_and_its_registration():
    form = Form("parity", "identity", ParityOptions, f"{__name__}:Parity")
    even = decorator("a", form, {"number": 4})(lambda: None)
    assert check(even).verdict == "proved"
    assert check(corrected(even, number=5)(even)).verdict == "refuted"


class ParityOptions(Options, total=False):
    number: int


class Parity(Engine):
    def plan(self, claim, run):
        yield []
        verdict = "refuted" if claim.options["number"] % 2 else "proved"
        return Outcome(verdict=verdict, evidence="exact", summary="")


@pytest.mark.parametrize("bug", [0, 1e-2])
def test_a_library_is_held_to_no_more_digits_than_its_inputs_carry(bug):
    def difference(ends):
        return (float(ends[1]) - float(ends[0])) * (1 + bug)

    gap = Fraction(1, 10**11)
    close = {"ends": rationals(1, 2).map(lambda x: (x, x + gap))}
    claim = identity("a", given=close, library=difference)(lambda ends: (ends[1] - ends[0], gap))
    assert (check(claim).verdict == "error") == bool(bug)
