"""What a supported claim says of the settings and sizes that it tried."""

import pytest
from hypothesis import strategies as st

from checker import check, identity, inequality, limit, rate
from checker.engines.ranges import condensed, entries
from checker.report.ladders import with_guides

SCALES = {"scale": st.integers(1, 9)}


@pytest.mark.parametrize(
    ("texts", "told"),
    [
        (["1/2", "2", "1/2", "0.75"], "1/2, 0.75, 2"),
        (["3", "-1", "1/3", "10", "2"], "-1 to 10"),
        (["N(0, 4)", "t10", "N(0, 0.25)"], "N(0, [0.25…4])\nt10"),
        (["0.3333333333333333"], "0.3333"),
        (["2", "1,000", "12345/10000"], "1.234, 2, 1000"),
    ],
)
def test_values_are_condensed_to_their_ranges(texts, told):
    assert condensed(texts) == told


def test_the_number_at_which_an_array_was_cut_is_left_out():
    assert entries(["[1, 2]", "[3, 987654321/1…"]) == "entries 1, 2, 3"


def test_a_supported_rate_draws_every_family_and_describes_the_worst():
    @rate("spread", given=SCALES, cost="constant", size_name="m")
    def spread(size, scale):
        return scale / size, 1 / size

    result = check(spread, profile="quick")
    ladder, families = with_guides(result)
    assert (ladder.x_label, str(result.resolution)[:2]) == ("m", "m^")
    assert "size" not in result.summary
    (points,) = families.series
    assert points.y == pytest.approx(range(1, 10))
    assert families.caption.startswith("The largest, 9, is at m = ")
    assert families.caption.endswith("; scale = 9.")
    assert result.tried == {"scale": "1 to 9"}


def test_a_refuted_limit_names_its_size_and_its_entry():
    @limit("second", given=SCALES, cost="constant", size_name="p", entries=["mean", "variance"])
    def second(size, scale):
        return [scale + 1 / size, 2 * scale], [scale, scale]

    witness = check(second, profile="quick").counterexample
    assert witness.note == f"Means at p = {witness.shown['p']}, for variance."


def test_a_supported_inequality_draws_its_gaps_and_gives_its_ranges():
    @inequality("gaps", given={"k": st.integers(1, 5)}, floats=True)
    def gaps(k):
        return k, 10

    result = check(gaps, profile="quick")
    assert result.tried == {"k": "1 to 5"}
    assert result.plots[0].series[0].y == [90, 80, 70, 60, 50]


def test_a_supported_identity_gives_the_range_of_its_arrays_in_its_symbols():
    @identity(
        "sum",
        given={"v": st.lists(st.integers(2, 3), min_size=1, max_size=3)},
        in_symbols=lambda v: {"n": len(v), "x": v},
        floats=True,
    )
    def reversed_sum(v):
        return sum(v), sum(v[::-1])

    assert check(reversed_sum, profile="quick").tried == {"n": "1, 2, 3", "x": "entries 2, 3"}
