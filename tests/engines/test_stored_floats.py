"""A short float that was computed before the claim ran refutes nothing, and a typed one does."""

import functools
import json
import math
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
import scipy
from hypothesis import strategies as st

from checker import check, inequality
from checker.engines.comparison import compare
from checker.strategies import arrays, rationals

# Each of these is 0.0 as a float, and positive as meant.
BIG = 1e16
CANCELLED = (BIG + 1) - BIG
TAIL = 1 - scipy.special.erf(7)
TAILS = [1 - math.tanh(k) for k in range(20, 23)]
NAMED = {"typed": 0.5, "lost": CANCELLED}
FILLED = [0.0]
FILLED[0] = 1 - math.tanh(20)
total = 0.0
for term in (BIG, 1, -BIG):
    total += term

TRUNCATED = int(0.29 * 100)  # 28

TYPED = {"c": (0.25, -1.5)}
GROWN = []
for tenths in range(1, 4):
    GROWN.append(-tenths / 10)


@dataclass
class Lost:
    gap: float
    default: float = (BIG + 1) - BIG


@dataclass
class Typed:
    shift: float
    factor: float = field(default=1.5)


class Level(Enum):
    LOW = -0.5


class Plain:
    LEVEL = 1 - math.tanh(20)

    def __init__(self, rest, step):
        self.rest, self.step = rest, step


LOST_RECORD, TYPED_RECORD, PLAIN = Lost(CANCELLED), Typed(-0.5), Plain(1 - math.tanh(20), -0.5)
LOOSE = SimpleNamespace(small=TAIL, large=-2.5)


def above(c):
    return lambda: (0, c)


def below(c):
    return lambda: (0, c)


def either(c):
    return lambda: (0, c)


def summed(terms):
    so_far = 0.0
    for each in terms:
        so_far += each
    return lambda: (0, so_far)


def derived(epsilon):
    left_over = (1 + epsilon) - 1
    return lambda: (0, left_over)


def handed_on(c):
    return lambda: (0, c)


def state(sides):
    seen = compare(inequality("a", strict=True)(sides), {})
    return seen.state, seen.cause


def shadowed():
    return sum(TAIL for TAIL in range(1)), int(TAIL > 0)


TRUE = [
    shadowed,
    lambda: (29 - 0.5, TRUNCATED),
    above(Fraction(1 - math.tanh(20))),
    lambda: (0, Fraction(Decimal(1) + Decimal("1e-35") - 1)),
    above(CANCELLED),
    above(1 - math.tanh(20)),
    above(TAIL),
    above(total),
    either(CANCELLED),
    summed([BIG, 1, -BIG]),
    derived(1e-20),
    lambda c=(BIG + 1) - BIG: (0, c),
    lambda *, c=TAIL: (0, c),
    lambda: (0, TAILS[1]),
    lambda: (0, NAMED["lost"]),
    lambda: (0, FILLED[0]),
    lambda: (0, total),
    lambda: (0, LOST_RECORD.gap),
    lambda: (0, LOST_RECORD.default),
    lambda: (0, PLAIN.rest),
    lambda: (0, Plain.LEVEL),
    lambda: (0, LOOSE.small),
    functools.partial(lambda c: (0, c), CANCELLED),
]
FALSE = [
    below(-1.5),
    below(c=-3 / 2),
    below(-0.999 * math.sqrt(2)),
    *[below(-c) for c in (0.5, 0.1234567)],
    *[below(*row) for row in [(-0.75,)]],
    *[lambda c=c: (c, 0) for _, c in zip("ab", np.linspace(1, 2, 2), strict=True)],
    either(-1.5),
    derived(-0.5),
    below(Fraction(-1, 3)),
    lambda: (0, Level.LOW.value),
    lambda c=-1.5: (0, c),
    lambda: (0, TYPED["c"][1]),
    lambda: (0, GROWN[2]),
    lambda: (NAMED["typed"], 0),
    lambda: (0, TYPED_RECORD.shift * TYPED_RECORD.factor),
    lambda: (0, PLAIN.step),
    lambda: (0, LOOSE.large),
    functools.partial(lambda c: (0, c), c=-1.5),
]
TYPED_TIE = either(0.0)


