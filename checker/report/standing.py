"""What a verdict means for its paper: how serious it is, and where its proof breaks."""

from collections.abc import Mapping
from dataclasses import dataclass

from checker.claims.catalogue import reading_order
from checker.claims.result import PASSING, SEVERITIES, Result
from checker.report.model import SOLVER_CHECKS

_CHECK_STATES = {
    "supported": "passed",
    "refuted": "failed",
    "error": "failed",
    "unchecked": "skipped",
}


@dataclass(frozen=True)
class Trace:
    """The refuted steps under a claim, most serious first."""

    broken: list[Result]
    unseen: list[str]
    """The steps that were not part of the run."""
    sentence: str
    """Empty if there is nothing to say about the proof."""


def trace(result: Result, results: Mapping[str, Result]) -> Trace:
    """Follow `uses` from a claim, through any number of steps.

    Under a refuted claim it stops at a step that holds: whatever is wrong with that step's own
    proof is not why the claim fails.
    """
    steps = _steps_under(result, results)
    broken = sorted(
        (results[id] for id in steps if id in results and results[id].verdict == "refuted"),
        key=most_serious_first,
    )
    unseen = sorted(steps - set(results), key=reading_order)
    sentence = ""
    if broken and result.verdict in PASSING:
        which = "a step of its proof is" if len(broken) == 1 else "steps of its proof are"
        sentence = f"It holds, although {which} refuted: {_listed(broken)}."
    elif broken:
        sentence = f"Its proof breaks at {_listed(broken)}."
    elif steps and result.verdict == "refuted":
        sentence = (
            f"Steps of its proof were not part of this run: {', '.join(unseen)}."
            if unseen
            else "None of the steps that its proof uses directly is refuted."
        )
    return Trace(broken, unseen, sentence)


def standing(result: Result) -> str:
    """The verdict, with what tells a typo from a false theorem and an erratum from news."""
    if checks_solver(result):
        return _CHECK_STATES.get(result.verdict, "undecided")
    erratum = result.statement.erratum
    if result.verdict == "refuted":
        return f"known erratum: {erratum.severity}" if erratum else "refuted, with no erratum"
    if erratum and result.verdict in PASSING:
        return f"{result.verdict}, despite its erratum"
    return result.verdict


def checks_solver(result: Result) -> bool:
    return result.id.startswith(f"{SOLVER_CHECKS}.")


def most_serious_first(result: Result) -> tuple[int, bool, object]:
    """A sort key for refutations: unacknowledged ones, then by severity, results before steps."""
    erratum = result.statement.erratum
    rank = SEVERITIES.index(erratum.severity) if erratum else len(SEVERITIES)
    return -rank, result.statement.tier == "step", reading_order(result.id)


def _steps_under(result: Result, results: Mapping[str, Result]) -> set[str]:
    seen: set[str] = set()
    waiting = list(result.statement.uses)
    while waiting:
        id = waiting.pop()
        if id not in seen and id != result.id:
            seen.add(id)
            step = results.get(id)
            if step and not (result.verdict == "refuted" and step.verdict in PASSING):
                waiting += step.statement.uses
    return seen


def _listed(steps: list[Result]) -> str:
    return ", ".join(
        f"{step.id} ({erratum.severity if (erratum := step.statement.erratum) else 'no erratum'})"
        for step in steps
    )
