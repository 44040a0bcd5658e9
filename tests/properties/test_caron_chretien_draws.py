"""The draws of the sampled claims, against the library's estimators and against dense samples."""

from dataclasses import replace

import numpy as np
import pytest
import scipy

from checker.ridge_function import (
    LINKS,
    LOSSES,
    Design,
    Mixing,
    Noise,
    RidgeFunctionFamily,
    Signal,
    check_assumption_4,
    interpolate,
    minimise_risk,
    newton_flow,
)
from properties.caron_chretien.models.counted_rows import countable, draw_counted
from properties.caron_chretien.models.draws import draw_tall, draw_wide, least_norm, norm
from properties.caron_chretien.models.hypotheses import (
    WINDOW,
    curved_on_whitened_ball,
    delta_near_truth,
)
from properties.caron_chretien.section_2.theorem_2_2_probability import nearest_errors

CURVED = RidgeFunctionFamily(
    "leaky_softplus",
    "quadratic_log_cosh",
    Design("torus", "folded"),
    Noise(upper_mass=0.2),
    Mixing(condition=2.0, tail=0.5),
    Signal(0.4),
)


def same_law(first, second):
    return scipy.stats.ks_2samp(first.round(9), second.round(9)).pvalue > 1e-3


@pytest.mark.parametrize(
    ("family", "sigma"), [(CURVED, 1.0), (CURVED, 1e-3), (replace(CURVED, link="identity"), 30.0)]
)
def test_the_batched_fit_is_the_risk_minimiser(family, sigma):
    drawn = draw_tall(np.random.default_rng(0), 6, family, 14, 3, sigma)
    for Z, y, error in zip(drawn.sample.Z, drawn.sample.y, drawn.error, strict=True):
        expected = minimise_risk(Z, y, family.link, family.loss) - drawn.truth
        assert norm(error - expected) < 2e-3 * norm(expected)


def test_the_batched_wide_fits_are_the_newton_flow_and_the_interpolator():
    drawn = draw_wide(np.random.default_rng(0), 3, CURVED, 8, 64)
    for k, (Z, X, y) in enumerate(zip(drawn.sample.Z, drawn.sample.X, drawn.sample.y, strict=True)):
        end = newton_flow(Z, y, CURVED.link, CURVED.loss, start=drawn.truth)
        assert norm(end - drawn.truth - drawn.nearest_error[k]) < 1e-8
        fitted = CURVED.f(drawn.fresh.X[k] @ interpolate(X, y, CURVED.link))
        true = CURVED.f(drawn.fresh.X[k] @ drawn.sample.theta)
        assert drawn.prediction_gap[k] == pytest.approx(abs(fitted - true))


@pytest.mark.parametrize(
    ("mean", "mixing", "direction"),
    [
        ("zero", Mixing(), "spread"),
        ("intercept", Mixing(condition=3.0, head=2, tail=0.5), "last"),
        ("folded", Mixing(decay=1.0), "first"),
        ("intercept", Mixing(tail=0.0, head=2), "spread"),
    ],
)
def test_spherical_rows_in_few_columns_have_the_law_of_dense_ones(mean, mixing, direction):
    family = RidgeFunctionFamily(
        design=Design(mean=mean), mixing=mixing, signal=Signal(3.0, direction)
    )
    rng, n, p = np.random.default_rng(0), 3, 14
    drawn = draw_wide(rng, 20_000, family, n, p)
    assert drawn.sample.Z.shape[-1] < p
    dense = family.draw(rng, n + 1, p, draws=20_000)
    values = mixing.singular_values(n, p)
    theta, X = family.signal.parameter(values), dense.Z * values
    fitted = least_norm(X[:, :n], X[:, :n] @ theta + dense.noise[:, :n])
    assert same_law(drawn.prediction_gap, np.abs((X[:, n] * (fitted - theta)).sum(axis=1)))
    nearest = least_norm(dense.Z[:, :n] * (values > 0), dense.noise[:, :n])
    assert same_law(norm(drawn.nearest_error), norm(nearest))
    assert drawn.s(p) == values[-1]


@pytest.mark.parametrize("family", [CURVED, replace(CURVED, design=Design(), dependence="own_row")])
def test_counted_rows_have_the_law_of_dense_ones(family):
    rng, family = np.random.default_rng(0), countable(family)
    counted, dense = (draw(rng, 4000, family, 64, 3).error for draw in (draw_counted, draw_tall))
    assert same_law(counted[:, 0].round(3), dense[:, 0].round(3))
    assert same_law(norm(counted).round(3), norm(dense).round(3))


def test_remembered_draws_leave_the_generator_as_fresh_ones_do():
    plain = np.random.default_rng(0)
    expected = norm(draw_wide(plain, 5, RidgeFunctionFamily(), 3, 64).nearest_error), plain.random()
    for rng in (np.random.default_rng(0), np.random.default_rng(0)):
        assert np.array_equal(
            nearest_errors(rng, 5, RidgeFunctionFamily(), 3, 64)[:, 0], expected[0]
        )
        assert rng.random() == expected[1]


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("loss", LOSSES)
def test_the_local_delta_holds_on_the_ball_of_a_sample(link, loss):
    family, n, p, sigma = replace(CURVED, link=link, loss=loss), 4, 16, 1e-3
    assert curved_on_whitened_ball(family, n, sigma)
    assert family.delta_at(sigma) or not curved_on_whitened_ball(family, n, 1.0)
    sample = family.draw(np.random.default_rng(0), n, p, sigma=sigma)
    truth = sample.singular_values * sample.theta
    found = check_assumption_4(sample.Z, sample.y, link, loss, centre=truth, radius=WINDOW / p**0.5)
    assert 0 < delta_near_truth(family, sigma) <= 1.03 * found.constants["delta"]


def test_rows_that_only_their_gram_matrix_confuses_have_a_shortest_solution():
    designs = np.array([[[1, 0, 0], [1, 1e-9, 0]]])
    assert least_norm(designs, np.array([[1.0, 2.0]]))[0] == pytest.approx([1, 1e9, 0], rel=1e-6)
