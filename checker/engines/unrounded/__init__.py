"""A claim's own code, compiled again so that it cannot round.

Python rounds in `0.1`, `1 / k` and `math.log(n)`, where no exact number takes part, and the value
of a float does not tell its history. So a violation counts only once it has been seen in this
translation, where those operations are exact and whatever float is left is known to be computed.
"""

from checker.engines.unrounded.evaluation import Unrounded
from checker.engines.unrounded.sourced import Sourced

__all__ = ["Sourced", "Unrounded"]
