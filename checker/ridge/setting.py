"""The linear model y = Xμ0 + ξ with X = ZΣ^(1/2), and data drawn from it."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from checker.labels import labels, require_same_order
from checker.laws import Law, OwnLaw, checked_law, sampler
from checker.ridge.covariance import Covariance
from checker.ridge.quadrature import Quadrature
from checker.validation import (
    Array,
    finite_array,
    frozen,
    nonnegative,
    require_memory,
    vector,
    whole_number,
)

# Up to here a double counts dimensions exactly.
LARGEST_SIZE = 10**15


class Setting:
    """A model with `samples` rows (m) and as many features (n) as the covariance has.

    `covariance` is a vector of eigenvalues, a matrix or a `Covariance`. `design` and `noise`
    are the laws of the entries of Z and of ξ/σ: a name in `LAWS`, a function of (rng, shape) or a
    frozen SciPy distribution. Treat a setting as read-only.
    """

    design: str | OwnLaw
    noise: str | OwnLaw

    def __init__(
        self,
        covariance: Covariance | ArrayLike,
        signal: ArrayLike,
        noise_var: float,
        samples: int,
        design: str | Law | Any = "gaussian",
        noise: str | Law | Any = "gaussian",
    ) -> None:
        self.design, self.noise = checked_law("design", design), checked_law("noise", noise)
        self.samples = whole_number("samples", samples, 1)
        self.noise_var = float(nonnegative("noise_var", noise_var, 0, each="a variance"))
        self.covariance = (
            covariance if isinstance(covariance, Covariance) else Covariance(covariance)
        )
        self.features = len(self.covariance)
        self.signal = frozen(vector("signal", signal, self.features, "feature of the covariance"))
        require_same_order("signal", labels(signal), "the covariance", self.covariance.labels)

    @staticmethod
    def by_eigenspace(
        eigenvalues: ArrayLike,
        multiplicities: Iterable[int],
        signal_norms: ArrayLike,
        noise_var: float,
        samples: int,
    ) -> "Setting":
        """A Gaussian setting of any size, from Σ's eigenspaces and the length of μ0 in each."""
        return _EigenspaceSetting(eigenvalues, multiplicities, signal_norms, noise_var, samples)

    def __repr__(self) -> str:
        return (
            f"<Setting: {self.samples} {self.design} samples, {self.features} features, "
            f"eigenvalues in [{self.spectrum.distinct[0]:g}, {self.spectrum.distinct[-1]:g}], "
            f"|signal| = {math.sqrt(self.signal_energies.sum()):g}, "
            f"{self.noise} noise of variance {self.noise_var:g}>"
        )

    @property
    def phi(self) -> float:
        """The aspect ratio φ = m/n."""
        return self.samples / self.features

    @property
    def eigenvalues(self) -> Array:
        """The eigenvalues of Σ, in the order of `eigen_signal`."""
        return self.covariance.eigenvalues

    @cached_property
    def eigen_signal(self) -> Array:
        """The coordinates of μ0 along the eigenvectors of Σ."""
        return self.covariance.to_eigenbasis(self.signal)

    @property
    def spectrum(self) -> Quadrature:
        """The `distinct` eigenvalues of Σ, in ascending order, with their `multiplicities`."""
        return self.covariance.quadrature

    @cached_property
    def signal_energies(self) -> Array:
        """The squared length of μ0 in the eigenspace of each distinct eigenvalue."""
        return self.spectrum.totals(self.eigen_signal**2)


