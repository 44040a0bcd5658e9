"""Proposition 11.2: the fixed point through the Stieltjes transform."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, identity
from properties.han_xu.models.exact.fixed_point import Model
from properties.han_xu.models.exact.options import EVERY_ISOTROPIC_MODEL, EVERY_MODEL
from properties.han_xu.models.exact.risks import DM, M, represented_gamma_squared

GAMMA_FORM = rf"\frac{{\sigma_\xi^2{DM}+\|\mu_0\|^2(\phi{M}-\eta{DM})}}{{\phi{M}^2}}"


@identity(
    "hx.prop-11.2.1",
    cite="Proposition 11.2(1)",
    formula=rf"\tau_{{\eta,*}}=1/{M},\quad\partial_\eta\tau_{{\eta,*}}={DM}/(\phi{M}^2)",
    library=lambda model: [model.library.tau[0], model.library.tau_prime[0]],
    **EVERY_MODEL,
)
def tau_and_its_derivative(model: Model) -> tuple[Any, Any]:
    """τ and its derivative through the Stieltjes transform."""
    s = model.stieltjes
    return [model.tau, model.tau_prime], [1 / s.m, s.first / (s.phi * s.m**2)]


@identity(
    "hx.prop-11.2.2a",
    cite="Proposition 11.2(2)",
    formula=r"\frac1n\operatorname{tr}\big((\Sigma+\tau_{\eta,*}I)^{-2}\Sigma\big)"
    rf"=\frac{{\phi{M}^2}}{{{DM}}}\big({M}-(\eta/\phi){DM}\big)",
    uses=["hx.prop-2.2", "hx.prop-11.2.1"],
    **EVERY_MODEL,
)
def weighted_trace(model: Model) -> tuple[Any, Any]:
    """The weighted trace of the squared resolvent through the Stieltjes transform."""
    s = model.stieltjes
    return model.T(2, 1), s.phi * s.m**2 / s.first * (s.m - s.eta / s.phi * s.first)


@identity(
    "hx.prop-11.2.2b",
    cite="Proposition 11.2(2)",
    formula=r"\frac1n\operatorname{tr}\big((\Sigma+\tau_{\eta,*}I)^{-2}\big)"
    rf"=\frac{{\phi{M}^2}}{{{DM}}}\big((\phi^{{-1}}-1){DM}+2(\eta/\phi){M}{DM}-{M}^2\big)",
    uses=["hx.prop-2.2", "hx.prop-11.2.1"],
    **EVERY_MODEL,
)
def plain_trace(model: Model) -> tuple[Any, Any]:
    """The trace of the squared resolvent through the Stieltjes transform."""
    s = model.stieltjes
    bracket = (1 / s.phi - 1) * s.first + 2 * s.eta / s.phi * s.m * s.first - s.m**2
    return model.T(2, 0), s.phi * s.m**2 / s.first * bracket


@identity(
    "hx.prop-11.2.3.iso",
    cite="Proposition 11.2(3), restated as Proposition 2.1(3)",
    formula=rf"\gamma_{{\eta,*}}^2={GAMMA_FORM}=\sigma_\xi^2\partial_\eta\tau_{{\eta,*}}"
    r"+\|\mu_0\|^2(\tau_{\eta,*}-\eta\,\partial_\eta\tau_{\eta,*})",
    uses=["hx.eq-8.3", "hx.prop-11.2.2a"],
    library=lambda model: np.repeat(model.library.gamma**2, 2),
    **EVERY_ISOTROPIC_MODEL,
)
def gamma_when_isotropic(model: Model) -> tuple[Any, Any]:
    """γ² through the Stieltjes transform, for Σ = I and every signal."""
    slope, energy = model.tau_prime, model.pair.energy
    restated = model.noise_var * slope + energy * (model.tau - model.eta * slope)
    return [model.gamma_squared] * 2, [represented_gamma_squared(model.stieltjes), restated]


def _rising(start: Fraction, count: int) -> Fraction:
    return math.prod((start + step for step in range(count)), start=Fraction(1))


def direction_moment(powers: list[int]) -> Fraction:
    """E ∏ (g_j/‖g‖)^(2a_j): a Gaussian moment over one of χ², as ‖g‖ is free of the direction."""
    gaussian = math.prod(math.prod(range(1, 2 * power, 2)) for power in powers)
    return Fraction(gaussian, math.prod(len(powers) + 2 * step for step in range(sum(powers))))


def ball_moment(powers: list[int]) -> Fraction:
    """The mean of ∏ x_j^(2a_j) over the unit ball, by Dirichlet's integral."""
    top = math.prod(_rising(Fraction(1, 2), power) for power in powers)
    return top / _rising(Fraction(len(powers), 2) + 1, sum(powers))


@identity(
    "hx.prop-11.2.uniform",
    cite="The proof of Proposition 11.2(3)",
    formula=r"U_0\frac{g_0}{\|g_0\|}\sim\mathrm{Unif}(B_n(1)),\quad U_0\sim\mathrm{Unif}[0,1],"
    r"\ g_0\sim\mathcal{N}(0,I_n)",
    tier="step",
    scope="The two laws are compared through their moments E ∏ x_j^(2a_j).",
    in_symbols=lambda powers: {"n": len(powers), "a": powers},
    erratum=Erratum(
        "typo",
        "For n ≥ 2 the radius must be U₀^(1/n); the proof is unharmed, because the set that it "
        "builds depends only on the direction of μ0.",
    ),
    given={"powers": st.lists(st.integers(0, 4), min_size=1, max_size=8)},
    examples=[{"powers": [1, 0]}],
)
def uniform_in_the_ball(powers: list[int]) -> tuple[Any, Any]:
    """A uniform radius times a uniform direction is uniform in the ball."""
    radius_moment = Fraction(1, 2 * sum(powers) + 1)
    return radius_moment * direction_moment(powers), ball_moment(powers)


@corrected(uniform_in_the_ball, formula=r"U_0^{1/n}\frac{g_0}{\|g_0\|}\sim\mathrm{Unif}(B_n(1))")
def uniform_with_the_nth_root(powers: list[int]) -> tuple[Any, Any]:
    radius_moment = 1 / (Fraction(2 * sum(powers), len(powers)) + 1)
    return radius_moment * direction_moment(powers), ball_moment(powers)
