"""Proposition 11.2: γ² through the Stieltjes transform, for most signals."""

from typing import Any

from checker import limit
from properties.han_xu.models.exact.risks import represented_gamma_squared
from properties.han_xu.models.sampled.most_signals import HYPOTHESES, SCOPE, Theory, random_signal
from properties.han_xu.models.settings import vanishes
from properties.han_xu.section_11.proposition_11_2 import GAMMA_FORM

GAMMA_GAP = rf"\sup_{{\eta\in\Xi_K}}\Big|\gamma_{{\eta,*}}^2-{GAMMA_FORM}\Big|"


@limit(
    "hx.prop-11.2.3",
    cite="Proposition 11.2(3), restated as Proposition 2.1(3)",
    formula=vanishes(GAMMA_GAP),
    scope="The error is that of the prediction risk over φ, so hx.thm-3.2.volume checks the bound "
    f"on the volume of the other signals. σ² cancels from it. {SCOPE}",
    uses=["hx.lem-11.1", "hx.prop-11.2.uniform", "hx.eq-8.3", "hx.eq-8.4", "hx.prop-11.2.2a"],
    experiment=random_signal,
    assuming=HYPOTHESES,
)
def gamma_for_most_signals(seen: Theory) -> tuple[Any, Any]:
    """γ² through the Stieltjes transform, for most signals."""
    return seen.point.gamma**2, represented_gamma_squared(seen.symbols)
