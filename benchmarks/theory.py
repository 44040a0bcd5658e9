"""`theory` against a root finder called once for each penalty."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import scipy

from benchmarks.timing import Row, race, versus
from checker.ridge import Array, Setting, theory

PEER_PENALTIES = 20


def by_brent(spectrum: Array, signal: Array, etas: Array) -> Array:
    """τ and the prediction risk at φ = 1/2 and σ² = 1, straight from (2.1)."""

    def excess(tau: float, eta: float) -> float:
        return eta / tau + float(np.mean(spectrum / (spectrum + tau))) - 0.5

    rows = []
    for eta in etas:
        tau = scipy.optimize.brentq(excess, spectrum.min() / 2, 2 * (eta + spectrum.max()), (eta,))
        kept = spectrum / (spectrum + tau)
        bias = (1 - kept) ** 2 @ (spectrum * signal**2)
        rows.append([tau, 0.5 * (1 + bias) / (0.5 - np.mean(kept**2)) - 1])
    return np.array(rows)


def by_library(spectrum: Array, signal: Array, etas: Array) -> object:
    """With a new setting each time, so that nothing is cached."""
    return theory(Setting(spectrum, signal, 1.0, len(spectrum) // 2), etas)


def fixed_points() -> Iterator[Row]:
    """Milliseconds for a whole table. The peer's time is scaled up from at most 31 penalties."""
    for n, count, span in (200, 31, 4), (20_000, 31, 4), (10**6, 1000, 4), (10**6, 1000, 1e12):
        problem = np.geomspace(span**0.5, span**-0.5, n), np.full(n, n**-0.5)
        etas = np.linspace(0, 1.5, count)
        some = etas[:: max(1, count // PEER_PENALTIES)]
        times = race(
            {
                "theory": partial(by_library, *problem, etas),
                "brentq for each η": partial(by_brent, *problem, some),
            }
        )
        times["brentq for each η"] *= count / len(some)
        yield {"n": f"{n:,}", "η": f"{count:,}", "span": f"{span:g}"} | versus(times, 1)
