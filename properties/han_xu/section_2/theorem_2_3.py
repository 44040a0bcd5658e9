"""Theorem 2.3: under a Gaussian design, the estimator and the residual have Gaussian twins.

It holds for every signal, and asks of Σ only a bounded norm and a bounded tr(Σ⁻¹)/n.
"""

import math

import numpy as np

from checker import limit
from checker.ridge import Array, sequence
from properties.han_xu.models.hypotheses import (
    ASPECT,
    GAUSSIAN_DESIGN,
    HARMONIC_MEAN,
    NOISE,
    SUB_GAUSSIAN,
    UNIT_BALL,
)
from properties.han_xu.models.sampled.experiments import Observation, eigenspaces, gaussian_design
from properties.han_xu.models.sampled.functionals import SCOPE, compared, sequence_lengths
from properties.han_xu.models.settings import (
    BY_EIGENSPACE,
    GRID,
    IN_FULL,
    checked_by,
    corners,
    vanishes,
)

HYPOTHESES = GAUSSIAN_DESIGN | SUB_GAUSSIAN | ASPECT | HARMONIC_MEAN | NOISE | UNIT_BALL
ESTIMATOR_GAP = (
    r"\sup_{\eta\in\Xi_K}\big|\mathsf{g}(\hat\mu_\eta)"
    r"-\mathbb{E}\,\mathsf{g}\big(\hat\mu^{\mathsf{seq}}(\gamma_{\eta,*};\tau_{\eta,*})\big)\big|"
)
RESIDUAL_GAP = (
    r"\sup_{\eta\in[1/K,K]}\big|\mathsf{h}(\hat r_\eta)"
    r"-\mathbb{E}^\xi\mathsf{h}(r_{\eta,*})\big|"
)
PRINTED = "Cn·exp(−nε⁴/C)"


@limit(
    "hx.thm-2.3.1",
    cite="Theorem 2.3(1)",
    formula=vanishes(ESTIMATOR_GAP),
    scope=f"{checked_by(PRINTED, 'hx.thm-2.3.probability')} {BY_EIGENSPACE} {GRID}",
    reading="Every 1-Lipschitz g is covered at once. Both vectors keep their law under rotations "
    "that fix Σ and μ0, so they can be coupled to differ only in two numbers for each eigenspace: "
    "the part along μ0, and the length of the rest. These are compared, against the length of the "
    "sequence estimator.",
    examples=corners(),
    assuming=HYPOTHESES,
    experiment=eigenspaces,
    uses=[
        "hx.thm-6.1.1",
        "hx.lem-7.6",
        "hx.prop-2.1.2a",
        "hx.prop-2.1.2b",
        "hx.prop-9.1",
        "hx.thm-9.6",
        "hx.eq-9.26",
        "hx.eq-9.29.resolvent",
    ],
)
def estimator(seen: Observation) -> tuple[Array, Array, Array]:
    """Gaussian design: the estimator has the law of the sequence-model estimator."""
    (sigma, shares, energies), (_, signal, estimates) = seen.eigenspaces, seen.draw.spanned
    tau, gamma = seen.theory.tau[:, None], seen.theory.gamma[:, None]
    # By (1.5) the sequence estimator is (Σ + τ)⁻¹(Σμ0 + γΣ^(1/2)g/√n).
    mean, scatter = sigma * np.sqrt(energies), gamma * np.sqrt(sigma * shares)
    limits = np.hstack([mean / (sigma + tau), scatter / (sigma + tau)])
    along = seen.by_eigenspace(estimates * signal) / np.where(energies > 0, np.sqrt(energies), 1)
    across = np.sqrt(abs(seen.by_eigenspace(estimates**2) - along**2))
    length = np.linalg.norm(limits, axis=1, keepdims=True)
    return np.hstack([along, across]), limits, np.broadcast_to(length, limits.shape)


@limit(
    "hx.thm-2.3.1.functions",
    cite="Theorem 2.3(1)",
    formula=vanishes(ESTIMATOR_GAP),
    scope=f"Any spectrum, with ‖Σ⁻¹‖ unbounded too, and any noise. {SCOPE} {IN_FULL} {GRID}",
    assuming=HYPOTHESES,
    experiment=gaussian_design,
    uses=estimator.statement.uses,
)
def named_functions(seen: Observation) -> tuple[Array, Array, Array]:
    """Gaussian design: functions of the coordinates agree with the sequence model."""
    setting, point = seen.setting, seen.theory
    twins = sequence.estimate(setting, point.gamma, point.tau, seen.normals(setting.features))
    lengths = sequence_lengths(setting.eigenvalues, setting.eigen_signal, point.tau, point.gamma)
    return compared(seen.draw.estimates, twins, setting.signal, lengths)


@limit(
    "hx.thm-2.3.2",
    cite="Theorem 2.3(2)",
    formula=vanishes(RESIDUAL_GAP),
    reading="Every 1-Lipschitz h is covered at once. Given ξ, both vectors keep their law under "
    "rotations that fix ξ, so they can be coupled to differ only in the part along ξ and the "
    "length of the rest. These are compared, against the length of r*. Only ‖ξ‖ matters.",
    scope=f"{checked_by(PRINTED, 'hx.thm-2.3.probability')} {BY_EIGENSPACE} {GRID}",
    examples=corners(),
    assuming=HYPOTHESES,
    experiment=eigenspaces,
    uses=[
        "hx.thm-6.1.1",
        "hx.prop-9.1",
        "hx.prop-9.9",
        "hx.prop-9.10",
        "hx.eq-9.47",
        "hx.eq-9.48",
        "hx.eq-9.52.err",
    ],
)
def residual(seen: Observation) -> tuple[Array, Array, Array]:
    """Gaussian design: given the noise, the residual has the law of its population version."""
    draw, phi, kept = seen.draw, seen.setting.phi, seen.positive
    eta, tau, gamma = seen.etas[kept], seen.theory.tau[kept], seen.theory.gamma[kept]
    xi = draw.noise_norm / math.sqrt(seen.setting.features)
    # By (2.6), r* is η/(φτ) times ξ/√n − √(φγ² − σ²)·h/√n, and ‖h‖²/n is φ.
    scatter = np.sqrt((phi * gamma**2 - seen.setting.noise_var) * phi)
    limits = eta / (phi * tau) * np.array([np.full_like(eta, xi), scatter])
    # The in-sample risk is ‖r̂ − ξ/√n‖².
    along = (draw.residual + xi**2 - draw.in_sample)[kept] / (2 * xi)
    across = np.sqrt(abs(draw.residual[kept] - along**2))
    return np.array([along, across]), limits, np.tile(np.hypot(*limits), (2, 1))
