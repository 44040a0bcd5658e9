"""The papers' estimators behind scikit-learn's interface, for use on data."""

from importlib.util import find_spec

if find_spec("sklearn") is None:
    raise ModuleNotFoundError(
        "checker.estimators needs scikit-learn; install it with: pip install 'ridgecheck[sklearn]'",
        name="sklearn",
    )

from checker.estimators.ridge import TunedRidge as TunedRidge
from checker.estimators.ridge_function import RidgeFunctionRegressor as RidgeFunctionRegressor
