"""Theorem 2.4: for most signals, Theorem 2.3 holds under any sub-Gaussian design."""

import math

import numpy as np

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.hypotheses import DELOCALISED_SIGNAL, PROPORTIONAL
from properties.han_xu.models.sampled import replicates
from properties.han_xu.models.sampled.functionals import SCOPE, compared, sequence_lengths
from properties.han_xu.models.sampled.replicates import Replicates, averaged
from properties.han_xu.models.sampled.shared_design import SINGLE
from properties.han_xu.models.settings import out_of_reach, vanishes
from properties.han_xu.section_2.theorem_2_3 import ESTIMATOR_GAP, RESIDUAL_GAP

DESIGNS = f"{replicates.WITH_ALIGNED} The Gaussian design is the case of Theorem 2.3."


@limit(
    "hx.thm-2.4.1",
    cite="Theorem 2.4(1)",
    formula=vanishes(ESTIMATOR_GAP),
    scope=f"{out_of_reach('Cε^(−13)·n^(−1/6+3ϑ)')} {DESIGNS} {SCOPE}",
    assuming=PROPORTIONAL | DELOCALISED_SIGNAL,
    experiment=replicates.replicates,
    uses=["hx.prop-10.3", "hx.thm-10.4", "hx.thm-10.5", "hx.eq-9.29.resolvent"],
)
@averaged
def estimator(all_seen: Replicates) -> tuple[Array, Array, Array]:
    """General design: the estimator has the law of the sequence-model estimator."""
    seen = all_seen.few
    sigma, n = seen.setting.eigenvalues.astype(SINGLE), seen.setting.features
    tau, gamma = seen.theory.tau[:, None], seen.theory.gamma[..., None]
    # By (1.5) the sequence estimator is (Σ + τ)⁻¹(Σμ0 + γΣ^(1/2)g/√n).
    printed = (sigma * seen.signals + gamma * (np.sqrt(sigma / n) * seen.normals(n))) / (
        sigma + tau
    )
    vectors = seen.estimates, printed, seen.signals
    estimates, twins, signals = map(seen.setting.covariance.from_eigenbasis, vectors)
    lengths = sequence_lengths(seen.setting.eigenvalues, seen.signals, *seen.theory)
    return compared(estimates, twins, signals, lengths)


@limit(
    "hx.thm-2.4.2",
    cite="Theorem 2.4(2)",
    formula=vanishes(RESIDUAL_GAP),
    scope=f"{out_of_reach('Cε^(−7)·n^(−1/6+3ϑ)')} {DESIGNS} ξ is Gaussian, Rademacher, uniform or "
    f"skewed. {SCOPE}",
    assuming=PROPORTIONAL | DELOCALISED_SIGNAL,
    experiment=replicates.replicates,
    uses=["hx.prop-10.3", "hx.thm-10.4", "hx.prop-10.7", "hx.eq-9.52.err"],
)
@averaged
def residual(all_seen: Replicates) -> tuple[Array, Array, Array]:
    """General design: given the noise, the residual has the law of its population version."""
    seen = all_seen.few
    setting, kept, phi = seen.setting, seen.positive, seen.setting.phi
    eta, tau, gamma = seen.etas[kept], seen.theory.tau[kept], seen.theory.gamma[:, kept]
    h, xi = (
        each / math.sqrt(setting.features) for each in (seen.normals(setting.samples), seen.noises)
    )
    scatter = np.sqrt(phi * gamma**2 - setting.noise_var)
    population = (eta / (phi * tau)).astype(SINGLE)[:, None] * (-scatter[..., None] * h + xi)
    return compared(seen.residuals[:, kept], population, np.asarray(xi), eta * gamma / tau)
