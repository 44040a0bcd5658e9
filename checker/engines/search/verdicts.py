"""What a search amounts to, in words."""

import math
from collections import Counter
from collections.abc import Mapping

from checker.claims.claim import Claim
from checker.claims.plain import describe, to_key
from checker.claims.result import Outcome, Resolution
from checker.claims.run import Run
from checker.engines.judging import ABSOLUTE_SHARE, MARGIN, tolerance_of
from checker.engines.search.hunt import Hunt
from checker.engines.search.trials import Trial
from checker.engines.search.tried import instances_tried
from checker.engines.symbolic import prove
from checker.engines.wording import count, inconclusive, never_met, percent

_FINEST_RESOLUTION = 1e-30


def refuted(hunt: Hunt, simplest: Trial) -> Outcome:
    claim, seen = hunt.claim, simplest.comparison
    worst = min(hunt.trials.having("violated"), key=_tightness)
    if claim.kind == "identity":
        sides = f"the left side is {seen.left} and the right side is {seen.right}"
    elif seen.slack == 0:
        sides = f"both sides are {seen.left}, where the left must be smaller"
    else:
        sides = f"the left side is {seen.left}, which exceeds the right side, {seen.right}"
    if claim.floats:
        basis = f"That is floating point, and over {MARGIN} times {_tolerance(claim)}."
    else:
        basis = seen.cause or "Exact or ball arithmetic confirms it."
    off = worst.comparison.slack
    return Outcome(
        verdict="refuted",
        evidence="numerical" if claim.floats or seen.cause else "exact",
        summary=(
            f"On an instance that meets every hypothesis {sides}. {basis}"
            + (f" The worst instance seen is off by {percent(off)} of its larger side." * bool(off))
        ),
        counterexample=simplest.witness(claim),
        extreme=worst.witness(claim),
        instances=len(hunt.trials.having("holds", "violated")) + hunt.rough_readings,
    )


def _tolerance(claim: Claim) -> str:
    relative = tolerance_of(claim)
    return f"the tolerance: {relative:g} of the larger side, plus {relative * ABSOLUTE_SHARE:g}"


def _tightness(trial: Trial) -> tuple[float, float]:
    return trial.comparison.slack, trial.comparison.gap


def survived(hunt: Hunt, run: Run) -> Outcome:
    claim, trials = hunt.claim, hunt.trials
    held, undecided, unmet = map(trials.having, ("holds", "undecided", "unmet"))
    if candidates := trials.having("unconfirmed"):
        return _unconfirmed(claim, candidates)
    if ties := [trial for trial in undecided if trial.comparison.is_tie]:
        return inconclusive(
            f"The inequality is strict, but on {count(len(ties), 'instance')} the sides cannot be "
            f"told apart, as at {describe(ties[0].inputs)}. If they are equal there, it is false.",
            extreme=ties[0].witness(claim),
        )
    if len(undecided) > len(held):
        return inconclusive(
            f"{_undecided(undecided)} Only {len(held)} were decided. Use exact.maximum and "
            "exact.minimum where values can tie, and strategies with bounds.",
            extreme=undecided[0].witness(claim),
        )
    too_few = len(held) < run.budget.instances / 4 and len(unmet) > 4 * len(held)
    if not held or (too_few and not hunt.is_exhaustive):
        return never_met(Counter(trial.comparison.note for trial in unmet), len(held))
    return _passed(hunt, run, held, undecided)


def _unconfirmed(claim: Claim, candidates: list[Trial]) -> Outcome:
    first = candidates[0] if claim.exists else min(candidates, key=_tightness)
    seen = first.comparison
    if claim.exists:
        closest = f" There the sides are {seen.left} and {seen.right}." if seen.left else ""
        summary = (
            f"For one instance no {_unknowns(claim)} was found to serve. The closest was "
            f"{describe(first.inputs)}.{closest} One may yet exist, so this refutes nothing."
        )
    else:
        summary = f"On one instance the sides come to {seen.left} and {seen.right}. {seen.cause}"
    return inconclusive(summary, extreme=first.witness(claim))


def _unknowns(claim: Claim) -> str:
    return ", ".join(claim.exists) if isinstance(claim.exists, Mapping) else "witness"


def _undecided(trials: list[Trial]) -> str:
    cause = trials[0].comparison.cause
    return f"The arithmetic could not decide {count(len(trials), 'instance')}; on one, {cause}."


def _passed(hunt: Hunt, run: Run, held: list[Trial], undecided: list[Trial]) -> Outcome:
    claim, tested = hunt.claim, count(len(held), "instance")
    if hunt.is_exhaustive and not undecided:
        tested = f"the whole domain, which is {tested}"
    informative = [trial for trial in held if math.isfinite(trial.comparison.blur)]
    if not informative and not claim.exists:
        return inconclusive(
            f"Both sides were zero or infinite on {tested}, so no error of scale could show. "
            "Move a term to the other side."
        )
    resolution, tightest = None, None
    if claim.exists:
        found = f"Some {_unknowns(claim)} was found to serve on {tested}."
    elif claim.kind == "identity":
        blur = min(trial.comparison.blur for trial in informative)
        resolution = Resolution(_resolved(claim, blur))
        closeness = "" if claim.floats else f", to a relative {resolution}"
        found = f"The sides agree on {tested}{closeness}."
    else:
        attained = [
            trial for trial in informative if trial.comparison.slack <= trial.comparison.blur
        ]
        tightest = (
            min(
                attained,
                key=lambda trial: (
                    trial.comparison.blur > _FINEST_RESOLUTION,
                    len(to_key(trial.inputs)),
                ),
            )
            if attained
            else min(informative, key=_tightness)
        )
        seen = tightest.comparison
        slack = max(seen.slack, 0.0)
        resolution = Resolution(slack * 1.001 + _resolved(claim, seen.blur))
        room = "attains the bound" if attained else f"leaves {percent(slack)} of slack"
        room = f"leaves a gap of {seen.gap:.3g}" if slack >= 1 else room
        found = f"It holds on {tested}, and the tightest {room}."
    if claim.floats:
        found += f" That is in floating point, within {_tolerance(claim)}."
    if hunt.rough_readings:
        found += f" They include the worst of {hunt.rough_readings:,} more that were screened."
    if undecided:
        found += f" {_undecided(undecided)}"
    attempt = prove(claim, [trial.inputs for trial in held], run)
    if (tie := hunt.near_tie) and not attempt.proved and not claim.exists:
        return inconclusive(
            f"The inequality is strict, but the gap dips to {tie.comparison.gap:.1g} at "
            f"{describe(tie.inputs)}. If it is 0 at an irrational point there, the claim is false.",
            extreme=tie.witness(claim),
        )
    return Outcome(
        verdict="proved" if attempt.proved else "supported",
        evidence="symbolic" if attempt.proved else "numerical" if claim.floats else "search",
        summary=(
            f"{attempt.summary} {found}"
            if attempt.proved
            else f"A search found no counterexample. {found} {attempt.summary}"
        ),
        resolution=resolution,
        extreme=tightest.witness(claim) if tightest else None,
        steps=attempt.steps,
        **({} if attempt.proved or claim.mutation else instances_tried(claim, held)),
        instances=len(held) + hunt.rough_readings,
    )


def _resolved(claim: Claim, blur: float) -> float:
    """The least error of scale that would show beside that blur."""
    return max((2 * MARGIN if claim.floats else 4) * blur, _FINEST_RESOLUTION)
