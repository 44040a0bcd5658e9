"""Caron and Chrétien, on minimum norm interpolators in the ridge function model."""

from checker import Paper
from checker.ridge_function import LINKS
from checker.ridge_function.notation import formula
from properties.caron_chretien.arguments import huber_delta, projection, skewed_noise
from properties.caron_chretien.causes import FAULTS
from properties.provenance import PROVENANCE

PAPER = Paper(
    prefix="cc",
    title=(
        "A finite sample analysis of generalisation for minimum norm interpolators "
        "in the ridge function model with random design"
    ),
    authors="Caron and Chrétien",
    version=("The preprint arXiv 2007.12882, version 5. No other version was checked."),
    notation="n samples, p features, link f, loss ℓ, design X = ZAᵀ.",
    main_results=("cc.thm-2.1", "cc.thm-2.2", "cc.thm-3.1"),
    provenance=PROVENANCE,
    faults=FAULTS,
    arguments=[
        skewed_noise.ARGUMENT,
        projection.NEAREST_POINT,
        projection.FRESH_POINT,
        huber_delta.ARGUMENT,
    ],
    symbols={
        "loss": "ℓ(z)",
        **{loss: formula(loss) for loss in ("quadratic", "quadratic_log_cosh", "huber")},
        "offset": "(θ^(A) − Aᵀθ*)/r",
        "link": "f(z)",
        **{link: formula(link) for link in LINKS},
        "cauchy": "log(1 + z²)/2",
        "alpha": "α",
        "sigma": "σ",
        "tau": "τ",
        "theta_hat": "θ̂",
        "eta": "η",
        "theta": "θ",
        "noise": "ε",
        "fresh": "Z_{n+1}",
        "fresh_noise": "ε_{n+1}",
        "spectrum": "diag Σ_(A)",
        "values": "values of ε",
        "chances": "their probabilities",
    },
)
