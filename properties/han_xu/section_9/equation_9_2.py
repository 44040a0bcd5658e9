"""(9.2): the exchange of the minimum over w and the maximum over β.

With one feature and one sample the objective is piecewise quadratic, so each optimum is the best
of a short list of rational points: ends, kinks, and stationary points of the pieces.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from hypothesis import strategies as st

from checker import Erratum, corrected, formerly, identity
from checker.strategies import positives


@formerly("properties.han_xu.gordon.swap:Game")
@dataclass(frozen=True)
class Game:
    """Σ = root², and the radii are L_w and L_v."""

    root: Any
    signal: Any
    g: Any
    h: Any
    noise: Any
    eta: Any
    radius: Any
    dual_radius: Any

    def slope(self, w: Any) -> Any:
        return abs(abs(w) * self.h - self.noise) - self.g * w

    def payoff(self, w: Any, beta: Any) -> Any:
        return (
            beta * self.slope(w) + (self.signal + w / self.root) ** 2 / 2 - self.eta * beta**2 / 2
        )

    def reply(self, w: Any) -> Any:
        """The best β against w."""
        return min(max(self.slope(w) / self.eta, 0), self.dual_radius)

    def replies(self, beta: Any) -> set[Any]:
        """Points among which lies the best w against β."""
        kink, centre = self.noise / self.h, -self.root * self.signal
        stationary = [centre - self.root**2 * beta * (a * self.h - self.g) for a in (1, -1)]
        return {self._clip(w) for w in (0 * kink, kink, -kink, *stationary)}

    @cached_property
    def candidates(self) -> list[Any]:
        """Points among which lies the minimiser of the maximum over β, in ascending order."""
        points = self.replies(0) | self.replies(self.dual_radius)
        for a, b in product((1, -1), repeat=2):
            rise, offset = a * self.h - self.g, b * self.noise
            top = self.eta * self.root * self.signal + self.root**2 * rise * offset
            points.add(self._clip(-top / (self.eta + (self.root * rise) ** 2)))
        return sorted(points)

    @cached_property
    def minimiser(self) -> Any:
        return min(self.candidates, key=lambda w: self.payoff(w, self.reply(w)))

    def max_min(self) -> Any:
        betas = {self.reply(w) for w in self.candidates}
        if self.g != 0:
            # At this β, w and −w pay the same, and the best w changes sign.
            betas.add(min(max(self.signal / (self.root * self.g), 0), self.dual_radius))
        return max(min(self.payoff(w, beta) for w in self.replies(beta)) for beta in betas)

    def _clip(self, w: Any) -> Any:
        return min(max(w, -self.radius), self.radius)


whole = st.sampled_from([1, 2, -1, 3, -2, 0, 5]).map(Fraction)
scale = positives(0)
games = st.builds(Game, scale, whole, whole, scale, whole, scale, positives(1), positives(1))


@identity(
    "hx.eq-9.2.swap",
    cite="(9.2), in the proof of Proposition 9.3",
    formula=r"\min_{w\in B_n(L_w)}L_\eta(w;L_v)=\max_{\beta\in[0,L_v]}\min_{\gamma>0}\Big\{"
    r"\frac{\beta\gamma\|h\|^2}{2n}-\frac{\eta\beta^2}2"
    r"+\min_{w\in B_n(L_w)}\Big(\frac\beta{2\gamma}"
    r"\frac{\|\|w\|h-\xi\|^2}{\|h\|^2}-\langle w,\beta g_n\rangle+F(w)\Big)\Big\}",
    tier="step",
    given={"game": games},
    assuming={
        "η, L_w and L_v are positive": lambda game: min(game.eta, game.radius, game.dual_radius) > 0
    },
    reading=(
        "Step 1 sets the hypotheses of the proposition aside and fixes any L_w, L_v > 0, and "
        "the good event enters only after (9.3), so the display is read for every draw. The "
        "minimum over γ is an infimum, which restores β‖‖w‖h − ξ‖/√n."
    ),
    scope="One feature and one sample.",
    in_symbols=lambda: {"m": 1, "n": 1},
    erratum=Erratum(
        "edge case",
        "Sion's theorem does not apply when ⟨h, ξ⟩ > 0, since ‖‖w‖h − ξ‖ is then not convex in w, "
        "and the exchange can fail; it holds with the event and radii of Proposition 9.3, and "
        "(9.4) follows in any case by applying (9.3) before the exchange.",
    ),
    examples=[{"game": Game(*map(Fraction, (1, 1, 1, 1, 2, 1, 5, 5)))}],
    uses=["hx.eq-6.3"],
)
def swap(game: Game) -> tuple[Any, Any]:
    """The Gordon min-max as a max-min."""
    return game.payoff(game.minimiser, game.reply(game.minimiser)), game.max_min()


corrected(
    swap,
    assuming={
        "the minimiser has ‖w‖ > ⟨h, ξ⟩/‖h‖²": lambda game: (
            abs(game.minimiser) > game.noise / game.h
        )
    },
)(swap)
