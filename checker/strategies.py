"""Hypothesis strategies for exact instances. They shrink towards small whole numbers.

Each also describes a whole domain, by its attributes and as a map from the unit cube: `from_cube`
gives floats for the optimiser, or the simple rationals beside them.
"""

import math
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from hypothesis import strategies as st

from checker import exact
from checker.exact.handover import traceable
from checker.exact.interval import Interval, inward, simple_between
from checker.exact.number import Real

if TYPE_CHECKING:
    from checker.engines.cube import Cube

Bound = int | float | Fraction | Real

_DENOMINATORS = (1, 2, 3, 4, 10, 100, 10**6)
_WHOLE_ENTRIES = st.integers(-5, 5)
_SIGNED = Interval(Fraction(-1), Fraction(1))
# Entries of the skew matrix reach sinh of this, which turns to within 0.01 of a half turn.
_SKEW_REACH = 6


class Domain(st.SearchStrategy[Any]):
    """Hypothesis draws from `sample`. The optimiser and the provers range over all of it."""

    def sample(self) -> st.SearchStrategy[Any]:
        raise NotImplementedError

    def from_cube(self, cube: "Cube") -> Any:
        raise NotImplementedError

    @cached_property
    def _sample(self) -> st.SearchStrategy[Any]:
        return self.sample()

    def do_draw(self, data: Any) -> Any:
        return data.draw(self._sample)

    def calc_is_empty(self, recur: Any) -> bool:
        return False


class Scalars(Domain):
    """The rationals from `low` to `high`, without those ends if `open`."""

    def __init__(self, interval: Interval) -> None:
        super().__init__()
        self.interval = interval
        self.low, self.high, self.open = interval.low, interval.high, all(interval.open)

    def from_cube(self, cube: "Cube") -> Any:
        return cube.number(self.interval)


class Rationals(Scalars):
    def sample(self) -> st.SearchStrategy[Fraction]:
        gaps = [(self.high - self.low) / 10**digits for digits in (1, 2, 4, 8)]
        gaps += [] if self.open else [Fraction(0)]
        ends = [end for gap in reversed(gaps) for end in (self.low + gap, self.high - gap)]
        return st.one_of(*map(self._grid, _DENOMINATORS), st.sampled_from(ends))

    def _grid(self, denominator: int) -> st.SearchStrategy[Fraction]:
        first, last = math.ceil(self.low * denominator), math.floor(self.high * denominator)
        first += self.open and first == self.low * denominator
        last -= self.open and last == self.high * denominator
        if first > last:
            return st.nothing()
        return st.integers(first, last).map(lambda top: Fraction(top, denominator))


class Positives(Scalars):
    def __init__(self, decades: int) -> None:
        reach = Fraction(10) ** decades
        super().__init__(Interval(1 / (5 * reach), 9 * reach, logarithmic=True))
        self.decades = decades

    def sample(self) -> st.SearchStrategy[Fraction]:
        far = [sign * k for k in range(1, self.decades + 1) for sign in (1, -1)]
        return st.builds(
            lambda top, bottom, exponent: Fraction(top, bottom) * Fraction(10) ** exponent,
            st.integers(1, 9),
            st.integers(1, 5),
            st.sampled_from([0] * len(far) + far or [0]),
        )


class Arrays(Domain):
    def __init__(self, shape: tuple[int, ...], entries: st.SearchStrategy[Any] | None) -> None:
        super().__init__()
        self.shape, self.entries = shape, entries
        self._size, self._each = math.prod(shape), _WHOLE_ENTRIES if entries is None else entries

    def sample(self) -> st.SearchStrategy[Any]:
        return st.lists(self._each, min_size=self._size, max_size=self._size).map(self._array)

    def from_cube(self, cube: "Cube") -> Any:
        if isinstance(self._each, Scalars):
            return cube.numbers(self._each.interval, self._size).reshape(self.shape)
        items = [cube.draw(self._each) for _ in range(self._size)]
        return np.array(items, float).reshape(self.shape) if cube.rough else self._array(items)

    def _array(self, items: list[Any]) -> Any:
        numbers = [item if isinstance(item, Real) else Fraction(item) for item in items]
        return np.array(numbers, dtype=object).reshape(self.shape)


class Rotations(Domain):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.size, self._above = size, np.triu_indices(size, 1)

    def sample(self) -> st.SearchStrategy[Any]:
        return Arrays((len(self._above[0]),), st.integers(-3, 3)).map(self._cayley)

    def from_cube(self, cube: "Cube") -> Any:
        # A steep map keeps most entries moderate, as those of a typical rotation are.
        shares, leeway = cube.rough_numbers(_SIGNED, len(self._above[0]))
        entries = np.sinh(shares * (1 + (_SKEW_REACH - 1) * shares**4))
        return self._cayley(entries if cube.rough else _rounded(entries, leeway))

    def _cayley(self, entries: Any) -> Any:
        skew = np.zeros((self.size, self.size), dtype=entries.dtype)
        skew[self._above] = entries
        skew, eye = skew - skew.T, np.eye(self.size, dtype=int)
        if entries.dtype == float:
            return np.linalg.solve(eye + skew, eye - skew)
        return np.frompyfunc(Real.as_fraction, 1, 1)(exact.solve(eye + skew, eye - skew))


