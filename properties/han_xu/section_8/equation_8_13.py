"""(8.13): the sample fixed point equations (8.12), expanded into linear and quadratic terms."""

from fractions import Fraction
from typing import Any

from checker import Claim, Erratum, corrected, identity
from checker.strategies import positives
from properties.han_xu.models.gordon.moreau import (
    ONE_FEATURE,
    Sequence,
    any_observation,
    observations,
    square,
)


class Solution:
    """A solution of (8.12), made by choosing (γ, τ) and φe_h², and solving for η and σ±²."""

    def __init__(self, pair: Any, g: Any, gamma: Any, tau: Any, slack: Any) -> None:
        self.pair, self.g, self.gamma, self.tau = pair, g, gamma, tau
        fit = Sequence(pair, gamma, tau, g)
        self.aspect = slack + fit.err / gamma**2 + square(pair, g)
        self.noise_level = self.aspect * gamma**2 - fit.err
        self.eta = tau * (self.aspect - fit.dof / gamma**2)

    def kept(self, power: int, vector: Any) -> Any:
        """(Σ + τI)^(−power) Σ^power v."""
        for _ in range(power):
            vector = self.pair.resolve(self.tau, self.pair.root(self.pair.root(vector)))
        return vector

    def linear(self, ell: int) -> Any:
        """Δ_ℓ(τ) / (√n γ)."""
        pair = self.pair
        direction = self.kept(ell - 1, pair.resolve(self.tau, pair.root(pair.signal)))
        return -ell * self.tau * pair.inner(direction, self.g) / self.gamma

    def quadratic(self, ell: int) -> Any:
        """n⁻¹ tr (Σ + τI)^(−ℓ) Σ^ℓ + n⁻¹ (id − E) Ξ_ℓ(τ)."""

        def form(g: Any) -> Any:
            return self.pair.inner(g, self.kept(ell, g))

        trace = self.pair.mean(lambda x: (x / (x + self.tau)) ** ell)
        return trace + form(self.g) - self.pair.expect(form)

    def equation(self, ell: int, sign: int) -> tuple[Any, Any]:
        """Line ℓ of (8.13), with this sign before its linear term."""
        left, right = self.aspect + sign * self.linear(ell), self.quadratic(ell)
        if ell == 1:
            return left - self.eta / self.tau, right
        bias = self.tau**2 * self.pair.form(lambda x: x / (x + self.tau) ** 2)
        return left, (self.noise_level + bias) / self.gamma**2 + right


def feasible(**instance: Any) -> bool:
    solution = Solution(**instance)
    return bool(solution.eta >= 0 and solution.noise_level >= 0)


def in_symbols(pair: Any, g: Any, gamma: Any, tau: Any, slack: Any) -> dict[str, Any]:
    solution = Solution(pair, g, gamma, tau, slack)
    solved = {"φe_h²": solution.aspect, "η": solution.eta, "σ±²": solution.noise_level}
    return {"g": g, "γ_n": gamma, "τ_n": tau, **solved}


def expansion(part: str, ell: int, title: str, formula: str) -> Claim:
    """One line of (8.13) and its correction. `formula` has ± where the sign goes."""
    printed = identity(
        f"hx.eq-8.13.{part}",
        title=f"The sample fixed point, expanded: {title}",
        cite="(8.13), in the proof of Proposition 8.2",
        formula=formula.replace("±", "+"),
        tier="step",
        given=observations(slack=positives(2)),
        assuming={"(γ, τ) solves (8.12) with η ≥ 0 and σ±² ≥ 0": feasible},
        symbolic=any_observation("slack"),
        reading="Stated for any solution of (8.12), before the proof turns to the good event.",
        in_symbols=in_symbols,
        erratum=Erratum(
            "typo",
            f"With Δ as Lemma 8.3 defines it, the term in Δ_{ell} has the wrong sign; the proof "
            "goes on to use only its size.",
        ),
        examples=[ONE_FEATURE | {"slack": Fraction(1)}],
        uses=["hx.eq-7.1"],
    )(lambda pair, g, gamma, tau, slack: Solution(pair, g, gamma, tau, slack).equation(ell, 1))
    corrected(printed, formula=formula.replace("±", "-"))(
        lambda pair, g, gamma, tau, slack: Solution(pair, g, gamma, tau, slack).equation(ell, -1)
    )
    return printed


degrees_of_freedom = expansion(
    "a",
    1,
    "degrees of freedom",
    r"\phi e_h^2-\frac\eta{\tau_n}±\frac{\Delta_1(\tau_n)}{\sqrt n\gamma_n}"
    r"=\frac1n\operatorname{tr}(\Sigma+\tau_nI)^{-1}\Sigma+\frac1n(\mathrm{id}-E)\Xi_1(\tau_n)",
)
error = expansion(
    "b",
    2,
    "error",
    r"\phi e_h^2±\frac{\Delta_2(\tau_n)}{\sqrt n\gamma_n}"
    r"=\frac{\sigma_\pm^2+\tau_n^2\|(\Sigma+\tau_nI)^{-1}\Sigma^{1/2}\mu_0\|^2}{\gamma_n^2}"
    r"+\frac1n\operatorname{tr}(\Sigma+\tau_nI)^{-2}\Sigma^2+\frac1n(\mathrm{id}-E)\Xi_2(\tau_n)",
)
