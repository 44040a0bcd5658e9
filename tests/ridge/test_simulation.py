"""What `simulate` does to be fast leaves its risks within the tolerance."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from checker.ridge import RISKS, Setting, fixed_point, side_by_side, simulate
from checker.ridge.draws import Plan
from checker.ridge.pooling import pooled
from checker.ridge.simulation import plan_of

rng_of = np.random.default_rng
ETAS = np.linspace(0, 2, 7)


def small(m, n, unit=1.0, design="uniform"):
    return Setting(unit * np.geomspace(2, 0.5, n), np.full(n, n**-0.5), 9 * unit, m, design)


@pytest.mark.parametrize(("m", "n"), [(100, 200), (40, 300), (400, 80)])
@pytest.mark.parametrize("unit", [1, 1e-5, 1e5])
def test_designs_side_by_side_have_the_risks_that_each_has_alone(m, n, unit, monkeypatch):
    setting, etas = small(m, n, unit), unit * ETAS
    alone = Plan(setting, etas, 1e-10).risks(rng_of(0), 8)
    monkeypatch.setattr(Plan, "draw", None)
    assert_allclose(plan_of(setting, etas).risks(rng_of(0), 8), alone, rtol=0.01 / n**0.5)


@pytest.mark.parametrize("eta", [1e-30, 1e50])
def test_so_they_have_at_penalties_beyond_single_precision(eta):
    setting, etas = small(100, 200), [eta, 1]
    alone = Plan(setting, etas, 1e-10).risks(rng_of(0), 3)
    assert_allclose(plan_of(setting, etas).risks(rng_of(0), 3), alone, rtol=1e-3)


def test_a_batch_with_a_singular_design_is_solved_one_design_at_a_time(monkeypatch):
    def sometimes_repeats(rng, shape):
        values = rng.standard_normal(shape)
        if np.ndim(values) == 2 and rng.random() < 0.2:
            values[:, 0] = values[:, 1]
        return values

    setting, found, solve = small(100, 200, design=sometimes_repeats), [], side_by_side.risks
    monkeypatch.setattr(side_by_side, "risks", lambda *all: found.append(solve(*all)) or found[-1])
    together = plan_of(setting, ETAS).risks(rng_of(0), 16)
    assert found == [None]
    assert_allclose(together, Plan(setting, ETAS, 1e-10).risks(rng_of(0), 16), 1e-3, 1e-9)


N = 40_000
SIGNALS = {"uniform": rng_of(0).standard_normal(N) / N**0.5, "one": np.eye(1, N, N // 3)[0]}
SPECTRA = {
    "narrow": np.geomspace(2, 0.5, N),
    "wide": rng_of(1).lognormal(size=N),
    "singular": np.maximum(np.linspace(2, -0.2, N), 0),
}


@pytest.mark.parametrize("signal", SIGNALS)
@pytest.mark.parametrize("spectrum", SPECTRA)
@pytest.mark.parametrize("phi", [0.3, 3])
def test_pooling_moves_a_risk_by_the_tolerance_times_its_deviation(signal, spectrum, phi):
    setting = Setting(SPECTRA[spectrum], SIGNALS[signal], 0.1, round(phi * N))
    short = pooled(setting, 1e-4)
    assert len(short.spectrum.distinct) < N / 4
    assert (short.features, short.spectrum.rank) == (N, setting.spectrum.rank)
    exact, moved = fixed_point(setting, ETAS), fixed_point(short, ETAS)
    for name in RISKS:
        assert_allclose(getattr(moved, name), getattr(exact, name), rtol=1e-4 / N**0.5)


def test_pooled_draws_scatter_about_the_theory_as_draws_in_full_do():
    setting = Setting(np.geomspace(1.1, 1, N), SIGNALS["one"], 1.0, N // 4, noise="skewed")
    assert plan_of(setting, [1]).route == "eigenspace"
    short = simulate(setting, [1], draws=200)[list(RISKS)].to_numpy()
    full = Plan(setting, [1], 1e-4).risks(rng_of(0), 60)[..., 0]
    assert (abs(short.mean(axis=0) - full.mean(axis=0)) < 0.6 * short.std(axis=0)).all()
    assert_allclose(short.std(axis=0), full.std(axis=0), rtol=0.4)
