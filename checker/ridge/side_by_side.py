"""Small designs in full, a batch at a time, so that they share the interpreter's work.

Their Gram matrices fit in the cache, where Lanczos steps take half the time of reflections.
"""

import numpy as np

from checker.ridge.batches import squared_norms
from checker.ridge.gram import SINGLE_CONDITION
from checker.ridge.lanczos import lanczos
from checker.ridge.setting import Setting, sample_in_eigenbasis, sample_noise
from checker.ridge.tridiagonal import Progress
from checker.validation import Array

SINGLE = np.float32
# With a smaller batch, or more steps for the order of the Gram matrix, reflections are as fast.
_FEWEST, _STEPS_PER_ROW = 8, 0.6
# Penalties and noise within this factor of 1 give risks that single precision can hold.
_RANGE = 1e6


def floats(setting: Setting, penalties: int, steps: int) -> float:
    """The memory of one draw, counted in doubles."""
    m, n = setting.samples, setting.features
    return (m * n + min(m, n) * (min(m, n) + steps) + 2 * penalties * (m + n)) / 2


def suits(setting: Setting, etas: Array, steps: int, count: int) -> bool:
    sizes = abs(np.append(etas, setting.noise_var))
    in_range = ((sizes == 0) | ((sizes > 1 / _RANGE) & (sizes < _RANGE))).all()
    order = min(setting.samples, setting.features)
    return bool(in_range) and count >= _FEWEST and steps <= _STEPS_PER_ROW * order


def risks(
    setting: Setting,
    etas: Array,
    rng: np.random.Generator,
    count: int,
    progress: Progress,
    max_steps: int,
) -> Array | None:
    """By draw, risk and penalty. None if some design is too hard for single precision."""
    m, n, shifts = setting.samples, setting.features, setting.features * etas
    wide, order, signal = m <= n, min(m, n), setting.eigen_signal.astype(SINGLE)
    # The allocator keeps one large block for the next batch, where it would return several smaller
    # ones to the system, and touching fresh pages then takes a third of the time.
    talls, grams = np.split(np.empty((count, m + n, order), SINGLE), [max(m, n)], axis=1)
    designs, noises = talls.mT if wide else talls, np.empty((count, 1, m), SINGLE)
    for noise, X in zip(noises, designs, strict=True):
        noise[:], X[:] = sample_noise(setting, rng), sample_in_eigenbasis(setting, rng, SINGLE)
    y = signal[None] @ designs.mT + noises
    np.matmul(talls.mT, talls, out=grams)

    krylov = lanczos(
        lambda vectors: vectors @ grams, y if wide else y @ designs, progress, max_steps
    )
    if krylov is None or not krylov.is_within(SINGLE_CONDITION, shifts.min()):
        return None
    solutions = krylov.solve(shifts)
    errors = solutions @ designs if wide else solutions
    errors -= signal
    if wide:
        misfits = shifts[:, None].astype(SINGLE) * solutions
        fitted = noises - misfits
    else:
        fitted = errors @ designs.mT
        misfits = noises - fitted
    squares = np.square(errors, out=errors)
    prediction = squares @ setting.eigenvalues.astype(SINGLE)
    on_samples = squared_norms(fitted) / n, squared_norms(misfits) / n
    return np.stack([prediction, squares @ np.ones(n, SINGLE), *on_samples], axis=1, dtype=float)
