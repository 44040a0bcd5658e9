"""The errata list of a run, and the shorter page of findings, as Markdown."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from checker.claims.result import Result
from checker.engines.wording import count
from checker.report import entry
from checker.report.account import GRAVITY, Account, accounts, added_hypotheses, correction, told
from checker.report.causes import Cause, cause_of
from checker.report.model import Report
from checker.report.standing import grade, standing, trace
from checker.report.text import printable

Results = Mapping[str, Result]

_MARKUP = re.compile(
    r"[\\`*\[\]<|&$~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=>]|(?:(?<=^\d)|(?<=^\d\d))[.)]"
)
# The heading of a cause gives these already.
_OF_THE_CAUSE = {"Cause", "Not counted", "Also made at", "It also breaks"}
_OURS = ["### Statements of ours", "The paper does not print these, and they are not counted."]


def errata(report: Report) -> str:
    """Each cause and the statements that it refutes, with their evidence and corrections."""
    run = f"({report.profile} profile, seed {report.seed})"
    blocks = [
        "# Errata",
        f"Statements that ridgecheck refuted, by cause, the most serious first {run}. A "
        "*supported* statement survived a search, which is not a proof.",
    ]
    if report.partial:
        blocks.append(f"**The run is partial**: {count(len(report.pending), 'claim')} not run.")
    if report.patterns:
        blocks.append(f"Only claims that match {_text(' or '.join(report.patterns))} were run.")
    for account in accounts(report):
        blocks += _opening(account)
        for level, alike in account.graded.items():
            blocks += _grade(level, alike)
            for cause in alike:
                if not cause.alone:
                    blocks += [f"#### {_text(cause.fault.title)}", _text(cause.fault.explanation)]
                for result in cause.refuted:
                    blocks += _claim(result, report, "####" if cause.alone else "#####")
        blocks += _OURS * bool(account.ours_refuted)
        blocks += (block for r in account.ours_refuted for block in _claim(r, report, "####"))
        blocks += _surviving(account)
    return _page(blocks)


def findings(report: Report) -> str:
    """What passes and what does not. It reads nothing that varies with the seed or the profile."""
    results = report.by_id()
    blocks = [
        "# Findings",
        "What is wrong in each paper, by cause and the most serious first, and what passed. This "
        "page is [generated from a run](architecture.md#changing-a-claim). *Proved* "
        "means on the domain that the proof states. *Supported* means that the statement survived "
        "a search of [stated power](verdicts.md), which is not a proof. `ridgecheck show ID` "
        "gives the evidence for a row.",
    ]
    for account in accounts(report):
        blocks += _opening(account)
        if main := account.main_results:
            rows = [[_named(r), grade(r), _breaks_at(r, account)] for r in main]
            blocks += ["### Main results", _table(["Result", "Verdict", "Its proof"], rows)]
        for level, alike in account.graded.items():
            rows = [_cause_row(cause, results) for cause in alike]
            blocks += _grade(level, alike)
            blocks.append(_table(["Where", "What is wrong", "Consequences", "Correction"], rows))
        if ours := account.ours_refuted:
            rows = [_cause_row(cause_of(r, results, account.paper), results) for r in ours]
            blocks += [*_OURS, _table(["Statement", "What is wrong"], (row[:2] for row in rows))]
        blocks += _surviving(account)
        if account.undecided:
            rows = [[_named(result), result.verdict] for result in account.undecided]
            blocks += ["### Not decided", _table(["Statement", "Verdict"], rows)]
        if account.holding:
            blocks.append("### What passed")
        for verdict in ("proved", "supported"):
            for tier, noun in (("result", "Results"), ("step", "Steps of proofs")):
                held = [
                    r for r in account.printed if (r.verdict, r.statement.tier) == (verdict, tier)
                ]
                blocks.append(f"**{noun}, {verdict}:** {_ids(held)}." if held else "")
    return _page(blocks)


def _opening(account: Account) -> list[str]:
    paper = account.paper
    counts = [f"{account.counts}.", account.from_causes] if account.printed else []
    if account.corrections:
        counts.append(f"Corrections that pass: {account.mended} of {len(account.corrections)}.")
    if account.ours:
        counts.append(f"Other statements of ours: {told(account.ours)}.")
    return [
        f"## {_text(account.name)}",
        f"*{_text(paper.title)}*" if paper.authors else "",
        _text(paper.provenance),
        _labelled("Version checked", paper.version),
        _labelled("Notation", paper.notation),
        " ".join(filter(None, counts)),
    ]


def _grade(level: str, alike: Sequence[Cause]) -> list[str]:
    heading, gloss = GRAVITY[level]
    return [f"### {heading} ({len(alike)})", gloss]


def _claim(result: Result, report: Report, rank: str) -> Iterator[str]:
    results = report.by_id()
    yield f"{rank} {_text(result.statement.title)}"
    yield f"`{result.id}`"
    for part in entry.parts(result, results, report.papers, report.reproduce(result.id)):
        blocks = list(filter(None, (_content(content, results) for content in part.contents)))
        if blocks and not part.detail and part.label not in _OF_THE_CAUSE:
            inline = not blocks[0].startswith(("```", "1. "))
            yield f"**{part.label}:**" + (f" {blocks.pop(0)}" if inline else "")
            yield from blocks


def _content(content: entry.Content, results: Results) -> str:
    match content:
        case entry.Block("formula" | "code" | "command" as kind, text):
            return _fenced(text, {"formula": "math", "code": "python", "command": "sh"}[kind])
        case entry.Block(_, text):
            return _text(text)
        case entry.Items("claims", ids):
            return ", ".join(_cited(id, results) for id in ids)
        case entry.Items(_, phrases):
            return _text("; ".join(phrases))
        case entry.Values(values, kind):
            sign = ":" if kind == "sides" else " ="
            return _fenced("\n".join(f"{n}{sign} {value}" for n, value in values.items()), "text")
        case entry.Steps(steps):
            return "\n".join(
                f"{number}. {_text(text)}" + (f" Checked by {_cited(id, results)}." if id else "")
                for number, (text, _, id) in enumerate(steps, 1)
            )
    return ""


def _cause_row(cause: Cause, results: Results) -> list[str]:
    fault = cause.fault
    title = "" if cause.alone else f"**{_text(fault.title)}.** "
    return [
        _named(cause.refuted[0]) if cause.alone else ", ".join(map(_cite, cause.steps)),
        title + _text(fault.explanation),
        ", ".join(map(_cite, cause.consequences)),
        _remedy(cause.headline[0], results),
    ]


def _breaks_at(result: Result, account: Account) -> str:
    if result.verdict == "refuted":
        cause = cause_of(result, account.everything, account.paper)
        if result in cause.consequences and cause.steps:
            return f"{_text(cause.fault.title)}: {_ids(cause.steps)}"
    broken = trace(result, account.everything).broken
    return f"Refuted steps: {_ids(broken)}" if broken else ""


def _surviving(account: Account) -> list[str]:
    rows = [[_named(result), result.verdict, _ids(broken)] for result, broken in account.surviving]
    heading = "### Results that pass although a step of the proof is refuted"
    return [heading, _table(["Result", "Verdict", "Refuted steps"], rows)] if rows else []


def _named(result: Result) -> str:
    statement = result.statement
    source = f"{statement.cite}: {statement.title}" if statement.cite else statement.title
    return f"{_text(source)} (`{result.id}`)"


def _cite(result: Result) -> str:
    return f"{_text(result.statement.cite or result.statement.title)} (`{result.id}`)"


def _cited(id: str, results: Results) -> str:
    return f"`{id}` ({standing(results[id])})" if id in results else _text(id)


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
