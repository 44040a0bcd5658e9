"""Recipes for settings that meet the hypotheses of Han and Xu with one K at every size."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from checker.claims.moves import formerly
from checker.laws import SUB_GAUSSIAN_LAWS
from checker.ridge.covariance import CosineRotation, Covariance
from checker.ridge.notation import family_in_symbols
from checker.ridge.setting import Setting
from checker.validation import Array, one_of, require_memory, whole_number

# These have at most three eigenspaces, as "sinking" has, and so can be drawn at any size.
STEPPED_COVARIANCES = ("isotropic", "two-level", "spiked", "edge", "three-level")
BOUNDED_COVARIANCES = (*STEPPED_COVARIANCES, "power-law", "ar1", "rotated")
COVARIANCES = (*BOUNDED_COVARIANCES, "harmonic", "sinking")
SIGNALS = ("uniform", "sparse", "top", "bottom", "split")
# Aligned with Σ, yet spread over many coordinates. They are drawn only on request.
SPREAD_SIGNALS = ("upper", "lower")
SPIKES = 2
SPARSITY = 3
# The hypotheses are checked on what the recipe builds, at round and awkward sizes.
PROBE_SIZES = (24, 101, 1000)
ROUNDING = 1 + 1e-12


@formerly("checker.ridge.families:Family")
@dataclass(frozen=True)
class RidgeFamily:
    """A setting at every size n. Eigenvalues lie between `low` and `high`, as `covariance` says.

    isotropic: all `high`.  two-level: a `share` of them `high`, the rest `low`.
    spiked: two `high`, the rest `low`.  power-law: decaying like rank^(−1/(2·share)).
    ar1: autoregression with reflecting ends, whose eigenvectors are cosines.
    rotated: log-uniform, with dense random eigenvectors.  edge: two-level at K and 1/K.
    harmonic: decaying to 0, so that tr(Σ⁻¹)/n ≤ K although |Σ⁻¹| is unbounded.
    sinking: the same, with √n eigenvalues of order 1/√n and the rest `high`.
    three-level: a `share` of them `high`, and the rest equally `low` and √(low·high).

    `signal` is uniform on the sphere of radius `norm` (fresh for each setting), sparse, the top
    or bottom eigenvector, or split between those two with a share `tilt` of ‖μ0‖² at the bottom.
    upper and lower are uniform within the span of the top or the bottom half of the eigenvectors.
    """

    K: int = 4
    phi: Fraction = Fraction(1, 2)
    covariance: str = "isotropic"
    low: float = 1.0
    high: float = 1.0
    share: float = 0.5
    signal: str = "uniform"
    norm: float = 1.0
    noise_var: float = 1.0
    design: str = "gaussian"
    noise: str = "gaussian"
    tilt: float = 0.5

    def __post_init__(self) -> None:
        one_of("covariance", self.covariance, COVARIANCES)
        one_of("signal", self.signal, SIGNALS + SPREAD_SIGNALS)

    def in_symbols(self, n: int | None = None) -> dict[str, str]:
        """The recipe as the paper would write it."""
        return family_in_symbols(self, n)

    @property
    def interpolates(self) -> bool:
        """Whether n/m ≥ 1 + 1/K, so that Ξ_K reaches η = 0."""
        return self.phi * (self.K + 1) <= self.K

    def samples(self, n: int) -> int:
        """φn, rounded so as to stay within [1/K, K] and on the same side of 1 + 1/K."""
        if self.interpolates:
            return max(math.floor(self.phi * n), math.ceil(min(self.phi, Fraction(1, self.K)) * n))
        return math.ceil(self.phi * n)

    def etas(self, count: int = 9, *, positive: bool = False) -> Array:
        """A grid over Ξ_K, or over [1/K, K] if `positive`, with both ends and denser near 0."""
        start = 0 if self.interpolates and not positive else 1 / self.K
        grid = np.geomspace(start + 1 / self.K, self.K + 1 / self.K, count) - 1 / self.K
        grid[-1], grid[0] = self.K, start
        return grid

    def covariance_at(self, n: int) -> Covariance:
        """Σ at size n, with its eigenvalues in descending order; built once and shared."""
        n = whole_number("n", n, 1)
        return _covariance(self.covariance, self.K, self.low, self.high, self.share, n)

    def setting(self, n: int, rng: np.random.Generator) -> Setting:
        """The setting with n features. Only a signal with a random direction uses `rng`."""
        covariance = self.covariance_at(n)
        if self.signal == "uniform":
            direction = rng.standard_normal(n)
        elif self.signal == "sparse":
            direction = np.zeros(n)
            direction[_support(n)] = 1
        elif self.signal in SPREAD_SIGNALS:
            along = rng.standard_normal(n)
            along[self.unused_eigenvectors(n)] = 0
            direction = covariance.from_eigenbasis(along)
        else:
            direction = covariance.from_eigenbasis(np.sqrt(self._at_the_ends(n)))
        signal = direction * (self.norm / math.sqrt(direction @ direction))
        return Setting(covariance, signal, self.noise_var, self.samples(n), self.design, self.noise)

    def by_eigenspace(self, n: int, rng: np.random.Generator) -> Setting:
        """`setting` up to a rotation, at a cost free of n: for Gaussian laws and stepped shapes."""
        one_of("design", self.design, ("gaussian",))
        one_of("noise", self.noise, ("gaussian",))
        one_of("signal", self.signal, SIGNALS)
        eigenvalues, sizes = self.eigenspaces(n)
        if self.signal == "uniform":
            energies = rng.chisquare(sizes)
        elif self.signal == "sparse":
            spaces = np.searchsorted(np.cumsum(sizes), _support(n), side="right")
            energies = np.bincount(spaces, minlength=len(sizes)).astype(np.float64)
        else:
            energies = self._at_the_ends(len(sizes))
        norms = self.norm * np.sqrt(energies / energies.sum())
        return Setting.by_eigenspace(eigenvalues, sizes, norms, self.noise_var, self.samples(n))

    def unused_eigenvectors(self, n: int) -> slice:
        """Those that a signal with a random direction avoids, counted from the top one."""
        return {"upper": slice(n - n // 2, n), "lower": slice(n // 2)}.get(self.signal, slice(0))

    def eigenspaces(self, n: int) -> tuple[list[float], list[int]]:
        """The eigenvalues of a stepped shape, in descending order, and how often each occurs."""
        one_of("covariance", self.covariance, (*STEPPED_COVARIANCES, "sinking"))
        n = whole_number("n", n, 1)
        return _eigenspaces(self.covariance, self.K, self.low, self.high, self.share, n)

    def aspect_bounded(self) -> bool:
        """1/K ≤ n/m ≤ K."""
        return all(n <= self.K * self.samples(n) <= self.K**2 * n for n in PROBE_SIZES)

    def overparametrised(self) -> bool:
        """n/m ≥ 1 + 1/K."""
        return all(self.K * n >= (self.K + 1) * self.samples(n) for n in PROBE_SIZES)

    def spectrum_bounded(self) -> bool:
        """|Σ| ∨ |Σ⁻¹| ≤ K."""
        return all(self._at_most_k(s.max(), 1 / s.min()) for s in self._spectra())

    def harmonic_mean_bounded(self) -> bool:
        """|Σ| ∨ tr(Σ⁻¹)/n ≤ K."""
        return all(self._at_most_k(s.max(), np.mean(1 / s)) for s in self._spectra())

    def noise_bounded(self) -> bool:
        """1/K ≤ σ² ≤ K."""
        return self.noise_var > 0 and self._at_most_k(self.noise_var, 1 / self.noise_var)

    def signal_in_unit_ball(self) -> bool:
        """|μ0| ≤ 1."""
        rng = np.random.default_rng(0)
        return all(np.linalg.norm(self.setting(n, rng).signal) <= ROUNDING for n in PROBE_SIZES)

    def sub_gaussian(self) -> bool:
        """Assumptions A and B: the entries of Z and of ξ are sub-Gaussian."""
        return self.design in SUB_GAUSSIAN_LAWS and self.noise in SUB_GAUSSIAN_LAWS

    def gaussian_design(self) -> bool:
        """Z = G."""
        return self.design == "gaussian"

    def generic_signal(self) -> bool:
        """μ0 points in a uniformly random direction, as "for most μ0" asks."""
        return self.signal == "uniform"

    def _at_the_ends(self, length: int) -> Array:
        """The shares of ‖μ0‖² along the eigenvectors or eigenspaces, from the top one down."""
        bottom, shares = {"top": 0, "bottom": 1}.get(self.signal, self.tilt), np.zeros(length)
        shares[0] += 1 - bottom
        shares[-1] += bottom
        return shares

    def _spectra(self) -> list[Array]:
        return [self.covariance_at(n).eigenvalues for n in PROBE_SIZES]

    def _at_most_k(self, *values: float | np.floating) -> bool:
        return all(value <= self.K * ROUNDING for value in values)


Family = RidgeFamily
"""Its short name, for a program that uses one of the two libraries."""


def _support(n: int) -> list[int]:
    """The coordinates of a sparse signal."""
    return sorted({place * (n - 1) // (SPARSITY - 1) for place in range(SPARSITY)})


def _eigenspaces(
    shape: str, K: int, low: float, high: float, share: float, n: int
) -> tuple[list[float], list[int]]:
    top, few = math.ceil(share * n - 0.5), math.isqrt(n)
    steps = {
        "isotropic": [(high, n)],
        "two-level": [(high, top), (low, n - top)],
        "edge": [(K, top), (1 / K, n - top)],
        "spiked": [(high, min(SPIKES, n)), (low, n - SPIKES)],
        "three-level": [
            (high, top),
            (math.sqrt(low * high), (n - top) // 2),
            (low, (n - top + 1) // 2),
        ],
        # Each of the two eigenspaces adds at most K/2 to tr(Σ⁻¹)/n.
        "sinking": [(max(high, 2 / K), n - few), (2 / K * few / n, few)],
    }[shape]
    kept = [step for step in steps if step[1] > 0]
    return [float(value) for value, _ in kept], [size for _, size in kept]


@lru_cache(maxsize=32)
def _covariance(shape: str, K: int, low: float, high: float, share: float, n: int) -> Covariance:
    require_memory(8 * n, f"a spectrum of {n:,} eigenvalues")
    rank = (np.arange(n) + 0.5) / n
    match shape:
        case "power-law":
            stretch = (high / low) ** (2 * share) - 1
            return Covariance(high * (1 + stretch * rank) ** (-1 / (2 * share)))
        case "ar1":
            # The inverse is tridiagonal, and the correlation is (√high − √low)/(√high + √low).
            weight = np.sin(np.pi * np.arange(n) / (2 * n)) ** 2
            return Covariance(1 / ((1 - weight) / high + weight / low), CosineRotation(np.ones(n)))
        case "rotated":
            rng = np.random.default_rng(n)
            return Covariance(high * (low / high) ** rank, _RandomRotation(n, rng))
        case "harmonic":  # the mean of (1 − rank)^(−1/2) stays below its integral, 2
            return Covariance(max(high, 2 / K) * np.sqrt(1 - rank))
        case _:
            return Covariance(np.repeat(*_eigenspaces(shape, K, low, high, share, n)))


class _RandomRotation:
    """Random signs, a cosine transform, and both again: dense, with no smooth eigenvector left."""

    def __init__(self, n: int, rng: np.random.Generator) -> None:
        self._first, self._second = map(CosineRotation, rng.choice([-1.0, 1.0], (2, n)))

    def forward(self, vectors: Array) -> Array:
        return self._second.forward(self._first.forward(vectors))

    def backward(self, coordinates: Array) -> Array:
        return self._first.backward(self._second.backward(coordinates))
