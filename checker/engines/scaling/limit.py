"""Limits: the discrepancy between the sides must vanish."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from checker.claims.claim import Claim, Mutation
from checker.claims.plain import entry_name
from checker.claims.plots import Panel
from checker.claims.result import Measure, Outcome, Resolution, power
from checker.claims.run import Run
from checker.engines.engine import Engine
from checker.engines.jobs import Plan
from checker.engines.mutants import misscaled
from checker.engines.scaling import account, discrepancy, limit_rule, tournament, tried
from checker.engines.scaling.curves import Curve, Floats
from checker.engines.scaling.gauge import OVERFLOWS, Finding, Gauge, Summary, rounding_remark
from checker.engines.scaling.ledger import Sample, Track
from checker.engines.scaling.limit_rule import Approach
from checker.engines.scaling.routes import LEAST_RUNGS
from checker.engines.wording import inconclusive, percent

# The finest error that is looked for, where sizes are free or nothing is random. Below it lie
# typed constants and the tolerances of solvers.
SHARP = 1e-4
# No limit is supported on a wider interval, but in a profile whose own aim is nearly as wide.
COARSEST = 0.2
# The error that screening sees in a single family.
CONFINED = 0.2
# Discrepancies below this share of the resolution never refute.
_FLOOR = 1 / 3
_AXIS = "discrepancy, % of scale"

Found = Finding[Approach]


class Limit(Engine):
    random = rounds = True

    def plan(self, claim: Claim, run: Run) -> Plan:
        return tournament.plan(_Gauge, claim, run)

    def mutations(self, claim: Claim, resolution: Resolution) -> list[Mutation]:
        confined = [Mutation("scale", resolution.gross, resolution.share)] * bool(resolution.share)
        return [*misscaled(resolution.value), *confined]

    def clearly_worse(self, old: float, new: float) -> bool:
        # How far below the profile's figure a cheap claim resolves is largely luck.
        return new > 2 * old and new > 10 * SHARP


class _Gauge(Gauge[Approach]):
    breadth, witnesses = 2, 8

    def aims(self) -> list[float]:
        claim, budget = self.claim, self.budget
        fine = claim.cost in ("constant", "linear") if claim.fine is None else claim.fine
        aim = budget.fine_resolution if fine and self.mode != "law" else budget.coarse_resolution
        return [aim * by for by in (1, 1.5, 2.5, 5, 10, 20) if by < 5 or aim * by <= COARSEST]

    @property
    def top_heavy(self) -> bool:
        return self.mode == "typical" and self.claim.cost in ("quadratic", "cubic")

    @cached_property
    def floor(self) -> float:
        sharp = not self.random or (self.claim.cost == "constant" and self.mode == "typical")
        return _FLOOR * (SHARP if sharp else self.aims()[0])

    def summarise(self, rows: Floats, sample: Sample, mutation: Mutation | None) -> Summary:
        if self.mode == "law":
            return discrepancy.law_discrepancy(rows, mutation)
        if not self.random:
            return discrepancy.exact_discrepancy(rows, mutation)
        if self.mode == "typical":
            return discrepancy.typical_discrepancy(rows, mutation)
        return discrepancy.mean_discrepancy(rows, mutation)

    def suspicion(self, samples: Sequence[Sample], caution: float) -> float:
        low, top = map(self.summary, samples)
        worst = (abs(top.value) - caution * top.error).max()
        if top.spread is not None and low.spread is not None and low.value.shape == top.value.shape:
            unshrunk = top.spread[0] - caution * top.spread[1] - 0.7 * low.spread[0]
            worst = max(worst, unshrunk.max())
        return float(worst / (self.floor / _FLOOR))

    def judge(self, track: Track, samples: list[Sample], others: Sequence[Found]) -> Found:
        samples, remarks = self._trusted(samples)
        summaries, mean = list(map(self.summary, samples)), self.curve(samples)
        spreads = [summary.spread for summary in summaries if summary.spread is not None]
        spread = Curve(mean.sizes, *np.stack(spreads, axis=1)) if spreads else None
        approach = limit_rule.judge(mean, spread, self.aim, self.floor)
        if approach.status == "fails" and self.has_heavy_tails(samples):
            approach = replace(approach, status="off")
        elif approach.status == "fails" and any(self._starts_late(o, approach) for o in others):
            approach = replace(approach, status="slow")
        suspicion = max(approach.low, -approach.high, 0) + approach.bound / 100
        return Finding(track, samples, summaries, approach, approach.entry, suspicion, remarks)

    def _trusted(self, samples: list[Sample]) -> tuple[list[Sample], tuple[str, ...]]:
        """Up to where a discrepancy that had all but gone leaps up, as in an overflow."""
        gaps = abs(self.curve(samples).values).max(axis=1)
        for rung in range(LEAST_RUNGS, len(samples)):
            if (
                samples[rung].rung.size > OVERFLOWS
                and gaps[rung] > CONFINED > 1000 * gaps[rung - 1]
            ):
                return samples[:rung], (rounding_remark(self.where(samples[rung])),)
        return self.before_rounding(samples)

    def _starts_late(self, other: Found, approach: Approach) -> bool:
        """Whether another family stayed as far off for a while, and then closed in after all."""
        curve = self.curve(other.samples)
        if approach.spreads or approach.entry >= curve.values.shape[1]:
            return False
        return limit_rule.starts_late(curve.column(approach.entry), approach.asymptote)

    def shortfall(self, finding: Found) -> float:
        approach = finding.judgement
        return 1.0 if approach.spreads else (approach.high - approach.low) / 2 / self.aim

    def acceptable(self, finding: Found, aim: float) -> Found | None:
        approach = finding.judgement
        # Beyond the profile's own figure, only an interval that holds zero is support.
        plausible = aim == self.aims()[0] or approach.low <= self.floor >= -approach.high
        return finding if approach.bound <= aim and plausible else None

    def supported(self, passed: list[Found]) -> Outcome:
        worst = max(passed, key=lambda finding: finding.judgement.bound)
        best = min(finding.judgement.bound for finding in passed)
        finest = self.floor / _FLOOR
        # An error throughout shows in the best family, and a confined one may be in the worst.
        first = self.aims()[0]
        value = min(max(finest, 8 * best), first) if best <= first else 2 * self.aim
        gross = max(CONFINED, 2 * self.aim)
        resolution = Resolution(float(f"{value:.2g}"), share=account.share_seen(self), gross=gross)
        sentences = [
            f"The {self._subject} vanishes, as far as can be seen.",
            f"In the family furthest off, {self._told(worst)}.",
            account.breadth(self, passed, percent(resolution.gross)),
            f"An error of {resolution} throughout would have shown.",
        ]
        return account.support(
            self,
            passed,
            sentences,
            resolution=resolution,
            measures=_measures(worst.judgement),
            extreme=self.witness(worst.samples[-1], note="The family with the widest interval."),
            plots=(*self._plots(passed), *self._across_settings()),
        )

    def refuted(self, finding: Found, others: Sequence[Found]) -> Outcome:
        top, entry = self.where(finding.samples[-1]), finding.column
        left, right = finding.summaries[-1].sides[:, entry]
        seen = self._plotted(finding).values[-1]
        what = "spread of the discrepancy" if finding.judgement.spreads else self._subject
        note, shape = f"Means at {top}.", finding.summaries[0].value.shape
        if shape != (1,) and self.mode != "law":
            last = finding.samples[-1]
            inputs = last.track.setting.inputs | dict(last.rung.point)
            note = f"Means at {top}, for {entry_name(self.claim, inputs, entry, shape)}."
        if self.mode == "law":
            note = f"The chance of falling below the limit law's {right:.0%} point, at {top}."
        return account.refutation(
            self,
            finding,
            f"the {what} is still {percent(seen)} at {top}, and no vanishing curve fits it: "
            f"{self._told(finding)}.",
            measures=_measures(finding.judgement),
            counterexample=self.witness(
                finding.samples[-1], left=f"{left:.5g}", right=f"{right:.5g}", note=note
            ),
            plots=self._plots([finding]),
        )

    def undecided(self, stuck: list[Found]) -> Outcome:
        worst = max(stuck, key=lambda finding: finding.suspicion)
        what = "spread of the discrepancy" if worst.judgement.spreads else self._subject
        heavy = self.has_heavy_tails(worst.samples)
        sentences = [
            f"At {self.where(worst.samples[-1])} the {what} is "
            f"{percent(self._plotted(worst).values[-1])}: {self._told(worst)}.",
            "The mean has tails too heavy to tell. Bound them with between= or variance=."
            if heavy
            else f"Yet a slow approach to zero would look the same. {account.remedy(self, worst)}",
            *worst.remarks,
        ]
        return inconclusive(
            " ".join(sentences),
            measures=_measures(worst.judgement),
            extreme=self.witness(
                worst.samples[-1],
            ),
            plots=self._plots(stuck),
            **self.ledger.totals,
        )

    @property
    def _subject(self) -> str:
        return "Kolmogorov distance" if self.mode == "law" else "discrepancy between the sides"

    def _told(self, finding: Found) -> str:
        asymptote, *pace = _measures(finding.judgement)
        if not np.isfinite(asymptote.value):
            return "it grows without any asymptote"
        approach = "no approach to it shows above the noise" if self.random else "it does not move"
        if pace:
            decay = power(self.claim.size_name, "(−a)")
            approach = f"it is approached at the pace {decay} with a = {pace[0].interval()}"
            approach += ", where 0 is a logarithm" * (pace[0].low == 0)
        return f"its asymptote is {asymptote.interval('%')}, and {approach}"

    def _plotted(self, finding: Found) -> Curve:
        curve = self.curve(finding.samples)
        if finding.judgement.spreads:
            spreads = [s.spread for s in finding.summaries if s.spread is not None]
            curve = Curve(curve.sizes, *np.stack(spreads, axis=1))
        return curve.column(finding.column)

    def _plots(self, findings: list[Found]) -> tuple[Panel, ...]:
        def points(finding: Found) -> Floats:
            curve = self._plotted(finding)
            ends = np.multiply.outer([0, -1, 1], account.NINETY_FIVE * curve.errors)
            return np.asarray(100 * (curve.values + ends))

        title, band = f"The {self._subject}, with 95% bands", (-100 * self.aim, 100 * self.aim)
        series = account.curves(findings, points)
        return (Panel(title, self.claim.size_name, _AXIS, series, x_log=True, band=band),)

    def _across_settings(self) -> tuple[Panel, ...]:
        def furthest(summary: Summary) -> float:
            return float(100 * max(summary.value, key=abs))

        series, caption = tried.across_settings(self, furthest, "%")
        title = f"The {self._subject} in each family screened"
        return (Panel(title, tried.AXIS, _AXIS, series, caption=caption),) * len(series)


def _measures(approach: Approach) -> tuple[Measure, ...]:
    ends = approach.asymptote, approach.low, approach.high
    asymptote = Measure("asymptote", *(round(end, 8) + 0.0 for end in ends))
    if approach.pace is None:
        return (asymptote,)
    return asymptote, Measure("pace", *(round(end, 2) for end in approach.pace))
