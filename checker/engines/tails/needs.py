"""Where in the ranges of `over` a bound needs its largest constant, for one family."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from checker.claims.claim import Claim
from checker.claims.run import Run
from checker.engines.instances import naming
from checker.engines.scaling.routes import Point, directions, is_whole, value_at
from checker.engines.settings import Setting
from checker.engines.tails.constant import FEW_HITS, Bisection, Need
from checker.engines.tails.sampling import Costs
from checker.engines.tails.unknown_rule import COMMON, GRID_ERROR

# The constant of a Gaussian tail climbs towards its limit like log(1/probability)^0.4, and that of
# a tail with the wrong shape like the first power or more. Comparisons allow for this much.
DEEPENING = 0.7
# Levels of one parameter: at least, and at most by the level of the profile.
_LEAST_LEVELS, _MOST_LEVELS = 5, (14, 32, 64)
_SCAN_DRAWS, _LEAST_DRAWS, _STUDY_DRAWS = 4096, 128, 64
# The draws that measure a stage, and the share of the work that they may take.
_STAGE = 8 * _SCAN_DRAWS, 1 / 64
# A bisection calls the function about this often.
_CALLS = 8
_BINS = 7
# The way to rarer failures: from this many points, in these shares of each range.
_LEADERS, _STRIDES = 2, (1 / 10, 1 / 16, 1 / 32)
# On that way a constant counts as larger by this power of log(1/probability).
_FOR_DEPTH = 0.3
# A stage is the worst of this many points, each measured on about this many failures. They may
# turn out rarer by this factor than they seemed.
_CANDIDATES, _ENOUGH_HITS, _SLACK = 4, 1024, 1.5

Index = tuple[int, ...]


@dataclass(frozen=True)
class Profile:
    """The largest constant at each stage of one parameter, whatever the others are."""

    name: str
    needs: list[Need]


class Needs:
    def __init__(
        self, claim: Claim, run: Run, family: Setting, points: int, unmet: Counter[str]
    ) -> None:
        self.claim, self.run, self.family = claim, run, family
        self.bisection = Bisection(claim, run, family.inputs)
        count = min(
            max(math.ceil(points ** (1 / len(claim.over))), _LEAST_LEVELS),
            _MOST_LEVELS[run.budget.level],
        )
        self.levels = {
            name: sorted({value_at(ends, share) for share in np.linspace(0, 1, count)})
            for name, ends in claim.over.items()
        }

        def allowed(point: Mapping[str, float]) -> bool:
            with naming(inputs := {**family.inputs, **point}):
                broken = claim.unmet_hypothesis(inputs)
            unmet.update([broken] if broken else [])
            return not broken

        self.grid: dict[Index, Point] = {}
        for index in product(*(range(len(values)) for values in self.levels.values())):
            point = tuple((n, self.levels[n][i]) for n, i in zip(self.levels, index, strict=True))
            self.grid |= {index: point} if allowed(dict(point)) else {}
        self.ways = {name: directions(name, claim.over, allowed) for name in claim.over}
        self.scanned: dict[Index, Need] = {}

    def is_at_a_dead_end(self, need: Need) -> bool:
        """Whether it lies at an end of the entries, or of a range that the hypotheses close."""
        entries = self.bisection.entries
        return (entries > 1 and need.entry in (0, entries - 1)) or any(
            value == self.levels[name][-max(sign, 0)] and sign not in self.ways[name]
            for name, value in need.point
            for sign in ((1, -1) if not is_whole(self.claim.over[name]) else ())
        )

    def study(self) -> int:
        """Learn where the constant stands. Returns how many points the profile's work pays for."""
        points = list(self.grid.values())
        inputs = {**self.family.inputs, **dict(points[0]), self.claim.unknown: 1.0}
        self._costs = Costs(self.claim, self.run, inputs)
        spaced = points[:: -(-len(points) // _BINS)]
        numbers = np.mean([self.bisection.study(point, _STUDY_DRAWS) for point in spaced])
        draws = _LEAST_DRAWS * (_CALLS if self.bisection.in_event else 1)
        price = draws * self._costs.draw(float(numbers)) + _CALLS * self._costs.call
        return int(2 * self.run.budget.work / price)

    def scan(self, share: float) -> None:
        """Every point gets a few draws, within this share of the profile's work."""
        self.study()
        self._work = share * self.run.budget.work
        start, numbers = 0.0, 1.0
        for index, point in self.grid.items():
            draws = self.draws(_SCAN_DRAWS, 2 / len(self.grid), numbers)
            need = self.scanned[index] = self.bisection.need(point, draws, start)
            start, numbers = (
                need.log.value if math.isfinite(need.log.value) else start,
                need.numbers,
            )

    def allowing_for_rarity(self, need: Need) -> float:
        """The logarithm of the constant, as it would be for a failure that is common."""
        rarer = max(need.rarity / COMMON, 1)
        return need.log.value - self.deepening * math.log(rarer)

    @property
    def grid_error(self) -> float:
        """How much of its constant the grid may miss the worst setting of a stage by."""
        return GRID_ERROR if len(self.levels) > 1 or self.bisection.entries > 1 else GRID_ERROR / 4

    @property
    def deepening(self) -> float:
        """A constant inside the event stands where the root of one in the exponent would."""
        return DEEPENING / (2 if self.bisection.in_event else 1)

    def profiles(self) -> list[Profile]:
        """The worst point of each stage, measured again on fresh draws."""
        profiles, measured = [], {}
        for axis, (name, levels) in enumerate(self.levels.items()):
            worst: dict[int, Need] = {}
            for index, need in sorted(
                self.informative(), key=lambda item: self.allowing_for_rarity(item[1])
            ):
                # Each end of a range is a stage of its own, so that growth towards it shows.
                inner = 1 + (index[axis] - 1) * (_BINS - 2) // max(len(levels) - 2, 1)
                worst[min(max(inner, 0), _BINS - 1) if index[axis] else 0] = need
            for need in worst.values():
                if need.point not in measured:
                    measured[need.point] = self._measure(need, *_STAGE, "profile")
            fresh = [measured[worst[stage].point] for stage in sorted(worst)]
            fresh = [replace(need, reach=dict(need.point)[name]) for need in fresh]
            profiles.append(
                Profile(name, [need for need in fresh if math.isfinite(need.log.value)])
            )
        return profiles

    def descent(self) -> list[Need]:
        """The largest constant among common failures, among rare ones, and among the rarest."""
        known = found = dict(self.informative())
        most = self.run.budget.rare_draws // FEW_HITS
        for draws in (most // 64, most // 4):
            found = self._climb(found, draws) or found
            known = known | found
        best = max(found.values(), key=_promise)
        deepest = self._measure(best, 4 * best.draws, 1 / 2, "deepest")
        between = [math.sqrt(COMMON * deepest.rarity)] * (deepest.rarity > 1.5 * COMMON)
        rarities = [COMMON, *between]
        stages = [*(self._worst_within(rarity, known) for rarity in rarities), deepest]
        return [need for need in stages if math.isfinite(need.log.value)]

    def sharpen(self, need: Need) -> Need:
        """Once more, on the draws that a suspect is worth."""
        return self._measure(need, 16 * need.draws, 4, "suspect")

    def _climb(self, found: dict[Index, Need], draws: int) -> dict[Index, Need]:
        """From the leaders to their neighbours, in ever shorter strides."""
        tried: dict[Index, Need] = {}
        for stride in _STRIDES:
            ranked = {i: n for i, n in tried.items() if math.isfinite(n.log.value)} or found
            leaders = sorted(ranked, key=lambda index: -_promise(ranked[index]))[:_LEADERS]
            start = ranked[leaders[0]]
            enough = self.draws(draws, 1 / 16, start.numbers)
            for index in (near for leader in leaders for near in self._around(leader, stride)):
                if index not in tried and (tried or enough > start.draws):
                    tried[index] = self.bisection.need(self.grid[index], enough, start.log.value)
        return {i: need for i, need in tried.items() if math.isfinite(need.log.value)}

    def _worst_within(self, rarity: float, known: dict[Index, Need]) -> Need:
        """Among failures that are no rarer. A point whose worst failure is rarer may have such."""
        ranked = sorted(known.values(), key=lambda need: -need.log.value)
        within = [need for need in ranked if need.rarity <= rarity][:_CANDIDATES]
        beyond = [need for need in ranked if need.rarity > rarity][:_CANDIDATES]
        rarest = 2 * math.exp(-rarity) / _SLACK
        measured = (
            self.bisection.need(
                need.point,
                self.draws(int(_ENOUGH_HITS / rarest), 1 / 32, need.numbers),
                need.log.value,
                "depth",
                rarest,
            )
            for need in within + beyond
        )
        return max(
            measured, key=lambda need: need.log.value if need.log.value < math.inf else -math.inf
        )

    def informative(self) -> list[tuple[Index, Need]]:
        return [item for item in self.scanned.items() if math.isfinite(item[1].log.value)]

    def _measure(self, need: Need, draws: int, share: float, stream: str) -> Need:
        enough = max(self.draws(draws, share, need.numbers), need.draws)
        return self.bisection.need(need.point, enough, need.log.value, stream)

    def draws(self, wanted: int, share: float, numbers: float) -> int:
        work = share * self._work / (_CALLS if self.bisection.in_event else 1)
        return min(wanted, max(self._costs.draws(work, numbers), _LEAST_DRAWS))

    def stage_draws(self, numbers: float) -> int:
        return self.draws(*_STAGE, numbers)

    def _around(self, index: Index, stride: float) -> list[Index]:
        """With its neighbours, which lie this share of each range away."""
        strides = [max(round(len(levels) * stride), 1) for levels in self.levels.values()]
        moves = (
            move for move in product((0, 1, -1), repeat=len(index)) if np.count_nonzero(move) < 3
        )
        near = (
            tuple(i + s * m for i, s, m in zip(index, strides, move, strict=True)) for move in moves
        )
        return [other for other in near if other in self.grid]


def _promise(need: Need) -> float:
    """Of two like constants, the one at the rarer failure says more of the shape of the tail."""
    return need.log.value + _FOR_DEPTH * math.log(need.rarity) * (not need.limited)
