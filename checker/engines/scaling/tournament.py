"""Spends the draws of a limit or a rate: screen, follow, and confirm on fresh draws."""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

import msgspec

from checker.claims.claim import Claim
from checker.claims.errors import ClaimError
from checker.claims.result import Outcome
from checker.claims.run import Run
from checker.engines.jobs import Job, Plan
from checker.engines.scaling import rays, surveying
from checker.engines.scaling.gauge import Finding, Gauge
from checker.engines.scaling.ledger import Ledger, Sample, Track, Work
from checker.engines.scaling.routes import LEAST_RUNGS
from checker.engines.scaling.screening import screen, tracks_of
from checker.engines.scaling.spending import FIRST_REACH, FULL_REACH, USUAL_REACH, Pursuit, Spending
from checker.engines.settings import is_extreme
from checker.engines.wording import never_met

# Tracks are followed side by side up to this many draws. Beyond it the worst goes first, since
# the others need no more precision than it can reach.
_ABREAST = 128
# Ladders that may end undecided before the claim does. Each could have refuted it.
_SUSPECTS = 3
# Intervals narrow faster than the root of the draws at first, so an aim is kept until this far off.
_HOPELESS = 4
# Once one track has met the aim, an error throughout would show, and a hard one gets only this
# share of the profile's work to meet it too.
_SPARE = 1
# The share of the profile's work that a suspect gets however plain its case, since a curve may
# show a bend once it is sharp.
_BEFORE_JUDGING = 1 / 8
_EXTREME = "The numbers of this family lie so far apart that floating point may decide it."

Settled = Generator[list[Job], Any, Outcome | None]


def plan(kind: type[Gauge[Any]], claim: Claim, run: Run) -> Plan:
    # Where a draw is as cheap at the largest size as at any, a limit can afford more families.
    wanted = run.budget.screened_families * (kind.breadth if claim.cost == "constant" else 1)
    (survey,) = yield [Job(surveying.survey, (wanted,))]
    if not survey.found and not survey.given:
        return never_met(survey.unmet)
    return (yield from Tournament(kind(claim, run.budget, Ledger(survey)), wanted).decide())


