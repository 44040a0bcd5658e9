"""Figures 1 and 2 of Han and Xu, at the settings of Section 5. They have no part in any verdict."""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike

from checker import Panel, Series, figure, ridge
from checker.decomposition import decompose
from checker.laws import on_sphere
from checker.ridge import Array, Setting
from checker.ridge.covariance import CosineRotation
from properties.han_xu.models.tuning.oracle import risks_along

# Σ = BULK · I + SPIKE · 11ᵀ.
BULK, SPIKE = 1.99, 0.01
ETAS = np.linspace(0, 1.5, 31)
FINE_ETAS = np.linspace(0, 1.5, 160)
ASPECTS, FINE_ASPECTS = np.linspace(0.5, 1.5, 4), np.linspace(0.5, 1.5, 21)
PERCENTILES = (0, 10, 25, 50, 75, 90, 100)
LEVEL = 0.95
NAMES = {"prediction": "prediction", "estimation": "estimation", "in_sample": "in-sample"}

SETTINGS = (
    "The covariance is Σ = 1.99·I + 0.01·11ᵀ, and the design and the noise follow Student's t with "
    "10 degrees of freedom, scaled to variance 1. That law is not sub-Gaussian and the top "
    "eigenvalue grows with n, so these settings lie outside the theorems' hypotheses."
)


@figure(
    "hx.figure-1",
    title="Figure 1: one penalty minimises all three risks",
    caption="m = 100, n = 200 and μ0 is on the unit sphere. In the first two panels, lines are the "
    "theory and points are means of 200 draws, with 95% confidence intervals. The third minimises "
    "each mean risk over 160 penalties for each of 500 signals, which share their 200 designs, "
    f"and shows percentiles of the minimiser less η* = 1. {SETTINGS}",
)
def phase_transition(rng: np.random.Generator) -> list[Panel]:
    signal = on_sphere(rng, 1, 200, radius=1)[0]
    return [
        _risk_curves("With noise: η* = 1", _setting(signal, 1.0, 100), rng),
        _risk_curves("Without noise: η* = 0", _setting(signal, 0.0, 100), rng),
        _minimisers(on_sphere(rng, 500, 200, radius=1), rng),
    ]


@figure(
    "hx.figure-2",
    title="Figure 2: cross-validation tunes all three risks, and the intervals",
    caption="m = 500, with 31 penalties from 0 to 1.5 and 5 folds. Points are means of 100 draws "
    "(6 in the quick profile), with 95% confidence intervals, moved apart sideways to be legible. "
    "Lines are the theory at η* = 1, the oracle penalty. The paper gives no signal or noise "
    "level for this figure; here ‖μ0‖ = σ = 1, as in Figure 1, and η = 0 is left out when m ≥ n, "
    f"as it is from Ξ_L. {SETTINGS}",
)
def cross_validation(rng: np.random.Generator, level: int) -> list[Panel]:
    settings, finer = (
        [_setting(on_sphere(rng, 1, round(500 / phi), radius=1)[0], 1.0, 500) for phi in aspects]
        for aspects in (ASPECTS, FINE_ASPECTS)
    )
    draws = np.array([[_tune(s, rng) for s in settings] for _ in range(100 if level else 6)])
    *risks, coverage, length = (
        dict(zip(("GCV", "5-fold", "oracle"), by_rule, strict=True))
        for by_rule in draws.transpose(2, 3, 0, 1)
    )
    optimal = [ridge.optimal_risks(setting) for setting in finer]
    risk_series = []
    for (risk, name), by_rule in zip(NAMES.items(), risks, strict=True):
        theory = [getattr(best, risk) for best in optimal]
        risk_series += [
            _line(f"{name}, theory", FINE_ASPECTS, theory, name),
            _means(f"{name}, GCV", np.subtract(ASPECTS, 0.012), by_rule["GCV"], name),
            _means(f"{name}, 5-fold", np.add(ASPECTS, 0.012), by_rule["5-fold"], name),
        ]
    nominal = _line("nominal", ASPECTS, [LEVEL] * len(ASPECTS), "theory")
    predicted = _line("theory at η*", FINE_ASPECTS, list(map(_first_length, finer)), "theory")
    aspect = "aspect ratio φ = m/n"
    return [
        Panel("The risks at the tuned penalty", aspect, "risk", risk_series),
        Panel("Coverage of 95% intervals", aspect, "mean coverage", [nominal, *_rules(coverage)]),
        Panel(
            "Length of the first feature's interval", aspect, "length", [predicted, *_rules(length)]
        ),
    ]


