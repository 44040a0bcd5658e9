"""A long grid of penalties from a few solves: the path is smooth in the penalty's logarithm."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts2, chebvander

from checker.validation import Array, frozen


class Interpolation(NamedTuple):
    """(A + s)⁻¹b for every shift s is `weights` times the same for every node."""

    nodes: Array
    weights: Array


@lru_cache(maxsize=32)
def interpolation(packed_shifts: bytes, floor: float, error: float) -> Interpolation | None:
    """For any A whose eigenvalues plus the least shift exceed `floor`; None if it saves nothing.

    With t = log(s − least + floor), eᵗ(A + s)⁻¹ has its poles at Im t = ±π, so Chebyshev
    interpolation converges at a known rate. Its entries differ by at most the range of eᵗ.
    """
    shifts = np.frombuffer(packed_shifts)
    heights = (shifts - shifts.min()) / floor + 1
    half = math.log(heights.max()) / 2
    if half == 0:
        return None
    count = max(2, math.ceil((2 * half - math.log(error)) / math.asinh(math.pi / half)))
    if 4 * count > 3 * len(shifts):
        return None
    points = chebpts2(count)  # with both ends, so that a risk that vanishes at η = 0 still does
    values = chebvander(np.log(heights) / half - 1, count - 1)
    weights = np.linalg.solve(chebvander(points, count - 1).T, values.T).T
    rises = np.expm1(half * (points + 1))
    nodes = shifts.min() + floor * rises
    return Interpolation(frozen(nodes), frozen(weights * (rises + 1) / heights[:, None]))
