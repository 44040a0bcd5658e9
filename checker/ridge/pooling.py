"""A long spectrum as a few eigenspaces, with the same risks to within a tolerance.

Beyond the cache, a draw with every eigenvector written out waits on memory. Eigenvalues that
nearly agree are pooled instead. The part of μ0 in each pool becomes an eigenvector with its
Rayleigh quotient, and the rest keeps the trace. Errors of the first order then cancel, and a risk
moves by about the variance of the logarithms within a pool.
"""

import math

import numpy as np

from checker.ridge.setting import Setting

# With fewer distinct eigenvalues than this, a draw fits the cache as it is.
FEWEST = 20_000


def pooled(setting: Setting, tolerance: float) -> Setting:
    """For a Gaussian design. A risk moves by under `tolerance` times its usual deviation."""
    values, counts = setting.spectrum.distinct, setting.spectrum.multiplicities
    if setting.design != "gaussian" or len(values) < FEWEST:
        return setting
    width = math.sqrt(12 * tolerance / math.sqrt(setting.features))
    with np.errstate(divide="ignore"):  # the kernel of Σ is a pool of its own
        levels = np.floor(np.log(values) / width)
    starts = np.flatnonzero(np.append(True, levels[1:] != levels[:-1]))
    if 2 * len(starts) >= len(values):
        return setting
    parts = counts, counts * values, setting.signal_energies, setting.signal_energies * values
    sizes, traces, energies, weighted = (np.add.reduceat(part, starts) for part in parts)
    along = np.divide(weighted, energies, out=traces / sizes, where=energies > 0)
    more = sizes > 1
    short = Setting.by_eigenspace(
        np.append(along, (traces - along)[more] / (sizes[more] - 1)),
        [1] * len(along) + [int(size) - 1 for size in sizes[more]],
        np.append(np.sqrt(energies), np.zeros(more.sum())),
        setting.noise_var,
        setting.samples,
    )
    short.noise = setting.noise  # a Gaussian design sees only its length
    return short
