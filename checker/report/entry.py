"""Everything that is said of one claim, in order. The terminal, Markdown and HTML each set it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from checker.claims.paper import Argument, Paper
from checker.claims.plots import Panel
from checker.claims.result import PASSING, Result, Statement, Witness
from checker.report.account import GRAVITY, NOT_COUNTED, added_hypotheses, correction, corrects
from checker.report.causes import Cause, cause_of
from checker.report.ladders import with_guides
from checker.report.standing import trace

Results = Mapping[str, Result]

# An instance is easier to follow once its shape is known, so these come first.
_DIMENSIONS = ("m", "n", "p")


@dataclass(frozen=True)
class Block:
    """Text of one kind. `prose` may hold subscripts, and `mentions` the ids of claims."""

    kind: Literal["prose", "aside", "message", "mentions", "formula", "code", "command"]
    text: str


@dataclass(frozen=True)
class Items:
    """Phrases, or the ids of claims."""

    kind: Literal["phrases", "claims"]
    items: Sequence[str]


@dataclass(frozen=True)
class Values:
    values: Mapping[str, str]
    kind: Literal["values", "sides"] = "values"


@dataclass(frozen=True)
class Steps:
    steps: Sequence[tuple[str, str, str]]
    """The text, the LaTeX and the id of the claim that checks it."""
    kind: Literal["steps"] = "steps"


@dataclass(frozen=True)
class Plots:
    panels: Sequence[Panel]
    kind: Literal["plots"] = "plots"


Content = Block | Items | Values | Steps | Plots


@dataclass(frozen=True)
class Part:
    label: str
    contents: Sequence[Content]
    detail: bool = False
    """Whether a page may fold it, and a list of errata leave it out."""


def statement_parts(statement: Statement, source: str = "", folded: bool = False) -> list[Part]:
    ours = "This statement is ours. The paper does not print it." * (statement.tier == "ours")
    return _filled(
        Part("Source", [Block("prose", statement.cite)]),
        Part("Formula", [Block("formula", statement.formula), Block("aside", ours)]),
        Part("Function", [Block("code", source)], folded),
        Part("Assuming", [Items("phrases", statement.hypotheses)]),
        Part("Read as", [Block("prose", statement.reading)]),
        Part("Checked on", [Block("prose", statement.scope)]),
    )


def parts(result: Result, results: Results, papers: Sequence[Paper], command: str) -> list[Part]:
    """`results` holds the claim's correction and the steps of its proof, if they were run."""
    paper = next((p for p in papers if result.id.startswith(f"{p.prefix}.")), Paper("", ""))
    refuted = result.verdict == "refuted"
    cause = cause_of(result, results, paper) if refuted else None
    arguments = [argument for argument in paper.arguments if result.id in argument.refutes]
    return _filled(
        *statement_parts(result.statement, result.source, folded=refuted),
        Part("Corrects", [Items("claims", [id for id in [corrects(result)] if id in results])]),
        *_what_is_wrong(result, cause),
        *(part for argument in arguments for part in _by_hand(argument)),
        *_evidence(result, paper),
        *_correction(result, results),
        *_proof(result, results, cause),
        Part("Traceback", [Block("code", result.traceback)]),
        Part("Reproduce", [Block("command", command)]),
    )


def instance(witness: Witness, symbols: Mapping[str, str]) -> list[Content]:
    # After a blank line, a note goes on as code.
    remark, _, code = witness.note.partition("\n\n")
    renamed = {
        symbols.get(name, name): symbols.get(text, text) for name, text in witness.shown.items()
    }
    sides = {"Left side": witness.left, "Right side": witness.right}
    values = renamed if len(renamed) == len(witness.shown) else witness.shown
    dimensions = {name: values[name] for name in _DIMENSIONS if name in values}
    return [
        Values(dimensions | values),
        Values({side: value for side, value in sides.items() if value}, "sides"),
        Block("message", remark),
        Block("code", code),
    ]


def _what_is_wrong(result: Result, cause: Cause | None) -> Iterator[Part]:
    if erratum := result.statement.erratum:
        label = "What is wrong" if cause else "Stale erratum"
        yield Part(label, [Block("prose", f"{erratum.severity.capitalize()}. {erratum.reason}")])
    if cause and not cause.fault.counted:
        text = f"{cause.fault.title}. {GRAVITY[NOT_COUNTED][1]}"
        yield Part("Not counted", [Block("prose", text)])
    elif cause and not cause.alone:
        fault = cause.fault
        yield Part("Cause", [Block("prose", f"{fault.title}. {fault.explanation}")])
        others = [id for id in fault.at if id != result.id]
        yield Part(
            "Also made at" if result.id in fault.at else "False step", [Items("claims", others)]
        )
        later = [other.id for other in cause.consequences if other.id != result.id]
        yield Part("It also breaks", [Items("claims", later)])


