"""`path` and `fit` against exact rational solutions of hard problems."""

from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.ridge import fit, path

solvers = pytest.mark.parametrize(
    "solve", [path, lambda *problem: fit(*problem).estimates], ids=["path", "fit"]
)
seeded = settings(max_examples=60, derandomize=True, deadline=None)
rngs = st.integers(0, 2**32).map(np.random.default_rng)


def exact(X, y, eta):
    """A penalty of 2^(−600) stands for the limit at 0."""

    def rational(array):
        return fmpq_mat([[fmpq(*float(x).as_integer_ratio()) for x in row] for row in array])

    design, n = rational(X), X.shape[1]
    shift = n * (fmpq(*Fraction(eta).as_integer_ratio()) or fmpq(1, 2**600))
    normal = design.transpose() * design + rational(np.eye(n)) * shift
    return np.array([float(x) for x in normal.solve(design.transpose() * rational(y[:, None]))])


def errors(estimates, truth):
    return np.linalg.norm(estimates - truth, axis=-1) / np.linalg.norm(truth, axis=-1)


@solvers
@seeded
@given(
    rng=rngs,
    m=st.integers(1, 9),
    n=st.integers(1, 7),
    span=st.sampled_from([1, 1e3, 1e7, 1e12]),
    copies=st.integers(0, 2),
    blank=st.booleans(),
)
def test_any_shape_scale_and_duplication(solve, rng, m, n, span, copies, blank):
    X = rng.standard_normal((m, n)) * rng.permutation(np.geomspace(1, span, n))
    X = np.hstack([X, X[:, rng.integers(n, size=copies)], np.zeros((m, int(blank)))])
    y, etas = rng.standard_normal(m), [0, 1e-9, 1, 1e9]
    truth = np.array([exact(X, y, eta) for eta in etas])
    assert errors(solve(X, y, etas), truth).max() < 1e-8


@solvers
@pytest.mark.parametrize("m", [3, 30])
def test_copies_of_a_large_column_share_its_coefficient_beside_a_small_one(solve, m):
    rng = np.random.default_rng(0)
    X = (rng.standard_normal((m, 3)) * [1e12, 1e3, 1])[:, [0, 1, 2, 0, 1]] * [1, 1, 1, 1, -2]
    y = rng.standard_normal(m)
    np.testing.assert_allclose(solve(X, y, 0)[0], exact(X, y, 0), rtol=1e-9)


@solvers
def test_a_total_of_large_columns_borrows_nothing_from_small_ones(solve):
    rng = np.random.default_rng(0)
    parts = rng.integers(10**7, size=(20, 2))
    X, y = np.column_stack([parts, parts.sum(axis=1), rng.random((20, 3))]), rng.random(20)
    np.testing.assert_allclose(solve(X, y, 0)[0], exact(X, y, 0), rtol=1e-9)


@solvers
@seeded
@given(rng=rngs, m=st.integers(3, 9), n=st.integers(3, 9), span=st.sampled_from([0, 23]))
def test_low_rank_gives_the_minimum_norm(solve, rng, m, n, span):
    factors = rng.integers(1, 9, (m, 2)), rng.integers(1, 9, (2, n))
    X = np.matmul(*factors) * 2.0 ** rng.integers(span + 1, size=n)
    y = rng.standard_normal(m)
    assert errors(solve(X, y, 0)[0], exact(X, y, 0)) < 1e-8


@solvers
@pytest.mark.parametrize(
    ("points", "degree"),
    [(np.linspace(-9, -3, 82), 10), (np.arange(21.0), 5), (1.5e5 * np.arange(1, 21), 2)],
)
def test_raw_polynomial_regression_keeps_five_digits_in_each_coefficient(solve, points, degree):
    X, y = np.vander(points, degree + 1), np.random.default_rng(0).standard_normal(len(points))
    np.testing.assert_allclose(solve(X, y, 0)[0], exact(X, y, 0), rtol=1e-5)


@solvers
@pytest.mark.parametrize("scale", [1e-170, 1e-90, 1e90, 1e170])
@pytest.mark.parametrize("shape", [(3, 5), (5, 3)])
def test_the_overall_scale_does_not_matter(solve, scale, shape):
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal(shape), rng.standard_normal(shape[0])
    np.testing.assert_allclose(solve(scale * X, scale * y, 0), path(X, y, 0), rtol=1e-9)


@solvers
@pytest.mark.parametrize("dtype", [np.int8, np.uint64, np.float32, np.float64, bool])
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("columns", [[0, 1, 2], [0, 1, 1], [0, 1, 2, 3, 4, 5, 6, 7]])
def test_input_of_any_type_is_solved_in_doubles_and_left_alone(solve, dtype, order, columns):
    data = np.random.default_rng(1).integers(0, 3, (6, 9)) * 60
    X, y = data[:, columns].astype(dtype, order=order), data[:, 8].astype(dtype)
    before = X.copy(), y.copy()
    assert errors(solve(X, y, [0, 2]), [exact(X, y, 0), exact(X, y, 2)]).max() < 1e-10
    np.testing.assert_equal((X, y), before)


@solvers
def test_a_zero_design_or_response_gives_zero(solve):
    assert not solve(np.zeros((3, 2)), np.ones(3), [0, 1]).any()
    assert not solve(np.eye(3, 4), np.zeros(3), [0, 1]).any()


@seeded
@given(
    rng=rngs,
    m=st.integers(1, 40),
    n=st.integers(1, 40),
    span=st.sampled_from([1, 1e2, 1e4, 1e6]),
    count=st.sampled_from([2, 300]),
    top=st.sampled_from([1e-3, 1, 1e8]),
)
def test_the_fast_route_stays_with_the_accurate_one(rng, m, n, span, count, top):
    rotation = np.linalg.qr(rng.standard_normal((n, n)))[0]
    X, y = rng.standard_normal((m, n)) / np.geomspace(1, span, n) @ rotation, rng.standard_normal(m)
    etas = rng.permutation(np.append(np.geomspace(1e-9, top, count), 0))
    assert errors(fit(X, y, etas).estimates, path(X, y, etas)).max() < 1e-8


@pytest.mark.parametrize(("m", "n", "span"), [(5, 9, 1), (9, 5, 1), (6, 6, 1), (5, 9, 1e14)])
def test_residuals_duals_and_traces_follow_their_definitions(m, n, span):
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((m, n)) / np.geomspace(1, span, n), rng.standard_normal(m)
    result = fit(X, y, [1e-30 if span > 1 else 1e-3, 0.1, 3.0])
    for k in 1, 2:
        resolvent = np.linalg.inv(X @ X.T + n * result.etas[k] * np.eye(m))
        np.testing.assert_allclose(result.duals[k], n**0.5 * resolvent @ y)
        np.testing.assert_allclose(result.residuals[k], (y - X @ result.estimates[k]) / n**0.5)
        assert result.resolvent_traces[k] == pytest.approx(np.trace(resolvent))


def test_least_squares_has_no_dual_vector():
    result = fit([[1.0], [2.0]], [1.0, 0.0], 0)
    assert result.resolvent_traces[0] == np.inf
    with pytest.raises(ValueError, match="rows of X are independent"):
        _ = result.duals
