import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.ridge import Setting, fixed_point, sequence
from checker.ridge.strategies import families

seeded = settings(derandomize=True, max_examples=25, deadline=None)
levels = st.floats(0, 10)


def cubature(n):
    """±√n along each axis: the mean over these points is exact for quadratics of a Gaussian."""
    return np.sqrt(n) * np.vstack([np.eye(n), -np.eye(n)])


@seeded
@given(families(), st.integers(1, 9), levels, levels)
def test_estimate_solves_the_penalised_problem(family, n, gamma, tau):
    rng = np.random.default_rng(n)
    setting, g = family.setting(n, rng), rng.standard_normal(n)
    root = setting.covariance.apply(np.sqrt, np.eye(n))
    y = root @ setting.signal + gamma * g / np.sqrt(n)
    best = np.linalg.lstsq(np.vstack([root, np.sqrt(tau) * np.eye(n)]), np.append(y, 0 * y))[0]
    error = root @ (best - setting.signal)

    assert sequence.observation(setting, gamma, g) == pytest.approx(y)
    assert sequence.estimate(setting, gamma, tau, g) == pytest.approx(best)
    assert sequence.err(setting, gamma, tau, g) == pytest.approx(error @ error)
    assert sequence.dof(setting, gamma, tau, g) == pytest.approx(gamma * g @ error / np.sqrt(n))


@seeded
@given(families(), st.integers(1, 9), levels, levels)
def test_expectations_are_the_means_over_g(family, n, gamma, tau):
    setting = family.setting(n, np.random.default_rng(n))
    for random, mean in (
        (sequence.err, sequence.expected_err),
        (sequence.dof, sequence.expected_dof),
    ):
        values = random(setting, gamma, tau, cubature(n))
        assert mean(setting, gamma, tau) == pytest.approx(values.mean())


@seeded
@given(families())
def test_the_fixed_point_solves_equation_2_1(family):
    setting = family.setting(24, np.random.default_rng(0))
    eta, tau, gamma, *_ = fixed_point(setting, family.etas())
    err = sequence.expected_err(setting, gamma, tau)
    dof = sequence.expected_dof(setting, gamma, tau)
    assert setting.phi * gamma**2 == pytest.approx(setting.noise_var + err)
    assert setting.phi - eta / tau == pytest.approx(dof / gamma**2)


@seeded
@given(families())
def test_population_residual_has_the_theoretical_risks(family):
    setting = family.setting(6, np.random.default_rng(0))
    point, m = fixed_point(setting, family.etas()), setting.samples
    noise = np.full(m, np.sqrt(setting.noise_var))
    rows = np.array([sequence.population_residual(setting, point, noise, h) for h in cubature(m)])
    assert np.sum(rows**2, axis=2).mean(axis=0) == pytest.approx(point.residual)
    assert np.sum((rows - noise / 6**0.5) ** 2, axis=2).mean(axis=0) == pytest.approx(
        point.in_sample
    )


def test_arrays_of_parameters_give_a_row_each():
    setting, g = Setting([3, 1, 2], [1, 0, -1], 1, 2), [0.5, -1, 2]
    rows = sequence.estimate(setting, [1, 2], [3, 4], g)
    assert rows[0] == pytest.approx(sequence.estimate(setting, 1, 3, g))
    assert rows[1] == pytest.approx(sequence.estimate(setting, 2, 4, g))


@pytest.mark.parametrize(
    ("gamma", "tau", "g", "message"),
    [
        (-1, 1, [0, 0], "gamma is -1"),
        (1, np.nan, [0, 0], "tau is nan"),
        (1, 1, [0], "pass 2 entries"),
    ],
)
def test_bad_input_is_named(gamma, tau, g, message):
    with pytest.raises(ValueError, match=message):
        sequence.estimate(Setting([1, 2], [1, 0], 1, 1), gamma, tau, g)
