"""A long grid of penalties from a few solves: the path is smooth in the penalty's logarithm."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from checker.ridge.validation import Array, frozen

ERROR = 2e-9


class Interpolation(NamedTuple):
    """(A + s)⁻¹b for every shift s is `weights` times the same for every node."""

    nodes: Array
    weights: Array


@lru_cache(maxsize=32)
def interpolation(packed_shifts: bytes, floor: float) -> Interpolation | None:
    """For any A whose eigenvalues plus the least shift exceed `floor`; None if it saves nothing.

    With t = log(s − least + floor), eᵗ(A + s)⁻¹ has its poles at Im t = ±π, so Chebyshev
    interpolation converges at a known rate. Its entries differ by at most the range of eᵗ.
    """
    shifts = np.frombuffer(packed_shifts)
    heights = (shifts - shifts.min()) / floor + 1
    half = math.log(heights.max()) / 2
    if half == 0:
        return None
    count = math.ceil((2 * half - math.log(ERROR)) / math.asinh(math.pi / half))
    if 4 * count > 3 * len(shifts):
        return None
    points = chebpts1(count)
    values = chebvander(np.log(heights) / half - 1, count - 1)
    weights = np.linalg.solve(chebvander(points, count - 1).T, values.T).T
    rises = np.expm1(half * (points + 1))
    nodes = shifts.min() + floor * rises
    return Interpolation(frozen(nodes), frozen(weights * (rises + 1) / heights[:, None]))
