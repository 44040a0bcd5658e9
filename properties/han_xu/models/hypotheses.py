"""The hypotheses that recur in the paper, most of them tests of a `family`. Join them with `|`."""

from collections.abc import Callable

from checker.ridge.families import SPREAD_SIGNALS

Hypotheses = dict[str, Callable[..., bool]]

ASPECT: Hypotheses = {"1/K ≤ n/m ≤ K": lambda family: family.aspect_bounded()}
OVERPARAMETRISED: Hypotheses = {"n/m ≥ 1 + 1/K": lambda family: family.overparametrised()}
SPECTRUM: Hypotheses = {"‖Σ‖ ∨ ‖Σ⁻¹‖ ≤ K": lambda family: family.spectrum_bounded()}
HARMONIC_MEAN: Hypotheses = {"‖Σ‖ ∨ tr(Σ⁻¹)/n ≤ K": lambda family: family.harmonic_mean_bounded()}
NOISE: Hypotheses = {"1/K ≤ σ² ≤ K": lambda family: family.noise_bounded()}
SMALL_NOISE: Hypotheses = {"0 ≤ σ² ≤ K": lambda family: 0 <= family.noise_var <= family.K}
BOUNDED_SIGNAL: Hypotheses = {"‖μ0‖ ≤ K": lambda family: family.norm <= family.K}
UNIT_BALL: Hypotheses = {"‖μ0‖ ≤ 1": lambda family: family.signal_in_unit_ball()}
SUB_GAUSSIAN: Hypotheses = {
    "Z and ξ have independent sub-Gaussian entries": lambda family: family.sub_gaussian()
}
GAUSSIAN_DESIGN: Hypotheses = {"Z is Gaussian": lambda family: family.gaussian_design()}
MOST_SIGNALS: Hypotheses = {
    "μ0 has a uniformly random direction": lambda family: family.generic_signal()
}
DELOCALISED_SIGNAL: Hypotheses = {
    "μ0 has a random direction among at least half the eigenvectors": lambda family: (
        family.generic_signal() or family.signal in SPREAD_SIGNALS
    )
}
POSITIVE_PENALTY: Hypotheses = {"η > 0": lambda eta: eta > 0}

# Theorem 3.1 shares these with Theorem 2.4, and many later results refer to them.
PROPORTIONAL = SUB_GAUSSIAN | ASPECT | SPECTRUM | NOISE | UNIT_BALL
