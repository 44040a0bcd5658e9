"""Lemmas as people write them, with ints, floats and NumPy, get no verdict from rounding."""

import functools
import math
import statistics
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import check, exact, identity, inequality, rate
from checker.claims.plain import decode, encode
from checker.engines.comparison import compare
from checker.exact import Real
from checker.strategies import arrays, rationals

HALF = 0.5
TENTH = exact.real(0.1)
SEVEN_DIGITS = 0.3678794
NEARLY_ONE = math.tanh(20)
LOST = (1e16 + 1) - 1e16
WEIGHTS = np.array([0.5, 0.25])
TABLE = [math.tanh(k) for k in range(30)]


class Point(NamedTuple):
    a: float
    b: float


@dataclass
class Series:
    terms: int

    @property
    def total(self):
        return sum(2**-k for k in range(self.terms))

    @functools.cached_property
    def kept(self):
        return self.total

    def __call__(self, share=0.5):
        return share * self.kept

    def __neg__(self):
        return -sum(2**-k for k in range(self.terms))


@functools.cache
def halves(n):
    return halves(n - 1) + 2**-n if n else 0


def accumulated(n):
    total, counts = 0.0, np.zeros(2)
    for k in range(n):
        total += 1 / 2**k
        counts[k % 2] += 1
    counts /= n
    return total * counts.sum()


def verified_by_a_solver(x):
    guess = exact.real(scipy.optimize.brentq(lambda t: t * t - exact.floats(x), 0.0, 9.0))
    return guess * guess


def compared(sides, instance, **options):
    return compare(inequality("a", **options)(sides), instance)


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    ("sides", "instance"),
    [
        (lambda n: (2, (1 + 1 / n) ** n), {"n": 2**53}),
        (lambda n: (2 ** (n - 1), np.prod(np.arange(1, n + 1))), {"n": 21}),
        (lambda n: (2 ** (n - 1), np.arange(1, n + 1).prod()), {"n": 21}),
        (lambda n: (1, np.sum(10 ** np.arange(n))), {"n": 20}),
        (lambda v: (v.sum() ** 2, 3 * (v @ v)), {"v": np.array([0, 2**31, 2**31])}),
        (lambda x: (x * x, 0.01), {"x": 0.1}),
        (lambda x: (1 + x, np.exp(x)), {"x": 1e40}),
        (lambda n, x: (x * (math.log(n + 1) - math.log(n)), x / n), {"n": 39867725, "x": 1.0}),
        (lambda x: (x * sum([0.1, 0.2, -0.3]), 0), {"x": 1.0}),
        (lambda x: (x * x, 2), {"x": math.sqrt(2)}),
        (lambda x: (x * x, 2), {"x": Fraction(math.sqrt(2))}),
        (lambda u: (u @ u, 1), {"u": np.ones(3) / 3**0.5}),
        (lambda n: (int(math.sqrt(n)) ** 2, n), {"n": 10**18 - 1}),
        (lambda n: (max(int(k**0.5) ** 2 for k in range(n - 2, n + 1)), n), {"n": 10**18 - 1}),
        (lambda n: (Fraction(1 / n) * n, 1), {"n": 10}),
        (lambda x: (x, x * LOST), {"x": 1}),
        (lambda x: (x, (1e17 + float(x)) - 1e17), {"x": Fraction(3)}),
        (lambda x: (x, sum(map(math.log, [1, 1])) + x * (1 + 1e-20) - 1e-20), {"x": 1}),
        (lambda x: (exact.real(scipy.special.cbrt(x)) ** 3 * np.array([1, -1]), [x, -x]), {"x": 5}),
    ],
)
def test_rounding_makes_no_violation(sides, instance):
    assert compared(sides, instance).state == "holds"


