"""Finite laws of the noise, and the score ℓ′(ε), for Section A.2."""

from fractions import Fraction
from functools import cache
from typing import Any

import sympy
from hypothesis import strategies as st

from checker import exact
from checker.ridge_function import LOSSES, Loss, as_loss, z
from properties.caron_chretien.models.exact_models import at


@cache
def loss_named(name: str) -> Loss:
    """The library's losses and one that is not convex, which Assumption 1 allows."""
    if name == "cauchy":
        return Loss(name, sympy.log(1 + z**2) / 2, curvature_bound=1)
    return as_loss(name)


def score(loss: str, noise: Any) -> Any:
    return at(loss_named(loss).derivative(1), noise)


def psi2(size: Any, mass: Any) -> Any:
    """The norm of Lemma A.2, for a variable that is ±size with probability `mass` and else 0."""
    # γ^(-1/2) mass^(1/γ) rises up to γ = -2 log(mass), and falls after it.
    order = exact.maximum(1, -2 * exact.log(mass))
    return abs(size) * mass ** (1 / order) / exact.sqrt(order)


losses = st.sampled_from([*LOSSES, "cauchy"])
masses = st.sampled_from([1, 2, 3, 10, 1000]).map(lambda odds: Fraction(1, odds))

THREE_POINTS = "Symmetric noise on two points, or on those and 0, whose ψ₂ norm is explicit."
