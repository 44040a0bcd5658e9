"""How the constant that one family needs moves with each parameter, and with rarity."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from checker.claims.result import Measure
from checker.claims.run import Run
from checker.engines.scaling.account import measure
from checker.engines.scaling.curves import Curve
from checker.engines.scaling.rate_rule import Growth
from checker.engines.scaling.routes import LEAST_RUNGS, axis_sizes
from checker.engines.tails import unknown_rule
from checker.engines.tails.ascent import Ascent
from checker.engines.tails.constant import Need
from checker.engines.tails.needs import Needs
from checker.engines.tails.unknown_rule import COMMON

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
    trends: list[Trend] = []
    for profile in needs.profiles():
        for sign in needs.ways[profile.name] * (len(profile.needs) >= LEAST_RUNGS):
            if not any(trend.growth.status == "fails" for trend in trends):
                trends.append(_trend(needs, profile.name, sign, profile.needs[::sign]))
    if any(trend.growth.status == "fails" for trend in trends) or not (stages := needs.descent()):
        return trends
    ended = needs.is_at_a_dead_end(stages[-1])
    growth = unknown_rule.along_rarity(stages, needs.deepening, ended)
    if growth.status == "off" and math.isfinite((sharper := needs.sharpen(stages[-1])).log.value):
        stages[-1] = sharper
        growth = unknown_rule.along_rarity(stages, needs.deepening, ended)
    return [*trends, Trend(needs, RARITY, stages, growth)]


def _trend(needs: Needs, name: str, sign: int, stages: list[Need]) -> Trend:
    tolerance, along = needs.run.budget.exponent, (name, sign)
    label = name if sign > 0 else f"1/{name}"
    curve = _curve(stages, sign, needs.grid_error)
    allowed = replace(curve, values=np.array([needs.allowing_for_rarity(need) for need in stages]))
    exponent = unknown_rule.highest(curve).top_fit().slope
    if unknown_rule.is_level(allowed, stages, tolerance):
        return Trend(needs, label, stages, Growth("holds", exponent), along, allowed)
    ascent = Ascent(needs, name, sign)
    found = list(ascent.stages())
    inside = sum(not beyond for _, beyond in found)
    if inside < LEAST_RUNGS:
        return Trend(needs, label, stages, Growth("off", exponent), along, allowed)
    stages = [need for need, _ in found]
    curve = _curve(stages, sign, needs.grid_error, inside)
    cramped = inside < len(stages) and ascent.is_cramped(stages[-1])
    judge = partial(unknown_rule.along_parameter, curve, inside, tolerance, cramped=cramped)
    grew_to_its_end = curve[:inside].steps()[-1].low(2) > 0
    if (growth := judge()).status != "fails" and grew_to_its_end and stages[-1].rarity > COMMON:
        growth = judge(rarer=unknown_rule.deepening(stages[-1], ascent.among_rarer_failures()))
    elif growth.status == "fails" and stages[-1].rarity < COMMON:
        far = _curve([*stages, *ascent.far_stages()], sign, needs.grid_error, inside)
        growth = unknown_rule.unless_it_ends(growth, far)
    return Trend(needs, label, stages, growth, along, curve)


def _curve(stages: list[Need], sign: int, missed: float, inside: int | None = None) -> Curve:
    reaches = np.array([need.reach for need in stages], dtype=float)
    end = axis_sizes(list(reaches[:inside]), sign)[-1]
    sizes = end * (reaches / reaches[:inside][-1]) ** sign
    values, errors = np.transpose([need.log for need in stages])
    return Curve(sizes, values, np.hypot(errors, missed))


def least_refuted(stages: list[Need], curve: Curve, run: Run) -> float | None:
    """Other draws would give another curve, so the rule must refute it with errors to spare."""
    for by in np.arange(0.3, 6, 0.1):
        tilted = Curve(curve.sizes, curve.values + by * np.log(curve.sizes), 2 * curve.errors)
        moved = [
            replace(need, log=need.log._replace(value=need.log.value + by * math.log(size)))
            for need, size in zip(stages, curve.sizes, strict=True)
        ]
        if unknown_rule.is_level(tilted, moved, run.budget.exponent):
            continue
        highest = unknown_rule.highest(tilted)
        if unknown_rule.along_parameter(highest, len(curve), run.budget.exponent).status == "fails":
            return round(float(by) + 0.1, 1)
    return None
