"""Theorem 4.1: one data set reveals τ* and γ*, uniformly in η."""

import numpy as np

from checker import limit, rate
from checker.ridge import Array
from properties.han_xu.models.hypotheses import DELOCALISED_SIGNAL, NOISE, SMALL_NOISE, UNIT_BALL
from properties.han_xu.models.sampled.quiet import FAINT, WIDE, quiet_general
from properties.han_xu.models.sampled.replicates import (
    SCOPE,
    WITH_ALIGNED,
    Replicates,
    averaged,
    replicates,
)
from properties.han_xu.models.settings import SLOW_BOUND, vanishes
from properties.han_xu.models.tuning.experiment import DESIGN

CASE_I = DESIGN | NOISE | UNIT_BALL | DELOCALISED_SIGNAL
NOISE_SCALE = "σ² may be 0, so the error is measured against φγ*² = σ² + R^{pred}."


@limit(
    "hx.thm-4.1.1.limit",
    cite="Theorem 4.1(1)",
    formula=r"\sup_{\eta\in\Xi_K}|\hat\tau_\eta-\tau_{\eta,*}|\to0,\quad"
    r"\hat\tau_\eta=\{\operatorname{tr}(XX^\top+\eta nI_m)^{-1}\}^{-1}",
    scope=SCOPE,
    assuming=DESIGN,
    experiment=replicates,
)
def effective_regularisation(seen: Replicates) -> tuple[Array, Array]:
    """τ̂ tends to the effective regularisation."""
    return 1 / seen.resolvent_traces, seen.theory.tau


@rate(
    "hx.thm-4.1.1",
    cite="Theorem 4.1(1)",
    formula=r"\sup_{\eta\in\Xi_K}|\hat\tau_\eta-\tau_{\eta,*}|\le Cn^{-1/2}",
    reading="The paper bounds the error by n^(−1/2+ε) for every ε > 0, which this implies.",
    scope=f"{SCOPE} The size of the error is checked, and not the probability n^(−100).",
    assuming=DESIGN,
    experiment=replicates,
    uses=["hx.eq-4.1.tau", "hx.prop-2.2"],
)
def error_in_tau(seen: Replicates) -> tuple[Array, float]:
    """τ̂ is within n^(−1/2+ε) of the effective regularisation."""
    estimated, true = effective_regularisation(seen)
    return np.abs(estimated - true), seen.setting.features**-0.5


def gamma_and_its_limit(seen: Replicates) -> tuple[Array, Array]:
    """γ̂ tends to the effective noise."""
    n, tau = seen.setting.features, 1 / seen.resolvent_traces
    # `duals` is (XXᵀ + nη)⁻¹Y, to which both cases of (4.1) reduce, by hx.thm-4.1.residual.
    return tau * n**0.5 * np.linalg.norm(seen.duals, axis=-1), seen.theory.gamma


effective_noise = limit(
    "hx.thm-4.1.2",
    cite="Theorem 4.1(2)",
    formula=vanishes(r"\sup_{\eta\in\Xi_K}|\hat\gamma_\eta-\gamma_{\eta,*}|"),
    scope=f"Case (i); hx.thm-4.1.2.quiet has case (ii). {SLOW_BOUND} {WITH_ALIGNED}",
    assuming=CASE_I,
    experiment=replicates,
    uses=["hx.thm-3.1.res", "hx.prop-2.1.2a", "hx.thm-4.1.1", "hx.thm-4.1.residual"],
)(averaged(gamma_and_its_limit))


limit(
    "hx.thm-4.1.2.quiet",
    title="γ̂ tends to the effective noise, however small the noise",
    cite="Theorem 4.1(2)",
    formula=effective_noise.statement.formula,
    scope=f"Case (ii). {FAINT} {SLOW_BOUND} {SCOPE}",
    assuming=WIDE | SMALL_NOISE,
    experiment=quiet_general,
    uses=["hx.lem-11.4.universal", "hx.thm-4.1.1", "hx.thm-4.1.residual"],
)(averaged(gamma_and_its_limit))
