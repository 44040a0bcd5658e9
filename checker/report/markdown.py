"""The errata list of a run, and the shorter page of findings, as Markdown."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from checker.claims.result import Result
from checker.engines.wording import count
from checker.report.account import (
    GRAVITY,
    Account,
    accounts,
    added_hypotheses,
    correction,
    grade,
)
from checker.report.model import Report
from checker.report.standing import trace
from checker.report.text import printable

Results = Mapping[str, Result]

_MARKUP = re.compile(
    r"[\\`*\[\]<|&$~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=>]|(?:(?<=^\d)|(?<=^\d\d))[.)]"
)


def errata(report: Report) -> str:
    """Each refuted statement, with its evidence and its correction."""
    run = f"({report.profile} profile, seed {report.seed})"
    if report.of_solver:
        blocks = ["# Failed checks", f"The checks that the solver failed {run}."]
    else:
        blocks = [
            "# Errata",
            f"Statements that ridgecheck refuted, most serious first {run}. A *supported* "
            "correction survived a search, which is not a proof.",
        ]
    if report.partial:
        blocks.append(f"**The run is partial**: {count(len(report.pending), 'claim')} not run.")
    if report.patterns:
        blocks.append(f"Only claims that match {_text(' or '.join(report.patterns))} were run.")
    for account in accounts(report):
        blocks += _opening(account)
        for level, refuted in account.refuted.items():
            blocks += (
                [f"### Failures ({len(refuted)})"] if report.of_solver else _gravity(level, refuted)
            )
            for result in refuted:
                blocks += _erratum(result, report)
        blocks += _surviving(account)
    return _page(blocks)


def findings(report: Report) -> str:
    """What holds and what does not. It reads nothing that varies with the seed or the profile."""
    results = report.by_id()
    blocks = [
        "# Findings",
        "What holds and what does not in each paper, most serious first. This page is "
        "[generated from a run](report.md#the-findings-page-and-the-picture). *Proved* means for "
        "every dimension. *Supported* means that the statement survived a search of "
        "[stated power](verdicts.md), which is not a proof. `ridgecheck show ID` gives the "
        "evidence for a row.",
    ]
    for account in accounts(report):
        blocks += _opening(account)
        if main := account.main_results:
            rows = [[_named(r), grade(r), _ids(trace(r, results).broken)] for r in main]
            blocks += ["### Main results", _table(["Result", "Verdict", "Refuted steps"], rows)]
        for level, refuted in account.refuted.items():
            rows = [[_named(r), _reason(r), _remedy(r, results)] for r in refuted]
            blocks += _gravity(level, refuted)
            blocks.append(_table(["Statement", "What is wrong", "Correction"], rows))
        blocks += _surviving(account)
        if account.undecided:
            rows = [[_named(result), result.verdict] for result in account.undecided]
            blocks += ["### Not decided", _table(["Statement", "Verdict"], rows)]
        if account.holding:
            blocks.append("### What holds")
        for verdict in ("proved", "supported"):
            for tier, noun in (("result", "Results"), ("step", "Steps of proofs")):
                held = [
                    r for r in account.printed if (r.verdict, r.statement.tier) == (verdict, tier)
                ]
                blocks.append(f"**{noun}, {verdict}:** {_ids(held)}." if held else "")
    return _page(blocks)


def _opening(account: Account) -> list[str]:
    paper = account.paper
    tally = ", ".join(f"{number} {verdict}" for verdict, number in account.tally.items())
    counts = [f"{count(len(account.printed), 'statement')}: {tally}."] if tally else []
    if account.corrections:
        counts.append(f"Corrections that hold: {account.mended} of {len(account.corrections)}.")
    return [
        f"## {_text(account.name)}",
        f"*{_text(paper.title)}*" if paper.authors else "",
        _labelled("Version checked", paper.version),
        _labelled("Notation", paper.notation),
        " ".join(counts),
    ]


def _gravity(level: str, refuted: Sequence[Result]) -> list[str]:
    heading, gloss = GRAVITY[level]
    return [f"### {heading} ({len(refuted)})", gloss]


def _erratum(result: Result, report: Report) -> Iterator[str]:
    results, statement = report.by_id(), result.statement
    yield f"#### {_text(statement.title)}"
    yield f"{_text(statement.cite)} `{result.id}`".strip()
    yield _fenced(statement.formula, "math")
    yield _labelled("Assuming", "; ".join(statement.hypotheses))
    yield _labelled("Read as", statement.reading)
    yield _labelled("What is wrong", statement.erratum.reason if statement.erratum else "")
    yield _labelled("Evidence", result.summary)
    if witness := result.counterexample:
        values = "\n".join(f"{name} = {value}" for name, value in witness.shown.items())
        sides = f"Left side: {witness.left}. Right side: {witness.right}." if witness.left else ""
        yield _fenced("\n\n".join(filter(None, [values, sides, witness.note])), "text")
    found = trace(result, results)
    yield _labelled("Proof", found.sentence if found.broken else "")
    if repaired := correction(result, results):
        yield f"**Correction:** {_remedy(result, results)}"
        if repaired.statement.formula != statement.formula:
            yield _fenced(repaired.statement.formula, "math")
    yield _fenced(report.reproduce(result.id), "sh")


def _surviving(account: Account) -> list[str]:
    rows = [[_named(result), result.verdict, _ids(broken)] for result, broken in account.surviving]
    heading = "### Results that hold although a step of the proof is refuted"
    return [heading, _table(["Result", "Verdict", "Refuted steps"], rows)] if rows else []


def _named(result: Result) -> str:
    statement = result.statement
    source = f"{statement.cite}: {statement.title}" if statement.cite else statement.title
    return f"{_text(source)} (`{result.id}`)"


def _reason(result: Result) -> str:
    return _text(result.statement.erratum.reason) if result.statement.erratum else ""


def _remedy(result: Result, results: Results) -> str:
    if not (repaired := correction(result, results)):
        return ""
    added = "; ".join(added_hypotheses(result, repaired))
    return repaired.verdict.capitalize() + (f", also assuming: {_text(added)}." if added else ".")


def _ids(results: Iterable[Result]) -> str:
    return ", ".join(f"`{result.id}`" for result in results)


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {_text(text)}" if text else ""


def _text(text: str) -> str:
    """One line in which nothing is read as Markdown, HTML or mathematics."""
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text).strip()}\n{fence}" if text.strip() else ""


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def _page(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
