"""Bounds "for some C": the least constant that the draws need must stay bounded over the ranges."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from checker.claims.claim import Claim
from checker.claims.plots import Panel, Series
from checker.claims.result import Measure, Outcome, Resolution
from checker.claims.run import CLAIM_ERROR_RATE, Run
from checker.engines import settings
from checker.engines.scaling.account import NOT_A_PROOF, TOO_LOOSE, told
from checker.engines.scaling.routes import where
from checker.engines.settings import Setting
from checker.engines.tails.constant import FEW_HITS, LARGEST, Need
from checker.engines.tails.needs import Needs
from checker.engines.tails.trends import RARITY, Trend, least_refuted, trends_of
from checker.engines.tails.unknown_rule import has_fallen
from checker.engines.wording import count, inconclusive, never_met

# Each family has a constant of its own, and so needs a grid of its own with about this many points.
_POINTS_PER_FAMILY = 250
_CANDIDATES = 48


def decide(claims: Sequence[Claim], run: Run) -> list[Outcome]:
    (claim,) = claims
    unmet: Counter[str] = Counter()
    drawn = islice(
        settings.spread(claim.given, run.stream("tail", claim.id)), _CANDIDATES * run.search
    )
    pool = settings.most_varied(list(settings.ordinary(drawn)), _CANDIDATES)
    given = settings.listed(claim.examples if run.examples else ())

    def grids(families: list[Setting], points: int) -> Iterator[Needs]:
        return filter(
            lambda needs: needs.grid, (Needs(claim, run, f, points, unmet) for f in families)
        )

    pilot = next(grids([*pool, *given], _POINTS_PER_FAMILY), None)
    points = min(run.budget.tail_settings, pilot.study()) if pilot else 0
    wanted = min(len(pool), max(points // _POINTS_PER_FAMILY + 1, 2)) or 1
    families = [*islice(grids(pool, points // wanted), wanted), *grids(given, points // wanted)]
    if not families:
        return [never_met(unmet)]
    trends: list[Trend] = []
    for number, needs in enumerate(families, start=1):
        needs.scan(1 / wanted)
        totals = _totals(families[:number])
        if refutation := _no_constant_serves(needs, totals):
            return [refutation]
        trends += (own := trends_of(needs, run))
        if failed := [trend for trend in own if trend.growth.status == "fails"]:
            return [_refuted(claim, failed[0], _totals(families[:number]))]
    return [_survived(claim, run, trends, _totals(families))]


def _no_constant_serves(needs: Needs, totals: dict[str, Any]) -> Outcome | None:
    hopeless = [need for need in needs.scanned.values() if need.log.value == math.inf]
    for need in hopeless[:: -(-len(hopeless) // FEW_HITS) or 1]:
        tally = needs.bisection.tally(need.point, math.log(LARGEST), 4 * need.draws, "fresh")
        if (test := tally.test(CLAIM_ERROR_RATE / 100)).violated:
            shown = test.shown(needs.claim, needs.family.inputs | dict(need.point))
            shown |= {"note": f"At {where(need.point)}."}
            return Outcome(
                verdict="refuted",
                evidence="statistical",
                summary=(
                    f"At {where(need.point)} the bound fails even with {needs.claim.unknown} = "
                    f"{LARGEST:.0e}: the left side is {shown['left']}, and should be at most "
                    f"{shown['right']}."
                ),
                counterexample=needs.family.witness(**shown),
                **totals,
            )
    return None


def _refuted(claim: Claim, trend: Trend, totals: dict[str, Any]) -> Outcome:
    return Outcome(
        verdict="refuted",
        evidence="scaling",
        summary=f"{_growth(claim, trend)} It should stay bounded. {NOT_A_PROOF}",
        measures=(trend.measure,),
        counterexample=trend.needs.family.witness(note=_needed(claim, trend.stages[-1])),
        plots=_plots(claim, [trend]),
        **totals,
    )


def _survived(claim: Claim, run: Run, trends: list[Trend], totals: dict[str, Any]) -> Outcome:
    if open := [trend for trend in trends if trend.growth.status != "holds"]:
        worst = max(open, key=lambda trend: trend.growth.exponent.value)
        doubt = worst.growth.doubt or "the draws are too few to tell"
        return inconclusive(
            f"{_growth(claim, worst)} It is not seen to be bounded, but {doubt}. Wider ranges in "
            "`over`, or the thorough profile, would settle it.",
            measures=(worst.measure,),
            extreme=worst.needs.family.witness(note=_needed(claim, worst.stages[-1])),
            plots=_plots(claim, open),
            **totals,
        )
    resolved = [
        (by, t.along) for t in trends if t.curve and (by := least_refuted(t.stages, t.curve, run))
    ]
    if not resolved and not any(t.curve and has_fallen(t.curve) for t in trends):
        return inconclusive(
            f"At nearly all {count(totals['instances'], 'setting')} the event was too rare for any "
            f"{claim.unknown} to be needed. Give ranges in which the bound bites.",
            **totals,
        )
    trend, need = max(
        ((t, n) for t in trends for n in t.stages), key=lambda pair: pair[1].log.value
    )
    rarest = FEW_HITS / max(need.draws for trend in trends for need in trend.stages)
    resolution, power = None, TOO_LOOSE
    if resolved:
        by, along = min(resolved, key=lambda pair: pair[0])
        resolution = Resolution(by, "exponent", along=along, rarest=float(f"{rarest:.0e}"))
        power = f"A further factor {resolution} would have been refuted."
    steepest = {t.name: t for t in sorted(trends, key=lambda t: t.growth.exponent.value)}
    measures = [
        steepest[name].measure for name in sorted(steepest, key=lambda n: n.removeprefix("1/"))
    ]
    measures = [each for each in measures if math.isfinite(each.low)]
    ends = (math.exp(end) for end in (need.log.value, need.log.low(2), need.log.high(2)))
    least = Measure(f"least {claim.unknown}", *(float(f"{end:.3g}") for end in ends))
    return Outcome(
        verdict="supported",
        evidence="statistical",
        summary=(
            f"At {count(totals['instances'], 'setting')} the least {claim.unknown} that serves is "
            f"{least.interval()}, and it stays bounded: its {told(measures)}. {power} The "
            f"smallest probability that it could see is {rarest:.0e}. This is not a proof."
        ),
        resolution=resolution,
        measures=(least, *measures),
        extreme=trend.needs.family.witness(note=_needed(claim, need)),
        plots=_plots(claim, list(steepest.values())),
        **totals,
    )


def _growth(claim: Claim, trend: Trend) -> str:
    first, last = min(trend.stages, key=lambda need: need.log.value), trend.stages[-1]
    return (
        f"The least {claim.unknown} that serves goes from {math.exp(first.log.value):.3g} at "
        f"{where(first.point)} to {math.exp(last.log.value):.3g} at {where(last.point)}. Its "
        f"{trend.measure.name} is {trend.measure.interval()}."
    )


def _needed(claim: Claim, need: Need) -> str:
    return f"At {where(need.point)} it needs {claim.unknown} = {math.exp(need.log.value):.3g}."


def _totals(families: list[Needs]) -> dict[str, Any]:
    return {
        "instances": sum(len(needs.grid) for needs in families),
        "draws": sum(needs.bisection.draws for needs in families),
    }


def _plots(claim: Claim, trends: list[Trend]) -> tuple[Panel, ...]:
    panels = {}
    for trend in trends:
        name = trend.along[0] if trend.along else RARITY
        rows = sorted(
            (n.reach if trend.along else n.rarity, n.log.value, n.log.low(2), n.log.high(2))
            for n in trend.stages
        )
        x, *logs = np.transpose(rows)
        y, low, high = ([float(f"{value:.4g}") for value in np.exp(row)] for row in logs)
        series = [Series("the worst setting", [float(f"{v:.6g}") for v in x], y, low, high)]
        title = f"The least {claim.unknown} that serves, against {name}"
        panels[name] = Panel(title, name, claim.unknown, series, x_log=True, y_log=True)
    return tuple(panels.values())
