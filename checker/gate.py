"""Compares verdicts with what was expected. Nothing before this sees an erratum or a baseline."""

from collections.abc import Collection, Iterable, Sequence
from typing import get_args

from checker.claims.catalogue import Catalogue, matches, reading_order, suggestion
from checker.claims.discovery import undefined, unknown_uses
from checker.claims.errors import UsageError
from checker.claims.result import PASSING, Result, Verdict
from checker.report.baseline import Baseline, Entry
from checker.report.model import Cause, Change, Difference, Finding, Report

_STRENGTH: dict[Verdict, int] = {
    "proved": 4,
    "supported": 3,
    "refuted": 2,
    "unchecked": 1,
    "inconclusive": 0,
    "error": 0,
}


def judge(result: Result) -> Finding | None:
    """Why this result turns the gate red, if it does."""
    erratum = result.statement.erratum
    if result.verdict in ("error", "inconclusive"):
        cause: Cause = "error" if result.verdict == "error" else "inconclusive"
        return Finding(cause, result.id, result.summary)
    if result.verdict == "refuted" and not erratum:
        return Finding("new refutation", result.id, result.summary)
    if erratum and result.verdict != "refuted":
        advice = "Add the known instance to `examples`, or remove the erratum."
        message = f"It has an erratum ({erratum.severity}), but is {result.verdict}."
        return Finding("stale erratum", result.id, f"{message} {result.summary} {advice}")
    return None


def audit(catalogue: Catalogue, *, whole: bool) -> list[Finding]:
    """What is wrong with the claims before any is run. Only a `whole` run checks `uses`."""
    findings = [Finding("not loaded", "", problem) for problem in catalogue.problems]
    for claim, id in unknown_uses(catalogue) if whole else ():
        message = (
            f"{claim.location}: `uses` names {id!r}, which is no claim. "
            f"{suggestion(id, catalogue.claims)}Define it, or take it out of `uses`."
        )
        findings.append(Finding("unknown step", claim.id, message))
    for paper in catalogue.papers if whole and not catalogue.problems else ():
        for id in sorted(undefined(set(paper.named_claims()), catalogue)):
            message = (
                f"A fault or an argument of {paper.title!r} names {id!r}, which is no claim. "
                f"{suggestion(id, catalogue.claims)}Define it, or take it out."
            )
            findings.append(Finding("unknown step", "", message))
    return findings


def findings(
    results: Iterable[Result], changes: Iterable[Change], others: Iterable[Finding]
) -> tuple[Finding, ...]:
    """Every reason for a red gate, the most urgent first."""
    found = [*filter(None, map(judge, results)), *others, *regressions(changes)]
    return tuple(sorted(found, key=lambda finding: get_args(Cause).index(finding.cause)))


def regressions(changes: Iterable[Change]) -> list[Finding]:
    advice = "If that is intended, run `ridgecheck accept`."
    return [
        Finding(cause, change.claim, f"{change.message} {advice}")
        for change in changes
        for cause in get_args(Cause)
        if cause == change.difference
    ]


def compare(
    old: Baseline, new: Baseline, patterns: Sequence[str] = (), pending: Collection[str] = ()
) -> tuple[Change, ...]:
    """How `new` differs, among the ids that match. Resolutions compare within one profile."""
    changes = [
        Change(difference[0], id, difference[1])
        for id in sorted(old.claims.keys() | new.claims.keys(), key=reading_order)
        if matches(id, patterns) and id not in pending
        if (
            difference := _differ(
                old.claims.get(id), new.claims.get(id), old.profile == new.profile
            )
        )
    ]
    return tuple(sorted(changes, key=lambda change: get_args(Difference).index(change.difference)))


def accept(report: Report, old: Baseline | None) -> Baseline:
    """The next baseline. Lines change only where there is news, so that its diff stays small."""
    if report.partial:
        raise UsageError("The last run is partial. Repeat its command to finish it, then accept.")
    against_baseline = get_args(Difference)
    if blocking := [f for f in report.findings if f.cause not in against_baseline]:
        listed = "\n".join(f"  {finding.claim} {finding.cause}" for finding in blocking)
        raise UsageError(f"No baseline makes this run green. Mend these and run again:\n{listed}")
    new = Baseline.of(report)
    if old is None or (old.profile != new.profile and not report.patterns):
        return new
    if old.profile != new.profile:
        raise UsageError(
            f"The baseline has the {old.profile} profile, and this run of some claims the "
            f"{new.profile} one. Run them with --profile {old.profile}, or run all claims."
        )
    changed = {change.claim for change in compare(old, new, report.patterns)}
    claims = {id: entry for id, entry in old.claims.items() if id not in changed}
    return Baseline(new.profile, new.claims | claims)


def _differ(
    old: Entry | None, new: Entry | None, same_profile: bool
) -> tuple[Difference, str] | None:
    if old is None or new is None:
        if new:
            return "new claim", f"It is {new.verdict}."
        return ("vanished", f"It was {old.verdict}, and is no longer there.") if old else None
    if old.verdict != new.verdict:
        weaker = _STRENGTH[new.verdict] <= _STRENGTH[old.verdict]
        message = f"Its verdict is {new.verdict}, and was {old.verdict}."
        return "weaker verdict" if weaker else "stronger verdict", message
    if same_profile and old.verdict in PASSING and old.resolution:
        from checker.engines.engine import clearly_worse

        message = f"Its resolution is {new.resolution or 'unknown'}, and was {old.resolution}."
        if new.resolution is None or clearly_worse(new.kind, old.resolution, new.resolution):
            return "worse resolution", message
        if clearly_worse(new.kind, new.resolution, old.resolution):
            return "better resolution", message
    if old.evidence != new.evidence:
        return "other evidence", f"Its evidence is {new.evidence}, and was {old.evidence}."
    return None
