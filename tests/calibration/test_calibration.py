"""A seeded slice of the calibration whose full figures are in docs/verdicts.md."""

from dataclasses import replace

import pytest

from checker.claims.plain import decode_inputs
from checker.claims.result import PASSING
from checker.claims.run import Run
from checker.engines.deliberation import decide
from checker.engines.engine import mutations
from tests.calibration.measure import statements, truth

EXPECTED = {"true": PASSING, "false": ("refuted",), "vacuous": ("inconclusive",)}
TEXTBOOK = statements("textbook.py")
OTHERS = statements("hard_cases.py", "known", "held_out", "unseen", "sealed", "constants", "blind")


def each(claims):
    return pytest.mark.parametrize("claim", claims, ids=lambda claim: claim.id)


@each([claim for claim in TEXTBOOK if claim.id != "false.unstated-log"])
def test_the_verdict_is_right_and_its_evidence_stands(claim):
    run = Run(profile="default" if truth(claim) == "false" else "quick")
    (result,) = decide([claim], run)
    assert result.verdict in EXPECTED[truth(claim)], result
    if result.verdict == "refuted":
        certified = replace(claim, examples=[decode_inputs(result.counterexample.inputs)])
        assert decide([certified], replace(run, search=False))[0].verdict == "refuted"
    elif truth(claim) == "true":
        mutants = [replace(claim, mutation=mutation) for mutation in mutations(claim, result)]
        assert {mutant.verdict for mutant in decide(mutants, run)} == {"refuted"}


@each([claim for claim in TEXTBOOK if claim.id == "false.unstated-log"])
def test_a_missing_logarithm_does_not_pass(claim):
    assert decide([claim], Run())[0].verdict == "inconclusive"


@each([claim for claim in OTHERS if truth(claim) == "true"])
def test_nothing_true_is_refuted(claim):
    (result,) = decide([claim], Run(profile="quick", seed=1))
    assert result.verdict not in ("refuted", "error"), result


def test_there_are_enough_statements_of_each_truth():
    truths = [truth(claim) for claim in [*TEXTBOOK, *OTHERS]]
    assert min(truths.count("true"), truths.count("false")) >= 75
