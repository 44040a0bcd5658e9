"""The log-tail of one coordinate of a point on a sphere, for events too rare to sample."""

import math
from fractions import Fraction

from checker import exact
from properties.caron_chretien.fresh_point_tails import sphere_tail


def log_tail(dimension: int, threshold: float) -> float:
    """log P(G ≥ threshold), for G a coordinate of a uniform point at radius √dimension."""
    level = Fraction(abs(threshold))
    if level**2 >= dimension:
        return -math.inf if threshold > 0 else 0.0
    beyond = sphere_tail(dimension, exact.real(level)) / 2
    return float(exact.log(beyond if threshold > 0 else 1 - beyond))