@pytest.mark.parametrize(
    ("sides", "instance"),
    [
        (lambda n: (np.log(n) + 1, n**0.5), {"n": 2}),
        (lambda v: (np.mean(v), np.std(v)), {"v": [3, 3, 4]}),
        (lambda v: (v.mean(), np.sqrt(v).sum() / 3), {"v": np.array([3, 3, 4])}),
        (lambda n: (sum(1 / k for k in range(1, n + 1)), 1.5), {"n": 3}),
        (lambda n: (Fraction(1, n), 0.25), {"n": 3}),
        (lambda x: (Fraction(1, 3) ** x, 0.5), {"x": Fraction(1, 2)}),
        (lambda x: (x + 1e-12, x), {"x": 1.0}),
        (lambda x: (x + 1e-12, x), {"x": math.e}),
        (lambda x: (x / math.e, SEVEN_DIGITS), {"x": 1}),
        (lambda x: (math.sqrt(x), 0.999 * np.pi), {"x": Fraction(99, 10)}),
        (lambda v: (WEIGHTS @ v, np.trace(np.eye(2) + np.ones((2, 2)))), {"v": np.array([8, 1])}),
        (lambda x: (np.linspace(0, x, 3).sum(), np.array([1, 0.1], dtype=float).sum()), {"x": 1}),
        (lambda x: (np.linalg.norm([x, x]), math.hypot(1, 0.9)), {"x": 1}),
        (lambda n: (halves(n), Series(n)(0.25)), {"n": 2}),
        (lambda x: (verified_by_a_solver(x), 1), {"x": Fraction(2)}),
        (functools.partial(lambda x, c: (x, c * x), c=0.999), {"x": 1}),
    ],
)
def test_a_true_violation_counts_exactly(sides, instance):
    seen = compared(sides, instance)
    assert (seen.state, seen.cause) == ("violated", "")


@pytest.mark.parametrize(
    ("sides", "n", "expected"),
    [
        (lambda n: (n / (n + 1), 1), 2**60, "holds"),
        (lambda n: (sum(2**-k for k in range(n)), 2.0), 60, "holds"),
        (lambda n: (Series(n)(), 1), 60, "holds"),
        (lambda n: (halves(n), 1), 60, "holds"),
        (lambda n: (accumulated(n), 2), 60, "holds"),
        (lambda n: (math.tanh(n), 1), 20, "holds"),
        (lambda n: (NEARLY_ONE, n), 1, "holds"),
        (lambda n: (1 - 1e-20, n), 1, "holds"),
        (lambda n, nearly=1 - 1e-20: (nearly, n), 1, "holds"),
        (lambda n: (TABLE[n], 1), 29, "holds"),
        (lambda n: (n * TENTH, Fraction(1, 10)), 1, "violated"),
        (lambda n: (1 / n, 0.5), 2, "violated"),
        (lambda n: (1 / n, HALF), 2, "violated"),
    ],
)
def test_only_a_true_tie_breaks_a_strict_inequality(sides, n, expected):
    assert compared(sides, {"n": n}, strict=True).state == expected


