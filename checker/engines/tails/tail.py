"""Probabilities and expectations: find the worst settings, then test them on fresh draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from checker.claims.claim import Claim, Mutation
from checker.claims.errors import ClaimError
from checker.claims.result import Outcome, Resolution
from checker.claims.run import CLAIM_ERROR_RATE, Run
from checker.engines import settings
from checker.engines.engine import Engine
from checker.engines.jobs import Failure, Plan, attempt, in_one_job
from checker.engines.mutants import misscaled
from checker.engines.settings import Setting
from checker.engines.tails import unknown
from checker.engines.tails.hunt import DEPTHS, PILOT_ERROR, Hunt, Trial
from checker.engines.tails.record import Record
from checker.engines.tails.sampling import Tally

_MOST_EXAMPLES = 7
# The claim's error rate is shared among this many settings on fresh draws, and looks at each.
_TESTS, _LOOKS = 32, 24
_ERROR = CLAIM_ERROR_RATE / (_TESTS * _LOOKS)
# A setting that looks violated gets up to this many times its draws.
_EXTENSION = 32
# So does a rare event that has used this share of its bound, until it has happened this often.
_NEAR_ITS_BOUND, _ENOUGH_HITS = 0.7, 200
# A likely violation gets this many times more again.
_WHILE_LIKELY = 8
# A rare event that has used this share is followed to its neighbours: for this many steps, or
# until this many have come out looser.
_TIGHT, _CLOSING_STEPS, _MISSES = 0.25, 8, 3
_NUDGES = 4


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
        self.record = Record(claim, self.hunt)
        self.tested = self.record.tested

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
        return self.record.survived()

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
                self.record.rounded.append(trial)
            else:
                return self.record.refuted(trial)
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
                enough = most * (_WHILE_LIKELY if tally.is_likely_violated else 1)
                if test.violated or not promising or tally.draws >= enough:
                    return Trial(setting, tally, test)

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


def _is_close_and_rare(tally: Tally) -> bool:
    allowed, seen = tally.failures() or (np.ones(1), np.zeros(1))
    return bool(
        ((seen > _NEAR_ITS_BOUND * abs(allowed)) & (seen * tally.draws < _ENOUGH_HITS)).any()
    )
