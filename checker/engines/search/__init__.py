"""Identities and inequalities: optimise in floats, certify exactly, shrink, or try to prove."""

from collections.abc import Sequence

from checker.claims.claim import Claim, Mutation
from checker.claims.plain import digits
from checker.claims.result import Outcome, Resolution
from checker.claims.run import Run
from checker.engines.engine import Engine
from checker.engines.jobs import Plan, in_one_job
from checker.engines.mutants import misscaled
from checker.engines.search.hunt import Hunt
from checker.engines.search.trials import Trials
from checker.engines.search.verdicts import refuted, survived
from checker.engines.search.witnesses import Witnessed


def decide(claims: Sequence[Claim], run: Run) -> list[Outcome]:
    (claim,) = claims
    trials = Witnessed(claim, run) if claim.exists else Trials(claim)
    hunt = Hunt(trials, run)
    if run.search:
        hunt.run()
    found = [hunt.simplest] if hunt.simplest else trials.having("violated")[:1]
    listed = [trials.trial(example, "given") for example in claim.examples if run.examples]
    if failing := [trial for trial in (*found, *listed) if trial.violates]:
        return [refuted(hunt, min(failing, key=lambda trial: digits(trial.inputs)))]
    return [survived(hunt, run)]


class Identity(Engine):
    def plan(self, claim: Claim, run: Run) -> Plan:
        return in_one_job(decide)

    def mutations(self, claim: Claim, resolution: Resolution) -> list[Mutation]:
        return [*misscaled(resolution.value), Mutation("flip")]

    def clearly_worse(self, old: float, new: float) -> bool:
        return new > max(1e3 * old, 1e-20)


class Inequality(Engine):
    def plan(self, claim: Claim, run: Run) -> Plan:
        return in_one_job(decide)

    def mutations(self, claim: Claim, resolution: Resolution) -> list[Mutation]:
        # Negating a bound on a negative left side can loosen it, which is no error.
        return [Mutation("tighten", resolution.value), Mutation("tighten", resolution.value + 1)]

    def clearly_worse(self, old: float, new: float) -> bool:
        # How near a search comes to the tightest instance is largely luck.
        return new > old + 0.9
