"""How many digits a draw needs, and when single precision holds them."""

import math

from checker.ridge.setting import Setting
from checker.validation import Array

# Single precision has errors of 1e-7 times the condition number, about 200 at this many steps.
SINGLE_TOLERANCE, SINGLE_STEPS = 1e-4, 75
# Variances within this factor of 1 have squares and sums that single precision can hold.
SINGLE_RANGE = 1e10


def checked_tolerance(tolerance: float) -> float:
    if not 1e-12 <= tolerance <= 0.1:
        raise ValueError(f"tolerance is {tolerance}; pass a number from 1e-12 to 0.1")
    return tolerance


def suits_single(setting: Setting, etas: Array, tolerance: float, steps: float) -> bool:
    """Whether the Gram matrix is well conditioned, and far from the ends of single precision."""
    spectrum = setting.spectrum.distinct
    variances = spectrum[-1], spectrum @ setting.signal_energies + setting.noise_var
    in_range = all(1 / SINGLE_RANGE < variance < SINGLE_RANGE for variance in variances)
    in_range &= bool(etas.max() < SINGLE_RANGE)
    return in_range and tolerance >= SINGLE_TOLERANCE and steps <= SINGLE_STEPS


def error_scale(setting: Setting) -> float:
    """Roughly |μ̂ − μ0|/|μ̂|. It is small for a tall, quiet design, whose risks need more digits."""
    energy = float(setting.spectrum.distinct @ setting.signal_energies)
    if setting.samples <= setting.spectrum.rank or energy == 0:
        return 1
    aspect = setting.samples / setting.spectrum.rank
    return min(1, max(1e-4, math.sqrt(setting.noise_var / (aspect * energy))))
