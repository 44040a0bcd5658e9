import pytest
from hypothesis import strategies as st

from checker import Erratum, corrected, identity, inequality, rate
from checker.claims.errors import ClaimError


@pytest.mark.parametrize(
    ("id", "options", "remedy"),
    [
        ("two words", {}, "is not an id"),
        ("a", {"gven": {}}, "has no option 'gven'"),
        ("a", {"assuming": ["x > 0"]}, "must map each hypothesis"),
        ("a", {"uses": "b"}, "list of ids"),
        ("a", {"erratum": "typo"}, "must be an Erratum"),
        ("a", {"examples": {"x": 1}}, "list of dictionaries"),
        ("a", {"cost": "cheap"}, "cost must be one of"),
    ],
)
def test_a_mistaken_option_names_the_line_and_the_remedy(id, options, remedy):
    with pytest.raises(ClaimError, match=rf"test_define.py:\d+: .*{remedy}"):
        rate(id, **options)(lambda size: (1, 1))


def test_a_decorator_without_its_id_is_refused_at_once():
    with pytest.raises(ClaimError, match="is not an id"):

        @identity
        def forgotten():
            return 1, 1


def test_a_correction_adds_hypotheses_and_drops_the_erratum():
    @inequality(
        "a",
        given={"x": st.integers()},
        assuming={"x ≠ 0": lambda x: x != 0},
        erratum=Erratum("typo", "A sign."),
        strict=True,
    )
    def positive(x):
        """Numbers are positive."""
        return 0, x

    mended = corrected(positive, assuming={"x ≥ 0": lambda x: x >= 0})(positive)
    assert (mended.id, mended.strict, mended.given) == ("a.corrected", True, positive.given)
    assert mended.statement.title == "Numbers are positive, corrected"
    assert mended.statement.hypotheses == ("x ≠ 0", "x ≥ 0")
    assert mended.statement.erratum is None
