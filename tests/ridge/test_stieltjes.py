import mpmath
import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.ridge import RISKS, Setting, risk_slopes, stieltjes_risks, stieltjes_transform, theory


def printed(eigenvalues, energy, noise_var, phi, eta):
    """𝔪, 𝔪′, 𝔪″ and the risks of Theorem 3.2 as printed, in mpmath's working precision."""

    def z(m):
        return -1 / m + sum(x / (1 + x * m) for x in eigenvalues) / (len(eigenvalues) * phi)

    low, high = mpmath.mpf(1e-30), mpmath.mpf(1e30)
    for _ in range(40):
        m = mpmath.sqrt(low * high)
        low, high = (m, high) if z(m) < -eta / phi else (low, m)
    for _ in range(4):
        m -= (z(m) + eta / phi) / mpmath.diff(z, m)
    first = 1 / mpmath.diff(z, m)
    excess = eta * energy - noise_var
    core = phi * energy * m - excess * first
    return {
        "value": m,
        "first": first,
        "second": -mpmath.diff(z, m, 2) * first**3,
        "prediction": core / m**2 - noise_var,
        "estimation": energy * (1 - phi) + noise_var * m + eta / phi * excess * first,
        "in_sample": eta**2 / phi * core + noise_var * (phi - 2 * eta * m),
        "residual": eta**2 / phi * core,
    }


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    exponents=st.lists(st.floats(-6, 6), min_size=1, max_size=4),
    samples=st.sampled_from([12, 300, 600, 1199, 1200, 1201, 2400, 120_000]),
    log_eta=st.floats(-10, 8),
    noise_var=st.sampled_from([0.0, 0.3]),
)
def test_agrees_with_the_printed_formulas_in_high_precision(exponents, samples, log_eta, noise_var):
    eigenvalues, eta = 10.0 ** np.array(exponents), 10.0**log_eta
    setting = Setting(np.resize(eigenvalues, 1200), np.eye(1, 1200)[0] * 2, noise_var, samples)
    found = stieltjes_transform(setting, eta)._asdict() | dict(stieltjes_risks(setting, eta))
    slopes = risk_slopes(setting, eta)
    with mpmath.workdps(120):
        model = [mpmath.mpf(x) for x in eigenvalues], 4, noise_var, mpmath.mpf(samples) / 1200
        step = mpmath.mpf(eta) * 1e-30
        here, there = printed(*model, mpmath.mpf(eta)), printed(*model, eta + step)
        for name, value in here.items():
            assert found[name][0] == pytest.approx(float(value), rel=1e-9, abs=0), name
        for name in RISKS[:3]:
            slope = float((there[name] - here[name]) / step)
            assert slopes[name][0] == pytest.approx(slope, rel=1e-9, abs=0), name


@pytest.mark.parametrize("samples", [1, 8])
def test_is_the_transform_of_the_marchenko_pastur_law(samples):
    setting = Setting(np.ones(4), np.ones(4), 1, samples)
    ratio, z = 1 / setting.phi, 0.7 / setting.phi
    edges = (1 - np.sqrt(ratio)) ** 2, (1 + np.sqrt(ratio)) ** 2

    def integral(power):
        bulk, _ = scipy.integrate.quad(
            lambda x: 1 / (2 * np.pi * x * (x + z) ** power), *edges, weight="alg", wvar=(0.5, 0.5)
        )
        return bulk + max(0, 1 - ratio) / z**power

    found = np.concatenate(stieltjes_transform(setting, 0.7)[1:])
    assert found == pytest.approx([integral(1), integral(2), 2 * integral(3)], rel=1e-7)


def test_risks_are_those_of_a_signal_spread_evenly_over_a_long_spectrum():
    setting = Setting(np.geomspace(0.1, 10, 5000), np.full(5000, 0.02), 0.5, 2000)
    etas = [0, 1e-3, 1, 50]
    expected = theory(setting, etas)[["eta", *RISKS]].to_numpy()
    assert stieltjes_risks(setting, etas).to_numpy() == pytest.approx(expected, rel=1e-9)


def test_the_estimation_slope_carries_the_factor_that_proposition_3_3_drops():
    setting = Setting([1.0], [1.0], 1, 2)
    _, _, first, second = stieltjes_transform(setting, 2)
    assert risk_slopes(setting, 2).estimation[0] == pytest.approx(0.0571, abs=5e-5)
    assert 2 * first[0] - second[0] == pytest.approx(0.1141, abs=5e-5)


@pytest.mark.parametrize("function", [stieltjes_transform, stieltjes_risks, risk_slopes])
@pytest.mark.parametrize(
    ("etas", "message"), [([1, 0], "infinite at eta = 0"), (-1, "0 or more"), (np.nan, "finite")]
)
def test_refuses_penalties_where_the_transform_is_undefined(function, etas, message):
    with pytest.raises(ValueError, match=message):
        function(Setting([1, 2], [1, 0], 1, 2), etas)
