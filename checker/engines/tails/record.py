"""What the tests of a tail claim on fresh draws came to, in words and figures."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from checker.claims.claim import Claim
from checker.claims.plots import Panel, Series
from checker.claims.result import Outcome, Resolution, Witness
from checker.claims.run import CLAIM_ERROR_RATE
from checker.engines import settings
from checker.engines.settings import Setting
from checker.engines.tails.hunt import Hunt, Trial
from checker.engines.tails.sampling import ROUNDING
from checker.engines.wording import count, inconclusive, never_met, percent

# An event must happen about this often before its bound can be refuted.
_HITS_TO_REFUTE = 12
# Screening sees a bound that is put this far beyond the other side.
_GROSS = 0.75
# With fewer settings than this, no share of them is named.
_FEW_SETTINGS = 30
_PLOTTED = 200


@dataclass
class Record:
    claim: Claim
    hunt: Hunt
    tested: dict[Setting, Trial] = field(default_factory=dict)
    rounded: list[Trial] = field(default_factory=list)
    """Violations that floating point decided."""

    def _witness(self, trial: Trial) -> Witness:
        return trial.setting.witness(**trial.test.shown(self.claim, trial.setting.inputs))

    def refuted(self, trial: Trial) -> Outcome:
        seen = self._witness(trial)
        return Outcome(
            verdict="refuted",
            evidence="statistical",
            summary=(
                f"On {trial.tally.draws:,} fresh draws the left side is {seen.left}, and should be "
                f"{'' if self.claim.two_sided else 'at most '}{seen.right}. A true claim would do "
                f"this with probability below {CLAIM_ERROR_RATE:.0e}.{_assumption(trial)}"
            ),
            counterexample=seen,
            plots=self._plots(),
            instances=len(self.hunt.trials),
            draws=trial.tally.draws,
        )

    def survived(self) -> Outcome:
        if self.rounded and not self.tested:
            return inconclusive(
                "The bound fails only where floating point decides the event: at numbers 10¹² "
                "apart, or at a tie. Draw ordinary magnitudes.",
                extreme=self._witness(self.rounded[0]),
            )
        if not self.tested:
            return never_met(self.hunt.unmet)
        tested = list(self.tested.values())
        sharpest = min(tested, key=lambda trial: trial.test.resolution)
        reach = sharpest.test.resolution
        # A planted error changes which settings the search prefers, so leave room for the others.
        if self.claim.two_sided:
            rivals = [t.test.resolution for t in tested[:3] if math.isfinite(t.test.resolution)]
            reach = min(1.5 * max(rivals, default=math.inf), max(4 * reach, 0.5))
        elif reach < 1:
            reach += min(reach, 1 - reach) / 4
        seen = len(self.hunt.trials.keys() | self.tested.keys())
        facts: dict[str, Any] = {
            "instances": seen,
            "draws": sum(trial.tally.draws for trial in [*tested, *self.hunt.trials.values()]),
            "extreme": self._witness(sharpest),
            "plots": self._plots(),
        }
        if likely := next((trial for trial in tested if trial.tally.is_likely_violated), None):
            seen_there = facts["extreme"] = self._witness(likely)
            return inconclusive(
                f"On {likely.tally.draws:,} fresh draws the left side is {seen_there.left} against "
                f"{seen_there.right}. That is likely a violation, but luck is not ruled out. The "
                "thorough profile, or a cheaper draw, would settle it.",
                **facts,
            )
        if heavy := next(filter(_is_unbounded, tested), None):
            facts["extreme"] = self._witness(heavy)
            return inconclusive(
                "No violation was seen, but the values inside Mean have so heavy a tail that draws "
                "yet unseen could move it any distance. Bound them with between= or variance=.",
                **facts,
            )
        if not reach < 1:
            return inconclusive(
                f"At all {count(seen, 'setting')} the left side was too rare, or the bound too "
                "loose, for any error of scale to show. Draw settings where the bound bites.",
                **facts,
            )
        resolution = self._resolution(reach + ROUNDING)
        sentences = [
            f"{count(seen, 'setting was', 'settings were')} screened, and the worst {len(tested)} "
            f"survived tests on up to {max(trial.tally.draws for trial in tested):,} fresh draws.",
            f"An error of {resolution} throughout would have shown.",
            f"A gross one could hide in under {percent(resolution.share)} of the settings at which "
            "screening measured the left side." * bool(resolution.share),
            f"The smallest probability that it could see is {resolution.rarest:.0e}."
            * bool(resolution.rarest),
            f"Floating point decided the event at {count(len(self.rounded), 'setting')}, left out."
            * bool(self.rounded),
            f"This is not a proof.{_assumption(sharpest)}",
        ]
        summary = " ".join(filter(None, sentences))
        return Outcome(
            verdict="supported",
            evidence="statistical",
            summary=summary,
            resolution=resolution,
            **facts,
        )

    def _resolution(self, value: float) -> Resolution:
        measured = sum(
            bool((trial.test.left[0] > (1 - _GROSS) * abs(trial.test.left[1])).any())
            for trial in self.hunt.screened
        )
        share = settings.hiding_share(measured) if measured >= _FEW_SETTINGS else 0
        counted = [t.tally.draws for t in self.tested.values() if t.tally.failures()]
        rarest = _HITS_TO_REFUTE / max(counted) if counted else 0
        return Resolution(
            value, share=float(f"{share:.2g}"), gross=_GROSS, rarest=float(f"{rarest:.0e}")
        )

    def _plots(self) -> tuple[Panel, ...]:
        trials = [*self.tested.values(), *self.hunt.screened[:_PLOTTED]]
        worst = [(t.test.right[1], t.test.left[1], int(t.test.excess.argmax())) for t in trials]
        points = np.array([(right[entry], left[entry]) for right, left, entry in worst]).reshape(
            -1, 2
        )
        logarithmic = bool((points >= 0).all())
        points = points[(np.isfinite(points) & ((points > 0) | (not logarithmic))).all(axis=1)]
        if len(points) < 2 or not np.ptp(points):
            return ()
        x, y = ([float(f"{value:.4g}") for value in column] for column in points.T)
        ends = [min(x + y), max(x + y)]
        series = [
            Series("settings", x, y, style="points"),
            Series("equality", ends, ends, style="dashed"),
        ]
        title = "The estimated sides at the settings screened"
        return (Panel(title, "right side", "left side", series, logarithmic, logarithmic),)


def _is_unbounded(trial: Trial) -> bool:
    """Whether a heavy tail lies on the side where the claim could fail."""
    test = trial.test
    ends = [test.left[2], test.right[0], *[test.left[0], test.right[2]] * test.two_sided]
    # Values that never vary have no bound on either side, and no tail.
    varies = np.isfinite([test.left[::2], test.right[::2]]).any(axis=1).all(axis=0)
    return bool(_assumption(trial)) and bool((~np.isfinite(ends) & varies).any())


def _assumption(trial: Trial) -> str:
    assumed = any(side.is_unbounded for side in trial.tally.estimates)
    return " The mean's variance is assumed to be what the draws show." * assumed
