"""Theorem 3.2: for most signals only ‖μ0‖ matters."""

from collections.abc import Callable
from typing import Any

import numpy as np

from checker import Claim, Probability, limit, tail
from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.exact.risks import SNR_READING
from properties.han_xu.models.exact.stepped import REGULAR
from properties.han_xu.models.hypotheses import SMALL_NOISE
from properties.han_xu.models.sampled.most_signals import (
    BOUND,
    HYPOTHESES,
    SCOPE,
    VOLUME,
    Theory,
    largest_gaps,
    random_signal,
)
from properties.han_xu.models.settings import EPSILONS, vanishes
from properties.han_xu.section_3.theorem_3_2 import PARTS

Reader = Callable[[Theory], tuple[Array, Array]]


def for_most_signals(risk: str) -> Callable[[Reader], Claim]:
    name, printed, uses = next(rest for key, *rest in PARTS if key == risk)
    return limit(
        f"hx.thm-3.2.{risk}",
        title=f"The {name} through the Stieltjes transform, for most signals",
        cite="Theorem 3.2",
        formula=vanishes(
            rf"\sup_{{\eta\in\Xi_K}}\Big|\bar R^{{\mathsf{{{risk}}}}}(\eta)"
            rf"-\sigma_\xi^2\Big\{{{printed}\Big\}}\Big|"
        ),
        reading=SNR_READING,
        scope=f"hx.thm-3.2.volume checks the bound on the volume of the other signals. {SCOPE}",
        uses=["hx.prop-11.2.3", "hx.prop-11.2.1", *uses],
        experiment=random_signal,
        assuming=HYPOTHESES | SMALL_NOISE,
    )


# Each printed side is multiplied out, with `energy` for σ²·SNR = ‖μ0‖² and `dm` for 𝔪′.


@for_most_signals("pred")
def prediction(seen: Theory) -> tuple[Array, Array]:
    eta, m, dm, phi, energy, noise_var = seen.symbols
    printed = (phi * energy * m - (eta * energy - noise_var) * dm) / m**2 - noise_var
    return seen.point.prediction, printed


@for_most_signals("est")
def estimation(seen: Theory) -> tuple[Array, Array]:
    eta, m, dm, phi, energy, noise_var = seen.symbols
    printed = energy * (1 - phi) + noise_var * m + eta / phi * (eta * energy - noise_var) * dm
    return seen.point.estimation, printed


@for_most_signals("in")
def in_sample(seen: Theory) -> tuple[Array, Array]:
    eta, m, dm, phi, energy, noise_var = seen.symbols
    misfit = eta**2 / phi * (phi * energy * m - (eta * energy - noise_var) * dm)
    return seen.point.in_sample, misfit + noise_var * (phi - 2 * eta * m)


@for_most_signals("res")
def residual(seen: Theory) -> tuple[Array, Array]:
    eta, m, dm, phi, energy, noise_var = seen.symbols
    return seen.point.residual, eta**2 / phi * (phi * energy * m - (eta * energy - noise_var) * dm)


def _in_the_risks(seen: Theory) -> Any:
    return [np.subtract(*claim(seen)) for claim in (prediction, estimation, in_sample, residual)]


@tail(
    "hx.thm-3.2.volume",
    cite="Theorem 3.2",
    formula=r"\frac{\mathrm{vol}\{\mu_0\in B_n(1):\max_\#\sup_{\eta\in\Xi_K}|\bar R^\#(\eta)"
    r"-\mathscr{R}^\#(\eta)|>\varepsilon\}}{\mathrm{vol}(B_n(1))}" + BOUND,
    uses=["hx.prop-11.2.3", "hx.lem-11.1"],
    assuming=REGULAR | SMALL_NOISE,
    **VOLUME,
)
def exceptional_signals(
    rng: np.random.Generator, draws: int, family: RidgeFamily, n: int, C: float
) -> tuple[Any, Array]:
    """The signals whose risks miss the formulas fill an exponentially small part of the ball."""
    gaps = largest_gaps(_in_the_risks, family, n, rng, rng.random(draws) ** (1 / n))
    return Probability(gaps[:, None] > EPSILONS), C / EPSILONS * np.exp(-n * EPSILONS**2 / C)
