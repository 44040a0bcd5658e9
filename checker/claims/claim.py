"""A claim: data plus one small function."""

import hashlib
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from checker.claims.plots import Panel, Picture
from checker.claims.result import Kind, Statement
from checker.claims.run import Run, portable

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Cost = Literal["constant", "linear", "quadratic", "cubic"]
Range = tuple[float, float]
Inputs = Mapping[str, Any]
Function = Callable[..., Any]
if TYPE_CHECKING:
    Given = Mapping[str, SearchStrategy[Any]] | SearchStrategy[Any]


@cache
def parameters(function: Function) -> tuple[str, ...]:
    """The names that a function takes; "**" stands for any."""
    return tuple(
        "**" if parameter.kind is parameter.VAR_KEYWORD else name
        for name, parameter in inspect.signature(function).parameters.items()
    )


def call(function: Function, inputs: Inputs) -> Any:
    """Call a function of a claim with those inputs that it names."""
    names = parameters(function)
    if "**" in names:
        return function(**inputs)
    return function(**{name: inputs[name] for name in names if name in inputs})


@dataclass(frozen=True)
class Form:
    """A way of stating something. Reports group forms by `kind`."""

    name: str
    kind: Kind
    options: Any
    """A TypedDict of what its decorator takes."""
    engine: str
    """`module:class`, so that listing claims loads no engine."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Experiment:
    """A source of draws on a ladder of sizes. Claims on one experiment share its draws."""

    name: str
    draw: Function
    given: "Given"
    cost: Cost = "cubic"
    smallest: int = 1
    size_name: str = "size"


class Mutation(Struct, frozen=True):
    """A planted error.

    `scale` moves the right side by `amount` of its size, `tighten` moves it towards the left
    side, `flip` negates it and `hasten` multiplies it by size^(-amount). `undercut` puts it that
    share beyond the left side, however loose it was.
    """

    change: Literal["scale", "tighten", "flip", "hasten", "undercut"]
    amount: float = 0.0
    share: float = 1.0
    """Of the settings, picked by a hash. The others keep the true statement."""
    along: tuple[str, int] | None = None
    """The parameter of `over` that plays the size, and the power to which it is raised."""

    def touches(self, key: str) -> bool:
        return int.from_bytes(hashlib.blake2b(portable(key)).digest()[:4]) < self.share * 2**32

    def size(self, point: Iterable[tuple[str, float]]) -> float:
        name, power = self.along or ("size", 1)
        return float(dict(point)[name]) ** power if self.change == "hasten" else 1.0

    def apply(self, right: Any, size: Any) -> Any:
        """The wrong right side. `size` is that of the sides or, to hasten, that of the problem."""
        match self.change:
            case "flip":
                return -right
            case "hasten":
                return right * size**-self.amount
        return right + (self.amount if self.change == "scale" else -self.amount) * size


@dataclass(frozen=True, kw_only=True, eq=False)
class Claim:
    """Built by the decorators of `checker`; docs/writing-claims.md explains each option."""

    id: str
    form: Form
    statement: Statement
    sides: Function
    location: str
    """`file:line` of the definition, for messages."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """As declared, but for the erratum. A form's own options need no field below."""
    given: "Given" = field(default_factory=dict)
    assuming: Mapping[str, Function] = field(default_factory=dict)
    examples: Sequence[Inputs] = ()
    symbolic: "Inputs | Callable[[], Inputs] | Given | None" = None
    library: Function | None = None
    explain: Function | None = None
    floats: bool | float = False
    exists: "Given" = field(default_factory=dict)
    strict: bool = False
    two_sided: bool = False
    experiment: Experiment | None = None
    cost: Cost = "cubic"
    over: Mapping[str, Range] = field(default_factory=dict)
    unknown: str = ""
    smallest: int = 1
    fine: bool | None = None
    quantile: float = 0.5
    size_name: str = "size"
    entries: Sequence[str] | Function | None = None
    in_symbols: Function | None = None
    reason: str = ""
    mutation: Mutation | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.sides(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<claim {self.id}>"

    @property
    def kind(self) -> Kind:
        return self.form.kind

    def unmet_hypothesis(self, inputs: Inputs) -> str | None:
        return next((text for text, met in self.assuming.items() if not call(met, inputs)), None)


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure:
    """A figure of a paper, not yet computed."""

    id: str
    title: str
    caption: str
    panels: Callable[..., Sequence[Panel]]
    location: str

    def compute(self, run: Run) -> Picture:
        inputs = {"rng": run.stream("figure", self.id), "level": run.budget.level}
        return Picture(self.id, self.title, self.caption, list(call(self.panels, inputs)))
