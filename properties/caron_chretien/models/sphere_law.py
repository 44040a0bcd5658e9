"""The exact law of one coordinate of a point on a sphere, for events too rare to sample."""

import math
from fractions import Fraction
from typing import Any

import scipy
from flint import arb

from checker import exact
from checker.ridge_function import Design
from checker.ridge_function.notation import rows_in_symbols


def row_in_symbols(intercept: bool) -> str:
    return rows_in_symbols(Design("sphere", "intercept" if intercept else "zero"))


def sphere_tail(p: int, level: Any) -> Any:
    """P(|Z_1| ≥ level), since Z_1²/p follows the Beta(1/2, (p − 1)/2) law."""
    room = 1 - level**2 / p
    if room <= 0:
        return exact.real(0)
    return exact.Real(arb(room.value).beta_lower(arb(p - 1) / 2, arb(1) / 2, regularized=True))


def sphere_psi2(p: int) -> Any:
    """K_Z, which is E|Z_1| because the supremum is attained at γ = 1.

    Up to γ = 2 that follows from Hölder's inequality, as E|Z_1| ≥ √(2/π) > e^(−1/4). Beyond,
    the moments are below a Gaussian's, whose ratio is at most 1/√2.
    """
    half = exact.real(Fraction(1, 2))
    return exact.sqrt(p / exact.pi) * exact.gamma(p * half) / exact.gamma((p + 1) * half)


def log_tail(dimension: int, threshold: float) -> float:
    """log P(G ≥ threshold), for G a coordinate of a uniform point at radius √dimension."""
    level, power = abs(threshold), (dimension - 3) / 2
    room = dimension - level**2
    if room <= 0:
        return -math.inf if threshold > 0 else 0.0
    # The density is c·(1 − x²/dimension)^power. Its ratio to that at the level never underflows.
    reach = min(math.sqrt(dimension) - level, 80 / (1 + level))
    beyond, _ = scipy.integrate.quad(
        lambda s: math.exp(power * math.log1p(-s * (2 * level + s) / room)), 0, reach, epsabs=0
    )
    c = scipy.special.poch((dimension - 1) / 2, 0.5) / math.sqrt(math.pi * dimension)
    log = math.log(c * beyond) + power * math.log1p(-(level**2) / dimension)
    return log if threshold > 0 else math.log1p(-math.exp(log))
