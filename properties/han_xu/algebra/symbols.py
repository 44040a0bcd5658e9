"""The SymPy stand-ins for a pair (Σ, μ0) and for a model, of any dimension.

Along the eigenvectors of Σ, every trace and inner product is a sum over j of a rational function of
λ_j. Partial fractions turn it into a combination of a few basic sums, such as
S_k = n⁻¹ tr (Σ + τ)^−k and Q_k = μ0ᵀ(Σ + τ)^−k μ0, which are then left as unknowns. What holds for
all values of the unknowns holds for every n, Σ and μ0. A vector is its j-th coordinate.
"""

from functools import cache
from math import comb
from typing import Any

import numpy as np
import sympy

from checker import note
from properties.han_xu.algebra.model import Model
from properties.han_xu.algebra.pairs import Pair
from properties.han_xu.algebra.solving import Function

EIGENVALUE = sympy.Symbol("lambda_j", positive=True)
SIGNAL, NOISE, UNKNOWN = COORDINATES = sympy.symbols(r"\mu_{0j} g_{nj} x_j", real=True)
N, TAU, PHI, GAMMA = sympy.symbols("n tau phi gamma", positive=True)
ETA, NOISE_VAR = sympy.symbols(r"eta \sigma_{\xi}^{2}", nonnegative=True)
POSITIVE_ETA = sympy.Symbol("eta", positive=True)
_HIGHEST_POWER = 3


class SpectralSum(sympy.Function):  # type: ignore[misc]
    """Σ_j weight_j (λ_j + shift)^−k. A polynomial part has k ≤ 0 and no shift."""

    @classmethod
    def eval(cls, weight: Any, k: Any, shift: Any) -> Any:
        return sympy.S.One if (weight, k) == (1 / N, 0) else None

    def fdiff(self, argindex: int = 3) -> Any:
        weight, k, shift = self.args
        return -k * self.func(weight, k + 1, shift) if argindex == 3 else super().fdiff(argindex)

    @property
    def term(self) -> Any:
        weight, k, shift = self.args
        return weight * (EIGENVALUE + shift) ** -k

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        weight, k, shift = self.args
        letter = {1 / N: "S", SIGNAL**2: "Q"}.get(weight) if shift == TAU or k == 0 else None
        text = (
            f"{letter}_{{{k}}}" if letter else rf"\left[\sum_j {printer._print(self.term)}\right]"
        )
        return text if exp is None else f"{text}^{{{exp}}}"


class SignedSum(SpectralSum):
    """A sum that the prover's final `doit` rewrites in positive unknowns, to settle a sign."""

    def doit(self, **hints: Any) -> Any:
        weight, k, shift = self.args
        if weight not in (1 / N, SIGNAL**2) or not 0 <= k <= _HIGHEST_POWER or (k and shift != TAU):
            return self
        note(
            "Each S_k and Q_k is a combination of these sums, which cannot be negative.",
            r"s_i = \frac1n\sum_j \frac{\lambda_j^i\tau^{3-i}}{(\lambda_j+\tau)^3} > 0,\quad "
            r"q_i = \sum_j \frac{\mu_{0j}^2\lambda_j^i\tau^{3-i}}{(\lambda_j+\tau)^3} \ge 0",
        )

        def combination(parts: Any, power: int) -> Any:
            return sum(comb(_HIGHEST_POWER - power, i) * part for i, part in enumerate(parts))

        if weight == SIGNAL**2:
            parts = sympy.symbols(f"q:{_HIGHEST_POWER + 1}", nonnegative=True)
            return combination(parts, int(k)) / TAU**k
        # Dividing by S_0 = 1 lets the s_i be any positive numbers.
        parts = sympy.symbols(f"s:{_HIGHEST_POWER + 1}", positive=True)
        return combination(parts, int(k)) / combination(parts, 0) / TAU**k


