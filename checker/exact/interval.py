"""An interval of rationals as the image of [0, 1], with a way back to simple numbers."""

import math
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from checker.exact.number import Real

# An open end is approached to this share of the way, which a float still tells from the end.
_NEAREST = 1e-13
# Ends this far apart, as a ratio or as a distance, are joined on a logarithmic scale.
_WIDE_RATIO, _WIDE_DISTANCE = 1e3, 1e5
# Beyond this denominator a decimal is easier to read, and keeps sums of many entries short.
_PLAIN = 64
# The share of its size that an irrational end gives up to become a decimal.
_INSET = Fraction(1, 10**10)


class Interval:
    """`open` is of the low end and the high one. `origin` is where the simplest number lies."""

    def __init__(
        self,
        low: Fraction,
        high: Fraction,
        *,
        open: tuple[bool, bool] = (False, False),
        logarithmic: bool = False,
        decimal: bool = False,
        asked: tuple[Any, ...] = (),
    ) -> None:
        self.asked = asked
        """The ends as the author gave them, which may be floats."""
        self.low, self.high, self.open, self._decimal = low, high, open, decimal
        self._least, self._most = least, most = float(low), float(high)
        self._first, self._last = _NEAREST * open[0], 1 - _NEAREST * open[1]
        self._stretch: Any = None
        shrink: Any = float
        if least > 0 and (logarithmic or most >= _WIDE_RATIO * least):
            self._stretch, shrink = np.exp, math.log
        elif most - least > _WIDE_DISTANCE:
            self._stretch, shrink = np.sinh, math.asinh
        self._start, self._length = shrink(least), shrink(most) - shrink(least)
        simplest = min(max(1.0 if least > 0 else -1.0 if most < 0 else 0.0, least), most)
        self.origin: float = (shrink(simplest) - self._start) / (self._length or 1)

    def at(self, share: float) -> float:
        share = self._first if share < self._first else self._last if share > self._last else share
        value: float = self._start + share * self._length
        if self._stretch:
            value = float(self._stretch(value))
        return self._least if value < self._least else self._most if value > self._most else value

    def at_each(self, shares: Any) -> Any:
        if any(self.open):
            shares = np.minimum(np.maximum(shares, self._first), self._last)
        values = self._start + shares * self._length
        values = self._stretch(values) if self._stretch else values
        return np.minimum(np.maximum(values, self._least), self._most)

    def near(self, share: float, leeway: float) -> Fraction:
        """A simple member, from within `leeway` of that share of the way."""
        if min(share, 1 - share) <= min(leeway, _NEAREST) and not self.open[share > 0.5]:
            return self.high if share > 0.5 else self.low
        low, high = self._inner_ends
        first, last = (
            min(max(Fraction(repr(self.at(float(share + by)))), low), high)
            for by in (-leeway, leeway)
        )
        first = low if share <= leeway and not self.open[0] else first
        last = high if share >= 1 - leeway and not self.open[1] else last
        rule = shortest_decimal if self._decimal else simple_between
        return rule(first, last, Fraction(self.at(float(share))))

    @cached_property
    def _inner_ends(self) -> tuple[Fraction, Fraction]:
        width = self.high - self.low
        inset = min(width, self.low if self.low > 0 else width) * Fraction(_NEAREST) / 2
        return self.low + inset * self.open[0], self.high - inset * self.open[1]


def inward(bound: Any, direction: int) -> Fraction:
    """The bound if it is known exactly, and else a short decimal that is surely inside it."""
    number = Real(bound)
    if number.is_rational:
        return number.as_fraction()
    edge = (number.midpoint + direction * number.radius.midpoint).as_fraction()
    inside = edge + direction * abs(edge) * _INSET
    return simple_between(min(edge, inside), max(edge, inside), edge)


def simple_between(low: Fraction, high: Fraction, wanted: Fraction) -> Fraction:
    """The fraction of least denominator if that is small, and else a shortest decimal."""
    if low < high and 1 < (denominator := _least_denominator(low, high)) <= _PLAIN:
        return Fraction(_ceiling(low, denominator), denominator)
    return shortest_decimal(low, high, wanted)


def shortest_decimal(low: Fraction, high: Fraction, wanted: Fraction) -> Fraction:
    """The smallest whole number if it has one digit, and else the decimal nearest to `wanted`."""
    if low == high:
        return low
    if low <= (whole := min(max(0, math.ceil(low)), math.floor(high))) and abs(whole) < 10:
        return Fraction(whole)
    digits = len(str(math.ceil(max(abs(low), abs(high)))))
    top, bottom = 1, 10**digits  # the unit is bottom / top; Fractions are ten times as slow
    while (first := _ceiling(low, top, bottom)) > (last := -_ceiling(high, -top, bottom)):
        top *= 10
    nearest = round(Fraction(wanted.numerator * top, wanted.denominator * bottom))
    return Fraction(min(max(nearest, first), last) * bottom, top)


def _ceiling(number: Fraction, times: int, over: int = 1) -> int:
    return -(-number.numerator * times // (number.denominator * over))


def _least_denominator(low: Fraction, high: Fraction) -> int:
    """By continued fractions, which are followed no further than `_PLAIN`."""
    (a, b), (c, d), before, last = low.as_integer_ratio(), high.as_integer_ratio(), 1, 0
    while (whole := -(-a // b)) * d > c and last <= _PLAIN:
        whole -= 1
        a, b, c, d = d, c - whole * d, b, a - whole * b
        before, last = last, whole * last + before
    return whole * last + before
