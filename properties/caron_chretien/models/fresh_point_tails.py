"""Dimensions and levels for the tails of Section B.5.

The printed bounds fail only in the tail, where samples are scarce, so the probabilities come from
the exact law of a coordinate of the sphere.
"""

from typing import Any

from hypothesis import strategies as st

from checker import exact
from checker.strategies import rationals
from properties.caron_chretien.models.sphere_law import sphere_psi2

MOMENT_NORM = (
    "K_Z is the ψ₂ norm that the proof of Lemma A.2 defines, the supremum over γ ≥ 1 of "
    "γ^(−1/2)(E|·|^γ)^(1/γ), and the vector that Z_{n+1} is held against is not zero."
)
SPHERE = (
    "Z_{n+1} is uniform on the sphere of radius √p, so that only the length of the vector matters "
    "and the probability is an incomplete beta function."
)


def sphere_in_symbols(p: int) -> dict[str, Any]:
    K_Z = float(exact.floats(sphere_psi2(p)))
    return {"p": p, "Z_{n+1}": "uniform on the sphere of radius √p", "K_Z": K_Z}


def moment_bound(t: Any) -> Any:
    """Markov's inequality at γ = t²/e, doubled to cover t² < e."""
    return 2 * exact.exp(-(t**2) / (2 * exact.exp(1)))


dimensions = st.sampled_from([2, 3, 5, 10, 20, 50, 100, 200, 500, 1000])
levels = rationals(0, 10, open=True)
