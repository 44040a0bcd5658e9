"""Each closed form and each root search is held against a general-purpose optimiser."""

import math

import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.ridge import Setting, draw, fixed_point
from checker.ridge.gordon import (
    GordonProblem,
    Penalty,
    draw_problem,
    max_min_value,
    population_problem,
)
from checker.ridge.strategies import COVARIANCES, families

SETTING = Setting([3.0, 1.0, 0.5, 0.5], [0.6, -0.3, 0.2, 0.5], noise_var=0.5, samples=2)
seeds = st.integers(0, 2**32)
quick = settings(max_examples=15, derandomize=True, deadline=None)


def full_problem(rng, setting=SETTING, copies=1):
    """A draw with every coordinate written out."""
    n, m = setting.features * copies, setting.samples * copies
    signal = np.repeat(setting.signal, copies) / math.sqrt(copies)
    penalty = Penalty(np.repeat(setting.eigenvalues, copies), signal)
    noise = np.full(m, math.sqrt(setting.noise_var))
    return GordonProblem(penalty, rng.standard_normal(n), rng.standard_normal(m), noise, n, m)


def least(function, size, radius=100):
    inside = {"type": "ineq", "fun": lambda x: radius**2 - x @ x}
    start = np.full(size, 0.05)
    return scipy.optimize.minimize(function, start, constraints=inside, tol=1e-12)


@quick
@given(seeds, st.floats(0.05, 20))
def test_prox_and_envelope_solve_their_problem(seed, tau):
    problem = full_problem(np.random.default_rng(seed))
    F, x = problem.penalty, problem.g
    best = least(lambda z: (x - z) @ (x - z) / (2 * tau) + F(z), 4)
    assert F.prox(x, tau) == pytest.approx(best.x, abs=1e-4)
    assert F.envelope(x, tau) == pytest.approx(best.fun)
    assert F.norm(x) == pytest.approx(np.linalg.norm(F.estimate(x) - SETTING.signal))


@quick
@given(seeds, st.sampled_from([0, 0.3, 2]), st.sampled_from([0.2, 5]))
def test_cost_is_the_objective_at_the_dual_and_no_other_vector_does_better(seed, eta, radius):
    rng = np.random.default_rng(seed)
    problem, w = full_problem(rng), rng.standard_normal(4)
    cost, dual = problem.cost(eta, w, radius), problem.dual(eta, w, radius)
    assert np.linalg.norm(dual) <= radius * (1 + 1e-12)
    assert problem.objective(eta, w, dual) == pytest.approx(cost)
    for rival in dual + rng.standard_normal((40, 2)) / 20:
        rival *= min(1, radius / np.linalg.norm(rival))
        assert problem.objective(eta, w, rival) <= cost + 1e-12


@quick
@given(seeds, st.sampled_from([0.3, 2]), st.sampled_from([0.4, 50]), st.sampled_from([0.3, 50]))
def test_minimise_agrees_with_a_general_optimiser(seed, eta, radius, dual_radius):
    problem = draw_problem(SETTING, np.random.default_rng(seed), copies=50)
    best = least(lambda w: problem.cost(eta, w, dual_radius), 8, radius)
    found = problem.minimise(eta, radius=radius, dual_radius=dual_radius)
    assert found.value == pytest.approx(best.fun)
    assert found.w == pytest.approx(best.x, abs=1e-4)


@quick
@given(seeds, st.sampled_from([-1, 1]), st.sampled_from([0.3, 2]))
def test_scalar_max_min_is_the_least_value_of_the_surrogate(seed, sign, eta):
    problem = draw_problem(SETTING, np.random.default_rng(seed), copies=50)
    best = least(lambda w: problem.surrogate(sign, eta, w, radius=2), 8)
    scalar = problem.scalar(sign, radius=2)
    saddle = scalar.max_min(eta)
    assert saddle.value == pytest.approx(best.fun)
    assert scalar.error(saddle.beta, saddle.gamma) == pytest.approx(best.x, abs=1e-4)


@pytest.mark.parametrize("box", [1.05, 1.3, 10])
def test_max_min_over_a_box_agrees_with_nested_searches(box):
    def minimum(function):
        options = {"xatol": 1e-10}
        return scipy.optimize.minimize_scalar(function, bounds=(1 / box, box), options=options).fun

    problem = population_problem(SETTING)
    value = -minimum(lambda beta: -minimum(lambda gamma: problem.objective(3, beta, gamma)))
    assert problem.max_min(3, box=box).value == pytest.approx(value, rel=1e-6)


@quick
@given(families(covariances=COVARIANCES))
def test_population_saddle_is_the_fixed_point(family):
    setting, etas = family.setting(24, np.random.default_rng(0)), family.etas(3)
    saddles = [population_problem(setting).max_min(eta) for eta in etas]
    point = fixed_point(setting, etas)
    assert [s.tau for s in saddles] == pytest.approx(point.tau, rel=1e-9)
    assert [s.gamma for s in saddles] == pytest.approx(point.gamma, rel=1e-9)
    assert [s.value for s in saddles] == pytest.approx(max_min_value(setting, etas), rel=1e-9)


@pytest.mark.parametrize("eta", [0, 1])
def test_huge_draw_has_the_limiting_cost(eta):
    problem = draw_problem(SETTING, np.random.default_rng(0), copies=10**12)
    assert problem.minimise(eta).value == pytest.approx(max_min_value(SETTING, eta)[0], rel=1e-5)


def test_max_min_value_is_the_cost_of_ridge_regression():
    rng, n = np.random.default_rng(0), 20_000
    setting = Setting(np.linspace(0.5, 2, n), np.full(n, n**-0.5), 1, n // 2, noise="rademacher")
    fit = draw(setting, [0.5], rng, tolerance=1e-4)
    cost = np.sum(fit.estimates**2) / 2 + fit.residual / (2 * 0.5)
    assert cost == pytest.approx(max_min_value(setting, 0.5), rel=0.03)


def test_short_coordinates_have_the_law_of_the_full_ones():
    rng = np.random.default_rng(0)
    short = [draw_problem(SETTING, rng, copies=3) for _ in range(1500)]
    full = [full_problem(rng, copies=3) for _ in range(1500)]
    costs = [[p.cost(1, p.penalty.prox(p.g / 3, 1)) for p in draws] for draws in (short, full)]
    assert scipy.stats.ks_2samp(*costs).pvalue > 1e-3


def test_minimiser_in_the_non_convex_ball_is_refused():
    one = np.ones(1)
    problem = GordonProblem(Penalty(one, 0 * one), 0 * one, one, 3 * one, 1, 1)
    with pytest.raises(ArithmeticError, match="not convex"):
        problem.minimise(1)


TALL = Setting([1.0], [1.0], noise_var=1, samples=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rng: population_problem(TALL).max_min(0), "infinite"),
        (lambda rng: draw_problem(TALL, rng, copies=100).minimise(0), "infinite"),
        (lambda rng: population_problem(TALL).max_min(-1), "0 or more"),
        (lambda rng: population_problem(TALL).max_min(1, box=0.5), "box is 0.5"),
        (lambda rng: draw_problem(TALL, rng).minimise(1, radius=0), "must be positive"),
        (lambda rng: draw_problem(TALL, rng, copies=0), "copies is 0"),
        (lambda rng: draw_problem(TALL, rng, noise_power=-1), "noise_power is -1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.random.default_rng(0))
