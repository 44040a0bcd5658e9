"""Remark 4: with Σ known, the noise variance is estimated consistently."""

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.sampled.replicates import (
    WITH_ALIGNED,
    Replicates,
    averaged,
    replicates,
)
from properties.han_xu.section_4.theorem_4_1 import (
    CASE_I,
    NOISE_SCALE,
    effective_regularisation,
    gamma_and_its_limit,
)


@limit(
    "hx.rem-4",
    cite="Remark 4, (4.2)",
    formula=r"\hat\gamma_\eta^2(1-\phi+2\eta\hat\tau_\eta^{-1})"
    r"-\hat\tau_\eta^2\|\Sigma^{-1/2}\hat\mu_\eta\|^2\overset{\mathbb{P}}{\approx}\sigma_\xi^2",
    reading="The hypotheses are those of Theorem 4.1(2), whose proof the remark appeals to.",
    scope=f"Case (i); hx.rem-4.gaussian has both. {WITH_ALIGNED} {NOISE_SCALE}",
    assuming=CASE_I,
    experiment=replicates,
    uses=["hx.thm-4.1.1", "hx.thm-4.1.2", "hx.thm-2.4.1"],
)
@averaged
def noise_variance(seen: Replicates) -> tuple[Array, float, Array]:
    """With Σ known, the noise variance is estimated consistently, even while interpolating."""
    setting, (tau, _) = seen.setting, effective_regularisation(seen)
    gamma, _ = gamma_and_its_limit(seen)
    whitened = seen.estimates**2 @ (1 / setting.eigenvalues)
    estimated = gamma**2 * (1 - setting.phi + 2 * seen.etas / tau) - tau**2 * whitened
    return estimated, setting.noise_var, setting.phi * seen.theory.gamma**2