class AnyPair:
    """Every (Σ, μ0) at once, with the methods of `Pair` and `MatrixPair`."""

    n, signal = N, SIGNAL

    def __init__(self, basic_sum: type[SpectralSum] = SpectralSum) -> None:
        self._basic_sum = basic_sum
        self.energy = basic_sum(SIGNAL**2, 0, 0)
        note(
            "Partial fractions reduce each trace and inner product to sums over the spectrum of Σ. "
            "These are left as unknowns, so nothing depends on n.",
            r"S_k = \tfrac1n\operatorname{tr}(\Sigma+\tau I)^{-k},\quad "
            r"Q_k = \mu_0^\top(\Sigma+\tau I)^{-k}\mu_0,\quad \partial_\tau S_k = -kS_{k+1}",
        )

    def mean(self, f: Function) -> Any:
        return self._total(1 / N, f(EIGENVALUE))

    def form(self, f: Function) -> Any:
        return self._total(SIGNAL**2, f(EIGENVALUE))

    def root(self, vector: Any) -> Any:
        return sympy.sqrt(EIGENVALUE) * vector

    def resolve(self, tau: Any, vector: Any) -> Any:
        return vector / (EIGENVALUE + tau)

    def inner(self, first: Any, second: Any) -> Any:
        root, total = sympy.sqrt(EIGENVALUE), sympy.S.Zero
        for term in sympy.Add.make_args(sympy.expand(first * second, power_base=False)):
            factor, weight = term.as_independent(*COORDINATES, as_Add=False)
            if not factor.is_rational_function(EIGENVALUE):
                factor, weight = factor / root, weight * root
            total += self._total(weight, factor)
        return total

    def expect(self, f: Function) -> Any:
        value = f(NOISE)
        noisy = [total for total in value.atoms(SpectralSum) if total.has(NOISE)]
        _require_linear(value, [*noisy, NOISE])

        def mean(weight: Any, k: Any, shift: Any) -> Any:
            rest, power = weight.as_independent(NOISE, as_Add=False)
            return {NOISE: 0, NOISE**2: self._basic_sum(rest / N, k, shift)}[power]

        means = {total: mean(*total.args) for total in noisy}
        note("The coordinates of g/√n along the eigenvectors have mean 0 and variance 1/n.")
        return value.xreplace({**means, NOISE: 0})

    def argmin(self, cost: Function) -> Any:
        value = cost(UNKNOWN)
        sums = list(value.atoms(SpectralSum))
        _require_linear(value, sums)
        term = value.xreplace({total: total.term for total in sums})
        curvature, slope, _ = sympy.Poly(term, UNKNOWN).all_coeffs()
        if not sympy.factor(curvature).is_positive:
            raise NotImplementedError(f"{curvature} is not known to be positive")
        note("The cost is a sum over j of strictly convex parabolas.", term)
        return -slope / (2 * curvature)

    def _total(self, weight: Any, function: Any) -> Any:
        terms = _partial_fractions(sympy.sympify(function))
        return sympy.Add(*(c * self._basic_sum(weight, k, shift) for c, k, shift in terms))


@cache
def _partial_fractions(function: Any) -> list[tuple[Any, int, Any]]:
    """(c, k, shift) for each term c (λ + shift)^−k of a rational function with at most one pole."""
    top, bottom = (sympy.Poly(part, EIGENVALUE) for part in sympy.cancel(function).as_numer_denom())
    polynomial, remainder = (part.to_field() for part in top.div(bottom))
    terms = [(c, -power, 0) for (power,), c in polynomial.terms()]
    if order := bottom.degree():
        shift = sympy.cancel(bottom.nth(order - 1) / (order * bottom.LC()))
        if sympy.cancel(bottom.as_expr() - bottom.LC() * (EIGENVALUE + shift) ** order) != 0:
            raise NotImplementedError(f"{function} has more than one pole")
        shifted = sympy.Poly(remainder.as_expr().subs(EIGENVALUE, EIGENVALUE - shift), EIGENVALUE)
        terms += [(c / bottom.LC(), order - power, shift) for (power,), c in shifted.terms()]
    return terms


def _require_linear(value: Any, unknowns: list[Any]) -> None:
    """Means and minima pass through sums over j, but not through their products."""
    dummies = {unknown: sympy.Dummy() for unknown in unknowns}
    if sympy.Poly(value.xreplace(dummies), *dummies.values()).total_degree() > 1:
        raise NotImplementedError(f"{value} is not linear in its sums over the spectrum")


def any_model() -> dict[str, Model]:
    """For `symbolic=` in an identity: τ and φ are free, and (2.1) gives η."""
    model = Model(AnyPair(), PHI, NOISE_VAR, ETA, TAU).at(TAU)
    note(
        "The second equation of (2.1) gives η as a function of τ. Derivatives follow that curve.",
        sympy.Eq(ETA, model.eta, evaluate=False),
    )
    return {"model": model}


def any_isotropic_model() -> dict[str, Model]:
    """Σ = I_n for a symbolic n, with a signal of any length."""
    length = sympy.Symbol(r"\|\mu_0\|", nonnegative=True)
    pair = Pair(np.array([sympy.S.One]), (N,), np.array([length]))
    note("With Σ = I, each normalised trace is its function's value at 1, whatever n is.")
    return {"model": Model(pair, PHI, NOISE_VAR, ETA, TAU).at(TAU)}


def any_signed_model(eta: Any = ETA) -> dict[str, Model]:
    """For `symbolic=` in an inequality: τ > 0 and η ≥ 0 are free, and (2.1) gives φ."""
    pair = AnyPair(SignedSum)
    phi = pair.mean(lambda x: x / (x + TAU)) + eta / TAU
    note("The second equation of (2.1) gives φ.", sympy.Eq(PHI, phi, evaluate=False))
    return {"model": Model(pair, phi, NOISE_VAR, eta, TAU)}
