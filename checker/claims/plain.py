"""Instances as plain JSON data and back, without pickle, and as text for a reader."""

import dataclasses
import json
import math
import re
import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from checker.claims.claim import Claim, Inputs, call
from checker.claims.errors import ClaimError, UsageError
from checker.claims.moves import moved_to, stored_name
from checker.claims.result import Witness

_LONGEST_TEXT = 600


def encode(value: Any) -> Any:
    match value:
        case np.generic():
            return encode(value.item())
        case None | bool() | str():
            return value
        case int():
            return value if abs(value) < 2**53 else {"int": str(value)}
        case float():
            return value if np.isfinite(value) else {"float": str(value)}
        case Fraction():
            return {"fraction": str(value)}
        case list():
            return [encode(item) for item in value]
        case tuple() if not is_record(value):
            return {"tuple": [encode(item) for item in value]}
        case Mapping():
            return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
        case np.ndarray():
            items = [encode(item) for item in value.flat]
            return {"array": items, "shape": list(value.shape), "dtype": value.dtype.name}
    if is_record(value):
        return {"dataclass": stored_name(type(value)), "fields": encode_inputs(fields_of(value))}
    raise ClaimError(
        f"An instance holds a {type(value).__name__}, which a certificate cannot store. Draw "
        "numbers, text, lists, tuples, dictionaries, arrays or dataclasses of them; to choose "
        "among functions, draw a name."
    )


def decode(data: Any) -> Any:
    match data:
        case None | bool() | int() | float() | str():
            return data
        case list():
            return [decode(item) for item in data]
        case {"int": str(text)}:
            return int(text)
        case {"float": str(text)}:
            return float(text)
        case {"fraction": str(text)}:
            numerator, _, denominator = text.partition("/")
            return Fraction(int(numerator), int(denominator or 1))
        case {"tuple": list(items)}:
            return tuple(decode(items))
        case {"dict": list(pairs)}:
            return dict(decode(pairs))
        case {"array": list(items), "shape": list(shape), "dtype": str(dtype)}:
            return np.array(decode(items), dtype=dtype).reshape(shape)
        case {"dataclass": str(name), "fields": dict(values)}:
            return _loaded_dataclass(name)(**decode_inputs(values))
    raise UsageError(f"{data!r} is not an encoded value.")


def encode_inputs(inputs: Inputs) -> dict[str, Any]:
    return {name: encode(value) for name, value in inputs.items()}


def decode_inputs(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: decode(value) for name, value in data.items()}


def to_key(inputs: Inputs) -> str:
    """Text that is equal for equal instances. Random streams hang on it."""
    return json.dumps(encode_inputs(inputs), sort_keys=True, separators=(",", ":"))


def digits(inputs: Inputs) -> float:
    """About how many digits the numbers of an instance take, so that the simplest can be shown."""
    return sum(math.log10(float(number) + 2) for number in re.findall(r"\d+", to_key(inputs)))


def from_key(key: str) -> dict[str, Any]:
    return decode_inputs(json.loads(key))


def is_record(value: Any) -> bool:
    """Whether this is an instance of a dataclass or of a named tuple."""
    return _is_record_class(type(value))


def _is_record_class(kind: type) -> bool:
    return dataclasses.is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


def fields_of(instance: Any) -> dict[str, Any]:
    if isinstance(instance, tuple):
        return dict(instance._asdict())  # type: ignore[attr-defined]
    return {f.name: getattr(instance, f.name) for f in dataclasses.fields(instance) if f.init}


def witness(inputs: Inputs, at: Inputs | None = None, **details: Any) -> Witness:
    """`at` names the sizes at which a family is shown, such as {"n": 6400}."""
    shown = {name: size_text(size) for name, size in (at or {}).items()}
    for name, value in inputs.items():
        parts = _parts(value, at or {}) if is_record(value) else {name: value}
        for part, item in parts.items():
            taken = part in shown or (part != name and part in inputs)
            shown[f"{name}.{part}" if taken else part] = shortened(item)
    sizes = {name: float(size) for name, size in (at or {}).items()}
    return Witness(inputs=encode_inputs(inputs), shown=shown, at=sizes, **details)


def shortened(value: Any) -> str:
    text = _text(value)
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def entry_name(claim: Claim, inputs: Inputs, place: int, shape: Sequence[int]) -> str:
    """What to call one entry of sides that are arrays. `place` counts from 0, row by row."""
    index = [int(axis) for axis in np.unravel_index(place, shape)]
    if callable(claim.entries):
        return str(call(claim.entries, {**inputs, "index": place}))
    if claim.entries and len(claim.entries) == math.prod(shape):
        return str(claim.entries[place])
    if math.prod(shape) == 1:
        return "the only entry"
    if len(index) == 2:
        return f"row {index[0] + 1}, column {index[1] + 1}"
    return (
        f"component {', '.join(str(axis + 1) for axis in index)} of {' × '.join(map(str, shape))}"
    )


def describe(inputs: Inputs) -> str:
    shown = witness(inputs).shown
    return ", ".join(f"{name} = {text}" for name, text in shown.items()) or "no parameters"


def _parts(record: Any, at: Inputs) -> Mapping[str, Any]:
    """A record's `in_symbols` method gives it in its paper's notation."""
    if method := getattr(type(record), "in_symbols", None):
        return dict(call(method, {**at, "self": record}))
    return fields_of(record)


def size_text(size: float) -> str:
    return f"{size:,.0f}" if size == round(size) else f"{size:.4g}"


def _text(value: Any) -> str:
    if is_record(value):
        return f"({', '.join(f'{name} = {_text(v)}' for name, v in _parts(value, {}).items())})"
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim):
        return f"[{', '.join(map(_text, value))}]"
    return str(value)


def _loaded_dataclass(name: str) -> Any:
    if found := _dataclass_at(name) or _dataclass_at(moved_to(name)):
        return found
    raise UsageError(
        f"{name} is not a dataclass at the top level of a loaded module. Define it there or, if "
        "it has moved, give its old name to @formerly."
    )


def _dataclass_at(name: str) -> type | None:
    # Reading a certificate never imports anything: the claim has loaded what it needs.
    module, _, path = name.partition(":")
    found = reduce(
        lambda at, part: getattr(at, part, None), path.split("."), sys.modules.get(module)
    )
    return found if isinstance(found, type) and _is_record_class(found) else None
