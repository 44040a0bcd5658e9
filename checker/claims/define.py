"""Turns a function and its options into a claim, an experiment or a figure."""

import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from checker.claims.claim import Claim, Cost, Experiment, Figure, Form, Function
from checker.claims.errors import ClaimError
from checker.claims.result import Erratum, Statement, Tier

if TYPE_CHECKING:
    from checker.claims.claim import Given

REGISTRY = "__ridgecheck__"
"""The module attribute that lists what was defined while the module ran."""

Decorator = Callable[[Function], Claim]
Defined = TypeVar("Defined", Claim, Figure)


def experiment(
    name: str,
    *,
    given: "Given | None" = None,
    cost: Cost = "cubic",
    smallest: int = 1,
    size_name: str = "size",
) -> Callable[[Function], Experiment]:
    """Name a function `(rng, size, ...)` whose draws several claims will read."""
    return lambda draw: Experiment(
        name=name,
        draw=draw,
        given={} if given is None else given,
        cost=cost,
        smallest=smallest,
        size_name=size_name,
    )


def figure(id: str, *, title: str, caption: str) -> Callable[[Function], Figure]:
    """Add the panels that a function `(rng, level)` returns to the report."""
    return lambda panels: _register(
        Figure(id=id, title=title, caption=caption, panels=panels, location=_caller())
    )


def decorator(id: str, form: Form, options: Mapping[str, Any], reason: str = "") -> Decorator:
    location = _caller()
    if problem := _mistake(id, form, options):
        raise ClaimError(f"{location}: {problem}")
    return partial(_define, options, id=id, form=form, location=location, reason=reason)


def _define(options: Mapping[str, Any], sides: Function, **fixed: Any) -> Claim:
    sides = sides.sides if isinstance(sides, Claim) else sides
    told = {name: options[name] for name in Statement.__struct_fields__ if name in options}
    told.setdefault("title", (inspect.getdoc(sides) or fixed["id"]).partition("\n")[0].rstrip("."))
    told["uses"] = tuple(told.get("uses", ()))
    claim = Claim(
        statement=Statement(**told, hypotheses=tuple(options.get("assuming", ()))),
        sides=sides,
        **fixed,
        options={name: value for name, value in options.items() if name != "erratum"},
        **{field.name: options[field.name] for field in fields(Claim) if field.name in options},
    )
    if shared := claim.experiment:
        claim = replace(claim, given=shared.given, cost=shared.cost, smallest=shared.smallest)
        claim = replace(claim, size_name=options.get("size_name", shared.size_name))
    return _register(claim)


def _mistake(id: object, form: Form, options: Mapping[str, Any]) -> str | None:
    if not isinstance(id, str) or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,119}", id):
        example = f'@{form.name}("my.lemma-1")'
        return f"{id!r} is not an id. Use letters, digits, dots and dashes: {example}."
    allowed = form.options.__optional_keys__
    if unknown := sorted(set(options) - allowed):
        return f"@{form.name} has no option {unknown[0]!r}. It takes {', '.join(sorted(allowed))}."
    assuming = options.get("assuming", {})
    if not isinstance(assuming, Mapping) or not all(map(callable, assuming.values())):
        return 'assuming must map each hypothesis to a test, such as {"x > 0": lambda x: x > 0}.'
    if isinstance(options.get("uses"), str):
        return f"uses must be a list of ids: write uses=[{options['uses']!r}]."
    if not all(isinstance(example, Mapping) for example in options.get("examples", ())):
        return 'examples must be a list of dictionaries, such as [{"n": 3}].'
    if not callable(options.get("in_symbols") or dict):
        return 'in_symbols must be a function, such as lambda noise_var: {"σ²": noise_var}.'
    if not isinstance(options.get("erratum"), Erratum | None):
        return 'erratum must be an Erratum, such as Erratum("typo", "A sign is lost.").'
    if not 0 < options.get("quantile", 0.5) < 1:
        return f"quantile must lie between 0 and 1, not at {options['quantile']}."
    if problem := _mistake_in_ranges(options):
        return problem
    for name, choices in (("cost", get_args(Cost)), ("tier", get_args(Tier))):
        if options.get(name, choices[0]) not in choices:
            return f"{name} must be one of {choices}, not {options[name]!r}."
    return None


def _mistake_in_ranges(options: Mapping[str, Any]) -> str | None:
    over, unknown, given = options.get("over", {}), options.get("unknown", ""), options.get("given")
    example = 'over={"n": (1, 4096), "t": (0.1, 10.0)}'
    if not isinstance(over, Mapping):
        return f"over must map each parameter to its range, such as {example}."
    for name, ends in over.items():
        numbers = isinstance(ends, Sequence) and all(isinstance(end, Real) for end in ends)
        if not (numbers and len(ends) == 2 and 0 < 4 * ends[0] <= ends[1] < math.inf):
            return (
                f"over[{name!r}] is {ends!r}. Give two positive numbers, the second at least four "
                f"times the first, as in {example}."
            )
    if not isinstance(unknown, str) or (unknown and not over):
        return f'unknown="C" names a constant, and needs what it is free of, such as {example}.'
    if unknown and options.get("two_sided"):
        return "A larger unknown constant must weaken the statement, so it cannot be two_sided."
    if twice := sorted({*over, unknown} & set(given if isinstance(given, Mapping) else ())):
        return f"{twice[0]!r} is drawn by given too. Name it in one place."
    return None


def _caller() -> str:
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else "<unknown>"


def _register(defined: Defined) -> Defined:
    # Listing it on the running module finds claims made in loops, or under a reused name.
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if frame:
        frame.f_globals.setdefault(REGISTRY, []).append(defined)
    return defined
