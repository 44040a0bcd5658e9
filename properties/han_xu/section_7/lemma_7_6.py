"""Lemma 7.6: the extreme singular values of a Gaussian design are of order √n."""

import math

import numpy as np
import scipy

from checker import rate
from checker.ridge import Array
from checker.ridge.strategies import RidgeFamily
from properties.han_xu.models.gordon.trials import gaussian_families
from properties.han_xu.models.hypotheses import ASPECT


def extreme_gram_eigenvalues(rng: np.random.Generator, m: int, n: int) -> Array:
    """The least and greatest non-zero eigenvalues of GGᵀ for an m × n Gaussian matrix.

    Householder reflections turn G into a bidiagonal matrix with independent χ entries.
    """
    short, long = sorted((m, n))
    diagonal = rng.chisquare(long - np.arange(short))
    below = rng.chisquare(np.arange(short - 1, 0, -1))
    gram = diagonal + np.append(0, below), np.sqrt(diagonal[:-1] * below)
    return np.concatenate(
        [
            scipy.linalg.eigvalsh_tridiagonal(*gram, select="i", select_range=(index, index))
            for index in (0, short - 1)
        ]
    )


@rate(
    "hx.lem-7.6",
    cite="Lemma 7.6",
    formula=r"P\Big(\frac{\|G\|_{\mathrm{op}}}{\sqrt n}\vee"
    r"\|(GG^\top/n)^{-1}\|_{\mathrm{op}}\mathbf 1_{\eta=0}\le C\Big)\ge1-Ce^{-n/C}",
    tier="step",
    size_name="n",
    given={"family": gaussian_families()},
    cost="quadratic",
    assuming=ASPECT,
    reading="η = 0 is taken wherever the lemma allows it, which is when n/m ≥ 1 + 1/K.",
)
def design_is_regular(
    rng: np.random.Generator, size: int, family: RidgeFamily
) -> tuple[float, float]:
    """The extreme singular values of a Gaussian design are of order √n."""
    least, greatest = extreme_gram_eigenvalues(rng, family.samples(size), size) / size
    return max(math.sqrt(greatest), 1 / least if family.interpolates else 0), 1
