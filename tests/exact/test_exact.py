from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import exact, strategies
from checker.exact import Real, Undecided
from checker.strategies import arrays, covariances, positives, rationals, rotations, unit_vectors

seeded = settings(derandomize=True, max_examples=30, deadline=None, database=None)
shapes = st.tuples(st.integers(1, 4), st.integers(1, 4))
matrices = shapes.flatmap(lambda shape: arrays(shape, st.integers(-2, 2))).map(exact.real)


def encloses(ball, number):
    return abs(ball.midpoint - number) <= ball.radius


@seeded
@given(rationals(), positives())
def test_rational_arithmetic_is_that_of_fractions(x, y):
    found = (Real(x) ** 3 - 2 / Real(y) + abs(Real(x))) * y
    assert found.as_fraction() == (x**3 - 2 / y + abs(x)) * y


@seeded
@given(positives(1), st.sampled_from(["exp", "log", "sqrt", "tanh", "erfc", "gamma", "cos"]))
def test_a_ball_encloses_the_true_value(x, name):
    with mpmath.workdps(200):
        true = getattr(mpmath, name)(mpmath.mpf(x.numerator) / x.denominator)
        true = Fraction(mpmath.nstr(true, 180))
    ball = getattr(exact, name)(x)
    assert abs(ball.midpoint - true) <= ball.radius + abs(true) / 10**170
    assert ball.radius <= abs(true) / 10**60


def test_overlapping_balls_are_neither_ordered_nor_equal():
    root = exact.sqrt(2)
    for compare in (lambda: root * root < 2, lambda: root * root == 2, lambda: 1 / (root**2 - 2)):
        with pytest.raises(Undecided):
            compare()
    assert encloses(exact.maximum(root * root, 2), 2)


def test_a_float_is_the_rational_it_spells_or_else_blurred():
    assert Real(0.1) * 10 == 1
    assert Real(2 / 3) * 3 == 2
    assert Real(2**0.5).radius > 1e-10
    assert exact.real(0.1).as_fraction() == Fraction(0.1)


@pytest.mark.parametrize("bad", [lambda: exact.sqrt(-1), lambda: exact.log(0)])
def test_values_outside_the_domain_are_errors(bad):
    with pytest.raises(ValueError, match=r"negative|finite"):
        bad()


@seeded
@given(matrices)
def test_the_pseudo_inverse_meets_penroses_conditions(matrix):
    inverse = exact.pinv(matrix)
    assert (matrix @ inverse @ matrix == matrix).all()
    assert (inverse @ matrix @ inverse == inverse).all()
    for projector in (matrix @ inverse, inverse @ matrix):
        assert (projector == projector.T).all()


@seeded
@given(matrices, st.booleans())
def test_singular_values_and_rank_match_numpy(matrix, as_balls):
    rounded = exact.floats(matrix)
    assert exact.rank(matrix) == np.linalg.matrix_rank(rounded)
    scale = exact.sqrt(2) if as_balls else 1
    found = exact.floats(exact.singular_values(matrix * scale) / scale)
    np.testing.assert_allclose(found, np.linalg.svd(rounded, compute_uv=False), atol=1e-12)


@seeded
@given(covariances(3))
def test_solving_with_balls_encloses_the_rational_solution(matrix):
    right = exact.real([1, 2, 3])
    balls = exact.solve(exact.real(matrix) * exact.pi, right * exact.pi)
    assert all(map(encloses, balls, exact.solve(matrix, right)))
    assert exact.det(matrix) == np.prod(exact.eigenvalues(matrix)) > 0


@seeded
@given(positives(1), st.integers(1, 3))
def test_derivatives_match_sympy(at, order):
    x = sympy.Symbol("x", positive=True)
    expression = x**x / (1 + x**2) + sympy.tanh(x) * sympy.log(x) + sympy.erf(sympy.sqrt(x))
    found = exact.derivative(lambda t: exact.evaluate(expression, {x: t}), Real(at), order)
    expected = exact.evaluate(expression.diff(x, order), {x: at})
    assert abs(found - expected) <= 1e-50 * abs(expected)


def test_nested_derivatives_keep_their_variables_apart():
    def outer(x):
        return x * exact.derivative(lambda y: x + y, Real(1))

    assert exact.derivative(outer, Real(1)) == 1
    hessian = exact.gradient(
        lambda u: exact.gradient(lambda v: v[0] ** 2 * v[1], u), np.array([2, 3])
    )
    assert hessian.tolist() == [[6, 4], [4, 0]]


@seeded
@given(positives())
def test_a_root_is_certified_and_differentiable(square):
    def square_root(of):
        return exact.root(lambda x: x * x - of, 0, 1000)

    assert abs(square_root(square) - exact.sqrt(square)) < 1e-50
    curvature = exact.derivative(square_root, Real(square), 2)
    assert abs(curvature * 4 * Real(square) ** 1.5 + 1) < 1e-40


@seeded
@given(rotations(3), unit_vectors(3), rationals(0, 1, open=True))
def test_strategies_build_what_they_name(rotation, unit, inside):
    assert (rotation @ rotation.T == np.eye(3)).all()
    assert unit @ unit == 1
    assert 0 < inside < 1


def test_the_determinant_of_a_matrix_of_balls():
    assert abs(exact.det([[exact.sqrt(2), 1], [1, exact.sqrt(8)]]) - 3) < 1e-60


def test_a_drawn_infinite_exponent_gives_the_largest_entry():
    assert exact.norm([1, -2], exact.real(np.inf)) == 2


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda: exact.inv([[1, 2, 3], [1, 1, 1]]), r"square matrix, not shape \(2, 3\)"),
        (lambda: exact.eigenvalues([1, 2]), "square matrix"),
        (lambda: exact.norm([1, 2], "fro"), "q > 0"),
        (lambda: strategies.rationals(0, np.inf), "finite ends"),
        (lambda: strategies.arrays(st.integers(1, 3)), "flatmap"),
    ],
)
def test_a_bad_argument_names_its_remedy(mistake, remedy):
    with pytest.raises(ValueError, match=remedy):
        mistake()
