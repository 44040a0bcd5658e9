"""The exact law of one coordinate of a point on a sphere, for events too rare to sample."""

import math

import scipy


def log_tail(dimension: int, threshold: float) -> float:
    """log P(G ≥ threshold), for G a coordinate of a uniform point at radius √dimension."""
    if threshold <= 0:
        return math.log1p(-math.exp(log_tail(dimension, -threshold))) if threshold else -math.log(2)
    start = threshold / math.sqrt(dimension)
    if start >= 1:
        return -math.inf
    # G / √dimension has density (1 − x²)^power / B(1/2, power + 1). Its value at the threshold is
    # factored out, and the rest is integrated over the width in which it falls by e^-40.
    power = (dimension - 3) / 2
    room = 1 - start**2
    end = math.sqrt(1 - room * math.exp(-40 / power))
    rest, _ = scipy.integrate.fixed_quad(
        lambda x: (1 - (x - start) * (x + start) / room) ** power, start, end, n=64
    )
    normaliser = float(scipy.special.betaln(0.5, power + 1))
    return power * math.log1p(-(start**2)) + math.log(rest) - normaliser
