"""Draws at a cost free of n: their law against designs that are written out, and their limits."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import scipy
from numpy.testing import assert_allclose

from checker import ridge
from checker.ridge import RISKS, Setting, draw, fixed_point, simulate, theory
from checker.ridge.dice import LazyMatrix
from checker.ridge.draws import Plan
from checker.ridge.spaces import Gaussians, Space

rng_of = np.random.default_rng
ETAS = np.array([0.02, 1.0])


def model(samples, multiplicities, noise_var=1.0):
    return Setting.by_eigenspace([4, 0.5, 1], multiplicities, [0.7, 0, 0.6], noise_var, samples)


def large(phi, n=10**12):
    return model(round(phi * n), [1, n // 4, n - n // 4 - 1])


def assert_same_law(first, second):
    # At these sizes one wrong degree of freedom moves a distribution function by about 0.1.
    assert scipy.stats.ks_2samp(first, second, method="asymp").pvalue.min() > 1e-5


def statistics(result):
    vectors = result.estimates[0], result.residuals[1], result.duals[1], result.noise
    ends = [vector[k] for vector in vectors for k in (0, -1)]
    return [*np.ravel([getattr(result, name) for name in RISKS]), *ends, vectors[1] @ vectors[3]]


@pytest.mark.parametrize(("m", "sizes"), [(2, [1, 2, 9]), (5, [1, 2, 2]), (9, [1, 1, 2])])
def test_a_draw_and_its_vectors_have_the_law_of_a_dense_one(m, sizes):
    rng = rng_of(0)
    plans = [Plan(model(m, sizes), ETAS, route=route) for route in ("eigenspace", "reflections")]
    assert_same_law(*([statistics(plan.draw(rng)) for _ in range(1000)] for plan in plans))


@pytest.mark.parametrize("route", ["eigenspace", "matrix-free"])
@pytest.mark.parametrize(("m", "sizes"), [(3, [1, 2, 9]), (9, [1, 1, 2]), (30, [1, 50, 49])])
def test_draws_in_a_batch_are_independent_and_have_that_law(m, sizes, route):
    setting, rng = model(m, sizes), rng_of(0)
    batched, dense = (
        Plan(setting, ETAS, 1e-4, route, batch=20),
        Plan(setting, ETAS, 1e-4, "lanczos"),
    )
    risks = np.concatenate([batched.risks(rng, 20) for _ in range(75)]).reshape(1500, -1)
    assert_same_law(risks, dense.risks(rng, 1500).reshape(1500, -1))
    assert np.abs(scipy.stats.spearmanr(risks[::2], risks[1::2])[0][:8, 8:]).max() < 0.15


@pytest.mark.parametrize("route", ["eigenspace", "matrix-free"])
@pytest.mark.parametrize(("m", "sizes"), [(4, [1, 2, 25]), (5, [1, 1, 2]), (40, [1, 1, 1])])
def test_folds_have_the_law_of_dense_ones(m, sizes, route):
    def folded(result):
        risks = np.ravel([getattr(result, name) for name in RISKS])
        shared = result.fold_scores[1] / result.residual[1]  # differs if the designs differ
        return [*risks, *result.fold_scores, shared, result.residuals[1, 0]]

    rng = rng_of(0)
    plans = [Plan(model(m, sizes), ETAS, route=each, folds=3) for each in (route, "reflections")]
    assert_same_law(*([folded(plan.draw(rng)) for _ in range(500)] for plan in plans))


@pytest.mark.parametrize(("m", "sizes"), [(4, [1, 2, 6]), (9, [1, 1, 2])])
def test_the_probe_has_the_law_of_a_random_direction_against_a_dense_design(m, sizes):
    setting, rng, dense = model(m, sizes), rng_of(0), []
    for _ in range(1000):
        X, direction = ridge.sample(setting, rng).X, rng.standard_normal(m)
        duals = ridge.fit(X, direction, ETAS).duals / np.sqrt(setting.features)
        dense.append(direction @ direction / (m * duals @ direction))
    plan = Plan(setting, ETAS, route="eigenspace")
    assert_same_law([plan.draw(rng).tau for _ in range(1000)], dense)


@pytest.mark.parametrize("phi", [0.5, 2])
@pytest.mark.parametrize("n", [40, 160])
def test_the_probe_adds_no_bias_and_an_error_of_the_order_that_gamma_has_anyway(phi, n):
    setting, rng, count = model(round(phi * n), [n // 4, n // 4, n // 2]), rng_of(0), 200
    traces, gammas = {}, {}
    for route in "eigenspace", "reflections":
        plan = Plan(setting, [0.5], 1e-4, route)
        draws = [plan.draw(rng) for _ in range(count)]
        traces[route], gammas[route] = np.transpose([(1 / d.tau[0], d.gamma[0]) for d in draws])
    probed, dense = traces.values()
    assert abs(probed.mean() - dense.mean()) < 4 * probed.std() / count**0.5
    assert probed.std() / probed.mean() < 2 / setting.samples**0.5
    probed, dense = gammas.values()
    assert abs(np.median(probed) - np.median(dense)) < dense.std() / 2
    assert 0.8 < probed.std() / dense.std() < 2.5


def test_a_dense_draw_has_the_estimates_of_the_library():
    setting = Setting(np.linspace(0.5, 2, 12), np.ones(12), 1.0, 9, "uniform")
    result, (X, y, *_) = draw(setting, ETAS, rng_of(0), folds=4), ridge.sample(setting, rng_of(0))
    fit = ridge.fit(X, y, ETAS)
    assert_allclose(result.tau, ridge.estimate_tau(fit))
    assert_allclose(result.noise_var, ridge.estimate_noise_var(fit, setting.covariance))
    assert_allclose(result.gcv_scores, ridge.gcv(X, y, ETAS).scores)
    assert_allclose(result.fold_scores, ridge.kfold(X, y, ETAS, folds=4).scores)


@pytest.mark.parametrize(("phi", "least"), [(0.4, 0), (1, 0.2), (3, 0.01)])
@pytest.mark.parametrize("folds", [None, 2])
def test_a_trillion_features_land_on_the_theory_in_little_memory(phi, least, folds):
    setting, etas = large(phi), np.linspace(least, 2, 7)
    tracemalloc.start()
    result = draw(setting, etas, rng_of(0), folds=folds, tolerance=1e-4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    point = fixed_point(setting, etas)
    for name in *RISKS, "tau", "gamma":
        assert_allclose(getattr(result, name), getattr(point, name), rtol=2e-5)
    assert_allclose(result.noise_var, 1, rtol=1e-4)
    eigenvalues, signal, estimates = result.spanned
    assert_allclose((estimates - signal) ** 2 @ eigenvalues, result.prediction)
    if folds:
        halved = fixed_point(large(phi / 2), etas)
        assert_allclose(result.fold_scores, 1 + halved.prediction, rtol=2e-5)


def test_risks_at_a_trillion_vary_as_the_square_root_law_says():
    spreads = [
        simulate(large(0.4, n), 0.5, draws=320)[list(RISKS)].std() * n**0.5 for n in (10**4, 10**12)
    ]
    assert_allclose(*spreads, rtol=0.25)


def test_the_tolerance_of_a_simulation_is_lost_in_the_deviation_between_draws():
    for n in 10**4, 10**12:
        usual, tight = (draw(large(0.4, n), [0, 1], rng_of(0), tolerance=t) for t in (1e-4, 1e-12))
        for name in RISKS:
            assert_allclose(getattr(usual, name), getattr(tight, name), rtol=0.01 / n**0.5)


def test_a_setting_by_eigenspace_is_the_one_written_out():
    short = Setting.by_eigenspace([2, 0.5, 2], [3, 1, 4], [0.6, 0.5, 0.8], 0.3, 5)
    long = Setting(short.covariance, short.signal, 0.3, 5)
    assert_allclose(long.eigenvalues, [2, 2, 2, 0.5, 2, 2, 2, 2])
    assert_allclose(long.signal_energies, [0.25, 1])
    for table in theory, ridge.stieltjes_risks, ridge.risk_slopes:
        pd.testing.assert_frame_equal(table(short, [0, 1]), table(long, [0, 1]))
    assert_allclose(ridge.optimal_risks(short), ridge.optimal_risks(long))


def test_few_distinct_eigenvalues_choose_the_route_and_vectors_agree_with_the_risks():
    n, rng = 5000, rng_of(0)
    setting = Setting(
        rng.choice([0.5, 2], n), rng.standard_normal(n) / 70, 1.0, 2000, noise="skewed"
    )
    assert Plan(setting, ETAS).route == "eigenspace"
    result = pickle.loads(pickle.dumps(draw(setting, ETAS, rng)))
    assert set(result.noise) == {-0.5, 2}
    assert_allclose(
        (result.estimates - setting.signal) ** 2 @ setting.eigenvalues, result.prediction
    )
    assert_allclose(np.sum((result.noise / n**0.5 - result.residuals) ** 2, 1), result.in_sample)


@pytest.mark.parametrize("route", ["eigenspace", "reflections"])
def test_the_length_of_the_noise_can_be_held(route):
    result = draw(model(6, [1, 2, 9]), 1, rng_of(0), noise_norm=3, route=route, folds=2)
    assert_allclose([result.noise_norm, np.linalg.norm(result.noise)], 3)


def test_more_room_reveals_the_same_design():
    plans = [Plan(large(0.4), ETAS) for _ in range(2)]
    plans[0].steps = 2
    assert_allclose(*(plan.draw(rng_of(0)).prediction for plan in plans), rtol=1e-13)


def test_a_tighter_tolerance_refines_the_same_vectors():
    loose, tight = (
        draw(model(900, [1, 800, 1200]), ETAS, rng_of(0), tolerance=t) for t in (1e-4, 1e-10)
    )
    for name in "estimates", "residuals", "duals":
        assert_allclose(getattr(loose, name), getattr(tight, name), atol=1e-4)


def test_lazy_products_come_from_one_matrix():
    rng, left, right = rng_of(0), Space(np.ones(90), 16), Space(np.ones(70), 16)
    matrix = LazyMatrix((90, 70), Gaussians(left, rng), Gaussians(right, rng), 16)
    v = rng.standard_normal((3, 70))
    v[2] = v[0] - v[1]
    steps = []
    for _ in range(4):
        image = matrix.times(v)
        u = np.tanh(image / 9)
        steps.append((v, image, u, v := matrix.transposed(u)))
    vs, images, us, back = map(np.vstack, zip(*steps, strict=True))
    assert_allclose(us @ images.T, back @ vs.T, atol=1e-7)
    assert_allclose(matrix.times(vs[:4]), images[:4], atol=1e-9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: model(5, [1, 2]), "multiplicities has 2 entries; pass 3"),
        (lambda: model(5, [1, 2, 0]), "a multiplicity is 0"),
        (lambda: model(5, [1, 2, 1e12]), "a multiplicity is 1000000000000.0; pass an integer"),
        (lambda: model(5, [1, 2, 10**20]), "too large; the limit is"),
        (lambda: Setting.by_eigenspace([1], [9], [-1], 1, 5), "a length must be 0 or more"),
        (lambda: draw(large(0.4), 1, rng_of(0)).estimates, "features needs about"),
        (lambda: draw(large(0.4), 1, rng_of(0)).noise, "samples needs about"),
        (lambda: draw(large(0.4), 1, rng_of(0)).fold_scores, "pass folds to draw"),
        (lambda: draw(large(1), 0, rng_of(0)), "a larger least eta would shorten"),
        (lambda: draw(model(2, [1, 1, 1]), 1, rng_of(0), folds=3), "folds is 3 and there are 2"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
