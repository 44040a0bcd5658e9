from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import checker
from checker import ridge
from checker.ridge.draws import Plan
from checker.ridge.strategies import Family
from properties.han_xu.tuning import large_folds, large_gaussian
from properties.han_xu.tuning.experiment import Study, section_4_families
from properties.han_xu.tuning.lazy_folds import cross_validate, gaussian_products
from properties.han_xu.tuning.oracle import regret, risks_along


@settings(derandomize=True, deadline=None, max_examples=15)
@given(section_4_families(K=2, covariances=large_folds.SPECTRA), st.integers(3, 9))
def test_folds_solved_side_by_side_are_those_of_the_library(family, folds):
    rng, etas = np.random.default_rng(0), large_gaussian.grid(family)
    setting = family.setting(250, rng)
    X, y, noise, Z = ridge.sample(setting, rng)
    plan = Plan(setting, etas, large_folds.TOLERANCE)
    folded = cross_validate(plan, folds, noise, lambda rows: rows @ Z.T, lambda rows: rows @ Z)
    tuned = ridge.kfold(X, y, etas, folds=folds)
    risks = risks_along(tuned.fit, setting)
    assert_allclose(folded.scores, tuned.scores, rtol=1e-3)
    assert_allclose(folded.dual_norms, np.linalg.norm(tuned.fit.duals, axis=1), rtol=1e-3)
    scales = regret(risks, 0, setting)[2]
    assert_allclose(folded.risks.T / scales, risks.T / scales, atol=2e-3)


def test_lazy_products_come_from_one_matrix():
    rng = np.random.default_rng(0)
    times, transposed = gaussian_products(90, 70, 16, rng)
    v = rng.standard_normal((3, 70))
    v[2] = v[0] - v[1]
    steps = []
    for _ in range(4):
        image = times(v)
        u = np.tanh(image / 9)
        steps.append((v, image, u, v := transposed(u)))
    vs, images, us, back = map(np.vstack, zip(*steps, strict=True))
    assert_allclose(us @ images.T, back @ vs.T, atol=1e-7)
    assert_allclose(times(vs[:4]), images[:4], atol=1e-9)


def test_lazy_products_have_the_moments_of_a_wishart_matrix():
    m, n, rng, moments = 20, 16, np.random.default_rng(0), []
    for _ in range(1500):
        times, transposed = gaussian_products(m, n, 4, rng)
        first = times(np.eye(2, n))
        second = transposed(first)
        moments.append([np.sum(rows[0] ** 2) for rows in (first, second, times(second))])
    expected = [m, m * (m + n + 1), m * (m**2 + n**2 + 3 * m * n + 3 * m + 3 * n + 4)]
    errors = np.std(moments, axis=0) / np.sqrt(len(moments))
    assert np.all(np.abs(np.mean(moments, axis=0) - expected) < 4 * errors)


WRONG_PENALTIES = {
    "the lower end": lambda eta: 0,
    "the upper end": lambda eta: 1e3,
    "twice the best": lambda eta: 2 * eta,
    "half the best": lambda eta: eta / 2,
}


@pytest.mark.parametrize("wrong", WRONG_PENALTIES.values(), ids=WRONG_PENALTIES)
def test_a_wrong_penalty_costs_more_than_the_coarse_resolution(wrong):
    family = Family(K=4, phi=Fraction(2), noise_var=0.5)
    rng, excesses = np.random.default_rng(0), []
    for _ in range(16):
        study = Study(rng, 800, family)
        distances = np.abs(study.fit.etas - wrong(family.noise_var))
        chosen, least, scale = study.regret(replace(study.gcv, scores=distances))
        excesses.append((chosen - least) / scale)
    assert np.mean(excesses, axis=0).max() > 0.05


def test_a_tuner_that_doubles_its_penalty_is_refuted():
    def doubled(study):
        etas = study.draw.etas
        moved = np.abs(etas - 2 * etas[study.gamma.argmin()])
        return large_gaussian.generalised(study._replace(gamma=moved))

    claim = replace(large_gaussian.generalised, sides=doubled)
    assert checker.check(claim).verdict == "refuted"
