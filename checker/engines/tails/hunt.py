"""Looks for the settings at which a bound on a probability or a mean is likeliest to fail."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker.claims.claim import Claim
from checker.claims.run import Run
from checker.engines import settings
from checker.engines.instances import naming
from checker.engines.scaling.routes import value_at
from checker.engines.settings import Setting
from checker.engines.tails.sampling import Costs, Tally, Test

# The chance with which each bound of a pilot may fail. Pilots only rank.
PILOT_ERROR = 0.01
_FIRST_DRAWS, _LEAST_DRAWS = 256, 32
# Each heat has this many times the draws of the last, and as many times fewer settings.
_THINNING = 8
_STEERING_ROUNDS, _LEADERS = 4, 4
# Settings drawn for each one wanted, in case hypotheses reject most.
_POOL = 10
# Rare events are sought at these depths. Each gives the share of the most draws that a setting
# gets, how many failures the bound should allow in those draws, and how many settings are tried.
_DEPTHS = ((1 / 64, 24, 6), (1 / 8, 16, 2), (1 / 2, 4, 1), (1, 0.5, 1))
_OFFSPRING = 24
# A setting is worth the most draws if its bound allows this many failures in them.
_LEAST_ALLOWED = 2
# A failure is rare if its bound allows fewer than this in the usual draws.
_FEW_ALLOWED = 64


@dataclass(frozen=True)
class Trial:
    setting: Setting
    tally: Tally
    test: Test

    @property
    def allowed(self) -> float:
        """The least chance of failure that the bound allows in any entry."""
        failures = self.tally.failures()
        return float(failures[0].min()) if failures else 1.0

    @property
    def load(self) -> float:
        """How much of the chance of failure that the bound allows was used, less the luck of it."""
        allowed, seen = self.tally.failures() or (np.ones(1), np.zeros(1))
        return float(
            ((seen - np.sqrt(seen / self.tally.draws)) / np.maximum(allowed, 1e-300)).max()
        )


class Hunt:
    def __init__(self, claim: Claim, run: Run) -> None:
        self.claim, self.run = claim, run
        self.trials: dict[Setting, Trial] = {}
        self.unmet: Counter[str] = Counter()
        self.screened: list[Trial] = []
        self._rng = run.stream("tail", claim.id)
        self._given = _with_ranges(claim)
        self._costs: Costs | None = None
        self._numbers = 1.0

    def admits(self, setting: Setting) -> bool:
        with naming(inputs := setting.inputs):
            broken = self.claim.unmet_hypothesis(inputs)
        self.unmet.update([broken] if broken else [])
        if not broken and self._costs is None:
            self._costs = Costs(self.claim, self.run, inputs)
        return not broken

    def affordable(self, work: float, numbers: float) -> int:
        assert self._costs is not None
        return self._costs.draws(work * self.run.budget.work, numbers)

    def finalists(self) -> list[Trial]:
        """Those with most evidence against them, and the one at which the bound is tightest."""
        wanted = self.run.budget.tail_settings
        drawn = settings.ordinary(islice(settings.spread(self._given, self._rng), _POOL * wanted))
        field = self.screened = self._try(islice(filter(self.admits, drawn), wanted), 1, wanted)
        field = self._try(_leaders(field, wanted // _THINNING), _THINNING, wanted)
        for _ in range(_STEERING_ROUNDS):
            field += self._try(
                self._near(_leaders(field, _LEADERS), wanted // 32), _THINNING, wanted
            )
        field = self._try(_leaders(field, max(wanted // _THINNING**2, 6)), _THINNING**2, wanted)
        return [self.trials[setting] for setting in _leaders(field, 3)]

    def rare(self, depth: int, leaders: list[Trial]) -> Iterator[tuple[Setting, int]]:
        """Settings whose bound is just small enough for this depth's draws to test, and those
        draws. Half come from near the leaders, since a bound is tight along a ridge."""
        share, failures, number = _DEPTHS[depth]
        wanted = self.run.budget.tail_settings
        nearby = self._try(self._near([trial.setting for trial in leaders], _OFFSPRING), 1, wanted)

        def draws(trial: Trial) -> int:
            return int(share * self.most_draws(trial.tally.numbers))

        def misfit(trial: Trial) -> float:
            return abs(math.log(max(trial.allowed * draws(trial), failures / 1000) / failures))

        pools = [
            sorted(filter(self.is_rare, pool), key=misfit)
            for pool in (nearby, self.trials.values())
        ]
        close = [trial for trial in pools[0][: -(-number // 2)] if misfit(trial) < 1.5]
        for trial in list({t.setting: t for t in [*close, *pools[1]]}.values())[:number]:
            yield trial.setting, draws(trial)

    def beyond(self, leader: Trial, others: list[Trial]) -> tuple[Setting, int] | None:
        """A setting near the leader that the most draws can test, and the draws that it needs.
        It lies further along the way from the others, since the bound got tighter that way."""
        nearby = self._try(
            self._near([leader.setting], _OFFSPRING), 1, self.run.budget.tail_settings
        )
        most = self.most_draws(leader.tally.numbers)
        place = leader.setting.place
        behind = [t.setting.place for t in others if len(t.setting.place) == len(place)]
        way = np.subtract(place, np.mean(behind or [place], axis=0))

        def progress(trial: Trial) -> float:
            return float(sum(step * at for step, at in zip(way, trial.setting.place, strict=False)))

        best = max(
            (t for t in nearby if t.allowed * most > _LEAST_ALLOWED), key=progress, default=None
        )
        return (best.setting, min(most, int(_DEPTHS[0][1] / best.allowed))) if best else None

    def is_rare(self, trial: Trial) -> bool:
        return trial.allowed * self.run.budget.tail_draws < _FEW_ALLOWED

    def most_draws(self, numbers: float) -> int:
        return min(self.run.budget.rare_draws, self.affordable(2, numbers))

    def _near(self, leaders: list[Setting], number: int) -> list[Setting]:
        drawn = islice(settings.near(self._given, leaders, self._rng), _POOL * number)
        new = (s for s in drawn if s not in self.trials and not settings.is_extreme(s.inputs))
        return list(islice(filter(self.admits, new), number))

    def _try(self, chosen: Iterable[Setting], times: int, wanted: int) -> list[Trial]:
        trials = []
        for setting in chosen:
            known = self.trials.get(setting)
            tally = (
                known.tally if known else Tally(self.claim, self.run, setting.inputs, setting.key)
            )
            numbers = tally.numbers if known else self._numbers
            first = min(max(self.affordable(1 / wanted, numbers), _LEAST_DRAWS), _FIRST_DRAWS)
            test = tally.reach(times * first).test(PILOT_ERROR, self.claim.mutation, rough=True)
            self._numbers += (tally.numbers - self._numbers) / _THINNING
            trials.append(Trial(setting, tally, test))
            self.trials[setting] = trials[-1]
        return trials


DEPTHS = len(_DEPTHS)


def _leaders(trials: list[Trial], number: int) -> list[Setting]:
    """By turns the trial with most evidence of a violation, and the tightest."""
    by_evidence = sorted(trials, key=lambda trial: -trial.test.evidence)
    by_tightness = sorted(trials, key=lambda trial: -trial.test.excess.max())
    turns = (
        trial.setting for pair in zip(by_evidence, by_tightness, strict=True) for trial in pair
    )
    return list(dict.fromkeys(turns))[:number]


def _with_ranges(claim: Claim) -> Any:
    """With no constant to hold fixed, `over` is just more to draw, on a logarithmic scale."""
    if not claim.over:
        return claim.given
    given = claim.given
    shares = st.fixed_dictionaries(dict.fromkeys(claim.over, st.floats(0, 1)))
    return st.builds(
        lambda drawn, at: {**drawn, **{n: value_at(claim.over[n], at[n]) for n in at}},
        st.fixed_dictionaries(dict(given)) if isinstance(given, Mapping) else given,
        shares,
    )
