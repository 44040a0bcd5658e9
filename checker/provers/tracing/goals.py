"""A claim traced over a domain: its cases, each with what it assumes and what it must show."""

import itertools
import traceback
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np

from checker.claims.claim import Claim, Function, parameters
from checker.claims.plain import fields_of, is_record
from checker.exact import handover
from checker.provers import terms
from checker.provers.terms import Stuck, Term
from checker.provers.tracing.code import TracedCode
from checker.provers.tracing.declarations import hand_over
from checker.provers.tracing.trace import Excluded, Trace, every_case, refuse
from checker.provers.tracing.tracers import Tracer, term_of

Domain = Callable[[Trace], Mapping[str, Any]]
"""Makes the traced arguments of a claim."""

_MOST_TERMS = 20_000
_OURS = Path(__file__).parents[2]


class Unreadable(Stuck):
    """The domain could not be made."""


def trace_claim(claim: Claim, domain: Domain) -> list[Trace]:
    def follow(trace: Trace) -> None:
        try:
            trace.inputs = dict(cast(TracedCode, trace.code).drawn(domain(trace)))
            trace.check()
        except Exception as error:
            raise Unreadable(_reason(trace, error)) from error
        _name_variables(trace)
        trace.stage = "assuming"
        for text, test in claim.assuming.items():
            _assume(trace, text, test)
        trace.stage = "function"
        try:
            left, right = _call(claim.sides, trace)
            trace.sides = _pairs(left, right)
        except Exception as error:
            raise Stuck(_reason(trace, error)) from error

    token = handover.tracer.set(hand_over)
    try:
        cases = list(every_case(follow, partial(TracedCode, claim)))
    finally:
        handover.tracer.reset(token)
    if not cases:
        raise Stuck("no instance meets the hypotheses")
    _require_no_list_of_sizes(cases)
    for case in cases:
        _lift_dimensions(case)
        parts = terms.subterms(itertools.chain(case.partial, *case.sides))
        if next(itertools.islice(parts, _MOST_TERMS, None), None):
            raise Stuck(f"the sides take more than {_MOST_TERMS:,} operations")
    return cases


def _call(function: Function, trace: Trace) -> Any:
    names = parameters(function)
    named = {name: value for name, value in trace.inputs.items() if name in names or "**" in names}
    return trace.code.call(function, **named)


def _assume(trace: Trace, text: str, test: Function) -> None:
    """A hypothesis that cannot be traced is left out, which only asks for more."""
    facts, lemmas, defined = len(trace.facts), len(trace.lemmas), set(trace.defined)
    try:
        met = bool(_call(test, trace))
        trace.check()
    except Exception:
        del trace.facts[facts:], trace.lemmas[lemmas:]
        trace.defined, trace.refusal = defined, None
        trace.unread.append(text)
        return
    if not met:
        raise Excluded


def _reason(trace: Trace, error: Exception) -> str:
    """Why the trace ended, and on which line of the claim's own code."""
    text = str(trace.refusal or error)
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if _OURS not in path.parents and "site-packages" not in path.parts and path.is_file():
            return f"{text} ({path.name}:{frame.lineno})"
    return text


def entries(side: Any) -> list[Any]:
    """The numbers and traced arrays that make up a side."""
    if isinstance(side, list | tuple | np.ndarray):
        items = side.flat if isinstance(side, np.ndarray) else side
        return [entry for item in items for entry in entries(item)]
    return [side]


def _pairs(left: Any, right: Any) -> list[tuple[Term, Term]]:
    lefts, rights = ([term_of(entry) for entry in entries(side)] for side in (left, right))
    count = max(len(lefts), len(rights))
    lefts, rights = (side * count if len(side) == 1 else side for side in (lefts, rights))
    if len(lefts) != len(rights):
        refuse("the sides are made of different pieces")
    return list(zip(lefts, rights, strict=True))


def children(value: Any) -> Mapping[Any, Any] | None:
    """The parts of a container in an instance."""
    if is_record(value):
        return fields_of(value)
    if isinstance(value, np.ndarray):
        return {", ".join(map(str, at)): entry for at, entry in np.ndenumerate(value)}
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else None


def rebuilt(container: Any, parts: Mapping[Any, Any]) -> Any:
    """A container of the same kind with other parts."""
    if is_record(container):
        return type(container)(**parts)
    if isinstance(container, np.ndarray):
        filled = container.astype(object)
        for at, part in zip(np.ndindex(container.shape), parts.values(), strict=True):
            filled[at] = part
        return filled
    return dict(parts) if isinstance(container, Mapping) else type(container)(parts.values())


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if (parts := children(value)) is None:
        yield name, value
        return
    by_name = is_record(value) or isinstance(value, Mapping)
    for key, part in parts.items():
        yield from leaves(part, str(key) if by_name else f"{name}[{key}]")


def dimensions(trace: Trace) -> list[Term]:
    """The variables that the size of some array depends on."""
    parts = [*trace.variables, *trace.facts, *trace.partial, *itertools.chain(*trace.sides)]
    return terms.variables(*(size for part in terms.subterms(parts) for size in part.shape))


def _lift_dimensions(trace: Trace) -> None:
    """Drop the cap on each dimension, and any list of its values. Only the search needs them."""
    for size in dimensions(trace):
        drawn = size.data
        if drawn.high and drawn.high.op == "number":
            cap = terms.less(size, drawn.high, strict=False)
            trace.ranges = [condition for condition in trace.ranges if condition is not cap]
        if drawn.values and not drawn.low:
            drawn.low = terms.number(min(drawn.values))
            trace.ranges = [fact for fact in trace.ranges if terms.variables(fact) != [size]]
            trace.ranges.append(terms.less(drawn.low, size, strict=False))
        drawn.values = ()


def _name_variables(trace: Trace) -> None:
    taken = set(trace.inputs)
    for name, leaf in leaves(trace.inputs):
        if isinstance(leaf, Tracer) and leaf.term.op == "variable" and not leaf.term.data.name:
            while any(other.data.name == name for other in trace.variables):
                name += "′"
            leaf.term.data.name = name
            taken.add(name)
    sizes = dimensions(trace)
    for variable in trace.variables:
        letter = "d" if variable in sizes else "u"
        letters = [letter] * (sizes == [variable])
        numbered = (f"{letter}{count}" for count in itertools.count(1))
        free = (name for name in itertools.chain(letters, numbered) if name not in taken)
        variable.data.name = variable.data.name or next(free)
        taken.add(variable.data.name)


def _require_no_list_of_sizes(cases: list[Trace]) -> None:
    """Following each size on a list would prove a few dimensions, and not all."""
    sizes = set()
    for case in cases:
        arrays = [leaf for _, leaf in leaves(case.inputs) if isinstance(leaf, Tracer)]
        fixed = [size.data for leaf in arrays for size in leaf.term.shape if size.op == "number"]
        if written := [name for name, _ in leaves(case.inputs) if "[" in name] or fixed:
            sizes.add((tuple(written), tuple(fixed)))
    if len(sizes) > 1:
        raise Unreadable("the size of an array is chosen from a list")