def _risk_curves(title: str, setting: Setting, rng: np.random.Generator) -> Panel:
    theory = ridge.fixed_point(setting, FINE_ETAS)
    draws = [ridge.draw(setting, ETAS[::2], rng) for _ in range(200)]
    series = []
    for risk, name in NAMES.items():
        simulated = np.array([getattr(draw, risk) for draw in draws])
        series += [
            _line(f"{name}, theory", FINE_ETAS, getattr(theory, risk), name),
            _means(f"{name}, simulated", ETAS[::2], simulated, name),
        ]
    return Panel(title, "penalty η", "risk", series)


def _minimisers(signals: Array, rng: np.random.Generator) -> Panel:
    setting, total = _setting(signals[0], 1.0, 100), np.zeros(())
    for _ in range(200):
        noises = ridge.LAWS["t10"](rng, (len(signals), setting.samples))
        total = total + risks_of_many(ridge.sample(setting, rng).X, signals, noises, FINE_ETAS)
    series = [
        _line(name, PERCENTILES, np.percentile(FINE_ETAS[best] - 1, PERCENTILES), name)
        for name, best in zip(NAMES.values(), total.argmin(axis=2), strict=True)
    ]
    return Panel("The best penalty over 500 signals", "percentile", "best η − η*", series)


def risks_of_many(X: Array, signals: Array, noises: Array, etas: Array) -> Array:
    """The three risks, by signal and by penalty. Expanding the squares spares 80,000 estimates."""
    left, values, right = decompose(X)
    filters = (values / (values**2 + X.shape[1] * etas[:, None])).T
    along = signals @ right
    observed = along * values + noises @ left

    def squared_distance(weights: Array | float) -> Array:
        cross = (weights * along * observed) @ filters
        start = np.sum(weights * along**2, axis=1, keepdims=True)
        return np.asarray(start - 2 * cross + (weights * observed**2) @ filters**2)

    unseen = np.sum(signals**2, axis=1) - np.sum(along**2, axis=1)
    estimation = squared_distance(1.0) + unseen[:, None]
    sums = (observed * right.sum(axis=0)) @ filters - signals.sum(axis=1, keepdims=True)
    in_sample = squared_distance(values**2) / X.shape[1]
    return np.array([BULK * estimation + SPIKE * sums**2, estimation, in_sample])


def _tune(setting: Setting, rng: np.random.Generator) -> Array:
    """The three risks, the coverage and the length, each under GCV, 5 folds and η* = 1."""
    X, y, *_ = ridge.sample(setting, rng)
    folded = ridge.kfold(X, y, ETAS if setting.phi < 1 else ETAS[1:], folds=5)
    fit = folded.fit
    by_gcv, by_oracle = ridge.estimate_gamma(fit).argmin(), np.abs(fit.etas - 1).argmin()
    tau = ridge.fixed_point(setting, fit.etas).tau
    bounds = ridge.intervals(fit, setting.covariance, level=LEVEL, tau=tau)
    rows = [*risks_along(fit, setting), bounds.coverage(setting.signal)]
    chosen = np.array([by_gcv, folded.index, by_oracle])
    return np.array([*rows, 2 * bounds.half_widths[:, 0]])[:, chosen]


def _first_length(setting: Setting) -> float:
    n = setting.features
    precision = (1 - SPIKE / (BULK + SPIKE * n)) / BULK
    gamma = math.sqrt((setting.noise_var + ridge.optimal_risks(setting).prediction) / setting.phi)
    return float(2 * scipy.special.ndtri((1 + LEVEL) / 2) * gamma * math.sqrt(precision / n))


def _setting(signal: Array, noise_var: float, samples: int) -> Setting:
    return Setting(covariance(len(signal)), signal, noise_var, samples, "t10", "t10")


def covariance(n: int) -> ridge.Covariance:
    """Σ of Section 5.1. The first vector of the cosine basis is the constant one."""
    return ridge.Covariance(BULK + SPIKE * n * np.eye(1, n)[0], CosineRotation(np.ones(n)))


def _line(name: str, x: ArrayLike, y: ArrayLike, group: str) -> Series:
    return Series(name, np.asarray(x).tolist(), np.asarray(y).tolist(), group=group)


def _means(name: str, x: ArrayLike, draws: Array, group: str) -> Series:
    mean, count = draws.mean(axis=0), len(draws)
    reach = scipy.special.stdtrit(count - 1, 0.975) * draws.std(axis=0, ddof=1) / math.sqrt(count)
    low, high = (mean - reach).tolist(), (mean + reach).tolist()
    return Series(name, np.asarray(x).tolist(), mean.tolist(), low, high, "points", group)


def _rules(by_rule: dict[str, Array]) -> list[Series]:
    """Side by side, so that the error bars do not hide each other."""
    return [
        _means(rule, np.add(ASPECTS, 0.02 * place), draws, rule)
        for place, (rule, draws) in enumerate(by_rule.items(), start=-1)
    ]
