"""The forms that a claim can take. Each decorator registers its options and its engine."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict, Unpack

from checker.claims.claim import Claim, Cost, Experiment, Form, Function, Inputs, Range
from checker.claims.define import Decorator, decorator
from checker.claims.result import Erratum, Kind, Tier

if TYPE_CHECKING:
    from checker.claims.claim import Given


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
    entries: Sequence[str] | Function
    in_symbols: Function | None


class ExactOptions(Options, total=False):
    symbolic: "Inputs | Callable[[], Inputs] | Given | None"
    library: Function | None
    explain: Function | None
    floats: bool | float
    exists: "Given"


class InequalityOptions(ExactOptions, total=False):
    strict: bool


class BoundOptions(Options, total=False):
    two_sided: bool
    over: Mapping[str, Range]


class TailOptions(BoundOptions, total=False):
    unknown: str


class LadderOptions(Options, total=False):
    experiment: Experiment
    size_name: str
    cost: Cost
    smallest: int


class LimitOptions(LadderOptions, total=False):
    fine: bool


class RateOptions(LadderOptions, BoundOptions, total=False):
    quantile: float


class AnyOptions(InequalityOptions, LimitOptions, RateOptions, TailOptions, total=False):
    pass


FORMS = {
    form.name: form
    for form in (
        Form("identity", "identity", ExactOptions, "checker.engines.search:Identity"),
        Form("inequality", "inequality", InequalityOptions, "checker.engines.search:Inequality"),
        Form("tail", "tail", TailOptions, "checker.engines.tails.tail:Tail"),
        Form("limit", "rate", LimitOptions, "checker.engines.scaling.limit:Limit"),
        Form("rate", "rate", RateOptions, "checker.engines.scaling.rate:Rate"),
    )
}


def identity(id: str, **options: Unpack[ExactOptions]) -> Decorator:
    """Claim that left = right, for a function that returns `(left, right)`."""
    return decorator(id, FORMS["identity"], options)


def inequality(id: str, **options: Unpack[InequalityOptions]) -> Decorator:
    """Claim that left ≤ right, for a function that returns `(left, right)`."""
    return decorator(id, FORMS["inequality"], options)


def tail(id: str, **options: Unpack[TailOptions]) -> Decorator:
    """Claim that left ≤ right (left = right if `two_sided`) for probabilities or means."""
    return decorator(id, FORMS["tail"], options)


def limit(id: str, **options: Unpack[LimitOptions]) -> Decorator:
    """Claim that (left − right) / scale tends to 0 in probability as `size` grows."""
    return decorator(id, FORMS["limit"], options)


def rate(id: str, **options: Unpack[RateOptions]) -> Decorator:
    """Claim that left ≤ C·right with high probability, for a C that is free of `size`."""
    return decorator(id, FORMS["rate"], options)


def unchecked(id: str, *, kind: Kind, reason: str, **options: Unpack[Options]) -> Claim:
    """Record a statement that has no computable special case, and why."""
    form = Form("unchecked", kind, Options, "checker.engines.engine:Unchecked")
    return decorator(id, form, options, reason)(lambda: None)


def corrected(original: Claim, **changes: Unpack[AnyOptions]) -> Decorator:
    """Define `<id>.corrected`, which keeps every option of the original that is not changed.

    `assuming` adds to the original's hypotheses. Where only those change, the sides can stay:
    `corrected(claim, assuming=...)(claim)`.
    """
    options = {
        **original.options,
        "title": f"{original.statement.title}, corrected",
        "erratum": None,
        "uses": (),
        **changes,
        "assuming": {**original.assuming, **changes.get("assuming", {})},
    }
    if "given" in changes and "examples" not in changes:
        options["examples"] = ()
    return decorator(f"{original.id}.corrected", original.form, options)
