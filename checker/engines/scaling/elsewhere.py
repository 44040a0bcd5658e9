"""The constants that a bound needs on other tracks, which a rising curve may be heading for."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from checker.engines.scaling.curves import VISIBLE, Curve
from checker.engines.scaling.gauge import Finding
from checker.engines.scaling.ledger import Track
from checker.engines.scaling.rate_rule import Growth

# A constant may rise to this multiple of one that is level, or this fraction of one that falls.
_ALIKE, _FAR_LOWER = 2.0, 10.0

Others = Sequence[Finding[Growth]]


def ceiling(track: Track, column: int, others: Others) -> float:
    """Growth below this does not refute: what the usual other family needs at the end of such a
    route, and what this family needs on paths that level off."""
    ends = [
        other.summaries[-1].value[column]
        for other in others
        if other.track.setting != track.setting and other.track.route.moving == track.route.moving
        if other.judgement.status in ("holds", "noisy", "slow")
    ]
    needs = [np.median(ends)] if ends else []
    for other in _bounded_siblings(track, others):
        alongside = set(track.route.moving) <= set(other.track.route.moving)
        needs += _sure(other, column, None if alongside else track)
    return math.exp(min(max(filter(math.isfinite, needs), default=-math.inf), 700))


def shadow(track: Track, curve: Curve, column: int, others: Others, tolerance: float) -> float:
    """The logarithm of a constant that the bound needs anyway, so that a curve below it passes:
    earlier in the ranges of `over` or, while it is below 1, in another family."""
    shadows = [
        other.summaries[-1].value[column]
        + math.log(
            _ALIKE if abs(other.judgement.exponent.value) < tolerance / 2 else 1 / _FAR_LOWER
        )
        for other in others
        if other.judgement.status == "holds" and not other.judgement.doubt
        if not track.route.moving or other.track.setting != track.setting
        if other.track.route.moving == track.route.moving
    ]
    shadows.append(math.log(ceiling(track, column, others) / _FAR_LOWER or 1e-300))
    in_others = float(min(max(shadows), 0))
    if not track.route.moving:
        return in_others
    slack = tolerance / 2 * math.log(curve.sizes[-1] / curve.sizes[len(curve) // 2])
    siblings = list(_bounded_siblings(track, others))
    # A path that runs into the edge of the hypotheses ends there, so only the edge can lead on.
    end = track.route.rungs[-1].point
    edges = [o.track.route for o in siblings if o.track.route.on_edge]
    if not track.route.on_edge and any(edge.rungs[-1].point == end for edge in edges):
        return math.inf
    needs = [need + slack for other in siblings for need in _sure(other, column, track)]
    earlier = curve.values[:-2] - VISIBLE * np.minimum(curve.errors[:-2], 1e3)
    return float(max([in_others, *needs, *earlier]))


def _bounded_siblings(track: Track, others: Others) -> Iterator[Finding[Growth]]:
    for other in others if track.route.moving else ():
        if other.track.setting == track.setting and other.judgement.status == "holds":
            yield other


def _sure(other: Finding[Growth], column: int, short_of: Track | None) -> list[float]:
    """The logarithms that it surely needs, at points that lie before the middle of a path."""
    rungs, moving = (short_of.route.rungs, short_of.route.moving) if short_of else ((), ())
    middle = dict(rungs[len(rungs) // 2].point) if rungs else {}
    return [
        float(summary.value[column] - VISIBLE * summary.error[column])
        for sample, summary in zip(other.samples, other.summaries, strict=True)
        if math.isfinite(summary.value[column])
        if all((dict(sample.rung.point)[name] - middle[name]) * sign <= 0 for name, sign in moving)
    ]
