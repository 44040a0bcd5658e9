"""Proposition B.1: concentration of a self-bounding function of a Gaussian vector."""

import math

import numpy as np
import scipy
from hypothesis import strategies as st

from checker import rate
from checker.ridge import Array


def law_of_the_norm(n: float, t: float) -> tuple[Array, Array]:
    """A fine grid of values of ‖g‖ with their log probabilities, out to well beyond e^(−t)."""
    mode = math.sqrt(n - 1)
    # The log density curves down at least as fast as a standard normal's.
    steps = np.linspace(-1, 1, 4001) * math.asinh(math.sqrt(2 * t) + 10)
    steps = steps[np.sinh(steps) > -mode]
    offsets = np.sinh(steps)
    logs = (n - 1) * (np.log1p(offsets / mode) - offsets / mode) - offsets**2 / 2
    logs += np.log(np.cosh(steps))
    return mode + offsets, logs - scipy.special.logsumexp(logs)


@rate(
    "hx.prop-b.1",
    cite="Proposition B.1",
    formula=r"\|\nabla H\|^2\le\Gamma^2H\ \Rightarrow\ P\Big(|H(g)-EH(g)|/C\ge"
    r"\Gamma\,E^{1/2}H(g)\sqrt t+\Gamma^2t\Big)\le Ce^{-t/C}",
    tier="step",
    size_name="t",
    in_symbols=lambda growth, centre, one_sided, Gamma: {
        "n": f"1 + t^{growth:g}",
        "c": centre,
        "f": "the positive part" if one_sided else "the whole",
        "Γ": Gamma,
    },
    given={
        "growth": st.sampled_from([1, 0, 0.5, 1.5]),
        "centre": st.sampled_from([0, 1, -10, 2]),
        "one_sided": st.booleans(),
        "Gamma": st.sampled_from([2, 0.1, 30]),
    },
    cost="constant",
    reading="The left side is the deviation of exact probability e^(−t).",
    scope=(
        "H = (Γf/2)², where f is the 1-Lipschitz √(1 + ‖g‖²) − c√n or its positive part, "
        "in dimension n = 1 + t^a, for a from 0 to 3/2."
    ),
)
def self_bounding(
    size: int, growth: float, centre: float, one_sided: bool, Gamma: float
) -> tuple[float, float]:
    """Concentration of a self-bounding function of a Gaussian vector."""
    t, n = size, 1 + round(size**growth)
    norms, logs = law_of_the_norm(n, t)
    f = np.hypot(1, norms) - centre * math.sqrt(n)
    H = (Gamma / 2 * (np.maximum(f, 0) if one_sided else f)) ** 2
    mean = float(np.exp(logs) @ H)
    order = np.argsort(-abs(H - mean))
    reached = order[np.searchsorted(np.logaddexp.accumulate(logs[order]), -t)]
    return abs(H[reached] - mean), Gamma * math.sqrt(mean * t) + Gamma**2 * t
