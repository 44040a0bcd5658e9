"""Instances and functions as a reader is shown them."""

from dataclasses import dataclass
from fractions import Fraction

import pytest
from hypothesis import strategies as st

from checker import Fault, Paper, check, identity, rate
from checker.claims.errors import ClaimError
from checker.claims.plain import decode_inputs, digits, entry_name, witness


@dataclass(frozen=True)
class Aspect:
    ratio: Fraction

    def in_symbols(self, n=None):
        return {"φ": self.ratio} | ({"m": self.ratio * n} if n else {})


def test_a_record_is_shown_in_its_own_symbols_and_stored_as_it_is():
    inputs = {"aspect": Aspect(Fraction(1, 4)), "t": 3}
    assert witness(inputs).shown == {"φ": "1/4", "t": "3"}
    sized = witness(inputs, at={"n": 6400})
    assert sized.shown == {"n": "6,400", "φ": "1/4", "m": "1600", "t": "3"}
    assert decode_inputs(sized.inputs) == inputs


@pytest.mark.parametrize(
    ("entries", "shape", "name"),
    [
        (None, (6,), "component 5 of 6"),
        (None, (2, 3), "row 2, column 2"),
        (list("abcdef"), (6,), "e"),
        (["too few"], (6,), "component 5 of 6"),
        (lambda index, step: f"η = {index * step}", (6,), "η = 8"),
    ],
)
def test_an_entry_has_a_name(entries, shape, name):
    claim = identity("a", entries=entries)(lambda: (0, 0))
    assert entry_name(claim, {"step": 2}, 4, shape) == name


def test_a_result_holds_its_function_without_the_options():
    @identity(
        "double",
        given={"x": st.integers(1, 3)},
    )
    def double(x):
        return x + x, 2 * x

    assert check(double, profile="quick").source == "def double(x):\n    return x + x, 2 * x"


def test_a_claim_has_one_fault_at_most():
    with pytest.raises(ClaimError, match=r"'p\.b' twice"):
        Paper("p", "P", faults=[Fault("One", "", ["p.a"], ["p.b"]), Fault("Two", "", ["p.b"])])
    with pytest.raises(ClaimError, match=r"write at=\['p\.a'\]"):
        Fault("One", "", "p.a")


def test_a_claim_restates_the_arguments_that_it_names():
    @identity(
        "square",
        given={"root": st.just(3), "t": st.just(1), "aspect": st.just(Aspect(Fraction(1)))},
        in_symbols=lambda root: {"σ²": root**2, "φ": None},
    )
    def square(root, t):
        return root**2, t

    case = check(square, profile="quick").counterexample
    assert case.shown == {"t": "1", "σ²": "9"}
    assert case.inputs["root"] == 3


def test_a_restated_family_is_given_its_size():
    @rate("slow", cost="constant", size_name="n", in_symbols=lambda size: {"m": 2 * size})
    def slow(size):
        return size**-0.5, 1 / size

    case = check(slow, profile="quick").counterexample
    assert case.shown["m"] == f"{2 * int(case.at['n']):,}"


@pytest.mark.parametrize(
    ("in_symbols", "complaint"), [(lambda x: x, "Return a dictionary"), (lambda y: {}, "'y'")]
)
def test_a_mistake_in_restating_is_an_error(in_symbols, complaint):
    claim = identity("a", given={"x": st.just(1)}, in_symbols=in_symbols)(lambda x: (x, 0))
    result = check(claim, profile="quick")
    assert result.verdict == "error"
    assert complaint in result.summary


def test_many_small_numbers_are_simpler_than_a_few_awkward_ones():
    ones, awkward = [Fraction(1)] * 9, [Fraction(1, 50_000), Fraction(3, 460)]
    assert digits({"x": ones}) < digits({"x": awkward})
    assert digits({"x": [0, 1]}) < digits({"x": [0, 1, 1]}) < digits({"x": [0, 1, 7]})
