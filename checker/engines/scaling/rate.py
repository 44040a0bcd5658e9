"""Rates: the constant that a bound implies must stay bounded."""

import math
from collections.abc import Sequence

import numpy as np

from checker.claims.claim import Claim, Mutation
from checker.claims.plots import Panel
from checker.claims.result import Measure, Outcome, Resolution, power
from checker.claims.run import Run
from checker.engines.engine import Engine
from checker.engines.jobs import Plan
from checker.engines.scaling import account, tournament, tried
from checker.engines.scaling.curves import VISIBLE, Floats
from checker.engines.scaling.gauge import Summary
from checker.engines.scaling.rate_gauge import Found, RateGauge
from checker.engines.wording import count, inconclusive

# An error confined to a few families must show in a few draws, so it has to be this much larger.
CONFINED = 0.5


class Rate(Engine):
    random = rounds = True
    unit = "exponent"

    def plan(self, claim: Claim, run: Run) -> Plan:
        return tournament.plan(_Verdicts, claim, run)

    def mutations(self, claim: Claim, resolution: Resolution) -> list[Mutation]:
        def faster(by: float, share: float = 1) -> Mutation:
            return Mutation("hasten", by, share, resolution.along)

        confined = [faster(resolution.gross, resolution.share)] * bool(resolution.share)
        return [
            faster(resolution.value),
            faster(resolution.value + 0.5),
            Mutation("flip"),
            *confined,
        ]

    def clearly_worse(self, old: float, new: float) -> bool:
        return new > old + 0.5