class UnitVectors(Domain):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size

    def sample(self) -> st.SearchStrategy[Any]:
        plane = Arrays((self.size - 1,), rationals(-3, 3))
        return st.builds(_project, plane, st.sampled_from([1, -1]))

    def from_cube(self, cube: "Cube") -> Any:
        direction, leeway = cube.rough_numbers(_SIGNED, self.size)
        length = math.sqrt(direction @ direction)
        unit = direction / length if length else np.eye(self.size)[0]
        if cube.rough:
            return unit
        sign = 1 if unit[0] >= 0 else -1
        return _project(_rounded(sign * unit[1:] / (1 + abs(unit[0])), leeway[1:]), sign)


class Covariances(Domain):
    """Every eigenvalue lies in `spectrum`, from its `low` to its `high`."""

    def __init__(self, size: int, decades: int) -> None:
        super().__init__()
        self.size, self.decades, self.spectrum = size, decades, Positives(decades)
        self._parts = Arrays((size,), self.spectrum), Rotations(size)

    def sample(self) -> st.SearchStrategy[Any]:
        return st.builds(_rotated, *self._parts)

    def from_cube(self, cube: "Cube") -> Any:
        return _rotated(*(part.from_cube(cube) for part in self._parts))


def _rounded(values: Any, leeway: Any) -> Any:
    simple = [
        simple_between(Fraction(value - room), Fraction(value + room), Fraction(value))
        for value, room in zip(values, 2 * leeway * (1 + abs(values)), strict=True)
    ]
    return np.array(simple, dtype=object)


def _project(plane: Any, sign: int) -> Any:
    square = Fraction(sum(plane * plane))
    return sign * np.array([1 - square, *(2 * plane)], dtype=object) / (1 + square)


def _rotated(spectrum: Any, rotation: Any) -> Any:
    return (rotation * spectrum) @ rotation.T


@lru_cache(maxsize=1024, typed=True)
def _shared(kind: Any, *parameters: Any) -> Any:
    """A flatmap asks for its strategy at every draw, and Hypothesis prepares each new one."""
    return kind(*parameters)


def _between(low: Bound, high: Bound, open: bool) -> Rationals:
    for bound in (low, high):
        if not math.isfinite(Real(bound).approximate):
            raise ValueError(f"rationals() needs finite ends, not {bound}; try positives()")
    start, stop = inward(low, 1), inward(high, -1)
    if not start < stop:
        raise ValueError(f"rationals() needs low < high, not {low} and {high}")
    return Rationals(Interval(start, stop, open=(open, open), asked=(low, high)))


@traceable
def rationals(low: Bound = -10, high: Bound = 10, *, open: bool = False) -> Domain:
    """Rationals from `low` to `high`: simple ones, the ends, and points very near the ends.

    With `open`, the ends themselves are left out. An end that was rounded moves a little inwards.
    """
    domain: Domain = _shared(_between, low, high, open)
    return domain


@traceable
def positives(decades: int = 4) -> Domain:
    """Positive rationals of every magnitude, from 10^-decades / 5 to 9 · 10^decades."""
    domain: Domain = _shared(Positives, decades)
    return domain


@traceable
def arrays(shape: int | tuple[int, ...], entries: st.SearchStrategy[Any] | None = None) -> Domain:
    """Vectors or matrices of Fractions. By default the entries are whole, from −5 to 5."""
    axes = tuple(shape) if isinstance(shape, tuple | list) else (shape,)
    if not all(isinstance(length, int | np.integer) and length >= 0 for length in axes):
        raise ValueError(
            f"arrays() needs a fixed shape, not {shape}; to vary it, write "
            "st.integers(1, 6).flatmap(arrays)"
        )
    domain: Domain = _shared(Arrays, axes, entries)
    return domain


@traceable
def rotations(size: int) -> Domain:
    """Rational orthogonal matrices, by the Cayley transform. They shrink to the identity."""
    domain: Domain = _shared(Rotations, size)
    return domain


@traceable
def unit_vectors(size: int) -> Domain:
    """Rational points of the unit sphere, by stereographic projection."""
    domain: Domain = _shared(UnitVectors, size)
    return domain


@traceable
def covariances(size: int, decades: int = 2) -> Domain:
    """Positive definite rational matrices with rational eigenvalues, as `positives(decades)`."""
    domain: Domain = _shared(Covariances, size, decades)
    return domain
