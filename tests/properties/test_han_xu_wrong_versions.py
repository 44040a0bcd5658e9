"""Statements that are close to those of Han and Xu, and false, are refuted."""

import copy
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st

from checker import Probability, check, ridge
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.appendix_b import lemma_b_3_probability
from properties.han_xu.models import settings
from properties.han_xu.models.exact import stepped
from properties.han_xu.models.hypotheses import NOISE
from properties.han_xu.models.sampled.replicates import averaged
from properties.han_xu.models.tuning import large_gaussian
from properties.han_xu.models.tuning.oracle import risks_of, scales
from properties.han_xu.section_2 import proposition_2_1_constants
from properties.han_xu.section_3 import remark_1, theorem_3_1, theorem_3_2_most_signals
from properties.han_xu.section_4 import theorem_4_2_gaussian, theorem_4_3, theorem_4_3_bias


def verdict(claim, sides, **changes):
    return check(replace(claim, sides=sides, **changes), profile="quick").verdict


def test_one_and_a_half_times_the_gcv_penalty_is_not_optimal():
    def inflated(rng, size, family):
        grid = large_gaussian.grid(family)
        etas = np.union1d(grid, 1.5 * grid)
        draw = ridge.draw(family.by_eigenspace(size, rng), etas, rng, tolerance=1e-3)
        chosen = grid[draw.gamma[np.isin(etas, grid)].argmin()]
        risks = risks_of(draw)
        least = risks.min(axis=1)
        return risks[:, np.searchsorted(etas, 1.5 * chosen)], least, scales(least, draw.setting)

    assert verdict(theorem_4_2_gaussian.generalised, inflated, experiment=None) == "refuted"


def test_on_other_designs_the_penalty_that_fits_the_folds_worst_is_not_optimal():
    def worst(study):
        study = copy.copy(study)
        study.fold_scores = -study.fold_scores
        return theorem_4_3.k_fold(study)

    assert verdict(theorem_4_3.k_fold, worst) == "refuted"


def test_the_test_error_does_not_concentrate_faster_than_lemma_b_3_says():
    def faster(rng, draws, law, b, m, C):
        means = lemma_b_3_probability.mean_squares(rng, draws, m, np.array([b, 1]), law)
        t = m**lemma_b_3_probability.RHOS
        distances = C * max(1, b**2) * t**0.5 / m
        return Probability(abs(means - b**2 - 1)[:, None] > distances), C * np.exp(-t / C)

    assert verdict(lemma_b_3_probability.strays, faster) == "refuted"


def test_gamma_is_not_bounded_without_a_bound_on_the_signal():
    def any_length(family, least, norm):
        return proposition_2_1_constants.gamma_is_of_order_one(replace(family, norm=norm), least)

    changes = {
        "over": stepped.LEAST | {"norm": (1e-3, 1e5)},
        "assuming": stepped.REGULAR | NOISE,
    }
    assert (
        verdict(proposition_2_1_constants.gamma_is_of_order_one, any_length, **changes) == "refuted"
    )


def test_tau_is_not_of_order_one_without_a_bound_on_the_harmonic_mean(monkeypatch):
    def mostly_sunk(family, least):
        n = stepped.FEATURES
        sizes = [n // 4, 3 * n // 4]
        return ridge.Setting.by_eigenspace([1, least], sizes, [1, 0], 1, family.samples(n))

    monkeypatch.setattr(proposition_2_1_constants, "with_least_eigenvalue", mostly_sunk)
    assert (
        check(proposition_2_1_constants.tau_is_of_order_one, profile="quick").verdict == "refuted"
    )


@pytest.mark.parametrize("risk", ["prediction", "in_sample"])
def test_a_risk_that_is_a_thousandth_off_is_refuted(risk):
    def off(seen):
        empirical, printed = getattr(theorem_3_1, risk)(seen)
        return empirical, 1.001 * printed

    assert verdict(remark_1.down_to_interpolation, off) == "refuted"


def wrong_when_anisotropic_and_ridgeless(by):
    def sides(seen):
        empirical, printed = theorem_3_1.prediction(seen)
        anisotropic = len(seen.setting.spectrum.distinct) > 1
        return empirical, printed * (1 + by * anisotropic * (seen.etas == 0))

    return sides


def test_a_risk_that_is_wrong_only_when_anisotropic_and_ridgeless_is_refuted():
    wrong = wrong_when_anisotropic_and_ridgeless(0.001)
    assert verdict(remark_1.down_to_interpolation, wrong) == "refuted"


def test_so_it_is_on_other_designs():
    wrong = averaged(wrong_when_anisotropic_and_ridgeless(0.3))
    assert verdict(remark_1.down_to_interpolation_elsewhere, wrong) == "refuted"


def test_the_bias_of_k_folds_does_not_fall_like_the_square():
    def squared(rng, family, k):
        return theorem_4_3_bias.bias(rng, family, k)[0], 1 / k**2

    cheap = {"family": st.just(RidgeFamily(K=4, phi=Fraction(1, 4), noise_var=4.0))}
    assert verdict(theorem_4_3_bias.bias, squared, given=cheap) == "refuted"


def test_exceptional_signals_are_not_as_rare_as_a_faster_bound_says():
    def faster(rng, draws, family, n, C):
        event, _ = theorem_3_2_most_signals.exceptional_signals(rng, draws, family, n, C)
        return event, C / settings.EPSILONS * np.exp(-n * settings.EPSILONS / C)

    assert verdict(theorem_3_2_most_signals.exceptional_signals, faster) == "refuted"