class _Verdicts(RateGauge):
    def supported(self, passed: list[Found]) -> Outcome:
        finite = [f for f in passed if math.isfinite(f.judgement.exponent.value)]
        if not finite:
            return self._vanishing(passed)
        climbing = [
            f for f in finite if f.judgement.doubt and f.judgement.exponent.low(VISIBLE) > 0
        ]
        if not self.claim.over:
            finite = [finding for finding in finite if not finding.judgement.doubt] or finite
        steepest = max(finite, key=lambda finding: finding.judgement.exponent.value)
        resolution, measures = self._resolution(finite), self._exponents(finite)
        largest = max(
            math.exp(s.value[0])
            for f in finite
            for s in f.summaries[-1 if not self.claim.over else 0 :]
        )
        rising = count(len(climbing), "curve")
        gross = resolution.gross if resolution else 0
        sentences = [
            f"The constant that the bound needs stays bounded, at {largest:.3g} or less.",
            f"{'Its' if self.claim.over else 'Where steepest, its'} {account.told(measures)}.",
            *[f"On {rising} it still rises, but less high than elsewhere."] * bool(climbing),
            account.breadth(
                self, passed, power(self.claim.size_name, f"{gross:.2f}") * bool(gross)
            ),
            f"A rate wrong by {resolution} would have been refuted."
            if resolution
            else account.TOO_LOOSE,
        ]
        return account.support(
            self,
            passed,
            sentences,
            resolution=resolution,
            measures=measures,
            extreme=self.witness(
                steepest.samples[-1], note="The family whose constant grows fastest."
            ),
            plots=(*self._plots(passed), *self._across_settings()),
        )

    def _vanishing(self, passed: list[Found]) -> Outcome:
        largest = max(summary.value[0] for finding in passed for summary in finding.summaries)
        if not math.isfinite(largest):
            return inconclusive(
                "The left side is zero or negative in every family, so no error in the rate could "
                "show. State it with a left side that is positive.",
                **self.ledger.totals,
            )
        sentences = [
            f"The constant that the bound needs is {_number(largest)} or less, and falls to zero.",
            account.breadth(self, passed, ""),
            account.TOO_LOOSE,
        ]
        return account.support(self, passed, sentences, plots=self._plots(passed))

    def _resolution(self, findings: list[Found]) -> Resolution | None:
        plain = [f for f in findings if len(f.track.route.moving) < 2] or findings
        each = sorted((self.least_refuted(f), f.track.route.moving) for f in plain)
        (least, moving), usual = each[0], each[3 * len(each) // 4][0]
        if math.isinf(least):
            return None
        confined = math.isfinite(usual) and not self.claim.over
        return Resolution(
            least,
            "exponent",
            share=account.share_seen(self) * confined,
            gross=round(usual + CONFINED, 2) if confined else 0,
            along=next(iter(moving), None),
            size_name=self.claim.size_name,
        )

    def _exponents(self, findings: list[Found]) -> tuple[Measure, ...]:
        """The steepest of all, or with `over` of each parameter moving alone."""
        steepest: dict[str, Found] = {}
        for finding in sorted(findings, key=_prominence):
            moving = finding.track.route.moving
            if len(moving) < 2 or len(findings) == 1:
                names = (name if sign > 0 else f"1/{name}" for name, sign in moving)
                edge = " along the edge of the hypotheses" * (
                    finding.track.route.on_edge and len(findings) == 1
                )
                steepest[(" and ".join(names) or self.claim.size_name) + edge] = finding
        return tuple(
            account.measure(f"exponent in {name}", steepest[name].judgement.exponent)
            for name in sorted(steepest, key=lambda name: name.removeprefix("1/"))
        )

    def refuted(self, finding: Found, others: Sequence[Found]) -> Outcome:
        column, places = finding.column, [self.where(sample) for sample in finding.samples]
        values = [summary.value[column] for summary in finding.summaries]
        lowest = int(np.argmin(values))
        measures = self._exponents([finding]) if math.isfinite(values[-1]) else ()
        growth = f"no constant makes the bound hold at {places[-1]}."
        if measures:
            growth = (
                f"the constant that the {'lower ' * column}bound needs grows from "
                f"{_number(values[lowest])} at {places[lowest]} to "
                f"{_number(values[-1])} at {places[-1]}. Its {account.told(measures)}, and "
                "shows no sign of ending."
            )
        alone = [
            other
            for other in others
            if other.track.setting == finding.track.setting and len(other.track.route.moving) == 1
            if math.isfinite(other.judgement.exponent.value) and not other.track.route.on_edge
        ]
        if measures and alone:
            each = [m for m in self._exponents(alone) if m.name != measures[0].name]
            growth += f" With one parameter moving, its {account.told(each)}." * bool(each)
            measures += tuple(each)
        left, right = finding.summaries[-1].sides[:, column]
        shown = "A typical draw" if self.random else "The sides"
        return account.refutation(
            self,
            finding,
            growth,
            measures=measures,
            counterexample=self.witness(
                finding.samples[-1],
                left=f"{left:.5g}",
                right=f"{right:.5g}",
                note=f"{shown} at {places[-1]}, without the constant.",
            ),
            plots=self._plots([finding]),
        )

    def undecided(self, stuck: list[Found]) -> Outcome:
        worst = max(stuck, key=lambda finding: finding.suspicion)
        growth, measures = worst.judgement, self._exponents([worst])
        slowest = power(self.claim.size_name, self.budget.exponent)
        why = (
            f"The constant is not seen to be bounded, but {growth.doubt}."
            if growth.doubt
            else f"That does not exclude growth like {slowest} or a logarithm."
        )
        sentences = [
            f"At {self.where(worst.samples[-1])} the bound needs a constant of "
            f"{_number(worst.summaries[-1].value[worst.column])}, whose {account.told(measures)}.",
            why,
            *worst.remarks,
            account.remedy(self, worst),
        ]
        return inconclusive(
            " ".join(sentences),
            measures=measures,
            extreme=self.witness(worst.samples[-1]),
            plots=self._plots(stuck),
            **self.ledger.totals,
        )

    def _plots(self, findings: list[Found]) -> tuple[Panel, ...]:
        def points(finding: Found) -> Floats:
            curve = self.curve(finding.samples).column(finding.column)
            ends = np.multiply.outer([0, -1, 1], account.NINETY_FIVE * np.minimum(curve.errors, 2))
            return np.where(
                np.isfinite(curve.values), np.exp(np.minimum(curve.values + ends, 700)), np.nan
            )

        series = account.curves(findings, points)
        title = "The constant that the bound needs, with 95% bands"
        moving = " or ".join(self.claim.over)
        axis = f"{moving}, or its inverse where it falls" if moving else self.claim.size_name
        return (Panel(title, axis, "left / right", series, True, True),) if series else ()

    def _across_settings(self) -> tuple[Panel, ...]:
        def constant(summary: Summary) -> float:
            return math.exp(min(summary.value[0], 700)) or math.nan

        series, caption = tried.across_settings(self, constant)
        title = "The constant that the bound needs in each family screened"
        panel = Panel(title, tried.AXIS, "left / right", series, y_log=True, caption=caption)
        return (panel,) * len(series)


def _prominence(finding: Found) -> tuple[bool, float]:
    """A curve that passed under another's constant is not what a pass rests on."""
    return not finding.judgement.doubt, finding.judgement.exponent.value


def _number(log: float) -> str:
    return f"{math.exp(min(log, 709)):.3g}"
