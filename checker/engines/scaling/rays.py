"""Paths through `over` at unequal paces, for errors that show only where two regimes meet.

A missing term may matter along a ridge such as n = αk, which no axis or diagonal follows. Such
ridges pass near the point where whole parameters are least and real ones middling, so rays from
there are tried at their far ends.
"""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from checker.claims.claim import Claim, Range
from checker.claims.run import Run
from checker.engines.jobs import Job, attempt
from checker.engines.scaling.drawing import name_of, named
from checker.engines.scaling.gauge import Finding, Gauge
from checker.engines.scaling.ledger import Sample, Track
from checker.engines.scaling.routes import (
    LEAST_RUNGS,
    PATH_POINTS,
    Allowed,
    Route,
    directions,
    is_whole,
    route_through,
    value_at,
)
from checker.engines.settings import Setting

# The rays of one family, by the level of the profile, and the tries for each.
_RAYS, _TRIES = (6, 24, 96), 4
# Every ray gets a few draws at its end, and this many of the highest get more.
_FIRST_DRAWS, _FINALISTS, _MORE_DRAWS = 2, 3, 16
# A ray is followed if it surely ends this many times as high as any path has come. Less may be
# the top of a level ridge, which the points of the paths stepped over.
_HIGHER = 3.0
_FAMILIES = 2
# Where no draw takes this much work, there are this many times the rays.
_CHEAP, _MORE_IF_CHEAP = 16, 4


def highest(
    gauge: Gauge[Any], passed: list[Finding[Any]]
) -> Generator[list[Job], Any, list[Track]]:
    """The rays, if any, that end well above all that their family has needed so far."""
    if len(gauge.claim.over) < 2:
        return []
    needed: dict[Setting, float] = {}
    for finding in passed:
        most = max(summary.value[0] - summary.error[0] for summary in finding.summaries)
        needed[finding.track.setting] = max(needed.get(finding.track.setting, -math.inf), most)
    families = [setting for setting in needed if math.isfinite(needed[setting])][:_FAMILIES]
    dearest = max((gauge.ledger.work(f.track, f.samples[-1].rung) for f in passed), default=0)
    each = _FAMILIES // max(len(families), 1) * (_MORE_IF_CHEAP if dearest < _CHEAP else 1)
    found = yield [Job(drawn, (setting, each)) for setting in families]
    tracks = [
        Track(s, route) for s, routes in zip(families, found, strict=True) for route in routes
    ]

    def excess(end: Sample, caution: float) -> float:
        summary = gauge.summary(end)
        doubt = caution * summary.error[0] if caution else 0
        return float(summary.value[0] - doubt - needed[end.track.setting])

    for draws in (_FIRST_DRAWS, _MORE_DRAWS) if gauge.random else (1,):
        ends = [Sample(track, track.route.rungs[-1], draws) for track in tracks]
        yield from gauge.ledger.fetch(ends)
        ends = [end for end in ends if gauge.ledger.reaches(end) and excess(end, 0) > 0]
        ends.sort(key=lambda end: -excess(end, 0))
        # The very highest rays end on the crest, where growth seems to slow, so others go on too.
        high = sum(excess(end, 0) > math.log(_HIGHER) for end in ends)
        ends = ends[:: max(high // _FINALISTS, 1)][:_FINALISTS]
        tracks = [end.track for end in ends]
    return [end.track for end in ends if excess(end, 1) > math.log(_HIGHER)]


def drawn(claims: Sequence[Claim], run: Run, family: Setting, times: int) -> list[Any]:
    def routes(claim: Claim) -> list[Route]:
        def allowed(point: Mapping[str, float]) -> bool:
            whole = {**family.inputs, **point}
            return not named(whole, claim.unmet_hypothesis, whole)

        wanted = times * _RAYS[run.budget.level]
        rng = run.stream("rays", name_of(claim), family.key)
        return list(
            islice(filter(None, islice(_rays(claim.over, allowed, rng), _TRIES * wanted)), wanted)
        )

    return [attempt(routes, claim) for claim in claims]


def _rays(
    over: Mapping[str, Range], allowed: Allowed, rng: np.random.Generator
) -> Iterator[Route | None]:
    """A parameter that would move towards a dead end rests where the ray ends."""
    ways = {name: directions(name, over, allowed) for name in over}
    base = {name: 0.0 if is_whole(over[name]) else 0.5 for name in over}
    faces = [(name, sign) for name in over for sign in ways[name]]
    while faces:
        lead, way = faces[rng.integers(len(faces))]
        end = {name: rng.random() for name in over} | {lead: max(way, 0)}
        signs = {name: 1 if end[name] > base[name] else -1 for name in over}
        moving = {name: sign for name, sign in signs.items() if sign in ways[name]}
        start = end | {name: base[name] for name in moving}
        line = [
            {n: value_at(over[n], start[n] + step * (end[n] - start[n])) for n in over}
            for step in np.linspace(0, 1, PATH_POINTS)
        ]
        points = list({point[lead]: point for point in filter(allowed, line)}.values())
        arrives = len(points) >= LEAST_RUNGS and points[-1] == line[-1]
        yield route_through(points, moving, lead, ", at unequal paces") if arrives else None
