"""The optimiser, enumeration, shrinking, `floats=True` and `exists=`."""

import math
from fractions import Fraction

import msgspec
import numpy as np
import pytest
import scipy
from hypothesis import assume
from hypothesis import strategies as st

from benchmarks.search import fallen, later, sharp
from checker import check, exact, identity, inequality
from checker.claims.define import REGISTRY
from checker.claims.plain import decode_inputs
from checker.engines.comparison import compare
from checker.strategies import arrays, positives, rationals

STATEMENTS = {claim.id: claim for module in (fallen, sharp) for claim in getattr(module, REGISTRY)}
PASSING = ("proved", "supported")
UNIT = {"x": rationals(0, 1)}


def quickly(claim):
    return check(claim, profile="quick")


@pytest.mark.parametrize(
    "name",
    [
        "shapiro-14",
        "least-sinc",
        "samuelson",
        "box-in-a-ball",
        "loewner-heinz",
        "strict-off-the-grid",
        "robin-from-2521",
    ],
)
def test_a_false_statement_is_refuted_by_an_instance_that_replays(name):
    result = check(claim := STATEMENTS[f"false.{name}"])
    assert (result.verdict, result.evidence) == ("refuted", "exact")
    assert compare(claim, decode_inputs(result.counterexample.inputs)).state == "violated"


@pytest.mark.parametrize("name", ["khintchine", "sine-remainder", "hadwiger-finsler", "samuelson"])
def test_a_sharp_bound_passes_and_is_seen_to_be_tight(name):
    result = quickly(STATEMENTS[f"true.{name}"])
    assert result.verdict in PASSING
    assert result.resolution.value < 1e-3


def test_the_optimiser_works_through_composite_and_assume():
    @st.composite
    def nested(draw):
        low = draw(rationals(0, 1))
        high = draw(rationals(low, 2))
        assume(high > 0.1)
        return {"low": low, "high": high}

    claim = inequality("a", given=nested())(
        lambda low, high: (1e-9, (low - 0.37123) ** 2 + (high - 1.2345) ** 2)
    )
    assert check(claim).verdict == "refuted"


def test_a_claim_that_needs_exact_numbers_is_steered_in_them():
    def sides(x):
        return Fraction(1, 10**10), (x.as_fraction() - Fraction(12345, 54321)) ** 2

    assert check(inequality("a", given=UNIT)(sides)).verdict == "refuted"


def test_a_counterexample_is_shrunk_in_dimension_and_in_digits():
    vectors = {"v": st.integers(1, 40).flatmap(lambda n: arrays(n, rationals(0, 1)))}
    result = check(inequality("a", given=vectors)(lambda v: (np.sum(v * (1 - v)), 4.99)))
    assert result.counterexample.shown == {"v": f"[{', '.join(['1/2'] * 20)}]"}


def test_a_listed_example_is_shown_if_it_is_simpler_than_what_was_found():
    claim = inequality("a", given={"x": rationals(0.11, 0.12)}, examples=[{"x": 1}])
    assert quickly(claim(lambda x: (x, 0))).counterexample.shown == {"x": "1"}


def test_a_small_domain_is_tried_in_full():
    given = st.fixed_dictionaries({"a": st.integers(1, 6), "b": st.sampled_from("xyz")})
    result = quickly(inequality("a", given=given)(lambda a, b: (a, ord(b))))
    assert "the whole domain, which is 18 instances" in result.summary


def test_the_tightest_point_against_zero_is_that_of_the_least_gap():
    result = quickly(inequality("a", given=UNIT)(lambda x: (0, (x - 0.3137) ** 2 + 1)))
    assert float(Fraction(result.extreme.shown["x"])) == pytest.approx(0.3137, abs=1e-2)


def test_a_tie_that_balls_cannot_settle_leaves_a_strict_inequality_open():
    claim = inequality("a", given=UNIT, strict=True)(lambda x: (exact.pi * x, exact.pi))
    assert quickly(claim).verdict == "inconclusive"


def test_a_drawn_float_ties_with_the_same_one_typed():
    claim = inequality("a", given={"x": st.floats(0, 10)}, strict=True)
    assert quickly(claim(lambda x: (0, (x - 2.7) ** 2))).counterexample.shown == {"x": "2.7"}


