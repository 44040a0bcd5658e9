import runpy
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold
from sklearn.utils.estimator_checks import parametrize_with_checks

from checker import estimators, ridge
from checker.estimators import TunedRidge


@parametrize_with_checks([TunedRidge(), TunedRidge(cv=3)])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.fixture
def study():
    """A wide data set far from the origin, with its covariance, signal and setting."""
    rng, names = np.random.default_rng(0), [f"x{j}" for j in range(600)]
    setting = ridge.Setting(np.linspace(0.5, 2, 600), rng.standard_normal(600) / 25, 2.0, 400)
    X, y, *_ = ridge.sample(setting, rng)
    return pd.DataFrame(X + 10, columns=names), pd.Series(y + 3), setting


@pytest.mark.parametrize("cv", [None, 5, KFold(4, shuffle=True, random_state=0)])
def test_the_fit_is_ridge_at_a_penalty_near_the_best(study, cv):
    X, y, setting = study
    model = TunedRidge(cv=cv).fit(X, y)
    assert_allclose(model.predict(X), Ridge(alpha=model.alpha_).fit(X, y).predict(X))
    chosen, best = ridge.theory(setting, [model.eta_, 2.0]).itertuples()
    assert chosen.prediction < 1.1 * best.prediction
    assert model.tau_ == pytest.approx(chosen.tau, rel=0.01)
    assert model.gamma_ == pytest.approx(chosen.gamma, rel=0.1)


def test_a_covariance_gives_the_noise_and_intervals_by_name(study):
    X, y, setting = study
    model = TunedRidge(covariance=setting.eigenvalues, level=0.8).fit(X, y)
    table = model.intervals_
    assert list(table.index) == list(X.columns)
    assert ((table.low < setting.signal) & (setting.signal < table.high)).mean() == pytest.approx(
        0.8, abs=0.06
    )
    assert model.noise_var_ == pytest.approx(2, rel=0.4)
    diagonal = pd.Series(setting.eigenvalues, X.columns)[::-1]
    for shuffled in diagonal, pd.DataFrame(np.diag(diagonal), diagonal.index, diagonal.index):
        assert_allclose(model.set_params(covariance=shuffled).fit(X, y).intervals_, table)
    with pytest.raises(ValueError, match="covariance has no entry labelled 'x599'"):
        model.set_params(covariance=diagonal[1:]).fit(X, y)
    assert not hasattr(model.set_params(covariance=None).fit(X, y), "intervals_")


def test_importing_without_scikit_learn_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    with pytest.raises(ModuleNotFoundError, match=r"pip install 'ridgecheck\[sklearn\]'"):
        runpy.run_path(estimators.__file__)
