from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker import gate
from checker.claims.errors import UsageError
from checker.claims.result import Resolution, Verdict
from checker.report.baseline import Baseline, Entry
from checker.report.model import Finding, Report


@pytest.mark.parametrize(
    ("verdict", "plain", "with_erratum"),
    [
        ("proved", None, "stale erratum"),
        ("supported", None, "stale erratum"),
        ("unchecked", None, "stale erratum"),
        ("refuted", "new refutation", None),
        ("inconclusive", "inconclusive", "inconclusive"),
        ("error", "error", "error"),
    ],
)
def test_what_turns_the_gate_red(make_result, verdict, plain, with_erratum):
    for severity, cause in ((None, plain), ("typo", with_erratum)):
        finding = gate.judge(make_result("a", verdict, severity=severity))
        assert (finding and finding.cause) == cause


def entry(verdict="supported", resolution=None):
    return Entry("rate", verdict, "scaling", resolution and Resolution(resolution))


@pytest.mark.parametrize(
    ("old", "new", "causes"),
    [
        (entry("proved"), entry(), ["weaker verdict"]),
        (entry(), entry("refuted"), ["weaker verdict"]),
        (entry("refuted"), entry("unchecked"), ["weaker verdict"]),
        (entry(), entry("proved"), []),
        (entry(), None, ["vanished"]),
        (None, entry(), []),
        (entry(resolution=0.02), entry(resolution=0.05), ["worse resolution"]),
        (entry(resolution=0.02), entry(), ["worse resolution"]),
        (entry(resolution=0.02), entry(resolution=0.021), []),
        (entry(resolution=0.05), entry(resolution=0.02), []),
    ],
)
def test_what_is_a_regression(old, new, causes):
    changes = gate.compare(*(Baseline("quick", {"a": e} if e else {}) for e in (old, new)))
    assert [finding.cause for finding in gate.regressions(changes)] == causes


def test_a_claim_that_was_not_selected_or_not_reached_has_not_vanished():
    old = Baseline("quick", dict.fromkeys(["a1", "a2", "b"], entry()))
    changes = gate.compare(old, Baseline("quick", {}), ["a*"], pending=["a2"])
    assert [change.claim for change in changes] == ["a1"]


outcomes = st.dictionaries(
    st.sampled_from(["a1", "a2", "b1"]),
    st.tuples(st.sampled_from(get_args(Verdict)), st.floats(1e-3, 1).map(Resolution)),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(outcomes, outcomes, st.sampled_from([(), ("a*",)]))
def test_after_accept_the_run_has_no_changes(make_result, before, after, patterns):
    def report(claims, patterns=()):
        results = [make_result(id, v, kind="rate", resolution=r) for id, (v, r) in claims.items()]
        results = [result for result in results if not patterns or result.id[0] == "a"]
        return Report(seed=0, profile="quick", claims=tuple(results), patterns=patterns)

    old, run = Baseline.of(report(before)), report(after, patterns)
    accepted = gate.accept(run, old)
    assert gate.compare(accepted, Baseline.of(run), patterns) == ()
    if patterns:
        assert accepted.claims.get("b1") == old.claims.get("b1")


@pytest.mark.parametrize("flaw", [{"partial": True}, {"findings": (Finding("error", "a", ""),)}])
def test_a_run_that_is_red_on_its_own_is_not_accepted(flaw):
    with pytest.raises(UsageError, match=r"partial|a error"):
        gate.accept(Report(seed=0, profile="quick", claims=(), **flaw), None)
