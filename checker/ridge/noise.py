"""The noise of a draw. A Gaussian design sees only its length in each block of rows."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from checker.laws import on_sphere
from checker.ridge.setting import Setting, at_noise_level, sample_noise
from checker.validation import Array, nonnegative, require_memory


class Noise:
    """ξ, in consecutive blocks of `sizes` rows. Gaussian noise is written out only on request."""

    def __init__(
        self,
        setting: Setting,
        rng: np.random.Generator,
        sizes: Array,
        given: ArrayLike | None = None,
        norm: float | None = None,
        lazily: bool = True,
    ) -> None:
        if given is not None and norm is not None:
            raise ValueError("noise fixes its own length; leave out noise_norm")
        self.sizes = sizes
        if norm is None and (given is not None or setting.noise != "gaussian" or not lazily):
            self.vector = sample_noise(setting, rng, given)
            return
        squares = rng.chisquare(sizes)
        if norm is None:
            self.norms = at_noise_level(setting, np.sqrt(squares))
        else:
            length = nonnegative("noise_norm", norm, 0, each="a length")
            self.norms = length * np.sqrt(squares / squares.sum())
        self._seed = int(rng.integers(2**63))

    @property
    def members(self) -> list[slice]:
        """The rows of each block."""
        ends = np.cumsum(self.sizes).astype(np.int64).tolist()
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    @cached_property
    def norms(self) -> Array:
        return np.array([np.linalg.norm(self.vector[rows]) for rows in self.members])

    @cached_property
    def vector(self) -> Array:
        samples = int(self.sizes.sum())
        require_memory(2 * samples, f"the noise of {samples:,} samples")
        rng = np.random.default_rng(self._seed)
        blocks = zip(self.sizes.astype(np.int64).tolist(), self.norms, strict=True)
        return np.concatenate([on_sphere(rng, 1, rows, norm)[0] for rows, norm in blocks])
