import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.ridge import RISKS, Setting, optimal_risks, stieltjes_risks


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    eigenvalues=st.lists(st.floats(0.01, 100), min_size=1, max_size=5),
    noise_var=st.floats(0.01, 100),
    samples=st.integers(1, 20),
)
def test_is_the_minimum_over_a_grid(eigenvalues, noise_var, samples):
    setting = Setting(eigenvalues, np.ones(len(eigenvalues)), noise_var, samples)
    best = optimal_risks(setting)
    curves = stieltjes_risks(setting, best.eta * np.geomspace(1e-3, 1e3, 61))
    assert best[1:] == pytest.approx(curves[list(RISKS[:3])].min().tolist(), rel=1e-12)


def test_isotropic_square_case_is_the_golden_ratio():
    golden = (np.sqrt(5) - 1) / 2
    assert optimal_risks(Setting([1], [1], 1, 1)) == pytest.approx((1, golden, golden, golden**2))


@pytest.mark.parametrize(("samples", "missed"), [(1, 3), (4, 0), (9, 0)])
def test_without_noise_only_the_unseen_part_of_the_signal_is_missed(samples, missed):
    best = optimal_risks(Setting(np.ones(4), np.ones(4), 0, samples))
    assert best == pytest.approx((0, missed, missed, 0))


def test_refuses_a_zero_signal():
    with pytest.raises(ValueError, match="signal has length 0"):
        optimal_risks(Setting([1, 2], [0, 0], 1, 1))
