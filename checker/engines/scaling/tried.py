"""Which settings a limit or a rate was tried on, and how each of them fared."""

import math
from collections.abc import Callable
from typing import Any

from checker.claims.plots import Series
from checker.engines.ranges import condensed
from checker.engines.scaling.gauge import Gauge, Summary
from checker.engines.scaling.ledger import Sample, Track

AXIS = "families, with the furthest off last"


def values_tried(gauge: Gauge[Any]) -> dict[str, str]:
    taken: dict[str, list[str]] = {}
    for sample in _screened(gauge):
        for name, text in sample.track.setting.witness().shown.items():
            taken.setdefault(name, []).append(text)
    ranges = {name: f"{low:g} to {high:g}" for name, (low, high) in gauge.claim.over.items()}
    return ranges | {name: condensed(texts) for name, texts in taken.items()}


def across_settings(
    gauge: Gauge[Any], read: Callable[[Summary], float], unit: str = ""
) -> tuple[list[Series], str]:
    """A point for each screened family, in order of size, and a caption on the largest."""
    readings = [(read(gauge.summary(sample)), sample) for sample in _screened(gauge)]
    readings = [each for each in readings if math.isfinite(each[0])]
    if len(readings) < 2:
        return [], ""
    readings.sort(key=lambda each: abs(each[0]))
    y = [float(f"{value:.4g}") for value, _ in readings]
    x = [float(place) for place in range(1, len(y) + 1)]
    worst = readings[-1][1]
    shown = gauge.witness(worst).shown
    values = "; ".join(f"{name} = {text}" for name, text in shown.items())
    noise = " Most had only a few draws, so much of this is chance." * gauge.random
    series = Series("one family", x, y, style="points")
    return [series], f"The largest, {y[-1]:.3g}{unit}, is at {values}.{noise}"


def _screened(gauge: Gauge[Any]) -> list[Sample]:
    """For each family, its draws at the size that all of them share."""
    survey, found = gauge.ledger.survey, []
    for family in (*survey.found, *survey.given):
        samples = (
            Sample(Track(family.setting, route), route.rungs[route.screening], 1)
            for route in family.routes
        )
        found += [sample for sample in samples if gauge.ledger.has(sample)][:1]
    return found
