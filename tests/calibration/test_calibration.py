"""A seeded slice of the calibration whose full figures are in docs/verdicts.md."""

from dataclasses import replace

import pytest

from checker.claims.plain import decode_inputs
from checker.claims.run import Run
from checker.engines.deliberation import decide
from tests.calibration.measure import CLAIMS, EXPECTED, mutants_of, truth

each_claim = pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)


@each_claim
def test_the_verdict_is_right_and_its_evidence_stands(claim):
    run = Run(profile="default" if truth(claim) == "false" else "quick")
    (result,) = decide([claim], run)
    assert result.verdict in EXPECTED[truth(claim)], result
    if result.verdict == "refuted":
        certified = replace(claim, examples=[decode_inputs(result.counterexample.inputs)])
        assert decide([certified], replace(run, search=False))[0].verdict == "refuted"
    elif truth(claim) == "true":
        mutants = decide(mutants_of([claim], [result]), run)
        assert {mutant.verdict for mutant in mutants} == {"refuted"}


@pytest.mark.parametrize("seed", range(1, 6))
def test_nothing_true_is_refuted_and_nothing_false_is_proved(seed):
    for claim, result in zip(CLAIMS, decide(CLAIMS, Run(profile="quick", seed=seed)), strict=True):
        assert result.verdict != "error", result
        assert result.verdict != ("proved" if truth(claim) == "false" else "refuted"), result