@pytest.mark.parametrize(
    ("sides", "is_open"),
    [
        (lambda x: (0, (x * x - 2) ** 2), True),
        (lambda x: (np.sin(x), 1), True),
        (lambda x: (np.sin(x), 1.000001), False),
        (lambda x: (np.sin(x), x), False),
        (lambda x: (np.tanh(9 * x), 1), False),
    ],
)
def test_a_tie_at_an_irrational_point_leaves_a_strict_inequality_open(sides, is_open):
    claim = inequality("a", given={"x": rationals(0, 3, open=True)}, strict=True)(sides)
    assert quickly(claim).verdict in (["inconclusive"] if is_open else PASSING)


def test_a_gap_of_many_decades_against_zero_is_followed_to_a_violation():
    assert check(STATEMENTS["false.positive-words"], seed=1).verdict == "refuted"


def test_an_identity_is_followed_to_the_extremes_of_its_sides():
    assert check(later.clipped).verdict == "refuted"


def test_a_branch_that_a_maximum_hides_is_steered_by_itself():
    @inequality("a", given={"v": arrays(12, rationals(-1, 1))})
    def hidden(v):
        peak = 1.01 - 3 * ((v - Fraction(1, 3)) ** 2).sum()
        return exact.operator_norm(np.diag([1, -exact.maximum(peak, peak / 99)])), 1

    assert check(hidden).verdict == "refuted"


def test_undecided_instances_are_counted_aloud():
    claim = inequality("a", given=UNIT)(lambda x: (max(exact.pi * x, exact.pi), 4))
    assert "could not decide 1 instance" in quickly(claim).summary


def test_a_search_is_a_function_of_its_seed():
    first, second = (quickly(STATEMENTS["true.pinsker"]) for _ in range(2))
    assert msgspec.structs.replace(first, seconds=second.seconds) == second


def bessel(factor, **options):
    given = {"x": rationals(0, 20)}
    return inequality("a", given=given, **options)(lambda x: (scipy.special.j1(x), factor * x / 2))


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (bessel(1, floats=True), "supported"),
        (bessel(0.999, floats=True), "refuted"),
        (bessel(0.999, floats=1e-2), "supported"),
        (bessel(0.999, floats=1e-4), "inconclusive"),
    ],
)
def test_a_numerical_violation_must_be_well_above_the_tolerance(claim, verdict):
    result = quickly(claim)
    assert result.verdict == verdict
    assert result.evidence == (None if verdict == "inconclusive" else "numerical")


def test_cancellation_that_the_optimiser_finds_refutes_nothing_numerically():
    inside = {"x": rationals(0, 1, open=True)}
    cosine = inequality("a", given=inside, floats=True)(
        lambda x: (0.5 - x * x / 24, (1 - math.cos(x)) / x**2)
    )
    gram = inequality("b", given={"v": arrays(3, positives())}, floats=True)(
        lambda v: (0, np.linalg.eigvalsh(np.outer(v, v))[0])
    )
    assert quickly(cosine).verdict == "supported"
    assert quickly(gram).verdict != "refuted"


def test_floats_reach_the_function_as_floats():
    @identity("a", given={"A": arrays((2, 2)), "n": st.integers(1, 3)}, floats=True)
    def liouville(A, n):
        assert (A.dtype, type(n)) == (float, int)
        return np.linalg.det(scipy.linalg.expm(A / 9)), np.exp(np.trace(A) / 9)

    assert quickly(liouville).verdict == "supported"


def ridge_beats_least_squares(signal, noise, k):
    return (noise + k * k * signal) / (1 + k) ** 2, noise


@pytest.mark.parametrize(
    ("exists", "verdict"), [(positives(6), "supported"), (rationals(1, 2), "inconclusive")]
)
def test_a_witness_supports_and_its_absence_never_refutes(exists, verdict):
    options = {"given": {"signal": positives(2), "noise": positives(2)}, "exists": {"k": exists}}
    result = quickly(inequality("a", strict=True, **options)(ridge_beats_least_squares))
    assert result.verdict == verdict


def test_a_witness_must_meet_the_hypotheses_that_name_it():
    def between(test):
        options = {"given": {"n": st.integers(2, 30)}, "exists": {"p": st.integers(2, 60)}}
        return inequality("a", assuming={"p is fit": test}, **options)(
            lambda n, p: ([n + 1, p], [p, 2 * n])
        )

    assert quickly(between(lambda p: all(p % d for d in range(2, p)))).verdict == "supported"
    assert quickly(between(lambda p: math.isqrt(p) ** 2 == p)).verdict == "inconclusive"


def test_an_identity_finds_its_witness():
    options = {"given": {"n": st.integers(1, 9)}, "exists": {"k": rationals(0, 1)}}
    assert quickly(identity("a", **options)(lambda n, k: (k * (n + 1), n))).verdict == "supported"
