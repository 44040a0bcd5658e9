"""Lemmas as people write them, with ints, floats and NumPy, get no verdict from rounding."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import check, inequality, rate
from checker.claims.plain import decode, encode
from checker.engines.comparison import compare
from checker.exact import Real

HALF = 0.5


class Point(NamedTuple):
    a: float
    b: float


def state(sides, instance, **options):
    return compare(inequality("a", **options)(sides), instance).state


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    ("sides", "instance", "expected"),
    [
        (lambda n: (2, (1 + 1 / n) ** n), {"n": 2**53}, "holds"),
        (lambda n: (2 ** (n - 1), np.prod(np.arange(1, n + 1))), {"n": 21}, "holds"),
        (lambda v: (v.sum() ** 2, 3 * (v @ v)), {"v": np.array([0, 2**31, 2**31])}, "holds"),
        (lambda x: (x * x, 0.01), {"x": 0.1}, "holds"),
        (lambda x: (1 + x, np.exp(x)), {"x": 1e40}, "holds"),
        (lambda x: (1 + x, np.exp(x)), {"x": 1e300}, "undecided"),
        (
            lambda n, x: (x * (math.log(n + 1) - math.log(n)), x / n),
            {"n": 39867725, "x": 1.0},
            "unconfirmed",
        ),
        (lambda x: (x * sum([0.1, 0.2, -0.3]), 0), {"x": 1.0}, "unconfirmed"),
        (lambda n: (np.log(n) + 1, n**0.5), {"n": 2}, "violated"),
        (lambda v: (np.mean(v), np.std(v)), {"v": [3, 3, 4]}, "violated"),
        (lambda n: (sum(1 / k for k in range(1, n + 1)), 1.5), {"n": 3}, "violated"),
        (lambda n: (Fraction(1, n), 0.25), {"n": 3}, "violated"),
        (lambda x: (x + 1e-12, x), {"x": 1.0}, "violated"),
        (lambda x: (x + 1e-12, x), {"x": math.e}, "violated"),
        (lambda x: (x * x, 2), {"x": math.sqrt(2)}, "holds"),
        (lambda u: (u @ u, 1), {"u": np.ones(3) / 3**0.5}, "holds"),
        (lambda x, y: (max(x, y), 1), {"x": math.e, "y": math.e}, "violated"),
    ],
)
def test_only_a_true_violation_counts(sides, instance, expected):
    assert state(sides, instance) == expected


@pytest.mark.parametrize(
    ("sides", "n", "expected"),
    [
        (lambda n: (n / (n + 1), 1), 2**60, "holds"),
        (lambda n: (sum(2**-k for k in range(n)), 2.0), 60, "unconfirmed"),
        (lambda n: (math.tanh(n), 1), 20, "undecided"),
        (lambda n: (1 / n, 0.5), 2, "violated"),
        (lambda n: (1 / n, HALF), 2, "violated"),
    ],
)
def test_only_a_true_tie_breaks_a_strict_inequality(sides, n, expected):
    assert state(sides, {"n": n}, strict=True) == expected


def test_a_hypothesis_that_was_met_only_by_rounding_refutes_nothing():
    assuming = {"x ≤ 1": lambda x: math.sqrt(x) <= 1}
    instance = {"x": 1 + Fraction(1, 10**18)}
    assert state(lambda x: (x, 1), instance, assuming=assuming) == "holds"


def test_a_named_tuple_keeps_its_names():
    points = {"p": st.builds(Point, st.floats(0, 1), st.floats(0, 1))}
    wrong = inequality("a", given=points)(lambda p: (p.a + 2, p.b))
    assert check(wrong, profile="quick").counterexample.shown == {"a": "0.0", "b": "0.0"}
    bounded = rate("b", given=points, cost="constant")(lambda size, p: ((1 + p.a) / size, 1 / size))
    assert check(bounded, profile="quick").verdict == "supported"
    assert decode(encode(Point(1, 2))).b == 2


@settings(derandomize=True, max_examples=50)
@given(st.fractions(-50, 50), st.fractions(-5, 5).filter(bool))
def test_division_and_rounding_agree_with_fractions(top, bottom):
    assert Real(top) // bottom == top // bottom
    assert top % Real(bottom) == top % bottom
    assert round(Real(top)) == round(top)
    assert round(Real(top), 2) == round(top, 2)


def test_the_logarithm_of_a_power_of_the_base_is_whole():
    assert math.ceil(np.log2(Real(1024))) == 10
    assert math.floor(np.log10(Real(Fraction(1, 1000)))) == -3
    assert f"{np.log2(Real(3)):.5f}" == "1.58496"