class _EigenspaceSetting(Setting):
    """Nothing of length n is held. On request Σ is diagonal, and μ0 is flat in each eigenspace."""

    design = noise = "gaussian"

    def __init__(
        self,
        eigenvalues: ArrayLike,
        multiplicities: Iterable[int],
        signal_norms: ArrayLike,
        noise_var: float,
        samples: int,
    ) -> None:
        self._eigenvalues = Covariance(finite_array("eigenvalues", eigenvalues, 1)).eigenvalues
        count, listed = len(self._eigenvalues), np.array(multiplicities, object, ndmin=1)
        sizes = [whole_number("a multiplicity", size, 1) for size in listed]
        self._sizes = vector("multiplicities", sizes, count, "eigenvalue")
        norms = nonnegative("signal_norms", signal_norms, 1, each="a length")
        self._norms = frozen(vector("signal_norms", norms, count, "eigenvalue"))
        self.noise_var = float(nonnegative("noise_var", noise_var, 0, each="a variance"))
        self.samples, self.features = whole_number("samples", samples, 1), sum(sizes)
        if (largest := max(self.samples, self.features)) > LARGEST_SIZE:
            raise ValueError(f"a size of {largest:,} is too large; the limit is {LARGEST_SIZE:,}")

    @cached_property
    def spectrum(self) -> Quadrature:
        return _shared_spectrum(self._eigenvalues.tobytes(), self._sizes.tobytes())

    @cached_property
    def signal_energies(self) -> Array:
        return self.spectrum.totals(self._norms**2)

    @cached_property
    def covariance(self) -> Covariance:  # type: ignore[override]
        return Covariance(self._written_out(self._eigenvalues))

    @cached_property
    def signal(self) -> Array:  # type: ignore[override]
        return frozen(self._written_out(self._norms / np.sqrt(self._sizes)))

    def _written_out(self, values: Array) -> Array:
        require_memory(4 * self.features, f"writing out {self.features:,} features")
        return values.repeat(self._sizes.astype(np.int64))


@lru_cache(maxsize=32)
def _shared_spectrum(eigenvalues: bytes, multiplicities: bytes) -> Quadrature:
    """Settings that differ only in the signal then share τ, and the forecast of their steps."""
    return Quadrature(np.frombuffer(eigenvalues), np.frombuffer(multiplicities))


class Sample(NamedTuple):
    """One data set, with the white design Z and the noise ξ behind it."""

    X: Array
    y: Array
    noise: Array
    Z: Array


def sample_noise(
    setting: Setting, rng: np.random.Generator, given: ArrayLike | None = None
) -> Array:
    """A fresh noise vector ξ, or `given` once it is checked."""
    if given is not None:
        return vector("noise", given, setting.samples, "sample")
    require_memory(2 * setting.samples, f"the noise of {setting.samples:,} samples")
    return at_noise_level(setting, sampler(setting.noise)(rng, setting.samples))


def at_noise_level(setting: Setting, standard: Array) -> Array:
    """Noise of variance 1, or its length, rescaled to the setting's variance."""
    return math.sqrt(setting.noise_var) * standard


def _white_design(setting: Setting, rng: np.random.Generator) -> Array:
    """Z, stored with its short side contiguous, which is how the solvers read it."""
    m, n, law = setting.samples, setting.features, sampler(setting.design)
    return law(rng, (n, m)).T if m <= n else law(rng, (m, n))


def sample_in_eigenbasis(
    setting: Setting, rng: np.random.Generator, dtype: DTypeLike = float
) -> Array:
    """XV, where V holds the eigenvectors of Σ. A Gaussian Z has the same law as ZV."""
    design = _white_design(setting, rng).astype(dtype, copy=False)
    if setting.design != "gaussian":
        design = setting.covariance.to_eigenbasis(design)
    design *= setting.covariance.roots.astype(design.dtype, copy=False)
    return design


def sample(setting: Setting, rng: np.random.Generator, *, noise: ArrayLike | None = None) -> Sample:
    """Draw one data set; pass `noise` to hold ξ fixed."""
    m, n = setting.samples, setting.features
    require_memory(3 * m * n, f"a {m:,} × {n:,} design")
    xi = sample_noise(setting, rng, noise)
    Z = _white_design(setting, rng)
    X = setting.covariance.apply(np.sqrt, Z)
    return Sample(X, X @ setting.signal + xi, xi, Z)
