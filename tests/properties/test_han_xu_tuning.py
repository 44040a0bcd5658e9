"""The tools behind the claims of Section 4 do what those claims rely on."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

from checker import ridge
from checker.claims.run import PROFILES
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.tuning import experiment
from properties.han_xu.models.tuning.experiment import Study, excess_by_chance, folds
from properties.han_xu.models.tuning.large_gaussian import LargeStudy
from properties.han_xu.models.tuning.oracle import risks_of, scales
from properties.han_xu.section_3.theorem_3_4 import lowest_point
from properties.han_xu.section_4 import theorem_4_2, theorem_4_4, theorem_4_4_gaussian

WRONG_PENALTIES = {
    "the lower end": lambda eta: 0,
    "the upper end": lambda eta: 1e3,
    "twice the best": lambda eta: 2 * eta,
    "half the best": lambda eta: eta / 2,
}


@pytest.mark.parametrize("wrong", WRONG_PENALTIES.values(), ids=WRONG_PENALTIES)
def test_a_wrong_penalty_costs_more_than_the_coarse_resolution(wrong):
    family = RidgeFamily(K=4, phi=Fraction(2), noise_var=0.5)
    study = Study(np.random.default_rng(0), 400, family)
    risks = risks_of(study.draw).mean(axis=1)
    nearest, least = np.abs(study.etas - wrong(family.noise_var)).argmin(), risks.min(axis=1)
    excess = (risks[:, nearest] - least) / scales(least, study.setting)
    assert excess.max() > PROFILES["default"].coarse_resolution


@settings(derandomize=True, max_examples=15, deadline=None)
@given(experiment.tuning.given["family"].filter(lambda family: folds(family) < 30))
def test_each_data_set_of_a_study_is_tuned_as_the_library_tunes_it_alone(family):
    study = Study(np.random.default_rng(0), 75, family)
    X, sigma = study.X.astype(float), study.setting.covariance
    y = X @ study.signals[-1, 0] + study.noises[-1, 0]
    k = min(folds(family), len(y))
    assert study.gamma[-1] == pytest.approx(
        ridge.estimate_gamma(ridge.fit(X, y, study.etas)), rel=1e-3
    )
    assert study.fold_scores[-1] == pytest.approx(
        ridge.kfold(X, y, study.etas, folds=k).scores, rel=1e-3
    )

    etas, shares = study.etas[[3]], []
    tau = ridge.fixed_point(study.setting, etas).tau
    for (signal,), (noise,) in zip(study.signals, study.noises, strict=True):
        fit = ridge.fit(sigma.from_eigenbasis(X), X @ signal + noise, etas)
        intervals = ridge.intervals(fit, sigma, level=0.75, tau=tau)
        shares.append(intervals.coverage(sigma.from_eigenbasis(signal)))
    counted, _ = theorem_4_4.coverage_at(study, np.full(experiment.COUNT, 3))
    assert counted[1] == pytest.approx(np.mean(shares), abs=2e-3)


@pytest.mark.parametrize("phi", [Fraction(1, 4), Fraction(1), Fraction(4)])
def test_the_excess_that_chance_causes_is_a_little_below_its_forecast(phi):
    family, rng = RidgeFamily(phi=phi, design="uniform"), np.random.default_rng(0)
    tuned, least, scale = np.mean(
        [theorem_4_2.generalised(Study(rng, 400, family)) for _ in range(8)], axis=0
    )
    assert 1 / 4 < ((tuned - least) / scale).max() / excess_by_chance(family, 400) < 1


def test_coverage_from_lengths_agrees_with_counting_the_intervals():
    family, rng = RidgeFamily(covariance="two-level", low=0.5, high=2.0), np.random.default_rng(0)
    setting = family.setting(200_000, rng)
    # The theory of another penalty debiases wrongly, so that the coverage is far from nominal.
    draw, point = ridge.draw(setting, [0.2], rng, tolerance=1e-2), ridge.fixed_point(setting, [1])
    errors = draw.estimates[0] * (1 + point.tau / setting.eigenvalues) - setting.signal
    scores = abs(errors) * np.sqrt(setting.features * setting.eigenvalues) / draw.gamma
    counted = [np.mean(scores <= z) for z in (1.959964, 1.150349)]
    shares, nominal = theorem_4_4_gaussian.coverage_at(LargeStudy(family, draw, point), 0)
    assert shares == pytest.approx(counted, abs=0.004)
    assert nominal == pytest.approx(1 - theorem_4_4.ALPHAS)
    assert min(nominal - shares) > 0.1


def test_the_lowest_point_of_a_parabola_is_found_on_an_uneven_grid():
    etas = np.array([0, 0.1, 0.5, 2, 3])
    assert lowest_point(etas, (etas - 0.7) ** 2) == pytest.approx(0.7)
    assert lowest_point(etas, etas) == 0
