"""The decorators that turn a function into a claim."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack, get_args

import msgspec

from checker.claims.claim import Claim, Cost, Experiment, Figure, Form, Function, Inputs
from checker.claims.errors import ClaimError
from checker.claims.result import Erratum, Kind, Statement, Tier

if TYPE_CHECKING:
    from checker.claims.claim import Given

REGISTRY = "__ridgecheck__"
"""The module attribute that lists what was defined while the module ran."""

Decorator = Callable[[Function], Claim]
Defined = TypeVar("Defined", Claim, Figure)


class Options(TypedDict, total=False):
    title: str
    cite: str
    formula: str
    tier: Tier
    uses: Sequence[str]
    reading: str
    scope: str
    erratum: Erratum | None
    given: "Given"
    assuming: Mapping[str, Function]
    examples: Sequence[Inputs]


class ExactOptions(Options, total=False):
    symbolic: Inputs | Callable[[], Inputs] | None
    library: Function | None
    explain: Function | None


class InequalityOptions(ExactOptions, total=False):
    strict: bool


class TailOptions(Options, total=False):
    two_sided: bool


class LadderOptions(Options, total=False):
    experiment: Experiment
    cost: Cost
    smallest: int


class LimitOptions(LadderOptions, total=False):
    fine: bool


class RateOptions(LadderOptions, TailOptions, total=False):
    quantile: float


class AnyOptions(InequalityOptions, LimitOptions, RateOptions, total=False):
    pass


_OPTIONS: dict[Form, Any] = {
    "identity": ExactOptions,
    "inequality": InequalityOptions,
    "tail": TailOptions,
    "limit": LimitOptions,
    "rate": RateOptions,
    "unchecked": Options,
}


def identity(id: str, **options: Unpack[ExactOptions]) -> Decorator:
    """Claim that left = right, for a function that returns `(left, right)`."""
    return _decorator(id, "identity", "identity", options)


def inequality(id: str, **options: Unpack[InequalityOptions]) -> Decorator:
    """Claim that left ≤ right, for a function that returns `(left, right)`."""
    return _decorator(id, "inequality", "inequality", options)


def tail(id: str, **options: Unpack[TailOptions]) -> Decorator:
    """Claim that left ≤ right (left = right if `two_sided`) for probabilities or means."""
    return _decorator(id, "tail", "tail", options)


def limit(id: str, **options: Unpack[LimitOptions]) -> Decorator:
    """Claim that (left − right) / scale tends to 0 in probability as `size` grows."""
    return _decorator(id, "limit", "rate", options)


def rate(id: str, **options: Unpack[RateOptions]) -> Decorator:
    """Claim that left ≤ C·right with high probability, for a C that is free of `size`."""
    return _decorator(id, "rate", "rate", options)


def unchecked(id: str, *, kind: Kind, reason: str, **options: Unpack[Options]) -> Claim:
    """Record a statement that has no computable special case, and why."""
    return _decorator(id, "unchecked", kind, options, reason)(lambda: None)


def corrected(original: Claim, **changes: Unpack[AnyOptions]) -> Decorator:
    """Define `<id>.corrected`, which keeps every option of the original that is not changed.

    `assuming` adds to the original's hypotheses. Where only those change, the sides can stay:
    `corrected(claim, assuming=...)(claim)`.
    """
    inherited = {field.name: getattr(original, field.name) for field in fields(original)}
    inherited |= msgspec.structs.asdict(original.statement)
    options = {
        **{name: inherited[name] for name in _OPTIONS[original.form].__optional_keys__},
        "title": f"{original.statement.title}, corrected",
        "erratum": None,
        "uses": (),
        **changes,
        "assuming": {**original.assuming, **changes.get("assuming", {})},
    }
    if "given" in changes and "examples" not in changes:
        options["examples"] = ()
    return _decorator(f"{original.id}.corrected", original.form, original.kind, options)


def experiment(
    name: str, *, given: "Given | None" = None, cost: Cost = "cubic", smallest: int = 1
) -> Callable[[Function], Experiment]:
    """Name a function `(rng, size, ...)` whose draws several claims will read."""
    return lambda draw: Experiment(
        name=name, draw=draw, given={} if given is None else given, cost=cost, smallest=smallest
    )


def figure(id: str, *, title: str, caption: str) -> Callable[[Function], Figure]:
    """Add the panels that a function `(rng, level)` returns to the report."""
    return lambda panels: _register(
        Figure(id=id, title=title, caption=caption, panels=panels, location=_caller())
    )


def _decorator(
    id: str, form: Form, kind: Kind, options: Mapping[str, Any], reason: str = ""
) -> Decorator:
    location = _caller()
    if problem := _mistake(id, form, options):
        raise ClaimError(f"{location}: {problem}")
    return partial(_define, options, id=id, form=form, kind=kind, location=location, reason=reason)


def _define(options: Mapping[str, Any], sides: Function, **fixed: Any) -> Claim:
    sides = sides.sides if isinstance(sides, Claim) else sides
    told = {name: options[name] for name in Statement.__struct_fields__ if name in options}
    told.setdefault("title", (inspect.getdoc(sides) or fixed["id"]).partition("\n")[0].rstrip("."))
    told["uses"] = tuple(told.get("uses", ()))
    claim = Claim(
        statement=Statement(**told, hypotheses=tuple(options.get("assuming", ()))),
        sides=sides,
        **fixed,
        **{name: value for name, value in options.items() if name not in told},
    )
    if shared := claim.experiment:
        claim = replace(claim, given=shared.given, cost=shared.cost, smallest=shared.smallest)
    return _register(claim)


def _mistake(id: object, form: Form, options: Mapping[str, Any]) -> str | None:
    if not isinstance(id, str) or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,119}", id):
        return f'{id!r} is not an id. Use letters, digits, dots and dashes: @{form}("my.lemma-1").'
    allowed = _OPTIONS[form].__optional_keys__
    if unknown := sorted(set(options) - allowed):
        return f"@{form} has no option {unknown[0]!r}. It takes {', '.join(sorted(allowed))}."
    assuming = options.get("assuming", {})
    if not isinstance(assuming, Mapping) or not all(map(callable, assuming.values())):
        return 'assuming must map each hypothesis to a test, such as {"x > 0": lambda x: x > 0}.'
    if isinstance(options.get("uses"), str):
        return f"uses must be a list of ids: write uses=[{options['uses']!r}]."
    if not all(isinstance(example, Mapping) for example in options.get("examples", ())):
        return 'examples must be a list of dictionaries, such as [{"n": 3}].'
    if not isinstance(options.get("erratum"), Erratum | None):
        return 'erratum must be an Erratum, such as Erratum("typo", "A sign is lost.").'
    if not 0 < options.get("quantile", 0.5) < 1:
        return f"quantile must lie between 0 and 1, not at {options['quantile']}."
    for name, choices in (("cost", get_args(Cost)), ("tier", get_args(Tier))):
        if options.get(name, choices[0]) not in choices:
            return f"{name} must be one of {choices}, not {options[name]!r}."
    return None


def _caller() -> str:
    frame = inspect.currentframe()
    while frame and frame.f_globals is globals():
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
