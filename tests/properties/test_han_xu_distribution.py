"""The tools behind the distributional claims do what those claims rely on."""

import dataclasses
from itertools import islice

import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import check
from checker.claims.run import PROFILES, Run
from checker.engines.scaling.limit import SHARP
from checker.engines.settings import spread
from checker.ridge import Setting, draw, fit, fixed_point
from checker.ridge.families import SPREAD_SIGNALS
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.sampled import experiments, replicates
from properties.han_xu.models.sampled.delocalisation import dual_vectors
from properties.han_xu.models.sampled.functionals import functionals
from properties.han_xu.models.sampled.matched_moments import Problem
from properties.han_xu.models.sampled.optimal_cost import optimal_cost, price_of_leaving
from properties.han_xu.models.sampled.weights import weight_matrix, weights
from properties.han_xu.models.settings import STEPPED, solvable
from properties.han_xu.models.tuning.experiment import tuning
from properties.han_xu.section_2 import theorem_2_3, theorem_2_4

seeded = settings(derandomize=True, max_examples=20, deadline=None)


@seeded
@given(st.integers(2, 40), st.integers(0, 99))
def test_every_functional_has_gradient_of_length_at_most_one(n, seed):
    point, anchor = np.random.default_rng(seed).standard_normal((2, n))
    rows = np.vstack([point, point + 1e-7 * np.eye(n)])
    values = functionals(rows, anchor, np.ones(n + 1))
    gradients = (values[1:] - values[:1]).T / 1e-7
    assert np.linalg.norm(gradients, axis=1).max() <= 1 + 1e-5


@seeded
@given(weights, st.integers(2, 4), st.integers(2, 50))
def test_weights_meet_the_hypothesis_of_theorem_2_5(weight, K, n):
    spectrum = np.linalg.eigvalsh(weight_matrix(weight, K, n).matrix())
    assert max(spectrum.max(), 1 / spectrum.min()) <= K + 1e-9


@seeded
@given(solvable(K=(2, 3), designs="gaussian"))
def test_the_solver_tolerance_is_far_below_every_resolution(family):
    def sides(tolerance):
        rng = np.random.default_rng(0)
        seen = experiments.Observation(rng, family, family.setting(3000, rng), tolerance)
        left, _, scale = theorem_2_3.named_functions(seen)
        return left / scale

    allowed = PROFILES["thorough"].fine_resolution / 10
    assert sides(experiments.TOLERANCE) == pytest.approx(sides(1e-6), abs=allowed)


@seeded
@given(solvable(**STEPPED))
def test_so_is_that_of_draws_by_eigenspace(family):
    def risks(tolerance):
        rng = np.random.default_rng(0)
        setting = family.by_eigenspace(10**12, rng)
        return experiments.Observation(rng, family, setting, tolerance).risks()[0]

    assert risks(experiments.FINE_TOLERANCE) == pytest.approx(risks(1e-4), rel=SHARP / 10)


@seeded
@given(replicates.replicates.given["family"])
def test_each_replicate_is_a_ridge_fit_beside_its_own_theory(family):
    seen = replicates.Replicates(np.random.default_rng(0), 120, family)
    X, signal = seen.X.astype(float), seen.signals[-1, 0]
    expected = fit(X, X @ signal + seen.noises[-1, 0], seen.etas)
    for name in "estimates", "residuals", "resolvent_traces":
        found, right = getattr(seen, name), getattr(expected, name)
        last = found if name == "resolvent_traces" else found[-1]
        assert np.linalg.norm(last - right) <= 1e-3 * np.linalg.norm(right)
    own = Setting(seen.setting.eigenvalues, signal, family.noise_var, len(X))
    assert seen.theory.gamma[-1] == pytest.approx(fixed_point(own, seen.etas).gamma, rel=1e-5)


CORNERS = {
    "anisotropic and ridgeless": lambda f: f.interpolates and f.low < f.high,
    "tall": lambda f: f.phi > 2,
    "nearly square": lambda f: 0.9 < f.phi < 1,
    "a large K": lambda f: f.K >= 14,
}


ALIGNED = {name: lambda f, name=name: f.signal == name for name in SPREAD_SIGNALS}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("shared", "corners"), [(replicates.replicates, CORNERS | ALIGNED), (tuning, CORNERS)]
)
def test_the_settings_of_other_designs_take_in_every_corner(shared, corners, seed):
    drawn = spread(shared.given, Run(seed=seed).stream("families"))
    found = [setting.inputs["family"] for setting in islice(drawn, 100)]
    assert [name for name, corner in corners.items() if not any(map(corner, found))] == []


@pytest.mark.parametrize(("signal", "eigenvalue"), [("upper", 2), ("lower", 0.5)])
def test_an_aligned_signal_keeps_to_its_half_and_is_spread_over_it(signal, eigenvalue):
    family = RidgeFamily(covariance="two-level", low=0.5, high=2.0, signal=signal)
    seen = replicates.Replicates(np.random.default_rng(0), 283, family)
    for mu in seen.signals[0, 0], seen.setting.signal:
        assert mu**2 @ seen.setting.eigenvalues == pytest.approx(eigenvalue, rel=1e-5)
        assert abs(mu).max() < 0.3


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
    setting = RidgeFamily(design="skewed").setting(4, rng)
    draws = [draw(setting, [0, 1], rng) for _ in range(40)]
    assert 0 < sum(np.isinf(dual_vectors(seen)).all() for seen in draws) < 20
    assert all(
        np.isfinite(optimal_cost(seen.estimates, seen.residual, seen.etas)).all() for seen in draws
    )


def only(claim, **instance):
    given = {name: st.just(value) for name, value in instance.items()}
    shared = claim.experiment and dataclasses.replace(claim.experiment, given=given)
    return dataclasses.replace(claim, given=given, experiment=shared)


def test_the_residual_theorem_sees_a_noise_vector_of_the_same_length_but_another_law():
    def with_gaussian_noise(seen):
        few = seen.few
        other = np.sort(2 * few.normals(2 * few.setting.samples)[..., 1::2])
        few.noises = np.take_along_axis(other, few.noises.argsort().argsort(), axis=-1)
        return theorem_2_4.residual(seen)

    family = RidgeFamily(noise_var=4, noise="rademacher", design="uniform")
    claim = only(theorem_2_4.residual, family=family, weight="identity")
    claim = dataclasses.replace(claim, sides=with_gaussian_noise)
    assert check(claim, profile="quick").verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "instance"),
    [
        (theorem_2_3.estimator, {"family": RidgeFamily()}),
        (theorem_2_4.estimator, {"family": RidgeFamily(design="skewed"), "weight": "identity"}),
    ],
)
def test_the_estimator_theorems_see_a_sequence_model_with_the_nominal_noise(claim, instance):
    def with_nominal_noise(seen):
        read = getattr(seen, "few", seen)
        read.theory = read.theory._replace(gamma=np.ones_like(read.theory.gamma))
        return claim(seen)

    wrong = dataclasses.replace(only(claim, **instance), sides=with_nominal_noise)
    assert check(wrong, profile="quick").verdict == "refuted"
