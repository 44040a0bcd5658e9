import numpy as np
import pytest
import sympy
from flint import arb
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.ridge_function import LINKS, LOSSES, Link, Loss, as_link, huber, leaky_softplus, z
from checker.ridge_function.enclosure import enclose

FUNCTIONS = [make() for make in (*LINKS.values(), *LOSSES.values())] + [
    Link("slow_sigmoid", 1 / (1 + sympy.exp(1 - z / 3))),
    Link("arctan", sympy.atan(z)),
    Loss("welsch", 1 - sympy.exp(-(z**2))),
    Loss("pseudo_huber", sympy.sqrt(1 + z**2) - 1),
]
every_function = pytest.mark.parametrize("function", FUNCTIONS, ids=lambda f: f.name)


@every_function
@pytest.mark.parametrize("order", [0, 1, 2])
def test_numerical_code_is_accurate_where_the_formula_overflows(function, order):
    points = [-800, -40, -4.5, -3.5, -0.25, 0.5, 3.5, 4.5, 40, 800]
    exact = [function.derivative(order).subs(z, sympy.Rational(x)).evalf(20) for x in points]
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        values = function(points, order)
    assert values == pytest.approx([float(value) for value in exact], rel=1e-10, abs=1e-100)


@every_function
@settings(derandomize=True, max_examples=20, deadline=None)
@given(ends=st.tuples(st.floats(-50, 50), st.floats(-50, 50)), order=st.integers(0, 2))
def test_an_enclosure_holds_every_value_on_its_interval(function, ends, order):
    ball = enclose(function.derivative(order), arb(ends[0]).union(arb(ends[1])))
    for value in function(np.linspace(*ends, 9), order):
        assert ball.overlaps(arb(value, 1e-12 * (1 + abs(value))))


def test_ranges():
    assert Link("softsign", z / sympy.sqrt(1 + z**2)).range == (-1, 1)
    assert Link("sinh", sympy.sinh(z)).range == (-np.inf, np.inf)
    assert as_link("sigmoid").range == (0, 1)
    assert as_link("softplus").range == (0, np.inf)
    assert Link("falling", -sympy.tanh(z)).range == (-1, 1)
    assert Link("elu", sympy.Piecewise((sympy.exp(z) - 1, z < 0), (z, True))).range == (-1, np.inf)


def test_any_symbol_may_be_the_variable():
    assert Link("cubic", sympy.Symbol("x") ** 3)(2.0, order=1) == 12


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: as_link("relu"), "Unknown link 'relu'; use one of identity"),
        (lambda: Link("line", z * sympy.Symbol("a")), "has 2 variables"),
        (lambda: Link("line", np.tanh), "expected a SymPy expression"),
        (lambda: huber(0), "threshold is 0"),
        (lambda: leaky_softplus(1.5), "slope is 1.5"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
