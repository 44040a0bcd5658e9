import json
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from checker.claims.errors import ClaimError, UsageError
from checker.claims.plain import decode, encode, from_key, to_key
from checker.strategies import arrays


@dataclass(frozen=True)
class Box:
    content: object


leaves = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.fractions(),
    st.text(),
    arrays((2, 2)),
    hnp.arrays(st.sampled_from(["float32", "int64", "bool"]), (2, 1)),
)
values = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.lists(inner), st.tuples(inner), st.dictionaries(st.text(), inner), st.builds(Box, inner)
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, database=None)
@given(values)
def test_an_instance_survives_strict_json(value):
    restored = decode(json.loads(json.dumps(encode(value), allow_nan=False)))
    assert repr(restored) == repr(value)


def test_a_key_ignores_the_order_of_arguments():
    key = to_key({"a": Fraction(1, 3), "b": np.int64(2)})
    assert key == to_key({"b": 2, "a": Fraction(1, 3)})
    assert from_key(key) == {"a": Fraction(1, 3), "b": 2}


def test_a_function_cannot_be_stored():
    with pytest.raises(ClaimError, match="draw a name"):
        encode(np.sin)


def test_decoding_builds_nothing_but_loaded_dataclasses():
    with pytest.raises(UsageError, match="not a dataclass"):
        decode({"dataclass": "fractions:Fraction", "fields": {}})
