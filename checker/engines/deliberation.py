"""Drives the engines for claims that share draws, a round of tasks at a time.

    for group in groups(claims):
        deliberation = Deliberation(group, run)
        while deliberation.tasks:
            deliberation.deliver([perform(task, ...) for task in deliberation.tasks])

Tasks are plain data, and may run in any order and in any process.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from checker.claims.claim import Claim, Mutation
from checker.claims.listing import source_text
from checker.claims.restating import restated
from checker.claims.result import Outcome, Result
from checker.claims.run import Run
from checker.engines.engine import engine_of
from checker.engines.jobs import Failure, Job, Plan, attempt

Reference = tuple[str, Mutation | None]
"""A claim's id and the error planted in it, if any."""


@dataclass(frozen=True)
class Task:
    job: Job
    claims: tuple[Reference, ...]


@dataclass(frozen=True)
class Answer:
    """A value or a Failure for each claim of a task, and the processor time that they took."""

    values: Sequence[Any]
    seconds: float = 0.0


def perform(task: Task, claims: Mapping[str, Claim], run: Run) -> Answer:
    started = time.process_time()
    blind = [_blind(replace(claims[id], mutation=mutation)) for id, mutation in task.claims]
    values = attempt(task.job.step, blind, run, *task.job.args)
    if isinstance(values, Failure):
        values = [values] * len(blind)
    return Answer(values, time.process_time() - started)


def groups(claims: Iterable[Claim]) -> list[list[Claim]]:
    """Claims that read one experiment, and the mutants of one claim, belong together."""
    grouped: dict[object, list[Claim]] = {}
    for claim in claims:
        alone = claim.id if engine_of(claim.form).rounds else (claim.id, claim.mutation)
        grouped.setdefault(claim.experiment or alone, []).append(claim)
    return list(grouped.values())


class Deliberation:
    """`tasks` is the work of this round. `results` gains each claim as it is decided."""

    def __init__(self, claims: Sequence[Claim], run: Run) -> None:
        self.results: dict[Reference, Result] = {}
        self.tasks: list[Task] = []
        self._claims = {(claim.id, claim.mutation): claim for claim in claims}
        self._plans = {
            key: engine_of(claim.form).plan(_blind(claim), run)
            for key, claim in self._claims.items()
        }
        self._seconds = dict.fromkeys(self._claims, 0.0)
        self._asked: dict[Reference, list[Job]] = {}
        self._advance(dict.fromkeys(self._claims))

    def deliver(self, answers: Sequence[Answer]) -> None:
        """Take one answer per task, in order, and move on to the next round."""
        values = {}
        for task, answer in zip(self.tasks, answers, strict=True):
            for key, value in zip(task.claims, answer.values, strict=True):
                values[key, task.job] = value
                self._seconds[key] += answer.seconds / len(task.claims)
        self._advance(
            {key: [values[key, job] for job in jobs] for key, jobs in self._asked.items()}
        )

    def _advance(self, replies: Mapping[Reference, Any]) -> None:
        self._asked = {}
        askers: dict[Job, list[Reference]] = {}
        for key, reply in replies.items():
            failure = next((value for value in reply or () if isinstance(value, Failure)), None)
            step = failure or attempt(_resume, self._plans[key], reply)
            if isinstance(step, list):
                self._asked[key] = step
                for job in dict.fromkeys(step):
                    askers.setdefault(job, []).append(key)
            else:
                self.results[key] = _result(self._claims[key], step, self._seconds[key])
        self.tasks = [Task(job, tuple(keys)) for job, keys in askers.items()]


def decide(claims: Sequence[Claim], run: Run) -> list[Result]:
    """Decide claims in this process, and return their results in the same order."""
    by_id = {claim.id: claim for claim in claims}
    results: dict[Reference, Result] = {}
    for group in groups(claims):
        deliberation = Deliberation(group, run)
        while deliberation.tasks:
            deliberation.deliver([perform(task, by_id, run) for task in deliberation.tasks])
        results |= deliberation.results
    return [results[claim.id, claim.mutation] for claim in claims]


def _blind(claim: Claim) -> Claim:
    """An engine never sees whether a claim is expected to fail."""
    return replace(claim, statement=msgspec.structs.replace(claim.statement, erratum=None))


def _resume(plan: Plan, reply: Any) -> list[Job] | Outcome:
    try:
        while not (jobs := plan.send(reply)):
            reply = []
    except StopIteration as finished:
        outcome: Outcome = finished.value
        return outcome
    return jobs


def _result(claim: Claim, outcome: Outcome | Failure, seconds: float) -> Result:
    if not isinstance(outcome, Failure):
        outcome = attempt(restated, claim, outcome)
    if isinstance(outcome, Failure):
        outcome = Outcome(
            verdict="error",
            evidence=None,
            summary=f"{Path(claim.location).name}: {outcome.message}",
            traceback=outcome.traceback,
        )
    return Result(
        id=claim.id,
        kind=claim.kind,
        statement=claim.statement,
        source=source_text(claim),
        seconds=round(seconds, 3),
        **msgspec.structs.asdict(outcome),
    )
