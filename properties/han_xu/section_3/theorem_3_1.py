"""Theorem 3.1: each ℓ_2 risk concentrates on its theoretical curve, uniformly in η.

The plain id is the Gaussian design, where every signal is allowed. `<id>.universal` is the
case of other designs, where most signals are.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import exact, identity, limit, rate
from checker.ridge import Array
from checker.strategies import arrays, positives
from properties.han_xu.models.hypotheses import DELOCALISED_SIGNAL, GAUSSIAN_DESIGN, PROPORTIONAL
from properties.han_xu.models.sampled import replicates
from properties.han_xu.models.sampled.experiments import Observation, eigenspaces
from properties.han_xu.models.sampled.replicates import Replicates, averaged
from properties.han_xu.models.settings import (
    BY_EIGENSPACE,
    GRID,
    checked_by,
    corners,
    out_of_reach,
    vanishes,
)

UNTESTED = out_of_reach("Cε^(−c₀)·n^(−1/6.5)")
OTHERWISE = f"{UNTESTED} {replicates.WITH_ALIGNED}"

Sides = tuple[Array, Array]
Seen = Observation | Replicates
Reader = Callable[[Seen], Sides]


def concentration(
    id: str, risk: str, etas: str, curve: str, uses: Sequence[str]
) -> Callable[[Reader], Reader]:
    """State the theorem for one risk twice: for the Gaussian design, and for the others."""
    gap = (
        rf"\sup_{{\eta\in{etas}}}|R^{{\mathsf{{{risk}}}}}(\eta)-\bar R^{{\mathsf{{{risk}}}}}(\eta)|"
    )
    formula = rf"{vanishes(gap)},\quad\bar R^{{\mathsf{{{risk}}}}}={curve}"
    bound = checked_by("Cn·exp(−nε⁴/C)", "hx.thm-3.1.probability")

    def define(sides: Reader) -> Reader:
        title = str(sides.__doc__).rstrip(".")
        limit(
            id,
            title=f"{title}: Gaussian design, every signal",
            cite="Theorem 3.1",
            formula=formula,
            scope=f"{bound} {BY_EIGENSPACE} {GRID}",
            examples=corners(),
            assuming=GAUSSIAN_DESIGN | PROPORTIONAL,
            experiment=eigenspaces,
            uses=[name.replace("thm-2.4", "thm-2.3") for name in uses],
        )(sides)
        limit(
            f"{id}.universal",
            title=f"{title}: other designs, most signals",
            cite="Theorem 3.1",
            formula=formula,
            scope=OTHERWISE,
            assuming=PROPORTIONAL | DELOCALISED_SIGNAL,
            experiment=replicates.replicates,
            uses=uses,
        )(averaged(sides))
        return sides

    return define


@concentration(
    "hx.thm-3.1.pred",
    risk="pred",
    etas=r"\Xi_K",
    curve=r"\tau^2\|(\Sigma+\tau)^{-1}\Sigma^{1/2}\mu_0\|^2"
    r"+\frac{\gamma^2}{n}\operatorname{tr}\big(\Sigma^2(\Sigma+\tau)^{-2}\big)",
    uses=["hx.thm-2.4.1", "hx.lem-7.1.err", "hx.eq-11.2"],
)
def prediction(seen: Seen) -> Sides:
    """The prediction risk concentrates."""
    (sigma, shares, energies), tau = seen.eigenspaces, seen.theory.tau[:, None]
    bias = energies @ (tau**2 * sigma / (sigma + tau) ** 2).T
    return seen.draw.prediction, bias + seen.theory.gamma**2 * (
        (sigma / (sigma + tau)) ** 2 @ shares
    )


@concentration(
    "hx.thm-3.1.est",
    risk="est",
    etas=r"\Xi_K",
    curve=r"\tau^2\|(\Sigma+\tau)^{-1}\mu_0\|^2"
    r"+\frac{\gamma^2}{n}\operatorname{tr}\big(\Sigma(\Sigma+\tau)^{-2}\big)",
    uses=["hx.thm-2.4.1", "hx.eq-11.2"],
)
def estimation(seen: Seen) -> Sides:
    """The estimation risk concentrates."""
    (sigma, shares, energies), tau = seen.eigenspaces, seen.theory.tau[:, None]
    bias = energies @ (tau**2 / (sigma + tau) ** 2).T
    return seen.draw.estimation, bias + seen.theory.gamma**2 * (sigma / (sigma + tau) ** 2 @ shares)


@concentration(
    "hx.thm-3.1.in",
    risk="in",
    etas="[1/K,K]",
    curve=r"\Big(\frac{\eta\gamma}{\tau}\Big)^2"
    r"+\phi\sigma_\xi^2\Big(1-\frac{2\eta}{\phi\tau}\Big)",
    uses=["hx.thm-2.4.2", "hx.thm-3.1.in-mean", "hx.prop-2.1.2a", "hx.prop-2.1.2b"],
)
def in_sample(seen: Seen) -> Sides:
    """The in-sample risk concentrates."""
    eta, tau, gamma = seen.etas, seen.theory.tau, seen.theory.gamma
    phi, noise_var = seen.setting.phi, seen.setting.noise_var
    printed = (eta * gamma / tau) ** 2 + phi * noise_var * (1 - 2 * eta / (phi * tau))
    return seen.draw.in_sample[..., seen.positive], printed[..., seen.positive]


@concentration(
    "hx.thm-3.1.res",
    risk="res",
    etas="[1/K,K]",
    curve=r"\Big(\frac{\eta\gamma}{\tau}\Big)^2",
    uses=["hx.thm-2.4.2", "hx.prop-2.1.2a", "hx.prop-2.1.2b"],
)
def residual(seen: Seen) -> Sides:
    """The residual concentrates."""
    printed = (seen.etas * seen.theory.gamma / seen.theory.tau) ** 2
    return seen.draw.residual[..., seen.positive], printed[..., seen.positive]


@rate(
    "hx.thm-3.1.rate",
    cite="Theorem 3.1",
    formula=r"\max_\#\sup_{\eta\in\Xi^\#}|R^\#(\eta)-\bar R^\#(\eta)|"
    r"\le C\Big(\frac{\log n}n\Big)^{1/4}",
    reading="This is the least ε at which Cn·exp(−nε⁴/C) falls below 1. The exponent that is "
    "measured here is the margin by which the risks converge faster than that.",
    scope=f"{BY_EIGENSPACE} {GRID}",
    assuming=GAUSSIAN_DESIGN | PROPORTIONAL,
    experiment=eigenspaces,
    uses=["hx.thm-3.1.probability"],
)
def pace(seen: Observation) -> tuple[float, float]:
    """The risks converge at least as fast as the probability bound implies."""
    n, gaps = seen.setting.features, abs(np.subtract(*seen.risks()))
    return max(gaps[:2].max(), gaps[2:, seen.positive].max()), (math.log(n) / n) ** (1 / 4)


SCALARS = ("eta", "tau", "phi", "noise_var", "err")


@identity(
    "hx.thm-3.1.in-mean",
    cite="The last display of the proof of Theorem 3.1",
    formula=r"\mathbb{E}^\xi\Big\|r_{\eta,*}-\frac{\xi}{\sqrt n}\Big\|^2"
    r"=\phi\Big\{c^2(\phi\gamma^2-\sigma_\xi^2)+\frac{\|\xi\|^2}{m}(c-1)^2\Big\}"
    r"=\Big(\frac{\eta\gamma}{\tau}\Big)^2+\phi\sigma_\xi^2\big[(c-1)^2-c^2\big]"
    r"+\mathcal{O}\Big(\Big|\frac{\|\xi\|^2}{m}-\sigma_\xi^2\Big|\Big),"
    r"\quad c=\frac{\eta}{\phi\tau}",
    reading="The O(·) term is written out: it is φ(c − 1)²(‖ξ‖²/m − σ²).",
    given={name: positives(2) for name in SCALARS} | {"xi": st.integers(1, 6).flatmap(arrays)},
    assuming={"φγ² − σ² = E err ≥ 0": lambda err: err >= 0},
)
def in_sample_mean(
    eta: Any, tau: Any, phi: Any, noise_var: Any, err: Any, xi: Any
) -> tuple[list[Any], list[Any]]:
    """The mean square distance from the population residual to the noise."""
    gamma_squared, c = (noise_var + err) / phi, eta / (phi * tau)

    def average(entries: Any) -> Any:
        return np.sum(entries) / np.size(entries)

    def scaled_residual(h: int) -> Any:
        """√n·r* of (2.6)."""
        return c * (-exact.sqrt(phi * gamma_squared - noise_var) * h + xi)

    # A quadratic in a standard normal has the same mean as in a fair sign.
    mean = phi * sum(average((scaled_residual(h) - xi) ** 2) for h in (1, -1)) / 2
    energy = average(xi**2)
    first = phi * (c**2 * (phi * gamma_squared - noise_var) + energy * (c - 1) ** 2)
    second = (eta / tau) ** 2 * gamma_squared + phi * noise_var * ((c - 1) ** 2 - c**2)
    return [mean, mean], [first, second + phi * (c - 1) ** 2 * (energy - noise_var)]
