"""The search for a counterexample: survey then enumerate or optimise, then shrink."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import cycle, islice
from random import Random

from hypothesis import reject, target
from hypothesis.control import current_build_context

from checker.claims.claim import Inputs
from checker.claims.run import Run
from checker.engines.comparison import quietly_rough
from checker.engines.cube import FINEST, Cube, Fill, simplest
from checker.engines.instances import Enough, Violated, explore
from checker.engines.search.calibration import SAMPLES, calibrated
from checker.engines.search.descents import RAW, RELATIVE, Descent
from checker.engines.search.landscape import NOISE, Landscape, Reading, Spent
from checker.engines.search.optimiser import low_points
from checker.engines.search.points import every_point, fills, finite_size
from checker.engines.search.redrawing import Choices
from checker.engines.search.shrinking import LEEWAYS, Shrinker
from checker.engines.search.ties import touches
from checker.engines.search.trials import Trial, Trials
from checker.exact.rough import roughly

# Hypothesis knows the awkward values of each type, and draws this share of the exact survey.
_HYPOTHESIS_SHARE = 0.25
_SHRINKS_PER_INSTANCE = 4
# The instances of the survey that come before the optimiser, which is calibrated on them.
_FIRST_SURVEY = 20
# The roundings of the survey's points, and of a point that the optimiser hands in.
_SURVEYED, _CERTIFIED = (0.03, 1e-3, 1e-2, 1e-9), (1e-3, 1e-7, FINEST)
# The shares of the allowance for the worst violation, once there is one, and for shrinking.
_AFTERMATH_SHARE, _SHRINKING_SHARE = 0.01, 0.1
# An identity has no slack to climb, and screening pays only by the thousand: its share is this
# cost over that of its reading, within these bounds.
_IDENTITY_READING, _IDENTITY_SHARES = 60, (0.02, 0.3)
# However dear a trial is, shrinking gets enough of them to round all coordinates together.
_FEWEST_SHRINKS = 8
# A domain gets the whole allowance from this many coordinates on.
_MANY_AXES = 10
# Beyond this cost of a reading, too few descents finish for more work to pay as well.
_CHEAP, _DEAR_SHARE = 2000, 0.25
# A strict inequality is searched for a tie wherever its slack falls below this.
_NEAR_TIE = 1e-4
_FINALISTS = 3
# What a side raises where it has no value. That must not cost a refutation which already stands.
_NO_VALUE = (ArithmeticError, ValueError)


class Hunt:
    def __init__(self, trials: Trials, run: Run) -> None:
        self.trials, self.claim, self.budget = trials, trials.claim, run.budget
        self.seed = run.entropy("search", self.claim.id)
        self.rng = Random(self.seed)
        self.simplest: Trial | None = None
        self.is_exhaustive = False
        """Whether every instance of the domain was evaluated in earnest."""
        self.near_tie: Trial | None = None
        """Where the sides of a strict inequality seem to touch, between the rationals."""
        self.rough_readings = 0
        self._surveyed: list[list[float]] = []
        self._start: tuple[list[float], float] | None = None
        self._trial_cost = 1

    @cached_property
    def cube(self) -> Cube:
        return Cube(self.claim.given)

    def run(self) -> None:
        instances = self.budget.instances
        by_hypothesis = int(instances * _HYPOTHESIS_SHARE)
        self._ask_hypothesis(by_hypothesis)
        if self.simplest and self.claim.mutation:
            return
        self._survey(SAMPLES if self.simplest else _FIRST_SURVEY)
        if self._start and self.claim.mutation:
            return
        landscape = self._landscape()
        with quietly_rough(landscape.rough):
            is_enumerated = self._enumerate(landscape)
            ends = [] if is_enumerated else self._optimise(landscape)
        if not (self._is_refuted or self.is_exhaustive):
            self._survey(instances - by_hypothesis)
            # Where hypotheses are seldom met, the optimiser has instances that the survey lacks.
            for reading in ends[: max(instances // 2 - len(self._surveyed), 0)]:
                self._try(reading.point, _CERTIFIED[1])
        self.rough_readings = landscape.readings
        if self._start and not self.simplest and not self.claim.mutation:
            self._shrink(landscape, *self._start)

    def _ask_hypothesis(self, count: int) -> None:
        def steer(inputs: Inputs) -> Trial:
            trial = self.trials.trial(inputs, place=Choices(current_build_context().data.choices))
            if trial.comparison.state == "unmet":
                reject()
            if self.claim.kind == "inequality":
                target(-min(trial.comparison.slack, 3.0))
            return trial

        def survey(inputs: Inputs) -> None:
            if steer(inputs).violates:
                raise Enough

        def shrink(inputs: Inputs) -> None:
            if (trial := steer(inputs)).violates:
                self.simplest = trial
                raise Violated

        explore(self.claim, survey, seed=self.seed, count=count)
        self.simplest = next(iter(self.trials.having("violated")), None)
        if self.simplest and not self.claim.mutation:
            shrinks = _SHRINKS_PER_INSTANCE * self.budget.instances
            with suppress(*_NO_VALUE):
                explore(self.claim, shrink, seed=self.seed, count=count, shrinks=shrinks)

    def _try(
        self, point: list[float], leeway: float, fill: Fill = simplest, *, extreme: bool = True
    ) -> Trial | None:
        with roughly(False):
            try:
                inputs = self.cube.instance(point, fill, leeway)
                if inputs is None:
                    return None
                trial = self.trials.trial(inputs, extreme=extreme, place=(self.cube.point, leeway))
            except _NO_VALUE:
                if self._is_refuted:
                    return None
                raise
        if trial.violates and self._start is None:
            self._start = self.cube.point, leeway
        return trial

    @property
    def _is_refuted(self) -> bool:
        return bool(self.simplest or self._start)

    def _survey(self, count: int) -> None:
        """Exact instances from all over the cube, which see a violation of any size."""
        for fill, leeway in zip(islice(fills(self.rng), 2 * count), cycle(_SURVEYED)):
            trial = self._try([], leeway, fill, extreme=leeway < _SURVEYED[1])
            if trial and trial.comparison.state != "unmet":
                self._surveyed.append(self.cube.point)
            if len(self._surveyed) >= (SAMPLES if self._start else count):
                break

    def _landscape(self) -> Landscape:
        # The cost is counted at the first two: a typical point, and one of the largest sizes.
        largest = sorted(self._surveyed[1:], key=lambda point: (len(point), sum(point[:2])))[-1:]
        points = [*self._surveyed[:1], *largest, *self._surveyed[1:]]
        landscape, self._trial_cost = calibrated(self.claim, points, self.trials.partners)
        if self._is_refuted:
            share = _AFTERMATH_SHARE
        elif self.claim.kind == "identity":
            share = min(
                max(_IDENTITY_READING / landscape.cost, _IDENTITY_SHARES[0]), _IDENTITY_SHARES[1]
            )
        else:
            axes = max(map(len, self._surveyed), default=_MANY_AXES)
            share = min((axes + 1) / _MANY_AXES, 1)
            share *= min(max(math.sqrt(_CHEAP / landscape.cost), _DEAR_SHARE), 1)
        landscape.allowance = self.budget.search_work * share
        return landscape

    def _enumerate(self, landscape: Landscape) -> bool:
        """Visit every point of a finite domain, in earnest or in floats, if that is affordable."""
        tries, self.cube.tries = self.cube.tries, 1
        work = self.budget.search_work * (_AFTERMATH_SHARE if self._is_refuted else 1)
        size = finite_size(self.cube, self.rng)
        in_earnest = size <= max(work / self._trial_cost, self.budget.instances)
        most = 2 * (size if in_earnest else work / landscape.cost)
        complete = False
        if size < most:
            before, landscape.allowance = landscape.allowance, math.inf
            complete = self._visit_all(landscape, in_earnest, int(most) + self.budget.instances)
            landscape.allowance, self.is_exhaustive = before, complete and in_earnest
        self.cube.tries = tries
        return complete

    def _visit_all(self, landscape: Landscape, in_earnest: bool, most: int) -> bool:
        suspects: list[Reading] = []
        for visited, point in enumerate(every_point(self.cube)):
            if point is None or visited > most:
                return False
            if in_earnest:
                self._try(point, FINEST, extreme=False)
            elif reading := landscape.read(point):
                suspects.append(reading)
            if self._start and (self.claim.mutation or not self.simplest):
                return True
        for reading in sorted(suspects, key=RELATIVE)[: self.budget.instances]:
            self._try(reading.point, FINEST)
        return True

    def _optimise(self, landscape: Landscape) -> list[Reading]:
        """Certify each suspect, and the tightest few. Returns the low points, tightest first."""
        ends: list[Reading] = []
        for reading in self._within_allowance(landscape):
            ends.append(reading)
            is_suspect = reading.least < (_NEAR_TIE if self.claim.strict else -NOISE)
            if is_suspect and not self._is_refuted:
                self._certify(landscape, reading)
        # Against a side of 0 the slack is constant, and only the gap tells tight from loose.
        ends.sort(key=lambda reading: (round(reading.least, 12), reading.gap))
        real = [reading for reading in ends if self._is_refuted or reading.least > -NOISE]
        for reading in real[:_FINALISTS]:
            self._certify(landscape, reading)
        return real

    def _within_allowance(self, landscape: Landscape) -> Iterator[Reading]:
        for reading in low_points(landscape, self.rng):
            yield reading
            if self._is_refuted:
                rest = 0 if self.claim.mutation else self.budget.search_work * _AFTERMATH_SHARE
                landscape.allowance = min(landscape.allowance, rest)

    def _certify(self, landscape: Landscape, reading: Reading) -> None:
        known = len(self.trials)
        for leeway in LEEWAYS[2:] if self.claim.strict else _CERTIFIED:
            if (trial := self._try(reading.point, leeway)) and trial.violates:
                break
        if self.claim.strict and trial and not self.near_tie and touches(landscape, reading):
            self.near_tie = trial
        landscape.allowance -= self._trial_cost * (len(self.trials) - known)

    def _shrink(self, landscape: Landscape, point: list[float], leeway: float) -> None:
        def repair(broken: list[float]) -> list[float]:
            with quietly_rough(landscape.rough), suppress(Spent):
                if start := landscape.read(broken):
                    height = RAW if abs(start.slack) >= 1 - NOISE else RELATIVE
                    descent = Descent(landscape, start, height, most=40 * len(broken))
                    descent.by_gradient()
                    return descent.best.point
            return broken

        work = self.budget.search_work * _SHRINKING_SHARE
        landscape.allowance, landscape.entry = work, None
        most = max(int(work / self._trial_cost), _FEWEST_SHRINKS)
        with quietly_rough(False):
            shrinker = Shrinker(self.trials, self.cube, point, leeway, most)
            self.simplest = shrinker.simplest(repair)
