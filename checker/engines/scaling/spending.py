"""How many draws each rung of a track gets, and how high it goes, within the profile's work."""

from dataclasses import dataclass, replace

from checker.claims.run import Profile
from checker.engines.scaling.drawing import NEIGHBOURS
from checker.engines.scaling.ledger import Ledger, Sample, Track
from checker.engines.scaling.routes import LEAST_RUNGS, Rung
from checker.engines.work import power_of_two

# The shares of the profile's work that a top rung may take: on any track, on the first, and on a
# suspect.
USUAL_REACH, FIRST_REACH, FULL_REACH = 1 / 32, 1 / 8, 2

_FIRST_DRAWS, _LEAST_DRAWS = 16, 8
# A mean or a law does not concentrate, so fewer draws than this say nothing of it.
_LEAST_BY_MODE = {"typical": _LEAST_DRAWS, "mean": 64, "bounded mean": 64, "law": 256}
# Rungs that cost up to this much a draw get equal draws. Dearer ones get equal work.
_CHEAP = 16
# A longer ladder than this shares the work of one so long.
_RUNGS_IN_FULL = 5
# Multiples of the profile's work that added draws may take in all: against noise, and on suspects.
_AGAINST_NOISE, _ON_SUSPECTS = 3, 8
# Below this size the bias of a law is too large to be useful.
_SMALL_FOR_A_LAW = 300


@dataclass(eq=False)
class Pursuit:
    """How far one track has been followed."""

    track: Track
    height: int
    draws: int = _FIRST_DRAWS
    probed: bool = False
    """Whether a function without randomness is also called at neighbouring sizes."""
    stream: int = 0
    """Above 0 once it is a suspect."""
    fresh_below: int = 0
    """The rungs that made it a suspect are drawn again, from `stream`."""


class Spending:
    def __init__(self, ledger: Ledger, budget: Profile, top_heavy: bool) -> None:
        """`top_heavy` says that the lowest rungs tell little, until a track is a suspect."""
        self._top_heavy = top_heavy
        self._ledger, self._survey, self._budget = ledger, ledger.survey, budget
        self._least = _LEAST_BY_MODE[ledger.survey.mode]
        self._left = {False: _AGAINST_NOISE * 1.0, True: _ON_SUSPECTS * 1.0}

    def begin(self, track: Track) -> Pursuit:
        least = LEAST_RUNGS + (self._budget.level > 0)
        return Pursuit(track, len(track.route.rungs) if track.route.moving else least)

    def pilot(self, pursuit: Pursuit) -> list[Sample]:
        """A few draws, which show what the rest will cost. On a path nothing else does."""
        few = _LEAST_DRAWS // 2 if pursuit.track.route.moving else _LEAST_DRAWS
        return [replace(each, draws=min(each.draws, few)) for each in self.samples(pursuit)]

    def samples(self, pursuit: Pursuit) -> list[Sample]:
        return [
            Sample(
                pursuit.track,
                rung,
                self._draws_at(pursuit, rung),
                pursuit.stream if index < pursuit.fresh_below else 0,
            )
            for index, rung in enumerate(pursuit.track.route.rungs[: pursuit.height])
        ]

    def on_a_suspect(self, samples: list[Sample]) -> list[int]:
        """The draws that these rungs would get in the end, were their track a suspect."""
        suspect = Pursuit(samples[0].track, len(samples), stream=1)
        while self.add_draws(suspect):
            pass
        return [self._draws_at(suspect, sample.rung) for sample in samples]

    def spent(self, pursuit: Pursuit) -> float:
        """As a share of the profile's work, as is `left`."""
        work = sum(
            each.draws * self._ledger.work(each.track, each.rung) for each in self.samples(pursuit)
        )
        return work / self._budget.work

    def left(self, pursuit: Pursuit) -> float:
        return self._left[bool(pursuit.stream)]

    def add_draws(self, pursuit: Pursuit) -> bool:
        """False once the budget of every rung, or that of the claim, is spent."""
        more, before = replace(pursuit), self.spent(pursuit)
        if before == self.spent(replace(pursuit, draws=2**40)):
            return False
        while self.spent(more) == before:
            more.draws *= 2
        if (added := self.spent(more) - before) > self.left(pursuit):
            return False
        self._left[bool(pursuit.stream)] -= added
        pursuit.draws = more.draws
        return True

    def climb(self, pursuit: Pursuit, reach: float) -> bool:
        """Add a rung, if its least draws take no more than this share of the profile's work."""
        above = pursuit.track.route.rungs[pursuit.height :]
        if not above:
            return False
        work = self._ledger.work(pursuit.track, above[0]) - self._survey.overhead
        affordable = self._least * work <= reach * self._budget.work
        pursuit.height += affordable
        return affordable

    def _draws_at(self, pursuit: Pursuit, rung: Rung) -> int:
        if not self._survey.random:
            return NEIGHBOURS if pursuit.probed else 1
        work, wanted = self._ledger.work(pursuit.track, rung), pursuit.draws
        small = self._survey.mode == "law" and rung.size < _SMALL_FOR_A_LAW
        low = self._top_heavy and rung in pursuit.track.route.rungs[: pursuit.height - 2]
        wanted //= 4 if (small or low) and not pursuit.stream else 1
        most = self._budget.work * min(1, _RUNGS_IN_FULL / pursuit.height)
        most *= 2 if pursuit.stream else 1
        draws = min(wanted / min(work, 1), min(wanted * _CHEAP, most) / work)
        least = self._least // 2 if self._least * work > 2 * most else self._least
        return max(power_of_two(draws), least)
