"""How the constant that one family needs moves with each parameter, and with rarity."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from checker.claims.result import Measure
from checker.claims.run import Run
from checker.engines.jobs import Failure, attempt
from checker.engines.scaling.account import measure
from checker.engines.scaling.curves import Curve
from checker.engines.scaling.rate_rule import Growth
from checker.engines.scaling.routes import LEAST_RUNGS, axis_sizes, is_whole
from checker.engines.tails import unknown_rule
from checker.engines.tails.constant import Need
from checker.engines.tails.needs import Needs

# Growth in a real parameter is followed this factor beyond its range.
_BEYOND = 100
RARITY = "log(1/probability)"


@dataclass(frozen=True)
class Trend:
    needs: Needs
    name: str
    stages: list[Need]
    growth: Growth
    along: tuple[str, int] | None = None
    curve: Curve | None = None

    @property
    def measure(self) -> Measure:
        return measure(f"exponent in {self.name}", self.growth.exponent)


def trends_of(needs: Needs, run: Run) -> list[Trend]:
    if not needs.informative():
        return []
    trends = []
    for profile in needs.profiles():
        for sign in needs.ways[profile.name] * (len(profile.needs) >= LEAST_RUNGS):
            stages = profile.needs[::sign]
            curve = Curve(
                np.array(axis_sizes([dict(need.point)[profile.name] for need in stages], sign)),
                np.array([needs.allowing_for_rarity(need) for need in stages]),
                np.hypot([need.log.error for need in stages], needs.grid_error),
            )
            end = needs.levels[profile.name][-max(sign, 0)]
            cut_short = dict(stages[-1].point)[profile.name] != end
            growth = unknown_rule.along_parameter(
                curve, stages, run.budget.exponent, cut_short=cut_short
            )
            name = profile.name if sign > 0 else f"1/{profile.name}"
            trends.append(Trend(needs, name, stages, growth, (profile.name, sign), curve))
    if any(trend.growth.status == "fails" for trend in trends) or not (stages := needs.descent()):
        return trends
    ended = needs.is_at_a_dead_end(stages[-1])
    growth = unknown_rule.along_rarity(stages, needs.deepening, ended)
    if growth.status == "off" and math.isfinite((sharper := needs.sharpen(stages[-1])).log.value):
        stages[-1] = sharper
        growth = unknown_rule.along_rarity(stages, needs.deepening, ended)
    return [*trends, Trend(needs, RARITY, stages, growth)]


def unless_it_ends(trends: list[Trend], points: int, share: float) -> list[Trend]:
    """A range may stop short of where a true bound begins to bite. So growth in a real parameter
    refutes only if it goes on beyond the range, as far as the function can be called there."""
    failed = [trend for trend in trends if trend.growth.status == "fails"]
    if not failed or not all(
        t.along and not is_whole(t.needs.claim.over[t.along[0]]) for t in failed
    ):
        return trends
    needs, over = failed[0].needs, dict(failed[0].needs.claim.over)
    for name, sign in filter(None, (trend.along for trend in failed)):
        low, high = over[name]
        over[name] = (low, high * _BEYOND) if sign > 0 else (low / _BEYOND, high)

    def further() -> list[Trend]:
        wider = Needs(replace(needs.claim, over=over), needs.run, needs.family, points, Counter())
        wider.scan(share)
        return trends_of(wider, needs.run)

    with np.errstate(all="ignore"):
        beyond = attempt(further)
    if isinstance(beyond, Failure) or any(trend.growth.status == "fails" for trend in beyond):
        return trends
    doubt = "it does not plainly go on beyond the range"
    return [
        replace(t, growth=replace(t.growth, status="slow", doubt=doubt))
        if t.growth.status == "fails"
        else t
        for t in trends
    ]


def least_refuted(stages: list[Need], curve: Curve, run: Run) -> float | None:
    """Other draws would give another curve, so the rule must refute it with errors to spare."""
    for by in np.arange(0.3, 6, 0.1):
        tilted = Curve(curve.sizes, curve.values + by * np.log(curve.sizes), 2 * curve.errors)
        moved = [
            replace(need, log=need.log._replace(value=need.log.value + by * math.log(size)))
            for need, size in zip(stages, curve.sizes, strict=True)
        ]
        growth = unknown_rule.along_parameter(tilted, moved, run.budget.exponent)
        if growth.status == "fails":
            return round(float(by) + 0.1, 1)
    return None
