"""The bound of order n^(−1/2) on single coordinates."""

import math

import numpy as np

from checker.ridge import Array, Draw
from properties.han_xu.models.settings import GRID

# One ϑ is enough to refute a statement. Support has to cover them all.
THETA = 1 / 10
TYPICAL = (
    f"{GRID} The paper lets this fail with probability Cn^(−100), or Cn^(−D) for any D. No draws "
    "can see that, so it is not tested: a typical draw is checked."
)
ONE_THETA = f"ϑ = 1/10. {TYPICAL}"
SCOPE = f"n^ϑ is replaced by log n, which is smaller in the end for every ϑ > 0. {TYPICAL}"


def bound(n: int) -> float:
    return math.log(n) / math.sqrt(n)


def dual_vectors(seen: Draw) -> Array:
    """−v̂. At η = 0 it is unbounded when a small discrete design happens to repeat a row."""
    try:
        return seen.duals
    except ValueError:
        return np.full((len(seen.etas), seen.setting.samples), np.inf)