def _by_hand(argument: Argument) -> Iterator[Part]:
    steps = Steps([(step.text, "", step.claim) for step in argument.steps])
    checked = "A verdict after a step is that of the claim which checks its calculation."
    aside = Block("aside", checked * any(step.claim for step in argument.steps))
    yield Part("By hand", [Block("prose", argument.example), steps, aside])
    yield Part("Script", [Block("code", argument.script)])


def _evidence(result: Result, paper: Paper) -> Iterator[Part]:
    evidence = f" ({result.evidence} evidence)" if result.evidence else ""
    news = result.verdict == "refuted" and not result.statement.erratum
    summary = re.sub("^Proved for", "For", result.summary)
    text = f"{result.verdict}{evidence}. {summary}{' No erratum is on record.' * news}"
    yield Part("Verdict", [Block("message" if result.verdict == "error" else "prose", text)])
    steps = [(step.text, step.latex * (step.latex != "0"), "") for step in result.steps]
    yield Part("Derivation", [Steps(steps)])
    if witness := result.counterexample:
        origin = "Found by search." if witness.origin == "found" else "Given with the claim."
        yield Part("Counterexample", [*instance(witness, paper.symbols), Block("aside", origin)])
    yield Part("Plots", [Plots(with_guides(result))])
    if (extreme := result.extreme) and extreme != witness:
        label = "Tightest case" if result.verdict in PASSING else "Case in doubt"
        worst = witness or (result.kind == "rate" and result.verdict in PASSING)
        yield Part(
            "Worst case" if worst else label, instance(extreme, paper.symbols), bool(witness)
        )
    symbol = paper.symbols.get
    tried = {
        symbol(name, name): "\n".join(symbol(line, line) for line in values.split("\n"))
        for name, values in result.tried.items()
    }
    yield Part("Settings tried", [Values(tried)])
    measures = [
        f"{measure.name} {measure.interval('%' if measure.name == 'asymptote' else '')}"
        for measure in result.measures
    ]
    yield Part("Measured", [Items("phrases", measures)])
    yield Part("Resolution", [Block("prose", _resolution(result))])
    noun = {"rate": "families", "tail": "settings"}.get(result.kind, "instances")
    spent = {noun: result.instances, "draws": result.draws, "largest size": result.largest_size}
    effort = "; ".join(f"{name}: {number:,}" for name, number in spent.items() if number)
    yield Part("Effort", [Block("aside", effort)])


def _resolution(result: Result) -> str:
    if not (resolution := result.resolution) or result.verdict == "proved":
        return ""
    text = str(resolution)
    if resolution.share:
        gross = replace(resolution, value=resolution.gross)
        text += f", or {gross} if it touches only {resolution.share:.0%} of the settings"
    if resolution.rarest:
        text += f"; events rarer than {resolution.rarest:.1g} were not seen"
    return text


def _correction(result: Result, results: Results) -> Iterator[Part]:
    if not (repaired := correction(result, results)):
        return
    old, new = result.statement, repaired.statement
    added = added_hypotheses(result, repaired)
    yield Part(
        "Correction",
        [
            Items("claims", [repaired.id]),
            Block("formula", new.formula * (new.formula != old.formula)),
            Block("prose", new.reading * (new.reading != old.reading)),
        ],
    )
    yield Part("Also assuming", [Items("phrases", added)])


def _proof(result: Result, results: Results, cause: Cause | None) -> Iterator[Part]:
    yield Part("Proof uses", [Items("claims", result.statement.uses)])
    explained = [] if cause is None or cause.alone else [other.id for other in cause.refuted]
    yield Part("Proof", [Block("mentions", trace(result, results, explained).sentence)])


def _filled(*parts: Part) -> list[Part]:
    """Without whatever is empty."""
    kept = (Part(p.label, list(filter(_holds_something, p.contents)), p.detail) for p in parts)
    return [part for part in kept if part.contents]


def _holds_something(content: Content) -> bool:
    return any(value for name, value in vars(content).items() if name != "kind")
