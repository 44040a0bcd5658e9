"""Probabilities and expectations: find the worst settings, then test them on fresh draws."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from checker.claims.claim import Claim, Mutation
from checker.claims.errors import ClaimError
from checker.claims.plots import Panel, Series
from checker.claims.result import Outcome, Resolution, Witness
from checker.claims.run import CLAIM_ERROR_RATE, Run
from checker.engines import settings
from checker.engines.engine import Engine
from checker.engines.jobs import Failure, Plan, attempt, in_one_job
from checker.engines.mutants import misscaled
from checker.engines.settings import Setting
from checker.engines.tails import unknown
from checker.engines.tails.hunt import DEPTHS, PILOT_ERROR, Hunt, Trial
from checker.engines.tails.sampling import ROUNDING, Tally
from checker.engines.wording import count, inconclusive, never_met, percent

_MOST_EXAMPLES = 7
# The claim's error rate is shared among this many settings on fresh draws, and looks at each.
_TESTS, _LOOKS = 32, 24
_ERROR = CLAIM_ERROR_RATE / (_TESTS * _LOOKS)
# A setting that looks violated gets up to this many times its draws.
_EXTENSION = 32
# So does a rare event that has used this share of its bound, until it has happened this often.
_NEAR_ITS_BOUND, _ENOUGH_HITS = 0.7, 200
# A violation with less than this chance of being luck gets this many times more again, and if it
# still falls short of a refutation, the claim does not pass.
_LIKELY, _WHILE_LIKELY = 2e-3, 8
# A rare event that has used this share is followed to its neighbours: for this many steps, or
# until this many have come out looser.
_TIGHT, _CLOSING_STEPS, _MISSES = 0.25, 8, 3
# An event must happen about this often before its bound can be refuted.
_HITS_TO_REFUTE = 12
# Screening sees a bound that is put this far beyond the other side.
_GROSS = 0.75
# With fewer settings than this, no share of them is named.
_FEW_SETTINGS = 30
_NUDGES, _PLOTTED = 4, 200


class Tail(Engine):
    random = True

    def plan(self, claim: Claim, run: Run) -> Plan:
        return in_one_job(unknown.decide if claim.unknown else decide)

    def mutations(self, claim: Claim, resolution: Resolution) -> list[Mutation]:
        if claim.unknown:
            return [
                Mutation("hasten", resolution.value + by, 1, resolution.along) for by in (0, 0.5)
            ]
        slight = [Mutation("tighten", resolution.value)]
        confined = [Mutation("undercut", resolution.gross, resolution.share)] * bool(
            resolution.share
        )
        return [
            *(misscaled(resolution.value) if claim.two_sided else slight),
            Mutation("flip"),
            *confined,
        ]

    def clearly_worse(self, old: float, new: float) -> bool:
        return new > 2 * old + 0.3


def decide(claims: Sequence[Claim], run: Run) -> list[Outcome]:
    (claim,) = claims
    if len(claim.examples) > _MOST_EXAMPLES:
        raise ClaimError(f"A tail claim may list at most {_MOST_EXAMPLES} examples.")
    return [_Decision(claim, run).decide()]


class _Decision:
    def __init__(self, claim: Claim, run: Run) -> None:
        self.claim, self.run, self.hunt = claim, run, Hunt(claim, run)
        self.tested: dict[Setting, Trial] = {}
        self.rounded: list[Trial] = []

    def decide(self) -> Outcome:
        leaders = self.hunt.finalists() if self.run.search else []
        if refutation := self._any_fails([(trial.setting, 0) for trial in leaders]):
            return refutation
        for depth in range(DEPTHS * bool(leaders)):
            if refutation := self._any_fails(rare := list(self.hunt.rare(depth, leaders))):
                return refutation
            deeper = [self.tested[setting] for setting, _ in rare if setting in self.tested]
            leaders = sorted(deeper, key=lambda trial: trial.load)[-2:] or leaders
        if refutation := self._close_in():
            return refutation
        given = settings.listed(self.claim.examples if self.run.examples else ())
        if refutation := self._any_fails([(s, None) for s in filter(self.hunt.admits, given)]):
            return refutation
        if self.rounded and not self.tested:
            return inconclusive(
                "The bound fails only where floating point decides the event: at numbers 10¹² "
                "apart, or at a tie. Draw ordinary magnitudes.",
                extreme=self._witness(self.rounded[0]),
            )
        return self._survived() if self.tested else never_met(self.hunt.unmet)

    def _close_in(self) -> Outcome | None:
        """While a rare event uses much of its bound, look nearby for a setting that uses more."""
        misses = 0
        for _ in range(_CLOSING_STEPS):
            rare = [t for t in self.tested.values() if self.hunt.is_rare(t)]
            leader = max(rare, key=lambda trial: trial.load, default=None)
            if not leader or leader.load < _TIGHT or self.claim.two_sided or misses == _MISSES:
                break
            if not (step := self.hunt.beyond(leader, [t for t in rare if t is not leader])):
                break
            if refutation := self._any_fails([step]):
                return refutation
            misses += step[0] not in self.tested or self.tested[step[0]].load < leader.load
        return None

    def _any_fails(self, chosen: Sequence[tuple[Setting, int | None]]) -> Outcome | None:
        for setting, draws in chosen:
            trial = self._test(setting, draws)
            if not trial.test.violated:
                self.tested[setting] = trial
            elif self._is_rounding(trial):
                self.rounded.append(trial)
            else:
                return self._refuted(trial)
        return None

    def _test(self, setting: Setting, wanted: int | None) -> Trial:
        """On fresh draws, with a look at each doubling. None asks for all that could matter."""
        tally = Tally(self.claim, self.run, setting.inputs, setting.key, "fresh").reach(256)
        usual = min(self.run.budget.tail_draws, max(self.hunt.affordable(1, tally.numbers), 4096))
        rare = self.hunt.most_draws(tally.numbers)
        if wanted is None:
            allowed = Trial(setting, tally, tally.test(_ERROR)).allowed
            wanted = min(rare, int(64 / max(allowed, 1 / rare)))
        wanted = max(wanted, usual)
        most = max(wanted, min(_EXTENSION * wanted, self.hunt.affordable(2, tally.numbers)))
        while True:
            tally.reach(4 * tally.draws if 4 * tally.draws <= wanted else 2 * tally.draws)
            promising = tally.test(PILOT_ERROR * 10, self.claim.mutation, rough=True).violated
            promising |= _is_close_and_rare(tally)
            if promising or tally.draws >= wanted:
                test = tally.test(_ERROR, self.claim.mutation)
                enough = most * (_WHILE_LIKELY if self._is_likely(tally) else 1)
                if test.violated or not promising or tally.draws >= enough:
                    return Trial(setting, tally, test)

    def _is_likely(self, tally: Tally) -> bool:
        return tally.test(_LIKELY, self.claim.mutation).violated

    def _is_rounding(self, trial: Trial) -> bool:
        """A real violation survives some nudge of its setting's floats. One at a tie does not."""
        inputs, rng = trial.setting.inputs, self.run.stream("nudge")
        if settings.is_extreme(inputs):
            return True
        if self.claim.mutation or not settings.floats_in(inputs):
            return False

        def stands(nudged: Any) -> bool | None:
            if self.claim.unmet_hypothesis(nudged):
                return None
            tally = Tally(self.claim, self.run, nudged, trial.setting.key, "fresh").reach(256)
            return tally.reach(trial.tally.draws).test(PILOT_ERROR).violated

        answers = (
            attempt(stands, each) for _ in range(_NUDGES) for each in settings.nudged(inputs, rng)
        )
        fell = False
        for answer in answers:
            if answer is True:
                return False
            fell |= not isinstance(answer, Failure | None)
        return fell

    def _witness(self, trial: Trial) -> Witness:
        return trial.setting.witness(**trial.test.shown(self.claim, trial.setting.inputs))

    def _refuted(self, trial: Trial) -> Outcome:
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

    def _survived(self) -> Outcome:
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
        if likely := next((trial for trial in tested if self._is_likely(trial.tally)), None):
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


def _is_close_and_rare(tally: Tally) -> bool:
    allowed, seen = tally.failures() or (np.ones(1), np.zeros(1))
    return bool(
        ((seen > _NEAR_ITS_BOUND * abs(allowed)) & (seen * tally.draws < _ENOUGH_HITS)).any()
    )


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