@pytest.mark.parametrize("sides", TRUE)
def test_a_float_that_cancelled_makes_no_violation(sides):
    found, cause = state(sides)
    assert found == "holds" or (found == "unconfirmed" and "test_stored_floats.py:" in cause)


@pytest.mark.parametrize("sides", FALSE)
def test_a_float_that_the_source_explains_is_exact(sides):
    assert state(sides) == ("violated", "")


@pytest.mark.parametrize(("name", "c"), [("a", -1.5), ("b", -0.1)])
def test_a_parameter_of_a_test_is_exact(name, c):
    assert state(lambda: (0, c)) == ("violated", "")


def test_a_float_from_outside_of_the_source_is_named():
    read = json.loads("-1.5")
    found, cause = state(lambda: (0, read))
    assert found == "unconfirmed"
    assert "Floating point came in at test_stored_floats.py:" in cause


def test_a_typed_float_with_callers_out_of_sight_is_only_numerical():
    unseen = list(map(handed_on, [2]))
    result = check(inequality("a")(handed_on(-1.5)), profile="quick")
    assert (result.verdict, result.evidence, len(unseen)) == ("refuted", "numerical", 1)


def test_a_factory_in_another_module_is_followed_to_its_callers(project):
    project.write("family.py", "def times(c):\n    return lambda x: (x, c * x)", "")
    project.write(
        "lemmas.py",
        """
        from family import times as scaled
        inequality("true", given=x)(scaled((1e16 + 1) - 1e16))
        inequality("false", given=x)(scaled(0.5))
        """,
    )
    project.run()
    assert [id for id, verdict in project.verdicts().items() if verdict == "refuted"] == ["false"]


@st.composite
def shifted(draw, by):
    return draw(st.integers(0, 3)) + by


def searched(strategy):
    claim = inequality("a", given={"x": strategy}, strict=True)(lambda x: (1e-40, x))
    return check(claim, profile="quick")


@pytest.mark.parametrize(
    "strategy",
    [
        st.integers(1, 3).map(lambda k: (BIG + k) - BIG),
        st.integers(1, 3).map(lambda k: (BIG + k) - BIG - 0.5),
        st.floats(1, 2).map(lambda x: (1e18 + x) - 1e18 - 0.5),
        st.integers(20, 30).map(lambda k: int(math.tanh(k) < 1)),
        st.integers(20, 30).map(lambda k: Fraction(1 - math.tanh(k))),
        st.integers(7, 8).map(lambda k: 1e20 * (1 - scipy.special.erf(k)) - 1e-12),
        st.sampled_from([20, 21]).map(lambda k: 1 - math.tanh(k)),
        st.sampled_from([CANCELLED, 0.5]),
        st.just(TAIL),
        st.integers(0, 9).map(lambda k: (BIG + 1) - BIG if k == 2 else 1),
        st.integers(TRUNCATED, 30).map(lambda k: k - 28),
        st.integers(0, 1).filter(lambda k: k or BIG + 1 == BIG),
        st.integers(1, 3).flatmap(lambda k: rationals((BIG + k) - BIG, 9)),
        arrays(1, st.integers(1, 3).map(lambda k: (BIG + k) - BIG)),
        shifted(CANCELLED),
        rationals(CANCELLED, 2),
        st.floats(CANCELLED, 2),
    ],
)
def test_cancellation_in_a_strategy_refutes_nothing(strategy):
    assert searched(strategy).verdict in ("proved", "supported", "inconclusive")


@pytest.mark.parametrize(
    "strategy",
    [
        st.integers(1, 9).map(lambda k: k / 4 - 0.75),
        st.floats(1, 2).map(lambda x: math.sqrt(x) - 1.1),
        st.floats(1, 2).flatmap(lambda x: st.floats(x - 1.5, x)),
        st.sampled_from([1.5, -0.25]),
        st.floats(-1, 1).filter(lambda x: x * x > 0.25),
        shifted(-0.5),
        st.integers(0, 99).map(lambda seed: np.random.default_rng(seed).normal(0.5, size=2)),
        rationals(-0.5, math.sqrt(2)),
    ],
)
def test_floats_in_a_strategy_still_refute_exactly(strategy):
    result = searched(strategy)
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result.summary
