"""Hypothesis strategies for families of settings that meet the hypotheses of Han and Xu."""

from collections.abc import Sequence
from fractions import Fraction

from hypothesis import strategies as st

from checker.ridge.families import BOUNDED_COVARIANCES, COVARIANCES, SIGNALS, Family
from checker.ridge.laws import LAWS, SUB_GAUSSIAN_LAWS

__all__ = [
    "ASPECTS",
    "BOUNDED_COVARIANCES",
    "COVARIANCES",
    "NON_GAUSSIAN_LAWS",
    "SIGNALS",
    "SUB_GAUSSIAN_LAWS",
    "Family",
    "families",
]

ASPECTS = ("wide", "nearly-square", "square", "tall")
NON_GAUSSIAN_LAWS = SUB_GAUSSIAN_LAWS[1:]

Names = str | Sequence[str]


def families(
    *,
    K: int | Sequence[int] = (2, 3, 4),
    aspects: Names = ASPECTS,
    covariances: Names = BOUNDED_COVARIANCES,
    signals: Names = SIGNALS,
    norms: Sequence[float] = (1.0, 0.5, 0.25),
    designs: Names = SUB_GAUSSIAN_LAWS,
    noises: Names = SUB_GAUSSIAN_LAWS,
    noise_vars: Sequence[float] | None = None,
) -> st.SearchStrategy[Family]:
    """Families with 1/K ≤ n/m ≤ K, |Σ| ∨ |Σ⁻¹| ≤ K, 1/K ≤ σ² ≤ K and |μ0| ≤ 1, ends included.

    Each option lists what may be drawn, simplest first. `aspects`: wide is n/m ≥ 1 + 1/K, and
    nearly-square lies between that and 1. `covariances=COVARIANCES` adds the spectra that bound
    only the harmonic mean. `noise_vars` replaces the range [1/K, K], by (0,) for instance.
    """
    bounds = [K] if isinstance(K, int) else list(K)
    if not bounds or any(not isinstance(bound, int) or bound < 2 for bound in bounds):
        raise ValueError(f"K is {K!r}; pass one or more integers, each 2 or more")
    return _families(
        st.sampled_from(bounds),
        _drawn_from("aspects", aspects, ASPECTS),
        _drawn_from("covariances", covariances, COVARIANCES),
        None if noise_vars is None else st.sampled_from(noise_vars),
        signal=_drawn_from("signals", signals, SIGNALS),
        norm=st.sampled_from(norms),
        design=_drawn_from("designs", designs, tuple(LAWS)),
        noise=_drawn_from("noises", noises, tuple(LAWS)),
    )


@st.composite
def _families(
    draw: st.DrawFn,
    bounds: st.SearchStrategy[int],
    aspects: st.SearchStrategy[str],
    covariances: st.SearchStrategy[str],
    noise_vars: st.SearchStrategy[float] | None,
    *,
    signal: st.SearchStrategy[str],
    norm: st.SearchStrategy[float],
    design: st.SearchStrategy[str],
    noise: st.SearchStrategy[str],
) -> Family:
    K, covariance = draw(bounds), draw(covariances)
    levels = [1.0, float(K), 1 / K, (K + 1) / 2, 2 / (K + 1)]
    if covariance == "edge":
        low, high = 1 / K, float(K)
    elif covariance in ("isotropic", "harmonic"):
        low = high = draw(st.sampled_from(levels))
    else:
        low, high = draw(st.sampled_from([(a, b) for a in levels for b in levels if a < b]))
    shaped = covariance in ("two-level", "edge", "power-law")
    return Family(
        K=K,
        phi=draw(st.sampled_from(_ratios(draw(aspects), K))),
        covariance=covariance,
        low=low,
        high=high,
        share=draw(st.sampled_from([0.5, 0.25, 0.75, 0.1])) if shaped else 0.5,
        signal=draw(signal),
        norm=draw(norm),
        noise_var=draw(st.sampled_from(levels) if noise_vars is None else noise_vars),
        design=draw(design),
        noise=draw(noise),
    )


def _ratios(aspect: str, K: int) -> list[Fraction]:
    """Values of φ = m/n of one kind, with the ends of its range."""
    threshold = Fraction(K, K + 1)
    return {
        "wide": [Fraction(1, 2), Fraction(1, K), threshold, (Fraction(1, K) + threshold) / 2],
        "nearly-square": [(threshold + 1) / 2, (threshold + 9) / 10],
        "square": [Fraction(1)],
        "tall": [Fraction(2), Fraction(K), 1 / threshold, Fraction(21, 20)],
    }[aspect]


def _drawn_from(option: str, names: Names, known: Sequence[str]) -> st.SearchStrategy[str]:
    chosen = [names] if isinstance(names, str) else list(names)
    if not chosen or not set(chosen) <= set(known):
        raise ValueError(f"{option} is {names!r}; choose one or more of {', '.join(known)}")
    return st.sampled_from(chosen)