class Tournament:
    def __init__(self, gauge: Gauge[Any], wanted: int) -> None:
        self.gauge, self.ledger, self.budget = gauge, gauge.ledger, gauge.budget
        self.survey = gauge.ledger.survey
        self.families = [*self.survey.found]
        self.tracks = tracks_of(self.families, wanted)
        self.findings: dict[Track, Finding[Any]] = {}
        self.passed: list[Finding[Any]] = []
        self.stuck: list[Finding[Any]] = []
        self.asked: set[Track] = set()
        self.streams = 0
        self.spending = Spending(self.ledger, self.budget, gauge.top_heavy)

    def decide(self) -> Plan:
        dear = self.survey.mode == "law" and not self.survey.batched
        always = self.tracks[: 1 if dear else self.budget.families]
        always = self._with_siblings(always[:2] if self.gauge.claim.over else always)
        given = [Track(f.setting, route) for f in self.survey.given for route in f.routes]
        # An error throughout shows on the first tracks, and then nothing needs screening.
        if not (found := (yield from self.follow(always))):
            rest = [track for track in self.tracks if track not in always]
            suspects = yield from screen(self.gauge, rest, self.families, self.passed)
            found = yield from self.follow(self._with_siblings(suspects))
        if not found:
            found = yield from self.follow((yield from rays.highest(self.gauge, self.passed)))
        # A listed family is easier to check by hand than one that the search happened upon.
        if listed := (yield from self.follow(given)):
            return msgspec.structs.replace(listed, extreme=found and found.counterexample)
        if found:
            return found
        self.reconsider()
        # Tracks that were set aside count after all, if those that were stuck have passed.
        while not self.stuck and (aside := self.set_aside()):
            if found := (yield from self.follow(aside)):
                return found
        if self.stuck:
            return self.gauge.undecided(self.stuck)
        if not self.passed:
            raise ClaimError(next(iter(self.ledger.unreachable.values())))
        return self.gauge.supported(self.passed)

    def begin(self, tracks: list[Track]) -> Generator[list[Job], Any, list[Pursuit]]:
        self.asked.update(tracks)
        pursuits = [self.spending.begin(track) for track in tracks if track not in self.findings]
        yield from self.ledger.fetch(s for each in pursuits for s in self.spending.pilot(each))
        for pursuit in pursuits:
            leads = not self.findings and pursuit is pursuits[0]
            while self.spending.climb(pursuit, FIRST_REACH if leads else USUAL_REACH):
                pass
        return pursuits

    def follow(self, tracks: list[Track]) -> Settled:
        pending = yield from self.begin(tracks)
        allowed = len(self.stuck) + (1 if self.stuck else _SUSPECTS)
        allowed += len(pending) * bool(self.gauge.claim.over)
        while pending and len(self.stuck) < allowed:
            yield from self.measure(pending)
            pending = [pursuit for pursuit in pending if self.status(pursuit) not in ("holds", "")]
            self.reconsider()
            # Once a track is stuck, one that merely lacks precision is not worth its draws.
            pending = [p for p in pending if not (self.stuck and self.is_vague(p))]
            doubtful = [p for p in pending if self.status(p) != "noisy" or self.is_vague(p)]
            if not doubtful:
                doubtful = [pursuit for pursuit in pending if not self.spending.add_draws(pursuit)]
            if doubtful:
                # Of those that plainly fail, the first is the simplest.
                failing = [pursuit for pursuit in doubtful if self.status(pursuit) == "fails"]
                worst = max(failing[:1] or doubtful, key=lambda p: self.findings[p.track].suspicion)
                pending.remove(worst)
                if refutation := (yield from self.settle(worst)):
                    return refutation
        return None

    def settle(self, pursuit: Pursuit) -> Settled:
        """Go on until the track passes, fails on fresh draws, or can get no further."""
        while (status := self.status(pursuit)) not in ("holds", ""):
            finding = self.findings[pursuit.track]
            if self.advance(pursuit, status):
                yield from self.measure([pursuit])
            elif status != "fails" and self.accept(finding):
                break
            elif status != "fails" and self.spending.climb(pursuit, FULL_REACH):
                yield from self.measure([pursuit])
            elif status != "fails":
                self.stuck.append(finding)
                break
            elif unseen := [t for t in self.tracks[: self.gauge.witnesses] if t not in self.asked]:
                # How other families behave may show that this one is merely late.
                others = yield from self.begin(unseen)
                yield from self.measure([*others, pursuit])
            elif is_extreme(pursuit.track.setting.inputs):
                self.stuck.append(replace(finding, remarks=(_EXTREME,)))
                break
            else:
                return self.gauge.refuted(finding, list(self.findings.values()))
        return None

    def advance(self, pursuit: Pursuit, status: str) -> bool:
        """Give a track what it lacks most. False if nothing more would change its status."""
        # Growth that is plain already is followed less far, for the chance that it ends.
        spending, reach = self.spending, FULL_REACH / (4 if status == "fails" else 1)
        if not self.survey.random and not pursuit.probed:
            pursuit.probed = True
            return True
        if status == "noisy":
            more = self.relax(pursuit) or spending.add_draws(pursuit)
            return more or spending.climb(pursuit, FIRST_REACH)
        if self.survey.random and not pursuit.stream:
            self.streams += 1
            pursuit.stream, pursuit.fresh_below = self.streams, pursuit.height
            spending.climb(pursuit, reach)
            return True
        if spending.climb(pursuit, reach):
            return True
        unsettled = status == "off" or spending.spent(pursuit) < _BEFORE_JUDGING
        if unsettled and spending.add_draws(pursuit):
            return True
        last_look = status == "off" and pursuit.track not in self.gauge.exhausted
        self.gauge.exhausted.update([pursuit.track] * last_look)
        return last_look

    def relax(self, pursuit: Pursuit) -> bool:
        """Climb, or else aim lower, if the draws that the aim needs are far beyond the budget."""
        coarser = [aim for aim in self.gauge.aims() if aim > self.gauge.aim and self.survey.random]
        shortfall = self.gauge.shortfall(self.findings[pursuit.track])
        needed = self.spending.spent(pursuit) * (shortfall**2 - 1)
        room = _SPARE if self.passed else _HOPELESS * self.spending.left(pursuit)
        if not coarser or needed < room:
            return False
        if not self.spending.climb(pursuit, FIRST_REACH if self.passed else FULL_REACH / 2):
            self.gauge.aim = coarser[0]
        return True

    def set_aside(self) -> list[Track]:
        passed = {finding.track for finding in self.passed}
        aside = [track for track in self.findings if track not in passed]
        for track in aside:
            del self.findings[track]
        return aside

    def is_vague(self, pursuit: Pursuit) -> bool:
        return self.status(pursuit) == "noisy" and pursuit.draws >= _ABREAST

    def reconsider(self) -> None:
        """A track that got stuck early may pass in the light of those that came after it."""
        for finding in [*self.stuck]:
            self.judge(finding.track, finding.samples)
            if (again := self.findings[finding.track]).judgement.status == "holds":
                self.stuck = [other for other in self.stuck if other is not finding]
                self.passed.append(again)

    def accept(self, finding: Finding[Any]) -> bool:
        """Pass a track that can get no further, if a coarser aim allows it."""
        for aim in self.gauge.aims():
            if aim >= self.gauge.aim and (accepted := self.gauge.acceptable(finding, aim)):
                self.gauge.aim = aim
                self.passed.append(accepted)
                return True
        return False

    def measure(self, pursuits: list[Pursuit]) -> Work:
        wanted = {pursuit: self.spending.samples(pursuit) for pursuit in pursuits}
        yield from self.ledger.fetch(sample for samples in wanted.values() for sample in samples)
        # A track is judged in the light of the others, so those that are new go round twice.
        for _ in range(1 + any(pursuit.track not in self.findings for pursuit in pursuits)):
            for pursuit in pursuits:
                if self.status(pursuit) != "holds":
                    self.judge(pursuit.track, wanted[pursuit])
        held = [self.findings[p.track] for p in pursuits if self.status(p) == "holds"]
        self.passed += held

    def judge(self, track: Track, samples: list[Sample]) -> None:
        reached = list(filter(self.ledger.reaches, samples))
        if len(reached) < LEAST_RUNGS:
            self.findings.pop(track, None)
            return
        others = [finding for other, finding in self.findings.items() if other != track]
        finding = self.gauge.judge(track, reached, others)
        lost = [sample for sample in samples if sample not in reached][:1]
        remarks = tuple(f"The function fails at {self.gauge.where(s)}, left out." for s in lost)
        self.findings[track] = replace(finding, remarks=finding.remarks + remarks)

    def status(self, pursuit: Pursuit) -> str:
        finding = self.findings.get(pursuit.track)
        return str(finding.judgement.status) if finding else ""

    def _with_siblings(self, tracks: list[Track]) -> list[Track]:
        """One constant serves all paths of a family, so they are followed together."""
        if not self.gauge.claim.over:
            return tracks
        routes = {family.setting: family.routes for family in self.families}
        chosen = dict.fromkeys(track.setting for track in tracks)
        return [Track(setting, route) for setting in chosen for route in routes[setting]]
