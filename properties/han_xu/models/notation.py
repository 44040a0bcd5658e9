"""Phrases for showing an instance in the paper's symbols."""

from typing import Any

from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.settings import features

# More penalties than this are given as a range.
_LISTED = 3


def etas_in_symbols(etas: Array) -> str:
    """The penalties at which a statement is tried; the worst of them counts."""
    if len(etas) > _LISTED:
        return f"the worst of {len(etas)} values from {etas[0]:.4g} to {etas[-1]:.4g}"
    return "the worst of " * (len(etas) > 1) + ", ".join(f"{eta:.4g}" for eta in etas)


def shape_in_symbols(size: int, family: RidgeFamily) -> dict[str, Any]:
    """m, n and the penalties, when the size is √(mn)."""
    n = features(family, size)
    return {"m": family.samples(n), "n": n, "η": etas_in_symbols(family.etas())}
