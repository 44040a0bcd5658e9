"""The floats that an author typed, as opposed to those that floating point computed."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from checker.claims.claim import Function


@cache
def typed_floats(*functions: Function) -> tuple[float, ...]:
    """Those in the functions' code, and in the constants and helpers of their own modules."""
    seen: dict[int, Any] = {}
    pending: list[Any] = list(functions)
    while pending:
        item = pending.pop()
        if id(item) not in seen:
            seen[id(item)] = item
            if isinstance(item, tuple | list):
                pending += item
            elif isinstance(item, FunctionType):
                pending += _named_by(item)
    return tuple(item for item in seen.values() if isinstance(item, float))


def _named_by(function: FunctionType) -> Iterator[Any]:
    yield function.__defaults__
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the variable has no value yet
            yield cell.cell_contents
    codes = [function.__code__]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        yield code.co_consts
        for named in map(function.__globals__.get, code.co_names):
            if not isinstance(named, FunctionType) or named.__globals__ is function.__globals__:
                yield named
