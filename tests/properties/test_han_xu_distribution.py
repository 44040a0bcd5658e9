"""The tools behind the distributional claims do what those claims rely on."""

import dataclasses
from fractions import Fraction

import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import check
from checker.claims.run import PROFILES
from checker.ridge import draw, sample_noise, sequence
from checker.ridge.strategies import Family, families
from properties.han_xu.distribution import experiments, theorem_2_3, theorem_2_4
from properties.han_xu.distribution.comparison import Problem
from properties.han_xu.distribution.delocalisation import dual_vectors
from properties.han_xu.distribution.functionals import functionals, of_estimator
from properties.han_xu.distribution.optimal_cost import optimal_cost, price_of_leaving
from properties.han_xu.distribution.weights import weight_matrix, weights

seeded = settings(derandomize=True, max_examples=20, deadline=None)


@seeded
@given(st.integers(2, 40), st.integers(0, 99))
def test_every_functional_has_gradient_of_length_at_most_one(n, seed):
    point, anchor = np.random.default_rng(seed).standard_normal((2, n))
    rows = np.vstack([point, point + 1e-7 * np.eye(n)])
    values = functionals(rows, anchor, np.ones(n + 1))
    gradients = (values[:, 1:] - values[:, :1]) / 1e-7
    assert np.linalg.norm(gradients, axis=1).max() <= 1 + 1e-5


@seeded
@given(weights, st.integers(2, 4), st.integers(2, 50))
def test_weights_meet_the_hypothesis_of_theorem_2_5(weight, K, n):
    spectrum = np.linalg.eigvalsh(weight_matrix(weight, K, n).matrix())
    assert max(spectrum.max(), 1 / spectrum.min()) <= K + 1e-9


@seeded
@given(families(K=(2, 3), designs="gaussian"))
def test_the_solver_tolerance_is_far_below_every_resolution(family):
    def sides(tolerance):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(experiments, "TOLERANCE", tolerance)
            seen = experiments.Observation(np.random.default_rng(0), 3000, family)
        left, _, scale = of_estimator(seen)
        return seen.risks()[0], left / scale

    allowed = PROFILES["thorough"].fine_resolution / 10
    (risks, values), (exact_risks, exact_values) = sides(experiments.TOLERANCE), sides(1e-6)
    assert risks == pytest.approx(exact_risks, rel=allowed)
    assert values == pytest.approx(exact_values, abs=allowed)


def test_price_of_leaving_is_the_constrained_minimum():
    rng = np.random.default_rng(0)
    factor, a = rng.standard_normal((4, 4)), rng.standard_normal(4)
    hessian, offset, width = factor @ factor.T + np.eye(4), 0.3, 1.0
    faces = [
        scipy.optimize.minimize(
            lambda x: x @ hessian @ x / 2,
            np.zeros(4),
            constraints=scipy.optimize.LinearConstraint(a, edge - offset, edge - offset),
        ).fun
        for edge in (-width, width)
    ]
    compliance = a @ np.linalg.solve(hessian, a)
    assert price_of_leaving(offset, width, compliance) == pytest.approx(min(faces), rel=1e-4)
    assert price_of_leaving(2.0, width, compliance) == 0


def test_the_box_cost_agrees_with_bounded_least_squares():
    rng, n = np.random.default_rng(0), 40
    A, xi, centre = rng.standard_normal((20, n)) / n**0.5, rng.standard_normal(20), np.arange(n) / 9
    stacked = np.vstack([A, 0.5 * np.eye(n)]), np.append(xi, 0.5 * centre)
    expected = scipy.optimize.lsq_linear(*stacked, bounds=(0, 1)).cost / n
    found, _ = Problem((A, A), xi, centre, 0.25, 0).optimal_costs(np.inf)
    assert found == pytest.approx(expected, rel=1e-3)


def test_a_discrete_design_with_dependent_rows_is_a_rare_draw_and_not_an_error():
    rng = np.random.default_rng(0)
    setting = Family(design="skewed").setting(4, rng)
    draws = [draw(setting, [0, 1], rng) for _ in range(40)]
    assert 0 < sum(np.isinf(dual_vectors(seen)).all() for seen in draws) < 20
    assert all(np.isfinite(optimal_cost(seen)).all() for seen in draws)


def only(claim, **instance):
    given = {name: st.just(value) for name, value in instance.items()}
    shared = claim.experiment and dataclasses.replace(claim.experiment, given=given)
    return dataclasses.replace(claim, given=given, experiment=shared)


def test_the_residual_theorem_sees_a_noise_vector_of_the_same_length_but_another_law(monkeypatch):
    true_residual = sequence.population_residual

    def with_gaussian_noise(setting, point, noise, h):
        rng = np.random.default_rng(abs(h[:4]).view(np.uint64))
        gaussian = Family(phi=Fraction(1, 2), noise_var=4).setting(setting.features, rng)
        other = np.empty_like(noise)
        other[np.argsort(noise)] = np.sort(sample_noise(gaussian, rng))
        return true_residual(setting, point, other, h)

    monkeypatch.setattr(sequence, "population_residual", with_gaussian_noise)
    family = Family(noise_var=4, noise="rademacher")
    claim = only(theorem_2_3.residual, family=family, noise_shape="independent")
    assert check(claim, profile="quick").verdict == "refuted"


def test_the_estimator_theorem_sees_a_sequence_model_with_the_nominal_noise(monkeypatch):
    true_estimate = sequence.estimate
    monkeypatch.setattr(
        sequence,
        "estimate",
        lambda setting, gamma, tau, g: true_estimate(setting, setting.noise_var**0.5, tau, g),
    )
    claim = only(theorem_2_4.estimator, family=Family(design="skewed"), weight="identity")
    assert check(claim, profile="quick").verdict == "refuted"
