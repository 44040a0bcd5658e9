"""Where floats meet exact numbers: what a float stands for, and the record of each meeting."""

import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

from flint import arb, fmpq

FLOAT_BLUR = 2.0**-30
"""The relative error assumed of a float whose history is unknown."""

LIBRARIES = frozenset({"checker", "flint", "hypothesis", "mpmath", "numpy", "scipy", "sympy"})
"""The packages, besides Python's own, whose code is not the author's."""

_CALLERS = ("checker.engines.rigorous", "checker.engines.search.redrawing")


@dataclass
class Ledger:
    """What floating point did during one evaluation."""

    wary: bool = False
    """Whether to doubt every float, even one that spells a simple rational."""
    rounded: bool = False
    """Whether an exact number was turned into a float."""
    computed: list[str] = field(default_factory=list)
    """The lines at which a wary evaluation met a float that is surely rounded, or made one."""
    spelled: list[str] = field(default_factory=list)
    """Those at which it met a float such as 0.5, which may have been typed or computed."""


_ledger: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


@contextmanager
def watch_rounding(ledger: Ledger) -> Iterator[None]:
    token = _ledger.set(ledger)
    try:
        yield
    finally:
        _ledger.reset(token)


@lru_cache(maxsize=4096)
def simple_rational(value: float) -> Fraction | None:
    """The rational that a finite float was evidently meant to be, such as 0.1 or 2/3."""
    if float(short := f"{value:.6g}") == value:
        return Fraction(short)
    nearest = Fraction(value).limit_denominator(1000)
    return nearest if abs(value) < 1e6 and float(nearest) == value else None


def enclosure(value: float) -> Any:
    """The fmpq or arb that takes the place of a finite float."""
    meant = simple_rational(value)
    if (ledger := _ledger.get()) and ledger.wary:
        (ledger.computed if meant is None else ledger.spelled).append(authors_line())
        return arb(value, (abs(value) or 1) * FLOAT_BLUR)
    if meant is None:
        return arb(value, abs(value) * FLOAT_BLUR)
    return fmpq(meant.numerator, meant.denominator)


def at_face_value(value: float) -> Any:
    """The author takes a finite float for exact. A violation must not hang on its last digits."""
    if value and (ledger := _ledger.get()) and ledger.wary:
        return arb(value, abs(value) * FLOAT_BLUR)
    return fmpq(*value.as_integer_ratio())


def record_rounding() -> None:
    if ledger := _ledger.get():
        ledger.rounded = True
        if ledger.wary:
            ledger.computed.append(authors_line())


def authors_line() -> str:
    """`file:line` of the author's code that is running, or nothing. For messages only."""
    return _innermost(traceback.walk_stack(None))


def raised_at(error: BaseException) -> str:
    return _innermost(reversed(list(traceback.walk_tb(error.__traceback__))))


def _innermost(frames: Iterable[tuple[FrameType, int]]) -> str:
    for frame, line in frames:
        # What lies beyond these modules has called the claim, and is no part of it.
        if frame.f_globals.get("__name__") in _CALLERS:
            break
        if is_authors(frame.f_globals):
            return f"{Path(frame.f_code.co_filename).name}:{line}"
    return ""


def is_authors(module: Mapping[str, Any]) -> bool:
    """Whether these are the globals of any module but Python's own and the `LIBRARIES`."""
    return not _is_library(module.get("__name__", "").partition(".")[0], module.get("__file__"))


@cache
def _is_library(package: str, file: str | None) -> bool:
    if package not in LIBRARIES:
        return package in sys.stdlib_module_names
    # The files of claims are imported under our own name.
    return file is None or Path(file).is_relative_to(sys.modules[package].__path__[0])
