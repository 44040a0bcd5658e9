"""Many families get a few draws, and the most suspicious of them go on."""

from collections.abc import Generator, Sequence
from typing import Any

from checker.engines.jobs import Job
from checker.engines.scaling import surveying
from checker.engines.scaling.gauge import Finding, Gauge
from checker.engines.scaling.ledger import Sample, Track
from checker.engines.work import power_of_two

Screened = Generator[list[Job], Any, list[Track]]

# For each heat: how far above the route's screening rung it is held, and the least draws.
_HEATS = ((0, 2), (1, 4), (1, 16))
# A cheap claim gets up to this many times the least draws, within this much work for each. One
# that is as many times too dear gets half of them.
_MORE_IF_CHEAP, _WORK_PER_DRAW = 8, 8
# Families are also drawn this many rungs lower, to show a trend.
_SPAN = 2
# One family in this many goes on to the next heat.
_THINNING = 4
# Standard errors by which a finalist must be suspicious, since following one is dear.
_CAUTION = 2.0
_FINALISTS = 3


def tracks_of(families: Sequence[surveying.Candidate], wanted: int) -> list[Track]:
    """Every family once, on routes taken in turn, and then again while more are wanted."""
    rounds = -(-wanted // max(len(families), 1))
    return [
        Track(family.setting, family.routes[(place + turn) % len(family.routes)])
        for turn in range(rounds)
        for place, family in enumerate(families)
        if turn < len(family.routes)
    ]


def screen(
    gauge: Gauge[Any],
    tracks: list[Track],
    families: list[surveying.Candidate],
    passed: list[Finding[Any]],
) -> Screened:
    """The tracks to follow. `families` gains those that were steered to."""
    lift = max((_lift(gauge, finding) for finding in passed), default=0)
    first, second, last = ((above + lift, least) for above, least in _HEATS)
    kept = max(len(tracks) // _THINNING, 2 * _FINALISTS)
    ranked = (yield from _heat(gauge, tracks, *first))[:kept]
    ranked = yield from _heat(gauge, ranked, *second)
    if (
        ranked
        and _suspicion(gauge, ranked[0], second[0], _CAUTION / 2) > 1
        and len(families) > 2 * _FINALISTS
    ):
        leaders = tuple(track.setting for track in ranked[:_FINALISTS])
        (nearby,) = yield [Job(surveying.steer, (leaders, max(kept // 2, 1)))]
        known = {family.setting for family in families}
        families += (new := [family for family in nearby if family.setting not in known])
        route = ranked[0].route
        steered = [Track(f.setting, route if route in f.routes else f.routes[0]) for f in new]
        ranked = yield from _heat(gauge, [*ranked, *steered], *second)
    ranked = [track for track in ranked if _suspicion(gauge, track, second[0], _CAUTION / 4) > 1]
    ranked = yield from _heat(gauge, ranked[: max(kept // _THINNING, 2 * _FINALISTS)], *last)
    return [t for t in ranked if _suspicion(gauge, t, last[0], _CAUTION) > 1][:_FINALISTS]


def _lift(gauge: Gauge[Any], passed: Finding[Any]) -> int:
    """Where sizes are free, screening moves up by this many rungs, until a family that passed
    looks innocent. Lower down, the slowest families would crowd out a wrong one."""
    samples, start = passed.samples, passed.track.route.screening
    free = gauge.claim.cost == "constant" and not gauge.claim.over
    for rung in range(start, len(samples) * free):
        if gauge.suspicion([samples[max(start - _SPAN, 0)], samples[rung]], _CAUTION) < 1:
            return rung - start
    return max(len(samples) - 1 - start, 0) * free


def _heat(gauge: Gauge[Any], tracks: list[Track], above: int, least: int) -> Screened:
    yield from gauge.ledger.fetch(s for t in tracks for s in _samples(gauge, t, above, least))
    caution = _CAUTION if least == _HEATS[-1][1] else 0
    return sorted(tracks, key=lambda track: -_suspicion(gauge, track, above, caution))


def _suspicion(gauge: Gauge[Any], track: Track, above: int, caution: float = 0) -> float:
    samples = list(filter(gauge.ledger.reaches, _samples(gauge, track, above, 1)))
    return gauge.suspicion(samples, caution) if len(samples) == 2 else 0.0


def _samples(gauge: Gauge[Any], track: Track, above: int, least: int) -> list[Sample]:
    rungs, screening = track.route.rungs, track.route.screening
    top = min(screening + above, len(rungs) - 1)
    samples = []
    for rung in rungs[max(screening - _SPAN, 0)], rungs[top]:
        affordable = least * _WORK_PER_DRAW / gauge.ledger.work(track, rung)
        most = affordable if gauge.ledger.survey.batched else least * _MORE_IF_CHEAP
        fewest = least // 2 if affordable < least / _MORE_IF_CHEAP else least
        draws = max(power_of_two(min(affordable, most)), fewest)
        samples.append(Sample(track, rung, draws if gauge.random else 1))
    return samples
