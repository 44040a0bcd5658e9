"""Rounding that leaves no float behind neither refutes nor proves, and its look-alikes refute."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import scipy
import sympy
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from checker import check, exact, identity, inequality
from checker.engines.comparison import compare
from checker.engines.search.hunt import Hunt
from checker.strategies import arrays, covariances, positives, rationals

T = sympy.Symbol("t")
LOST = (T + 1 + 1e-20) - 1
HALVED = 0.5 * T
FORMULAS = {"lost": (1 + T * 1e-20 + T) - T - 1, "matrix": sympy.Matrix([[0.1 * T]]) * 3}
PARSED = sympy.sympify("1.0 + 1e-20 - 1 + t")
COMPILED = sympy.lambdify(T, LOST)
CUBE_ROOTS = {int(k ** (1 / 3)) for k in (64, 125)}
PERCENTS = [int(k / 100 * 100) for k in range(60)]
COUNTS = np.floor(np.arange(1, 4) * 0.29 * 100).astype(int)
SQUARES = [k * k for k in range(9)]
ADDS_UP = 0.1 + 0.2 == 0.3
QUANTILE = scipy.stats.norm.ppf(0.975)
ROOT = scipy.optimize.brentq(lambda t: t * t - 2, 0, 3, xtol=1e-3)
TINY = [(1 + 1e-20) - 1]
thirds, harmonic, doubled = Fraction(0), Fraction(0), 1
for step in range(1, 4):
    thirds += Fraction(1 / 3).limit_denominator(10**17)
    harmonic += Fraction(1, step)
    doubled = 2 * doubled
ITEM, SLICE, FILLED, GROWN, FLAGS = (np.zeros(2, dtype=kind) for kind in (*[int] * 4, bool))
HALVES, DOUBLES = np.zeros(2, dtype=int), np.ones(4, dtype=int)
TABLES = {"percent": np.zeros(1, dtype=int)}
ITEM[0], FLAGS[0] = 0.29 * 100, 0.1 + 0.2 - 0.3
SLICE[:] = np.array([0.29, 0.58]) * 100
FILLED.fill(0.29 * 100)
TABLES["percent"][0] = 0.29 * 100
GROWN[0] = 100
GROWN[1] = GROWN[0] * 0.29
HALVES[0] = 7 / 2
for place in range(1, 4):
    DOUBLES[place] = 2 * DOUBLES[place - 1]


@dataclass
class Square:
    side: int
    gap: float = 0.5

    def __post_init__(self):
        self.diagonal = Fraction(math.sqrt(2) * self.side).limit_denominator(100)
        self.area = self.side**2
        self.tenths = self.in_tenths()

    def in_tenths(self):
        return int(0.3 * self.side / 0.1)


class Grid:
    cells = int(0.58 * 100)

    def __init__(self, width):
        self.steps, self.half = int(width / 0.1), Fraction(1, 2)
        self.marks = np.zeros(1, dtype=int)
        self.marks[0] = width / 0.1


SQUARE, GRID, SLIT = Square(1), Grid(0.3), Square(2, gap=(1 + 1e-20) - 1)


def at_one(formula):
    return exact.evaluate(formula, {T: 1})


def shifted_by(shift):
    return lambda x: (x + shift, x)


def verdict(claim):
    result = check(claim, profile="quick")
    return result.verdict, result.evidence


@pytest.mark.parametrize(
    "sides",
    [
        lambda: (at_one(sympy.Float(1) + 1e-20 - 1), 1e-20),
        lambda: (at_one(sympy.N(sympy.exp(-T / 10**30).subs(T, 1)) - 1), math.expm1(-1e-30)),
        lambda: (at_one(LOST), 1 + 1e-20),
        lambda: (at_one(PARSED), 1 + 1e-20),
        lambda: (at_one(FORMULAS["lost"]), 1e-20),
        lambda: (at_one(FORMULAS["matrix"][0]), 0.3),
        lambda: (PERCENTS[57], 57),
        lambda: (COUNTS[0], 29),
        lambda: (int(ADDS_UP), 1),
        lambda: (thirds, 1),
        lambda: (COMPILED(1), 1 + 1e-20),
        lambda: (sum(CUBE_ROOTS), 9),
        lambda: (Fraction(str(mpmath.sqrt(2))) ** 2, 2),
        lambda: (SQUARE.tenths, 3),
        lambda: (SQUARE.diagonal**2, 2),
        lambda: (Square(3).diagonal ** 2, 18),
        lambda: (GRID.steps, 3),
        lambda: (Grid.cells, 58),
        lambda: (ITEM[0], 29),
        lambda: (SLICE[1], 58),
        lambda: (FILLED[1], 29),
        lambda: (GROWN[1], 29),
        lambda: (int(FLAGS[0]), 0),
        lambda: (TABLES["percent"][0], 29),
        lambda: (GRID.marks[0], 3),
    ],
)
def test_a_number_made_from_a_rounded_float_breaks_no_identity(sides):
    seen = compare(identity("a")(sides), {})
    assert seen.state == "holds" or (seen.state == "unconfirmed" and "rounding.py:" in seen.cause)


@pytest.mark.parametrize(
    "sides",
    [
        lambda: (at_one(HALVED), 1),
        lambda: (at_one(PARSED), 2),
        lambda: (at_one(sympy.Float(0.25) * T), 1),
        lambda: (Fraction(Decimal("0.25")), 1),
        lambda: (SQUARES[3], 8),
        lambda: (harmonic, 2),
        lambda: (COMPILED(1), 2),
        lambda: (doubled, 6),
        lambda: (SQUARE.area + SQUARE.side, 3),
        lambda: (GRID.half, 1),
        lambda: (HALVES[0], 4),
        lambda: (DOUBLES[3], 6),
    ],
)
def test_an_exact_number_in_the_same_place_does(sides):
    seen = compare(identity("a")(sides), {})
    assert (seen.state, seen.cause) == ("violated", "")


@pytest.mark.parametrize(
    "sides",
    [
        lambda x: (x + TINY[0], x),
        lambda x: (x + SLIT.gap, x),
        lambda x: (exact.evaluate(LOST, {T: x}), x),
        lambda x: (GRID.steps * x, 2 * x),
        lambda x: (PERCENTS[57] * x, 56 * x),
        lambda x, shift=(1 + 1e-20) - 1: (x + shift, x),
        shifted_by((1 + 1e-20) - 1),
    ],
)
def test_what_is_true_only_once_rounded_is_not_proved(sides):
    assert verdict(identity("a", given={"x": rationals(0, 1)})(sides))[0] == "supported"


def test_a_cancelled_choice_is_not_proved_and_a_typed_float_is():
    lost = identity("a", given={"x": st.just((1 + 1e-20) - 1)})(lambda x: (x + 1, 1))
    typed = identity("b", given={"x": rationals(0, 1)})(
        lambda x: (2 * exact.evaluate(HALVED, {T: x}), 2 * SQUARE.gap * x)
    )
    assert (verdict(lost)[0], verdict(typed)[0]) == ("supported", "proved")


@pytest.mark.parametrize(
    "given",
    [
        rationals(0, ROOT),
        st.floats(0, ROOT),
        arrays(1, rationals(0, ROOT)),
        rationals(0, Fraction(math.sqrt(2)).limit_denominator(100)),
        st.integers(0, math.ceil(0.07 * 100 - 6)),
        st.sampled_from([1, math.ceil(0.07 * 100 - 6)]),
        st.integers(0, 20).map(lambda k: math.ceil(0.07 * 100 - 6) if k == 3 else 1),
    ],
)
def test_a_rounded_bound_or_a_rare_branch_refutes_nothing(given):
    claim = inequality("a", given={"x": given})(lambda x: (x * x, 2))
    assert verdict(claim)[0] != "refuted"


def test_well_inside_a_bound_from_a_library_a_violation_is_numerical():
    claim = inequality("a", given={"x": rationals(0, QUANTILE)})(lambda x: (x * x, 3))
    assert verdict(claim) == ("refuted", "numerical")


@st.composite
def ordered(draw):
    first = draw(st.integers(5, 9))
    return draw(st.lists(st.integers(first, 12), min_size=1, max_size=3, unique=True))


@pytest.mark.parametrize(
    "given",
    [
        ordered(),
        covariances(2).map(lambda matrix: matrix * matrix + 5),
        positives().filter(lambda x: x > 1),
        st.floats(1, 9, exclude_max=True),
        st.floats(allow_nan=False, allow_infinity=False).filter(lambda x: 0.5 < x < 9),
        st.fractions(1, 9) | st.just(7),
        st.fixed_dictionaries({"a": st.integers(1, 9), "b": st.booleans()}).map(lambda d: d["a"]),
        hnp.arrays(float, 2, elements=st.floats(1, 9)),
    ],
)
def test_hypothesis_alone_refutes_exactly_after_drawing_again(given, monkeypatch):
    monkeypatch.setattr(Hunt, "run", lambda hunt: hunt._ask_hypothesis(30))
    assert verdict(inequality("a", given={"x": given})(lambda x: (x, 2))) == ("refuted", "exact")


def test_an_example_is_what_its_source_means():
    def square(x):
        return x * x, 2

    given = {"x": rationals(0, 1)}
    at_the_edge = inequality("a", given=given, examples=[{"x": math.sqrt(2)}])
    cancelled = inequality("b", given=given, examples=[{"x": (1e8 + math.sqrt(2)) - 1e8}])
    solved = inequality("c", given=given, examples=[{"x": ROOT}])
    converted = inequality(
        "d", given=given, examples=[{"x": Fraction(2**0.5).limit_denominator(70)}]
    )
    beyond = inequality("e", given=given, examples=[{"x": math.sqrt(3)}])
    passing = {verdict(at_the_edge(square))[0], verdict(cancelled(square))[0]}
    assert passing <= {"proved", "supported"}
    assert verdict(solved(square))[0] == verdict(converted(square))[0] == "inconclusive"
    assert verdict(beyond(square)) == ("refuted", "exact")
