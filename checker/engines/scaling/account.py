"""Sentences and plots that limits and rates share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from checker.claims.plots import Series
from checker.claims.result import Measure, Outcome
from checker.engines.scaling import tried
from checker.engines.scaling.curves import Measured
from checker.engines.scaling.gauge import Finding, Gauge
from checker.engines.settings import hiding_share
from checker.engines.wording import count, percent

NINETY_FIVE = 1.96
TOO_LOOSE = "The bound is so loose that no error in its exponent would have shown."
NOT_A_PROOF = "This is strong evidence, not a proof."

# With fewer families than this, all that the strategy draws were most likely seen.
_FEW_FAMILIES = 30
_MOST_CURVES, _LONGEST_NAME, _SHORT_VALUE = 8, 70, 24


def measure(name: str, measured: Measured) -> Measure:
    ends = measured.value, measured.low(NINETY_FIVE), measured.high(NINETY_FIVE)
    return Measure(name, *(round(float(end), 4) + 0.0 for end in ends))


def told(measures: Sequence[Measure]) -> str:
    return "; its ".join(f"{measure.name} is {measure.interval()}" for measure in measures)


def share_seen(gauge: Gauge[Any]) -> float:
    """The least share of the families in which an error cannot hide, or 0 if they are few."""
    seen = len(gauge.ledger.survey.found)
    return float(f"{hiding_share(seen):.2g}") if seen >= _FEW_FAMILIES else 0.0


def support(
    gauge: Gauge[Any], passed: Sequence[Finding[Any]], sentences: list[str], **facts: Any
) -> Outcome:
    return Outcome(
        verdict="supported",
        evidence="scaling",
        summary=" ".join([*sentences, *caveats(gauge, passed), "This is not a proof."]),
        tried=tried.values_tried(gauge),
        **facts,
        **gauge.ledger.totals,
    )


def refutation(gauge: Gauge[Any], finding: Finding[Any], reason: str, **facts: Any) -> Outcome:
    sentences = [
        f"In a family that meets every hypothesis, {reason}",
        *caveats(gauge, [finding])[-1:] * (gauge.mode == "mean"),
        NOT_A_PROOF,
    ]
    summary = " ".join(sentences)
    return Outcome(
        verdict="refuted", evidence="scaling", summary=summary, **facts, **gauge.ledger.totals
    )


def breadth(gauge: Gauge[Any], passed: Sequence[Finding[Any]], error: str) -> str:
    seen = gauge.ledger.totals["instances"]
    followed = len({finding.track.setting for finding in passed})
    top = max((finding.samples[-1] for finding in passed), key=lambda sample: sample.rung.size)
    reach = (
        f"along {count(len(passed), 'path')}" if gauge.claim.over else f"up to {gauge.where(top)}"
    )
    if seen == followed:
        return f"{count(seen, 'family was', 'families were')} followed {reach}."
    screened = f"{count(seen, 'family was', 'families were')} screened, and {followed} followed"
    if error and (share := share_seen(gauge)):
        hidden = f"an error of {error} could hide in under {percent(share)} of them"
        return f"{screened} {reach}; {hidden}."
    return f"{screened} {reach}."


def caveats(gauge: Gauge[Any], findings: Sequence[Finding[Any]]) -> list[str]:
    said = [remark for finding in findings for remark in finding.remarks][:1]
    odd = [text for (_, point), text in gauge.ledger.unreachable.items() if point[0][1] % 2]
    if odd and not any(finding.track.route.name == "odd sizes" for finding in findings):
        said.append(f"Odd sizes were not checked, because the function fails there: {odd[0]}")
    if gauge.mode == "mean":
        said.append("The mean's variance is assumed to be what the draws show.")
    return said


def remedy(gauge: Gauge[Any], finding: Finding[Any]) -> str:
    """What would settle a track that got no further."""
    if finding.judgement.status == "noisy" and gauge.random:
        return "More draws would settle it: use a finer profile, or a cheaper draw."
    if gauge.claim.over:
        return "Wider ranges in `over` would settle it."
    cheaper = "" if gauge.claim.cost == "constant" else ", and so a draw of lower `cost`,"
    return f"Sizes beyond {finding.samples[-1].rung.size:,.0f}{cheaper} would settle it."


def curves(findings: Sequence[Finding[Any]], points: Any) -> list[Series]:
    """`points(finding)` gives rows of values, lower ends and upper ends, one item for each rung."""
    findings = sorted(findings, key=lambda finding: -finding.suspicion)[:_MOST_CURVES]
    shown = [finding.track.setting.witness().shown for finding in findings]
    routes = {finding.track.route.name for finding in findings}
    series = []
    for finding, values in zip(findings, shown, strict=True):
        route = finding.track.route
        # A curve is named by what sets it apart from the others.
        apart = [f"{k} = {v}" for k, v in values.items() if any(o.get(k) != v for o in shown)]
        apart = [text for text in apart if len(text) <= _SHORT_VALUE] or apart
        told = route.moving or (len(routes) > 1 and shown.count(values) > 1)
        name = ", ".join([*[route.name] * bool(told), *apart]) or "the family"
        table = np.array([[sample.rung.size for sample in finding.samples], *points(finding)])
        table = table[:, np.isfinite(table).all(axis=0)]
        x, y, low, high = ([float(f"{value:.5g}") for value in row] for row in table)
        if x:
            short = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
            series.append(Series(short, x, y, low, high))
    return series
