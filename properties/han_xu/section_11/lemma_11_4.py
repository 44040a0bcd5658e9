"""Lemma 11.4: with more features than samples, Theorem 3.1 holds down to no noise and η = 0."""

import numpy as np

from checker import limit
from checker.ridge import Array
from properties.han_xu.models.hypotheses import SMALL_NOISE
from properties.han_xu.models.sampled.quiet import FAINT, WIDE, quiet_gaussian, quiet_general
from properties.han_xu.models.sampled.replicates import SCOPE, averaged
from properties.han_xu.models.settings import BY_EIGENSPACE, GRID, OPEN_POWER, vanishes
from properties.han_xu.section_3 import remark_1, theorem_3_1
from properties.han_xu.section_3.theorem_3_1 import UNTESTED, Seen

FORMULA = (
    vanishes(r"\sup_{\eta\in\Xi_K}|R^{\#}(\eta,\sigma_\xi)-\bar R^{\#}(\eta,\sigma_\xi)|")
    + r",\quad\#\in\{\mathsf{pred},\mathsf{est},\mathsf{in},\mathsf{res}\}"
)


@limit(
    "hx.lem-11.4",
    tier="step",
    cite="Lemma 11.4",
    formula=FORMULA,
    scope=f"{OPEN_POWER} {BY_EIGENSPACE} {FAINT} {GRID}",
    assuming=WIDE | SMALL_NOISE,
    experiment=quiet_gaussian,
    uses=[f"hx.thm-3.1.{risk}" for risk in ("pred", "est", "in", "res")]
    + ["hx.eq-11.2", "hx.eq-9.29.resolvent", "hx.lem-11.5.2"],
)
def concentration(seen: Seen) -> tuple[Array, Array]:
    """The four risks concentrate, however small the noise."""
    parts = [theorem_3_1.prediction(seen), theorem_3_1.estimation(seen)]
    on_samples = remark_1.down_to_interpolation(seen)
    empirical, printed = (
        np.concatenate([np.stack(sides, -1), more], -1)
        for *sides, more in zip(*parts, on_samples, strict=True)
    )
    return empirical, printed


limit(
    "hx.lem-11.4.universal",
    title="The four risks concentrate, however small the noise: other designs",
    tier="step",
    cite="Lemma 11.4",
    formula=FORMULA,
    scope=f"{UNTESTED} {SCOPE} {FAINT}",
    assuming=WIDE | SMALL_NOISE,
    experiment=quiet_general,
    uses=[f"hx.thm-3.1.{risk}.universal" for risk in ("pred", "est", "in", "res")]
    + ["hx.eq-11.2", "hx.eq-9.29.resolvent", "hx.lem-11.5.2"],
)(averaged(concentration.sides))
