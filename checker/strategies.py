"""Hypothesis strategies for exact instances. They shrink towards small whole numbers."""

from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import exact
from checker.exact.number import Real

Bound = int | float | Fraction

_DENOMINATORS = (1, 2, 3, 4, 10, 100, 10**6)


def _fraction(bound: Bound) -> Fraction:
    if not np.isfinite(float(bound)):
        raise ValueError(f"rationals() needs finite ends, not {bound}; try positives()")
    return Fraction(str(bound))


@cache
def rationals(
    low: Bound = -10, high: Bound = 10, *, open: bool = False
) -> st.SearchStrategy[Fraction]:
    """Rationals from `low` to `high`: simple ones, the ends, and points very near the ends.

    With `open`, the ends themselves are left out.
    """
    start, stop = _fraction(low), _fraction(high)
    if not start < stop:
        raise ValueError(f"rationals() needs low < high, not {low} and {high}")

    def grid(denominator: int) -> st.SearchStrategy[Fraction] | None:
        first, last = -(-start * denominator // 1), stop * denominator // 1
        first += open and first == start * denominator
        last -= open and last == stop * denominator
        if first > last:
            return None
        return st.integers(first, last).map(lambda top: Fraction(top, denominator))

    gaps = [(stop - start) / 10**digits for digits in (1, 2, 4, 8)] + ([] if open else [0])
    ends = [end for gap in reversed(gaps) for end in (start + gap, stop - gap)]
    grids = [
        strategy for denominator in _DENOMINATORS if (strategy := grid(denominator)) is not None
    ]
    return st.one_of(*grids, st.sampled_from(ends))


@cache
def positives(decades: int = 4) -> st.SearchStrategy[Fraction]:
    """Positive rationals of every magnitude from 10^-decades to 10^decades, half of them near 1."""
    exponents = [0] * 2 * decades + [sign * k for k in range(1, decades + 1) for sign in (1, -1)]
    return st.builds(
        lambda top, bottom, exponent: Fraction(top, bottom) * Fraction(10) ** exponent,
        st.integers(1, 9),
        st.integers(1, 5),
        st.sampled_from(exponents or [0]),
    )


def arrays(
    shape: int | tuple[int, ...], entries: st.SearchStrategy[Any] | None = None
) -> st.SearchStrategy[Any]:
    """Vectors or matrices of Fractions. By default the entries are whole, from −5 to 5."""
    axes = shape if isinstance(shape, tuple | list) else (shape,)
    if not all(isinstance(length, int | np.integer) and length >= 0 for length in axes):
        raise ValueError(
            f"arrays() needs a fixed shape, not {shape}; to vary it, write "
            "st.integers(1, 6).flatmap(arrays)"
        )
    size = int(np.prod(shape))
    drawn = st.integers(-5, 5) if entries is None else entries
    return st.lists(drawn, min_size=size, max_size=size).map(
        lambda items: np.array([Fraction(item) for item in items], dtype=object).reshape(shape)
    )


def rotations(size: int) -> st.SearchStrategy[Any]:
    """Rational orthogonal matrices, by the Cayley transform. They shrink to the identity."""

    def cayley(entries: Any) -> Any:
        skew = np.zeros((size, size), dtype=object)
        skew[np.triu_indices(size, 1)] = entries
        skew = skew - skew.T
        rotation = exact.solve(exact.eye(size) + skew, exact.eye(size) - skew)
        return np.frompyfunc(Real.as_fraction, 1, 1)(rotation)

    return arrays(size * (size - 1) // 2, st.integers(-3, 3)).map(cayley)


def unit_vectors(size: int) -> st.SearchStrategy[Any]:
    """Rational points of the unit sphere, by stereographic projection."""

    def project(plane: Any, sign: int) -> Any:
        square = Fraction(sum(plane * plane))
        return sign * np.array([1 - square, *(2 * plane)], dtype=object) / (1 + square)

    return st.builds(project, arrays(size - 1, rationals(-3, 3)), st.sampled_from([1, -1]))


def covariances(size: int, decades: int = 2) -> st.SearchStrategy[Any]:
    """Positive definite rational matrices with rational eigenvalues."""
    return st.builds(
        lambda spectrum, rotation: (rotation * spectrum) @ rotation.T,
        arrays(size, positives(decades)),
        rotations(size),
    )
