"""The rules for rates and limits, on curves whose truth is known by construction."""

import numpy as np
import pytest

from checker.engines.scaling import limit_rule, rate_rule
from checker.engines.scaling.curves import Curve

LINEAR = 80.0 * 4 ** np.arange(8)
QUADRATIC = np.array([40.0, 100, 400, 1600, 3200, 6400])
CONSTANT = 32.0 ** np.arange(1, 9)
REPEATS = 60
log = np.log


def observed(sizes, values, error, rng):
    return Curve(
        sizes, values + error * rng.standard_normal(len(sizes)), np.full(len(sizes), error)
    )


def rate_statuses(constant, sizes, error, **options):
    rng, tolerance = np.random.default_rng(0), 0.02 if options.get("sharp") else 0.1
    curves = (observed(sizes, log(constant(sizes)), error, rng) for _ in range(REPEATS))
    return [rate_rule.judge(curve, tolerance, **options).status for curve in curves]


def limit_judgements(discrepancy, sizes, error):
    rng = np.random.default_rng(0)
    curves = (observed(sizes, discrepancy(sizes), error, rng) for _ in range(REPEATS))
    columns = (Curve(c.sizes, c.values[:, None], c.errors[:, None]) for c in curves)
    return [limit_rule.judge(curve, None, 0.02, 0.02 / 3) for curve in columns]


BOUNDED = {
    "level": lambda n: 3 + 0 * n,
    "falling": lambda n: n**-0.3,
    "from below": lambda n: 5 * (1 - n**-0.5),
    "with the logarithm": lambda n: 4 * (1 - 1 / log(n)),
    "one term giving way": lambda n: 10 / (1 + 8 * n**-0.25),
    "logs against a power": lambda n: log(n) ** 3 / n**0.05,
    "a late plateau": lambda n: 2000 * n / (n + 2000),
    "a weak signal": lambda n: np.minimum(1e-6 * n, 9),
    "a step up": lambda n: 2 + 2 * n / (n + 1e6),
    "a slow sum": lambda n: 20 * (1 - n**-0.05),
}


@pytest.mark.parametrize("error", [1e-9, 0.003, 0.03, 0.2])
@pytest.mark.parametrize("sizes", [LINEAR, QUADRATIC, CONSTANT], ids=["linear", "square", "free"])
@pytest.mark.parametrize("name", BOUNDED)
def test_a_bounded_constant_never_fails(name, sizes, error):
    sharp = error < 1e-6 or sizes is CONSTANT
    assert "fails" not in rate_statuses(BOUNDED[name], sizes, error, sharp=sharp)


@pytest.mark.parametrize("name", ["level", "falling", "from below", "with the logarithm"])
def test_a_constant_that_has_settled_holds(name):
    assert rate_statuses(BOUNDED[name], LINEAR, 0.03).count("holds") > 0.9 * REPEATS


@pytest.mark.parametrize("error", [1e-9, 0.01, 0.05, 0.3])
@pytest.mark.parametrize("constant", [lambda n: n**0.1, lambda n: 1e-3 * n**0.1, log])
@pytest.mark.parametrize("sizes", [LINEAR, QUADRATIC], ids=["linear", "square"])
def test_a_tenth_in_the_exponent_or_a_logarithm_never_holds(constant, sizes, error):
    assert "holds" not in rate_statuses(constant, sizes, error)


@pytest.mark.parametrize(
    ("exponent", "sizes", "error", "sharp"),
    [
        (0.2, LINEAR, 0.04, False),
        (0.2, QUADRATIC, 0.01, False),
        (0.02, CONSTANT, 0.01, True),
        (0.02, LINEAR, 1e-9, True),
    ],
)
def test_growth_at_the_resolution_fails(exponent, sizes, error, sharp):
    statuses = rate_statuses(lambda n: 0.5 * n**exponent, sizes, error, sharp=sharp)
    assert statuses.count("fails") > 0.85 * REPEATS


def test_growth_below_a_constant_that_is_needed_elsewhere_does_not_fail():
    assert set(rate_statuses(np.sqrt, QUADRATIC, 0.01)) >= {"fails"}
    assert "fails" not in rate_statuses(np.sqrt, QUADRATIC, 0.01, ceiling=200)


def test_the_interval_of_an_exponent_covers_it():
    rng = np.random.default_rng(1)
    curves = (observed(LINEAR, 0.3 * log(LINEAR), 0.1, rng) for _ in range(400))
    exponents = [rate_rule.judge(curve, 0.1).exponent for curve in curves]
    assert 0.91 < np.mean([e.low(1.96) < 0.3 < e.high(1.96) for e in exponents]) < 0.98


