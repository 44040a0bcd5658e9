"""Han and Xu, The distribution of Ridgeless least squares interpolators."""

from checker import Paper
from properties.han_xu.arguments import estimation_slope
from properties.han_xu.causes import FAULTS
from properties.provenance import PROVENANCE

PAPER = Paper(
    prefix="hx",
    title="The distribution of Ridgeless least squares interpolators",
    authors="Han and Xu",
    version=(
        "The preprint arXiv 2307.02044. A later version and a journal version (JMLR, 2026) exist "
        "and were not checked; they may already differ wherever a statement is refuted here."
    ),
    notation="m samples, n features, φ = m/n, penalty η (scikit-learn's alpha is nη).",
    main_results=(
        "hx.thm-2.3.1",
        "hx.thm-2.3.2",
        "hx.thm-2.4.1",
        "hx.thm-2.4.2",
        "hx.thm-2.5",
        "hx.thm-3.1.pred",
        "hx.thm-3.2.pred",
        "hx.thm-3.4.1",
        "hx.thm-3.4.2",
        "hx.thm-4.1.2",
        "hx.thm-4.2",
        "hx.thm-4.3",
        "hx.thm-4.4.length",
        "hx.thm-4.4.coverage",
    ),
    provenance=PROVENANCE,
    faults=FAULTS,
    arguments=[estimation_slope.ARGUMENT],
    symbols={
        "eta": "η",
        "gamma": "γ",
        "tau": "τ",
        "phi": "φ",
        "theta": "ϑ",
        "noise_var": "σ²",
        "signal": "μ0",
        "noise": "ξ",
        "radius": "L_w",
        "root": "Σ^(1/2)",
        "delta": "δ",
        "other_tau": "τ at the other penalty",
        "held_out": "rows held out",
        "rho": "ρ",
        "drift": "(‖ξ‖²/m − σ²)/√(t/n)",
        "weight": "A",
        "dual_radius": "L_v",
    },
)
