"""The facts about ℓ_q norms that carry Theorem 2.5 from Lipschitz functions to every q > 0."""

from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import Erratum, corrected, exact, inequality
from checker.strategies import arrays, positives, rationals
from properties.han_xu.models.exact.lq_norms import dimensions, scale


@st.composite
def pairs(draw: st.DrawFn, /, **others: st.SearchStrategy[Fraction]) -> dict[str, Any]:
    """Two points, at any distance from the origin and from each other."""
    n = draw(dimensions)
    x = draw(arrays(n, rationals(-2, 2)))
    y = x + draw(positives(3)) * draw(arrays(n, st.integers(-2, 2)))
    return {"x": x, "y": y} | {name: draw(strategy) for name, strategy in others.items()}


@inequality(
    "hx.thm-2.5.lip",
    tier="step",
    cite="After Theorem 2.5, and in its proof",
    formula=r"\frac{\big|\|x\|_q-\|y\|_q\big|}{n^{1/q-1/2}}\le\|x-y\|,\quad 0<q<2",
    given=pairs(q=rationals(0.01, 2, open=True)),
    assuming={"0 < q < 2": lambda q: 0 < q < 2},
    examples=[{"x": np.array([1, 0]), "y": np.array([1, Fraction(1, 4)]), "q": Fraction(1, 2)}],
    erratum=Erratum(
        "gap in proof",
        "For q < 1 the slope is infinite where a coordinate vanishes, so Theorems 2.3 and 2.4 do "
        "not apply as the proof applies them; the q-th power of the map is Hölder continuous.",
    ),
)
def scaled_norm(x: Any, y: Any, q: Any) -> tuple[Any, Any]:
    """The scaled ℓ_q norm is 1-Lipschitz for q in (0, 2)."""
    return abs(exact.norm(x, q) - exact.norm(y, q)) / scale(x, q), exact.norm(x - y)


@corrected(
    scaled_norm,
    formula=r"\Big|\Big(\frac{\|x\|_q}{n^{1/q-1/2}}\Big)^{q\wedge1}"
    r"-\Big(\frac{\|y\|_q}{n^{1/q-1/2}}\Big)^{q\wedge1}\Big|\le\|x-y\|^{q\wedge1},\quad 0<q<2",
)
def scaled_norm_power(x: Any, y: Any, q: Any) -> tuple[Any, Any]:
    power = exact.minimum(q, 1)
    first, second = ((exact.norm(point, q) / scale(x, q)) ** power for point in (x, y))
    return abs(first - second), exact.norm(x - y) ** power


@inequality(
    "hx.thm-2.5.gq-lip",
    tier="step",
    cite="The proof of Theorem 2.5",
    formula=r"|\mathsf{g}_q(x)-\mathsf{g}_q(y)|\le\|x-y\|,\quad\mathsf{g}_q(x)="
    r"\Big[t^{2/q-1}\big\|(x-\mu_0)\wedge t^{2/q-1}\vee(-t^{2/q-1})\big\|_q\Big]^{q/2},"
    r"\quad t=\frac{L_n}{\sqrt n}",
    reading="L_n = n^ϑ with ϑ small, taken below 1/50. A shift of x and y sets μ0 = 0.",
    given=pairs(q=rationals(2, 12, open=True), theta=rationals(0, 0.02, open=True)),
    assuming={"q > 2": lambda q: q > 2, "0 < ϑ < 1/50": lambda theta: 0 < 50 * theta < 1},
    examples=[
        {
            "x": np.array([1, 0, 0, 0]),
            "y": np.array([Fraction(9, 10), 0, 0, 0]),
            "q": Fraction(4),
            "theta": Fraction(1, 100),
        }
    ],
    in_symbols=lambda x: {"n": len(x), "x": x, "μ0": 0},
    erratum=Erratum(
        "typo",
        "The truncation should be at L_n/√n, the level of (10.25), and not at its power 2/q − 1; "
        "the Lipschitz constant is then q/2, which the theorem's constant absorbs.",
    ),
)
def truncated_norm(x: Any, y: Any, q: Any, theta: Any) -> tuple[Any, Any]:
    """The truncated ℓ_q functional is 1-Lipschitz for q > 2."""
    t = len(x) ** theta / exact.sqrt(len(x))
    return _truncated_change(x, y, q, t, level=t ** (2 / q - 1)), exact.norm(x - y)


@corrected(
    truncated_norm,
    formula=r"|\mathsf{g}_q(x)-\mathsf{g}_q(y)|\le\frac q2\|x-y\|,\quad\mathsf{g}_q(x)="
    r"\Big[t^{2/q-1}\big\|(x-\mu_0)\wedge t\vee(-t)\big\|_q\Big]^{q/2},\quad t=\frac{L_n}{\sqrt n}",
)
def truncated_at_level(x: Any, y: Any, q: Any, theta: Any) -> tuple[Any, Any]:
    t = len(x) ** theta / exact.sqrt(len(x))
    return _truncated_change(x, y, q, t, level=t), q / 2 * exact.norm(x - y)


def _truncated_change(x: Any, y: Any, q: Any, t: Any, level: Any) -> Any:
    def g(point: Any) -> Any:
        clipped = [exact.minimum(abs(entry), level) for entry in point]
        return (t ** (2 / q - 1) * exact.norm(clipped, q)) ** (q / 2)

    return abs(g(x) - g(y))
