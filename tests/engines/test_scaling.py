"""Limits and rates, from the claim to its verdict."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest
from hypothesis import strategies as st
from scipy import special, stats

from checker import Mean, Probability, experiment, limit, rate
from checker.claims.errors import ClaimError
from checker.claims.plain import decode_inputs
from checker.claims.run import Run
from checker.engines.deliberation import decide
from checker.engines.engine import mutations

QUICK, DEFAULT = Run(profile="quick"), Run()
UNIT = {"u": st.floats(0, 1)}


def check(claim, run=DEFAULT):
    return decide([claim], run)[0]


def measures(result):
    return {measure.name: measure for measure in result.measures}


def ols(power_of_n=1, power_of_p=1, power_of_sigma=2):
    over = {"n": (64, 65536), "p": (1, 1024), "sigma": (0.01, 100.0)}

    @rate("ols", over=over, assuming={"p ≤ n/4": lambda n, p: 4 * p <= n})
    def claim(rng, n, p, sigma):
        error = sigma**2 * rng.chisquare(p) / rng.chisquare(n - p + 1)
        return error, sigma**power_of_sigma * p**power_of_p / n**power_of_n

    return claim


def clt(law, batched=True):
    def sides(rng, size, draws=None):
        return (rng.gamma(size, size=draws) - size) / size**0.5, law

    return limit("clt", cost="constant")(sides if batched else lambda rng, size: sides(rng, size))


def coverage(level):
    @limit("coverage", cost="constant")
    def claim(rng, size, draws):
        return Probability(abs(rng.standard_t(size, draws)) < 1.96), level

    return claim


@pytest.mark.parametrize(
    ("cost", "wrong_by", "verdicts"),
    [
        ("linear", 0, {"supported"}),
        ("linear", 0.1, {"inconclusive", "refuted"}),
        ("linear", 0.2, {"refuted"}),
        ("quadratic", 0.2, {"refuted"}),
        ("constant", 0, {"supported"}),
        ("constant", 0.02, {"refuted"}),
    ],
)
def test_the_resolution_of_a_noisy_rate(cost, wrong_by, verdicts):
    def sides(rng, size, draws):
        return abs(rng.standard_normal(draws)) / size**0.5, size ** (-0.5 - wrong_by)

    result = check(rate("a", cost=cost)(sides))
    assert result.verdict in verdicts
    exponent = measures(result)["exponent in size"]
    assert abs(exponent.value - wrong_by) < 2 * (exponent.high - exponent.low)
    assert exponent.interval() in result.summary


def test_a_missing_logarithm_is_not_supported():
    largest = rate("a", cost="constant")(lambda rng, size: (np.log(size) + rng.gumbel(), 1))
    assert check(largest).verdict == "inconclusive"


@pytest.mark.parametrize(
    "claim",
    [
        limit("cosine", cost="constant")(lambda size: ((1 - np.cos(1 / size)) * size**2, 0.5)),
        rate("sine", cost="constant")(lambda size: (abs(np.sin(1 / size) - 1 / size), size**-3.0)),
        rate("stirling", cost="constant")(
            lambda size: (
                abs(
                    special.gammaln(size) - (size - 0.5) * np.log(size) + size - 0.9189385332046727
                ),
                1 / size,
            )
        ),
    ],
    ids=lambda claim: claim.id,
)
def test_a_ladder_ends_where_rounding_takes_over(claim):
    result = check(claim)
    assert result.verdict == "supported"
    assert "machine arithmetic" in result.summary


def test_a_failure_at_odd_sizes_only_is_found():
    assert check(limit("a", cost="linear")(lambda size: (1 + size % 2, 1))).verdict == "refuted"


def test_a_function_that_needs_even_sizes_still_passes_and_says_so():
    pairs = limit("a", cost="linear")(lambda size: (np.ones(size).reshape(-1, 2).mean(), 1))
    result = check(pairs, QUICK)
    assert result.verdict == "supported"
    assert "Odd sizes were not checked" in result.summary


@pytest.mark.parametrize("seed", range(3))
def test_an_error_in_three_percent_of_the_families_is_refuted(seed):
    @limit("a", given=UNIT, cost="linear")
    def corner(rng, size, u):
        return rng.chisquare(size) / size, 1.2 if 0.61 < u < 0.64 else 1

    result = check(corner, Run(seed=seed))
    assert result.verdict == "refuted"
    assert 0.61 < float(result.counterexample.shown["u"]) < 0.64


@pytest.mark.parametrize(
    "claim",
    [
        limit("limit", given=UNIT, cost="linear")(lambda rng, size, u: (rng.gamma(size) / size, 1)),
        rate("rate", given=UNIT, cost="linear")(lambda rng, size, u: (rng.gamma(9 + u), 9)),
        ols(),
        clt(stats.norm()),
        coverage(0.95),
        limit("mean", cost="constant")(
            lambda rng, size, draws: (Mean(rng.standard_t(size + 9, draws) ** 2), 1)
        ),
    ],
    ids=lambda claim: claim.id,
)
def test_a_pass_kills_its_mutants_and_their_certificates_replay(claim):
    result = check(claim)
    assert result.verdict == "supported"
    assert result.plots
    assert bool(result.resolution.share) == bool(claim.given)
    assert not claim.given or (result.instances >= 100 and result.resolution.share <= 0.03)
    mutants = [replace(claim, mutation=mutation) for mutation in mutations(claim, result)]
    killed = decide(mutants, DEFAULT)
    assert [each.verdict for each in killed] == ["refuted"] * len(mutants)
    certified = replace(mutants[-1], examples=[decode_inputs(killed[-1].counterexample.inputs)])
    assert check(certified, Run(search=False)).verdict == "refuted"


def test_over_measures_an_exponent_for_each_parameter():
    assert set(measures(check(ols()))) == {
        f"exponent in {x}" for x in ("n", "p", "sigma", "1/sigma")
    }


@pytest.mark.parametrize(
    ("wrong", "name"),
    [({"power_of_n": 1.3}, "n"), ({"power_of_p": 0.5}, "p"), ({"power_of_sigma": 2.5}, "1/sigma")],
)
def test_over_refutes_an_error_in_any_one_parameter(wrong, name):
    result = check(ols(**wrong))
    assert result.verdict == "refuted"
    assert measures(result)[f"exponent in {name}"].low > 0.1


def test_over_follows_the_edge_of_the_hypotheses():
    @rate("a", over={"n": (8, 4096), "p": (1, 4096)}, assuming={"p < n": lambda n, p: p < n})
    def near_square(n, p):
        return p / (n - p), p / n

    assert check(near_square).verdict == "refuted"


@pytest.mark.parametrize("over", [{"n": 5}, {"n": (0, 9)}, {"n": (5, 6)}, {"n": (1, np.inf)}, [1]])
def test_a_bad_range_is_refused_where_it_is_written(over):
    with pytest.raises(ClaimError, match=r"test_scaling.py:\d+: over"):
        rate("a", over=over)


def test_a_law_is_resolved_to_a_kolmogorov_distance_of_two_percent():
    assert check(clt(stats.norm(), batched=False), QUICK).verdict == "supported"
    shifted = check(clt(stats.norm(0.055)))  # a distance of 0.022
    assert shifted.verdict == "refuted"
    assert 0.015 < measures(shifted)["asymptote"].value < 0.03


@pytest.mark.parametrize(("mean", "verdict"), [(2, "supported"), (2.3, "refuted")])
def test_a_discrete_limit_law(mean, verdict):
    def sides(rng, size, draws):
        return rng.binomial(size, 2 / size, draws), stats.poisson(mean)

    assert check(limit("a", cost="constant")(sides)).verdict == verdict


def test_a_probability_inside_a_limit_need_not_concentrate():
    one_at_a_time = limit("a", cost="constant")(
        lambda rng, size: (Probability(rng.standard_t(size) > 0), 0.5)
    )
    assert check(one_at_a_time, QUICK).verdict == "supported"
    assert check(coverage(0.9)).verdict == "refuted"


def test_a_heavy_tailed_mean_inside_a_limit_is_not_refuted():
    def sides(rng, size, draws):
        return Mean(1 + rng.pareto(1.1, draws)), 11

    result = check(limit("a", cost="constant")(sides), QUICK)
    assert result.verdict == "inconclusive"
    assert "heavy" in result.summary


def test_a_discrepancy_that_never_concentrates_is_refuted():
    result = check(limit("a", cost="linear")(lambda rng, size: (rng.normal(1, 0.2), 1)))
    assert result.verdict == "refuted"
    assert "spread" in result.summary


@pytest.mark.parametrize("seed", range(3))
def test_a_limit_that_is_reached_logarithmically_is_not_refuted(seed):
    @limit("a", cost="linear")
    def largest_normal(rng, size):
        return special.ndtri(rng.random() ** (1 / size)), np.sqrt(2 * np.log(size))

    assert check(largest_normal, Run(profile="quick", seed=seed)).verdict != "refuted"


def test_a_family_that_floats_decide_refutes_nothing():
    tiny = {"sigma": st.just(1e-30)}
    lost = limit("a", given=tiny, cost="linear")(lambda size, sigma: ((1 + sigma) - 1, sigma))
    assert check(lost).verdict == "inconclusive"


def test_claims_share_draws_and_do_not_affect_each_other():
    made = []

    @experiment("sample", given={"scale": st.integers(1, 3)}, cost="linear")
    def sample(rng, size, scale):
        made.append(size)
        return scale * rng.exponential(size=size), scale

    first = limit("first", experiment=sample)(lambda seen: (seen[0].mean(), seen[1]))
    twin = limit("twin", experiment=sample)(first)
    broken = limit("broken", experiment=sample)(lambda seen: 1 / 0)
    alone, cost = check(first, QUICK), len(made)
    made.clear()
    together = decide([broken, twin, first], QUICK)
    assert [result.verdict for result in together] == ["error", "supported", "supported"]
    assert msgspec.structs.replace(together[2], seconds=alone.seconds) == alone
    assert len(made) < 1.2 * cost


@pytest.mark.parametrize(
    ("assuming", "verdict"), [({}, "refuted"), ({"x ≤ 4": lambda x: x <= 4}, "supported")]
)
def test_a_real_range_leads_on_unless_the_hypotheses_end_it(assuming, verdict):
    over = {"x": (0.001, 4.0), "n": (1, 1000)}
    assert (
        check(rate("a", over=over, assuming=assuming)(lambda x, n: (9 * x * x, x))).verdict
        == verdict
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_median_between_two_atoms_does_not_stall_a_rate(seed):
    either = rate("a", cost="linear")(lambda rng, size: (rng.choice([0.004, 1.1]), 1))
    assert check(either, Run(seed=seed)).verdict == "supported"


def test_a_bound_that_is_loose_beyond_any_power_passes_with_no_resolution():
    result = check(rate("a", cost="constant")(lambda size: (0.9**size, 1 / size)))
    assert (result.verdict, result.resolution) == ("supported", None)
    assert check(rate("b", cost="constant")(lambda size: (0, 1 / size))).verdict == "inconclusive"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("slack", [0, 0.02, 0.3])
def test_the_stated_resolution_is_refuted_however_loose_the_rate(slack, seed):
    @rate("a", cost="constant")
    def loose(rng, size, draws):
        return (1 + 8 / size) * rng.exponential(size=draws), size**slack

    run = Run(profile="quick", seed=seed)
    result = check(loose, run)
    assert slack + 0.015 < result.resolution.value < slack + 0.08
    assert check(replace(loose, mutation=mutations(loose, result)[0]), run).verdict == "refuted"


def test_a_ladder_that_starts_high_still_has_rungs_enough_to_refute():
    off = limit("a", smallest=100)(lambda rng, size: (1 + rng.standard_normal() / size, 1.45))
    assert check(off, QUICK).verdict == "refuted"


def test_screening_looks_past_a_slow_start_where_sizes_are_free():
    @limit("a", given=UNIT, cost="constant")
    def slow(size, u):
        return 1 + 1e4 * (1 + u) / size**0.5, 1.2 if 0.2 < u < 0.25 else 1

    assert check(slow).verdict == "refuted"


def test_a_law_is_frozen_once_and_scipy_is_left_as_it_was():
    laws = []

    def sides(rng, size):
        laws.append(stats.expon(0, 2))
        return rng.exponential(2), laws[-1]

    assert check(limit("a", cost="constant")(sides), QUICK).verdict == "supported"
    assert len(set(map(id, laws))) < len(laws) / 100
    assert stats.expon(0, 2) is not stats.expon(0, 2)


def ridge(height):
    @rate("a", over={"n": (1, 10**9), "b": (0.01, 1000.0)})
    def claim(n, b):
        return 1 + height(b) / (n / b**2 + b**2 / n), 1

    return [check(claim, Run(seed=seed)).verdict for seed in range(8)]


def test_a_term_that_matters_only_where_two_regimes_meet_is_found():
    verdicts = ridge(lambda b: 3 * b**0.5)
    assert "supported" not in verdicts
    assert verdicts.count("refuted") >= len(verdicts) / 2


def test_a_level_ridge_refutes_nothing():
    assert "refuted" not in ridge(lambda b: 30)


def test_a_path_that_the_hypotheses_stop_far_below_one_leads_nowhere():
    @rate("a", over={"x": (1e-6, 100.0)}, assuming={"x ≤ 0.001": lambda x: x <= 1e-3})
    def faint(x):
        return x * x, x

    assert check(faint).verdict == "supported"


@pytest.mark.parametrize("end", [30.0, 10 * np.pi])
def test_a_range_that_ends_at_an_unround_number_still_leads_on(end):
    growing = rate("a", over={"x": (0.01, end)})(lambda x: (1e-4 * x**1.5, x))
    assert check(growing).verdict != "supported"
