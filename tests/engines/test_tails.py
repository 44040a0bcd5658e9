"""Bounds on probabilities and means, from the claim to its verdict."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st

from checker import Mean, Probability, tail
from checker.claims.errors import ClaimError
from checker.claims.plain import decode_inputs
from checker.claims.run import Run
from checker.engines.deliberation import decide
from checker.engines.engine import mutations

QUICK, DEFAULT = Run(profile="quick"), Run()


def check(claim, run=DEFAULT):
    return decide([claim], run)[0]


def replays(claim, result):
    certified = replace(claim, examples=[decode_inputs(result.counterexample.inputs)])
    return check(certified, Run(search=False)).verdict == "refuted"


def chi_square(exponent):
    @tail("chi-square", over={"n": (1, 4096), "t": (0.1, 1000.0)}, unknown="C")
    def claim(rng, draws, n, t, C):
        return Probability(abs(rng.chisquare(n, draws) - n) >= t), 2 * np.exp(-exponent(n, t) / C)

    return claim


def norm(bound):
    @tail("norm", over={"d": (1, 10**6), "t": (0.1, 10.0)}, unknown="C")
    def claim(rng, draws, d, t, C):
        return Probability(rng.chisquare(d, draws) ** 0.5 > C * bound(d, t)), 2 * np.exp(-(t**2))

    return claim


@pytest.mark.parametrize("failure_on_the_left", [True, False])
def test_a_violation_at_one_in_a_million_is_found(failure_on_the_left):
    @tail("a", given={"t": st.floats(0, 8)})
    def contaminated(rng, draws, t):
        exceeds = (rng.standard_normal(draws) > t) | (rng.random(draws) < 1e-6)
        bound = np.exp(-(t**2) / 2)
        return (
            (Probability(exceeds), bound)
            if failure_on_the_left
            else (1 - bound, Probability(~exceeds))
        )

    result = check(contaminated)
    assert result.verdict == "refuted"
    assert replays(contaminated, result)


def test_a_pass_says_what_it_saw_and_kills_its_mutants():
    @tail("a", given={"t": st.floats(0, 8), "scale": st.floats(0.5, 2)})
    def gaussian(rng, draws, t, scale):
        return Probability(rng.normal(0, scale, draws) > t * scale), np.exp(-(t**2) / 2) / 2

    result = check(gaussian)
    assert result.verdict == "supported"
    assert result.instances >= 1000
    assert result.resolution.rarest <= 1e-6
    assert 0 < result.resolution.share < 0.03
    assert result.plots
    mutants = [replace(gaussian, mutation=mutation) for mutation in mutations(gaussian, result)]
    assert {each.verdict for each in decide(mutants, DEFAULT)} == {"refuted"}


@pytest.mark.parametrize("sigma", [st.floats(0, 10, exclude_min=True), st.just(1e-80)])
def test_a_setting_that_floats_decide_refutes_nothing(sigma):
    @tail("a", given={"mu": st.floats(0.1, 10), "sigma": sigma})
    def chebyshev(rng, draws, mu, sigma):
        mean = rng.normal(mu, sigma, (draws, 7)).mean(axis=1)
        return Probability(abs(mean - mu) >= 2 * sigma / 7**0.5), 1 / 4

    assert check(chebyshev, QUICK).verdict != "refuted"


def test_a_tie_that_rounding_breaks_refutes_nothing():
    @tail("a", given={"p": st.just(0.1), "t": st.sampled_from([0.3, 0.25])})
    def beyond(rng, draws, p, t):
        """In floats 3 × 0.1 exceeds 0.3."""
        return Probability(rng.integers(4, size=draws) * p > t), 0.26 * (t < 3 * p - 1e-15) + 0.01

    assert check(beyond, QUICK).verdict != "refuted"


@pytest.mark.parametrize(("mean", "verdict"), [(2, "supported"), (2.2, "refuted")])
def test_a_mean_needs_no_variance_and_says_what_it_assumed(mean, verdict):
    claim = tail("a", two_sided=True)(lambda rng, draws: (Mean(rng.gamma(2, size=draws)), mean))
    result = check(claim)
    assert result.verdict == verdict
    assert "variance is assumed" in result.summary


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "sides",
    [
        lambda rng, draws: (Mean(1 + rng.pareto(1.05, draws)), 21),
        lambda rng, draws: (Mean(rng.lognormal(-18, 6, draws)), 1),
        lambda rng, draws: (Mean(2.0**40 * (rng.binomial(40, 0.5, draws) == 40)), 1),
    ],
    ids=["pareto", "log-normal", "jackpot"],
)
def test_heavy_tails_refute_no_mean(sides, seed):
    assert check(tail("a", two_sided=True)(sides), Run(seed=seed)).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("claim", "least"),
    [
        (chi_square(lambda n, t: min(t * t / n, t)), (2.5, 7)),
        (norm(lambda d, t: d**0.5 + t), (0.9, 1.3)),
    ],
    ids=["in the bound", "in the event"],
)
def test_the_least_unknown_constant_is_reported_and_mutants_die(claim, least):
    result = check(claim)
    assert result.verdict == "supported"
    assert result.instances >= 900
    assert least[0] < result.measures[0].value < least[1]
    assert result.plots
    mutant = replace(claim, mutation=mutations(claim, result)[0])
    assert check(mutant).verdict == "refuted"


@pytest.mark.parametrize(
    "claim",
    [
        chi_square(lambda n, t: t * t / n),
        chi_square(lambda n, t: min(t * t / n**0.5, t)),
        norm(lambda d, t: d**0.25 + t),
    ],
    ids=["no linear term", "wrong variance", "wrong dimension"],
)
def test_an_unknown_constant_that_must_grow_refutes(claim):
    result = check(claim)
    assert result.verdict == "refuted"
    assert replays(claim, result)


def test_a_bound_that_no_constant_mends_is_refuted():
    @tail("a", over={"n": (1, 100)}, unknown="C")
    def always(rng, draws, n, C):
        return Probability(rng.random(draws) < 0.9), np.exp(-n / C) / 2

    assert check(always, QUICK).evidence == "statistical"


def test_a_constant_that_strengthens_the_statement_is_a_mistake():
    @tail("a", over={"t": (0.1, 5.0)}, unknown="c")
    def backwards(rng, draws, t, c):
        return Probability(rng.standard_normal(draws) > t), np.exp(-c * t**2)

    assert "write 1 / c" in check(backwards, QUICK).summary


def test_an_unknown_constant_needs_ranges():
    with pytest.raises(ClaimError, match="needs what it is free of"):
        tail("a", unknown="C")


def test_ranges_without_a_constant_are_drawn():
    @tail("a", over={"n": (1, 10**6)})
    def wrong_when_large(rng, draws, n):
        return Probability(rng.random(draws) < 0.5), 0.6 - 0.2 * (n > 10**5)

    assert int(check(wrong_when_large, QUICK).counterexample.shown["n"]) > 10**5


@pytest.mark.parametrize("power", [2, 4])
def test_a_factor_in_front_and_a_range_that_the_hypotheses_end_refute_nothing(power):
    over = {"n": (4096, 2**32), "eps": (1e-5, 0.5)}

    @tail("a", over=over, unknown="C", assuming={"ε ≤ 1/2": lambda eps: eps <= 0.5})
    def deviation(rng, draws, n, eps, C):
        exceeds = 60 * abs(rng.standard_normal(draws)) / n**0.5 >= eps
        return Probability(exceeds), C * n * np.exp(-n * eps**power / C)

    assert check(deviation).verdict == "supported"


@pytest.mark.parametrize("scale", [1, 30])
def test_a_constant_that_climbs_to_its_limit_is_told_from_a_missing_term(scale):
    def claim(radius):
        @tail("a", over={"n": (1, 4096), "delta": (1e-7, 0.5)}, unknown="C")
        def deviation(rng, draws, n, delta, C):
            error = scale * abs(rng.chisquare(n, draws) / n - 1)
            return Probability(error > C * radius(np.log(2 / delta) / n)), delta

        return deviation

    assert check(claim(lambda x: max(x, x**0.5))).verdict == "supported"
    assert scale == 1 or check(claim(np.sqrt)).verdict == "refuted"


@pytest.mark.parametrize(("scale", "most"), [(30, 3000.0), (300, 30.0), (3000, 5.0)])
def test_ranges_that_end_before_a_true_bound_bites_refute_nothing(scale, most):
    @tail("a", over={"n": (1, 4096), "t": (0.1, most)}, unknown="C")
    def bernstein(rng, draws, n, t, C):
        exceeds = scale * (rng.chisquare(n, draws) - n) > t
        return Probability(exceeds), 2 * np.exp(-min(t, t * t / n) / C)

    assert check(bernstein, QUICK).verdict != "refuted"


@pytest.mark.parametrize("most", [100.0, 1000.0])
def test_growth_that_stops_only_where_failures_get_rare_refutes(most):
    def pareto(power):
        @tail("a", over={"k": (1.0, most)}, unknown="C")
        def claim(rng, draws, k, C):
            return Probability(rng.random(draws) ** -2 > k), C * k**-power

        return claim

    assert [check(pareto(power)).verdict for power in (0.5, 1)] == ["supported", "refuted"]


def test_a_count_is_as_rare_as_the_bound_that_it_breaks():
    over = {"n": (10, 10**4), "p": (1e-4, 0.5), "delta": (1e-4, 0.5)}

    @tail(
        "a", over=over, unknown="C", assuming={"p, δ ≤ 1/2": lambda p, delta: max(p, delta) <= 0.5}
    )
    def no_linear_term(rng, draws, n, p, delta, C):
        excess = rng.poisson(n * p, draws) - n * p
        return Probability(excess > C * np.sqrt(n * p * np.log(2 / delta))), delta

    assert check(no_linear_term).verdict == "refuted"


def test_a_bound_that_is_loose_beyond_any_power_passes_with_no_resolution():
    @tail("a", over={"k": (1.0, 5.0)}, unknown="C")
    def markov(rng, draws, k, C):
        return Probability(rng.exponential(size=draws) > k), C / k**2

    result = check(markov)
    assert (result.verdict, result.resolution) == ("supported", None)


@pytest.mark.parametrize("power", [0.8, 1.2])
def test_a_constant_that_outgrows_any_number_beyond_the_range_refutes(power):
    @tail("a", over={"n": (1, 10**7)}, unknown="C")
    def claim(rng, draws, n, C):
        return Probability(rng.random(draws) < 0.5), C * float(n) ** -power

    assert check(claim, QUICK).verdict == "refuted"


def test_entries_stand_for_nothing_beyond_them():
    levels = np.array([0.05, 0.1, 0.2, 0.5])

    @tail("a", over={"n": (32, 10**9)}, unknown="C")
    def skewed(rng, draws, n, C):
        gap = 8 * abs(rng.chisquare(n / 20, (draws, 1)) * 20 / n - 1)
        return Probability(gap > levels), C / levels * np.exp(-n * levels**2 / C)

    assert check(skewed, QUICK).verdict != "refuted"


def test_a_rare_event_near_its_bound_is_followed_to_where_it_breaks_it():
    @tail("a", given={"k": st.integers(1, 20), "t": st.floats(1, 14)})
    def lopsided(rng, draws, k, t):
        chance = np.exp(-t) * (0.4 + 2 * (t / 14) ** 8 / k**0.5)
        return Probability(rng.random(draws) < chance), np.exp(-t)

    assert check(lopsided).verdict == "refuted"