VANISHING = {
    "root": lambda n: 3 / np.sqrt(n),
    "fourth root": lambda n: -(n**-0.25),
    "hundredth root": lambda n: n**-0.01,
    "logarithm": lambda n: 1 / log(n) + 2 / log(n) ** 2,
    "root of a logarithm": lambda n: 1 / np.sqrt(log(n)),
    "log log over log": lambda n: log(log(n)) / log(n),
    "extremes of normals": lambda n: 0.08 / log(n) ** 0.35,
    "fast and slow": lambda n: 10 / np.sqrt(n) + 1 / log(n),
    "hump": lambda n: log(n) / n**0.1,
    "rising hump": lambda n: log(n) ** 3 / n**0.1 / 100,
    "opposite signs": lambda n: 3 / np.sqrt(n) - 40 / n,
    "late start": lambda n: 1e4 / (n + 1e4),
    "a knee": lambda n: 2 / (1 + n / 10),
    "a later knee": lambda n: 0.2 / (1 + n / 160),
}


@pytest.mark.parametrize("error", [1e-9, 0.001, 0.02])
@pytest.mark.parametrize("sizes", [LINEAR, QUADRATIC, CONSTANT], ids=["linear", "square", "free"])
@pytest.mark.parametrize("name", VANISHING)
def test_a_vanishing_discrepancy_never_fails(name, sizes, error):
    failures = [each.status for each in limit_judgements(VANISHING[name], sizes, error)].count(
        "fails"
    )
    # A short ladder may end on the very top of a hump, which noise then makes look level.
    on_its_top = name == "hump" and sizes is QUADRATIC and error > 0.01
    assert failures <= on_its_top * REPEATS / 10


@pytest.mark.parametrize("error", [1e-9, 0.002, 0.02])
@pytest.mark.parametrize("bias", [0, 1, -1])
def test_an_asymptote_at_the_margin_never_holds(bias, error):
    judgements = limit_judgements(lambda n: 0.02 + bias / np.sqrt(n), LINEAR, error)
    assert "holds" not in [each.status for each in judgements]


@pytest.mark.parametrize(
    "discrepancy",
    [lambda n: 0.02 + 0 * n, lambda n: 0.02 + 5 / n, lambda n: 1 / n**0.5 - 0.05, lambda n: n**0.2],
)
def test_a_lasting_discrepancy_fails(discrepancy):
    statuses = [each.status for each in limit_judgements(discrepancy, LINEAR, 0.0004)]
    assert statuses.count("fails") > 0.85 * REPEATS


@pytest.mark.parametrize("pace", [0.25, 0.5, 1])
def test_pace_and_asymptote_are_measured(pace):
    judgements = limit_judgements(lambda n: 0.1 + 4 * n**-pace, LINEAR, 0.001)
    assert np.mean([each.low <= 0.1 <= each.high for each in judgements]) > 0.95
    assert np.mean([each.pace[1] <= pace <= each.pace[2] for each in judgements]) > 0.9


def test_a_bias_at_the_lowest_size_does_not_hide_a_level_discrepancy():
    judgements = limit_judgements(lambda n: 0.09 + 0.9 / n, CONSTANT, 0.003)
    assert [each.status for each in judgements].count("fails") > 0.85 * REPEATS


def test_a_steep_climb_that_has_just_ended_holds_but_one_that_goes_on_does_not():
    def climb(n):
        return 8 * np.tanh(n / 2e5)

    assert set(rate_statuses(climb, np.append(LINEAR[:-1], [1e6, 4e6]), 0.001)) == {"holds"}
    assert "holds" not in rate_statuses(lambda n: climb(n) * log(n), LINEAR * 4, 0.001)


def test_a_last_look_refutes_a_noisy_power_and_seldom_a_logarithm():
    def failures(constant):
        return rate_statuses(constant, QUADRATIC, 0.03, last_look=True).count("fails")

    assert failures(lambda n: n**0.35) > 0.6 * REPEATS
    assert failures(lambda n: log(n) ** 2) <= REPEATS / 20


def test_a_fall_that_heads_across_zero_does_not_last():
    values, errors = np.array([[71.5, 33.3, 10.1, 2.49], [0.66, 0.26, 0.08, 0.06]])[..., None] / 100
    approach = limit_rule.judge(
        Curve(np.array([20.0, 50, 200, 800]), values, errors), None, 0.02, 0.007
    )
    assert approach.status != "fails"
    assert approach.low < 0 < approach.high


def test_under_one_a_plateau_passes_and_a_logarithm_does_not():
    def levels_off(constant, sizes):
        curve = Curve(sizes, log(constant(sizes)), np.full(len(sizes), 1e-4))
        return rate_rule.levels_off_below_one(curve, 0.05)

    assert levels_off(lambda n: 1 - 0.9 / n**0.5, 2.0 ** np.arange(1, 8))
    assert not levels_off(lambda n: log(n) / 50, 10.0 ** np.arange(1, 8))


def test_three_even_points_at_the_end_of_a_slowing_climb_are_no_pure_power():
    values = log([5920.0, 9370, 12500, 14800, 16100, 16800, 17400])
    curve = Curve(16 / 10.0 ** np.arange(7)[::-1], values, np.full(7, 1e-9))
    assert rate_rule.judge(curve, 0.02, sharp=True).status != "fails"
