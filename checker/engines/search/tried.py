"""Which instances a supported identity or inequality was tried on, and how each fared."""

import math
from collections.abc import Sequence
from typing import Any

from checker.claims.claim import Claim
from checker.claims.plain import witness
from checker.claims.plots import Panel, Series
from checker.claims.restating import restate
from checker.engines.ranges import condensed, entries
from checker.engines.search.trials import Trial

# More points than this merge into a line, and only make the report larger.
_MOST_POINTS = 100


def instances_tried(claim: Claim, held: Sequence[Trial]) -> dict[str, Any]:
    """The `tried` and `plots` of an outcome. The sides of an identity have no gap to draw."""
    taken: dict[str, list[str]] = {}
    for trial in held:
        for name, text in restate(claim, witness(trial.inputs)).shown.items():
            taken.setdefault(name, []).append(text)
    tried = {name: _values(texts) for name, texts in taken.items()}
    return {"tried": tried, "plots": _slack(held) if claim.kind == "inequality" else ()}


def _values(texts: list[str]) -> str:
    varied_arrays = texts[0].startswith(("[", "(")) and len(set(texts)) > 1
    return entries(texts) if varied_arrays else condensed(texts)


def _slack(held: Sequence[Trial]) -> tuple[Panel, ...]:
    slacks = sorted(filter(math.isfinite, (trial.comparison.slack for trial in held)), reverse=True)
    if len(slacks) < 2:
        return ()
    places = sorted(range(len(slacks), 0, -math.ceil(len(slacks) / _MOST_POINTS)))
    y = [float(f"{100 * max(slacks[place - 1], 0):.4g}") for place in places]
    series = Series("one instance", [float(place) for place in places], y, style="points")
    return (
        Panel(
            "How far the left side stays below the right in each instance",
            "instances, with the tightest last",
            "gap, % of the larger side",
            [series],
            caption="A counterexample would lie below 0. The tightest case is described below.",
        ),
    )
