"""Measures the constant that a rate needs along a track, and puts it to the rule."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from checker.claims.claim import Mutation
from checker.engines.scaling import constants, elsewhere, rate_rule
from checker.engines.scaling.curves import VISIBLE, Floats
from checker.engines.scaling.gauge import OVERFLOWS, Finding, Gauge, Summary, rounding_remark
from checker.engines.scaling.ledger import Sample, Track
from checker.engines.scaling.rate_rule import SHARP, Growth
from checker.engines.scaling.routes import LEAST_RUNGS, is_whole, value_at
from checker.engines.scaling.spending import Spending

# Rounding starts at 1e-16, so by size 1e12 it matters only if it grows faster than the size.
_ERUPTION = 1.1
# Draws that take this much work, some milliseconds, are too dear for the sharp figure.
_DEAR = 64

Found = Finding[Growth]


class RateGauge(Gauge[Growth]):
    @property
    def sharp(self) -> bool:
        free = self.claim.cost == "constant" and self.ledger.survey.overhead < _DEAR
        return not self.random or (free and not self.claim.over)

    def aims(self) -> list[float]:
        return [SHARP, self.budget.exponent] if self.sharp else [self.budget.exponent]

    def summarise(self, rows: Floats, sample: Sample, mutation: Mutation | None) -> Summary:
        if mutation:
            rows = np.stack(
                [rows[:, 0], mutation.apply(rows[:, 1], mutation.size(sample.rung.point))], 1
            )
        if not self.random:
            return constants.exact_constant(self.claim, rows)
        if self.mode == "typical":
            return constants.typical_constant(self.claim, rows)
        return constants.mean_constant(self.claim, rows)

    def suspicion(self, samples: Sequence[Sample], caution: float) -> float:
        curve = self.curve(samples)
        with np.errstate(all="ignore"):
            rise = np.diff(curve.values, axis=0)[0]
            noise = np.nan_to_num(np.linalg.norm(curve.errors, axis=0), posinf=0)
        rise = np.where(np.isinf(curve.values[-1]), curve.values[-1], rise - caution * noise)
        return float(rise.max()) / math.log(curve.sizes[1] / curve.sizes[0]) / (self.aim / 2)

    def judge(self, track: Track, samples: list[Sample], others: Sequence[Found]) -> Found:
        samples, remarks = self._trusted(samples)
        findings = [
            self._judge_column(track, samples, column, others)
            for column in range(1 + self.claim.two_sided)
        ]
        open = [finding for finding in findings if finding.judgement.status != "holds"]
        worst = max(open, key=lambda finding: finding.suspicion, default=findings[0])
        return replace(worst, remarks=remarks)

    def _trusted(self, samples: list[Sample]) -> tuple[list[Sample], tuple[str, ...]]:
        """Up to where the left side stops at what rounding leaves, or erupts at an extreme size."""
        samples, remarks = self.before_rounding(samples)
        lefts = [abs(self.summary(sample).sides[0, 0]) for sample in samples]
        curve = self.curve(samples).column(0)
        with np.errstate(invalid="ignore"):
            steps = [step.low(VISIBLE) for step in curve.steps()]
        for rung in range(LEAST_RUNGS, len(samples)):
            stalls = 0 < lefts[rung - 1] / 2 <= lefts[rung] < constants.RESIDUE < lefts[0]
            extreme = self.random and self.claim.cost == "constant" and samples[rung].rung.optional
            erupts = extreme and steps[rung - 1] > _ERUPTION and steps[rung - 3] < self.aim
            if stalls or (erupts and samples[rung].rung.size > OVERFLOWS):
                remark = rounding_remark(self.where(samples[rung - 1]))
                return samples[: max(rung - 1, LEAST_RUNGS)], (remark,)
        return samples, remarks

    def _judge_column(
        self, track: Track, samples: list[Sample], column: int, others: Sequence[Found]
    ) -> Found:
        curve = self.curve(samples).column(column)
        ceiling = elsewhere.ceiling(track, column, others)
        ranged = any(not is_whole(self.claim.over[name]) for name, _ in track.route.moving)
        growth = rate_rule.judge(
            curve,
            self.aim,
            ceiling,
            sharp=self.sharp,
            ranged=ranged and ceiling > 0,
            last_look=track in self.exhausted,
        )
        top, shadow = curve.last, elsewhere.shadow(track, curve, column, others, self.aim)
        if self._is_stopped(track) and np.isfinite(curve.values[-2:]).all():
            # One more step at this pace would leave the hypotheses, and still need less than 1.
            shadow = max(shadow, -max(curve.values[-1] - curve.values[-2], 0))
        levelling = self.claim.over and rate_rule.levels_off_below_one(curve, self.aim)
        if growth.status != "holds" and (top.high(2) < shadow or levelling):
            growth = replace(growth, status="holds", doubt="it stays below what is needed anyway")
        elif growth.status == "slow" and top.low(1) < shadow:
            growth = replace(growth, status="off")
        if growth.status == "fails" and self.has_heavy_tails(samples):
            growth = replace(growth, status="off", doubt="the mean has tails too heavy to tell")
        elif top.value == -math.inf and not self.random and samples[-1].draws == 1:
            # The zero may be rounding, which the neighbouring sizes will tell.
            growth = replace(growth, status="noisy")
        summaries = list(map(self.summary, samples))
        return Finding(track, samples, summaries, growth, column, growth.exponent.low(VISIBLE))

    def _is_stopped(self, track: Track) -> bool:
        """Whether the hypotheses end a path before any moving parameter has run its range."""
        end, moving = dict(track.route.rungs[-1].point), track.route.moving
        over = self.claim.over
        return bool(moving) and all(end[n] != value_at(over[n], max(s, 0)) for n, s in moving)

    def shortfall(self, finding: Found) -> float:
        return rate_rule.SUPPORT * finding.judgement.exponent.error / self.aim

    def acceptable(self, finding: Found, aim: float) -> Found | None:
        curves = map(self.curve(finding.samples).column, range(1 + self.claim.two_sided))
        growths = [rate_rule.judge(curve, aim, sharp=self.sharp) for curve in curves]
        if any(growth.status != "holds" for growth in growths):
            return None
        return replace(finding, judgement=growths[0], column=0)

    def least_refuted(self, finding: Found) -> float:
        """The smallest error in the exponent that this track would have refuted."""
        curve = self.curve(finding.samples).column(0)
        held = [sum(map(len, self.ledger.blocks(sample))) for sample in finding.samples]
        most = Spending(self.ledger, self.budget, False).on_a_suspect(finding.samples)
        gain = np.sqrt(np.maximum(np.divide(most, held), 1)) if self.random else 1
        # On a path, slight growth may stay below what another path needs.
        sharp = self.sharp and not self.claim.over
        least = SHARP if sharp else 2 * self.budget.exponent
        return rate_rule.least_refuted(curve, curve.errors / gain, least, self.aim, sharp=sharp)
