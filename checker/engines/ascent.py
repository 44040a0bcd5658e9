"""The course of a limit or a rate: each family climbs until it passes, fails or is stuck."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, ClassVar

from checker.claims.claim import Claim
from checker.claims.result import Outcome
from checker.claims.run import Run
from checker.engines.jobs import Job, Plan
from checker.engines.ladder import Draws, Families, Family, Ladder, families
from checker.engines.wording import never_met

FIRST_DRAWS = 16
_FRESH = 2**20
"""Each test of a suspect numbers its draws from a new multiple of this, so they are unseen."""

Work = Generator[list[Job], Any, None]


@dataclass
class Climb:
    """Where one family stands."""

    family: Family
    ladder: Ladder
    draws: int = FIRST_DRAWS
    tested: int = -1
    """How many climbs up it was last tested on fresh draws."""


class Ascent(ABC):
    attempts: ClassVar[int]
    """How many suspects may be tested. The claim's error rate is shared among them."""
    suspicious: ClassVar[float]
    """The suspicion above which a family is tested."""

    def __init__(self, claim: Claim, run: Run, available: Families) -> None:
        self.claim, self.budget, self.available = claim, run.budget, available
        self.base = Ladder.of(claim, run)
        self.draws = Draws(claim, available.random)
        self.chosen = available.found[: self.budget.families]
        self.passed: list[Climb] = []

    @classmethod
    def plan(cls, claim: Claim, run: Run) -> Plan:
        available = yield from families()
        if not available.found and not available.given:
            return never_met(available.unmet)
        return (yield from cls(claim, run, available).decide())

    def decide(self) -> Plan:
        drawn = {family.key for family in self.chosen}
        given = [family for family in self.available.given if family.key not in drawn]
        stuck: list[Climb] = []
        used = 0
        # Given families keep two attempts of their own, whatever the search used up.
        for batch, allowed in ((self.chosen, self.attempts - 2), (given, self.attempts)):
            pending = [Climb(family, self.base) for family in batch]
            while pending:
                yield from self.fetch(pending)
                self.passed += [climb for climb in pending if self.passes(climb)]
                pending = [climb for climb in pending if climb not in self.passed]
                untested = [climb for climb in pending if climb.tested < climb.ladder.climbed]
                suspect = max(untested, key=self.suspicion, default=None)
                if suspect and used < allowed and self.suspicion(suspect)[0] > self.suspicious:
                    used += 1
                    column = self.suspicion(suspect)[1]
                    if refutation := (yield from self.confirm(suspect, column, used * _FRESH)):
                        return refutation
                    continue
                stuck += [climb for climb in pending if not self.advance(climb)]
                pending = [climb for climb in pending if climb not in stuck]
        return self.undecided(stuck) if stuck else self.supported(self.passed)

    def spent(self, climb: Climb) -> bool:
        return climb.draws >= self.budget.most_draws or not self.draws.random

    @abstractmethod
    def fetch(self, climbs: list[Climb]) -> Work:
        """Get the draws that each family is now due."""

    @abstractmethod
    def passes(self, climb: Climb) -> bool: ...

    @abstractmethod
    def suspicion(self, climb: Climb) -> tuple[float, int]:
        """How much the family looks like a counterexample, and in which column."""

    @abstractmethod
    def confirm(
        self, climb: Climb, column: int, first: int
    ) -> Generator[list[Job], Any, Outcome | None]:
        """Test one column above the first ladder, on draws numbered from `first`."""

    @abstractmethod
    def advance(self, climb: Climb) -> bool:
        """Add draws against noise, or climb against bias. False when neither is left."""

    @abstractmethod
    def supported(self, passed: list[Climb]) -> Outcome: ...

    @abstractmethod
    def undecided(self, stuck: list[Climb]) -> Outcome: ...
