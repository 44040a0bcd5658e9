"""The numbers inside an instance, however they are nested."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from checker.claims.plain import fields_of, is_record


def converted(value: Any, convert: Callable[[Any], Any]) -> Any:
    """A copy with each leaf converted. Arrays of whole numbers, truths or text stay as they are."""
    if is_record(value):
        return type(value)(**converted(fields_of(value), convert))
    match value:
        case np.ndarray() if value.dtype.kind in "fO":
            return np.frompyfunc(lambda item: converted(item, convert), 1, 1)(value.astype(object))
        case list() | tuple():
            return type(value)(converted(item, convert) for item in value)
        case Mapping():
            return {name: converted(item, convert) for name, item in value.items()}
    return convert(value)


def leaves(value: Any, *, whole_arrays: bool = False) -> list[Any]:
    """With `whole_arrays`, an array of whole numbers or truths is one leaf."""
    if is_record(value):
        value = fields_of(value)
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, np.ndarray) and not (whole_arrays and value.dtype.kind in "biu"):
        value = value.ravel().tolist()
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in leaves(item, whole_arrays=whole_arrays)]
    return [value]


def in_floats(value: Any) -> Any:
    """A copy with floats for Fractions, and float arrays for arrays of them. Whole numbers stay."""
    if type(value) in (float, int, str, bool):
        return value
    if isinstance(value, np.ndarray):
        is_numeric = value.dtype == object and all(isinstance(x, Real) for x in value.flat)
        return value.astype(float) if is_numeric else value.copy()
    if is_record(value):
        return type(value)(**in_floats(fields_of(value)))
    if isinstance(value, list | tuple):
        return type(value)(map(in_floats, value))
    if isinstance(value, Mapping):
        return {name: in_floats(item) for name, item in value.items()}
    return float(value) if isinstance(value, Fraction) else value
