"""Freezing a SciPy distribution takes longer than most draws, and a claim does it in each."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import scipy

_REMEMBERED = 256


@contextmanager
def remembering_laws() -> Iterator[None]:
    """Meanwhile, calling a distribution with the same numbers gives the same frozen one."""
    if "scipy.stats" not in sys.modules:  # Importing it would cost each worker half a second.
        yield
        return
    kinds: tuple[Any, ...] = scipy.stats.rv_continuous, scipy.stats.rv_discrete
    for kind in kinds:
        kind.__call__ = _frozen
    try:
        yield
    finally:
        for kind in kinds:
            kind.__call__ = kind.__base__.__call__


def _frozen(law: Any, *args: Any, **named: Any) -> Any:
    if all(isinstance(value, int | float) for value in (*args, *named.values())):
        return _remembered(law, *args, **named)
    return law.freeze(*args, **named)


@lru_cache(maxsize=_REMEMBERED, typed=True)
def _remembered(law: Any, *args: Any, **named: Any) -> Any:
    return law.freeze(*args, **named)