@pytest.mark.parametrize(
    "sides",
    [
        lambda n: (scipy.special.erf(n), 1),
        lambda n: (-2, -Series(3 * n)),
        lambda n: (int(scipy.stats.norm.cdf(n)), 1),
        lambda n: (statistics.fmean([10**n, 10**n - 1]) // 10**n, 1),
        lambda n: (exact.floats(exact.tanh(n)), 1),
        lambda n: (np.linalg.det([[1.0, 0.0], [0.0, 1.0]]), 1),
        lambda n: (3.141592653589792, 3),
    ],
)
def test_a_float_that_no_translation_avoids_is_named_by_its_line(sides):
    seen = compared(sides, {"n": 29}, strict=True)
    assert seen.state == "unconfirmed"
    assert "test_everyday_arithmetic.py:" in seen.cause


def test_a_function_without_source_is_refuted_only_numerically_by_its_floats():
    typed, whole, rounded = eval("lambda x: (x, 0.5), lambda x: (x, 0), lambda x: (x, 2**-0.5)")
    results = [
        check(inequality("a", given={"x": rationals(0, 1)})(f), profile="quick")
        for f in (typed, whole, rounded)
    ]
    assert [result.evidence for result in results] == ["numerical", "exact", None]


def test_a_helper_and_a_constant_of_another_module_do_not_round(project):
    project.write(
        "series.py", "import math\nONE = math.tanh(20)\nshare = lambda n: n / (n + 1)", ""
    )
    project.write(
        "lemmas.py",
        """
        import series
        from series import ONE
        inequality("a", given=x, strict=True)(lambda x: (ONE * x, x))
        inequality("b", given=x, strict=True)(lambda x: (series.share(10**17 * x), 1))
        inequality("c", given=x, strict=True)(lambda x: (series.share(x), 0.75))
        """,
    )
    project.run()
    assert [id for id, verdict in project.verdicts().items() if verdict == "refuted"] == ["c"]


def test_a_hypothesis_that_was_met_only_by_rounding_refutes_nothing():
    assuming = {"x ≤ 1": lambda x: math.sqrt(x) <= 1}
    instance = {"x": 1 + Fraction(1, 10**18)}
    assert compared(lambda x: (x, 1), instance, assuming=assuming).state == "holds"


def below_the_diagonal(x):
    return st.tuples(st.just(x), st.floats(0, 1 - x))


def inside_the_circle(x):
    return st.tuples(st.just(x), rationals(0, math.sqrt(1 - x * x)))


UNIT = st.floats(0, 1)
VECTORS = st.lists(st.floats(0.1, 10), min_size=2, max_size=2).map(np.array)


@pytest.mark.parametrize(
    ("strategy", "sides"),
    [
        (rationals(1 / 3, 1), lambda x: (1, 3 * x)),
        (st.floats(1 / 3, 1), lambda x: (1, 3 * x)),
        (arrays(1, st.floats(1 / 3, 1)), lambda x: (1, 3 * x)),
        (rationals(0, math.sqrt(2)), lambda x: (x * x, 2)),
        (st.floats(0, math.sqrt(2)), lambda x: (x * x, 2)),
        (st.builds(np.outer, VECTORS, VECTORS), lambda x: (exact.rank(x), 1)),
        (st.floats(0, 1e-20).map(lambda x: (x, 1 + x)), lambda x: (1, x[1] - x[0])),
        (VECTORS.map(lambda v: v + 1e5).map(lambda v: v - v.mean()), lambda x: (x.sum(), 0)),
        (st.floats(0, 1).flatmap(below_the_diagonal), lambda x: (x[0] + x[1], 1)),
        (st.tuples(UNIT, UNIT).filter(lambda x: sum(x) <= 1), lambda x: (x[0] + x[1], 1)),
        (rationals(0, 0.5).flatmap(inside_the_circle), lambda x: (x[0] ** 2 + x[1] ** 2, 1)),
        (rationals(1, 9).map(lambda x: (x, math.sqrt(x))), lambda x: (x[1] ** 2, x[0])),
    ],
)
def test_rounding_in_a_strategy_refutes_nothing(strategy, sides):
    result = check(inequality("a", given={"x": strategy})(sides), profile="quick")
    assert result.verdict in ("proved", "supported", "inconclusive")


def test_a_violation_beyond_the_rounding_of_a_strategy_refutes():
    shares = {"p": VECTORS.map(lambda v: v / v.sum())}
    assert (
        check(inequality("a", given=shares)(lambda p: (p @ p, 0.9)), profile="quick").evidence
        == "exact"
    )


def test_a_sum_that_cancels_in_floats_is_seen_to_hold():
    @identity("a", given={"n": st.integers(50, 60)})
    def alternating(n):
        return sum((-1) ** k * math.comb(n, k) / (k + 1) for k in range(n + 1)), 1 / (n + 1)

    assert check(alternating, profile="quick").verdict in ("proved", "supported")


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
