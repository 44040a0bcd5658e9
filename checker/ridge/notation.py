"""Settings of Han and Xu written out in the paper's symbols, for counterexamples."""

from typing import TYPE_CHECKING

from checker.laws import LAWS

if TYPE_CHECKING:
    from checker.ridge.families import RidgeFamily

_DIRECTIONS = {
    "uniform": "in a uniformly random direction",
    "sparse": "spread evenly over three coordinates",
    "top": "along the top eigenvector of Σ",
    "bottom": "along the bottom eigenvector of Σ",
    "upper": "in a random direction among the top half of the eigenvectors of Σ",
    "lower": "in a random direction among the bottom half of the eigenvectors of Σ",
    "split": "with a share {tilt:.3g} of ‖μ0‖² on Σ's bottom eigenvector, the rest on its top",
}


def law_in_symbols(name: str) -> str:
    """A law of unit variance, by the library's name for it."""
    return LAWS[name].in_symbols if name in LAWS else name


def family_in_symbols(family: "RidgeFamily", n: int | None) -> dict[str, str]:
    direction = _DIRECTIONS.get(family.signal, family.signal).format(tilt=family.tilt)
    return {
        **({"m": f"{family.samples(n):,}"} if n else {}),
        "φ": str(family.phi),
        "Σ": _covariance(family),
        "μ0": f"of length {float(family.norm):.4g}, {direction}" if family.norm else "0",
        "σ²": f"{float(family.noise_var):.4g}",
        "Z_ij": law_in_symbols(family.design),
        "ξ_i/σ": law_in_symbols(family.noise),
        "K": str(family.K),
    }


def _covariance(family: "RidgeFamily") -> str:
    low, high, share = (f"{float(x):.4g}" for x in (family.low, family.high, family.share))
    return {
        "isotropic": "I" if family.high == 1 else f"{high}·I",
        "two-level": f"diagonal: a share {share} of the entries are {high}, and the rest {low}",
        "edge": f"diagonal: a share {share} of the entries are {family.K}, the rest 1/{family.K}",
        "three-level": f"diagonal: a share {share} of the entries are {high}, and the rest are "
        f"equally often {low} and {(family.low * family.high) ** 0.5:.4g}",
        "sinking": f"diagonal: ⌊√n⌋ entries are {2 / family.K:.4g}·⌊√n⌋/n, and the rest "
        f"{max(family.high, 2 / family.K):.4g}",
        "spiked": f"diagonal: two entries are {high}, and the rest {low}",
        "power-law": f"diagonal, falling from {high} to {low} like rank^(−1/(2·{share}))",
        "ar1": f"autoregressive of order 1, with eigenvalues from {high} down to {low}",
        "rotated": f"eigenvalues log-uniform from {high} to {low}, with dense random eigenvectors",
        "harmonic": f"diagonal: entry j is {max(family.high, 2 / family.K):.4g}·√(1 − (j − ½)/n)",
    }.get(family.covariance, family.covariance)
