"""The record of one pass through a claim's strategies, hypotheses and function."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from checker.claims.result import Step
from checker.engines.unrounded import Unrounded
from checker.provers.terms import Shape, Stuck, Term, Variable, negation, variable

# Each way through `given` and `assuming` costs a trace, and each that is not excluded a proof.
_MOST_PATHS = 300
_MOST_CASES = 32


class Excluded(BaseException):
    """This way through `given` and `assuming` leads to no instance."""


@dataclass
class Trace:
    """One case of a claim: what may be assumed, and what is then to be shown."""

    choices: list[int]
    """The way to take at each fork. Forks beyond these take their first."""
    code: Unrounded
    """Calls the functions of the claim."""
    ways: list[int] = field(default_factory=list)
    variables: list[Term] = field(default_factory=list)
    ranges: list[Term] = field(default_factory=list)
    """Conditions on the variables, from their strategies."""
    facts: list[Term] = field(default_factory=list)
    """Conditions from hypotheses, and from the forks taken."""
    defined: set[Term] = field(default_factory=set)
    """Quotients, inverses and the like that every instance has already computed."""
    partial: list[Term] = field(default_factory=list)
    """Those that the function computes, used or not. Each must be shown to exist."""
    lemmas: list[Term] = field(default_factory=list)
    inputs: dict[str, Any] = field(default_factory=dict)
    sides: list[tuple[Term, Term]] = field(default_factory=list)
    notes: list[Step] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """The hypotheses that could not be traced, and so are not used."""
    stage: Literal["given", "assuming", "function"] = "given"
    refusal: Stuck | None = None
    """Kept here so that no `except` in the claim's code can hide it."""

    @property
    def in_function(self) -> bool:
        return self.stage == "function"

    def choose(self, count: int) -> int:
        if self.in_function:
            refuse("the function branches")
        if len(self.ways) == len(self.choices):
            self.choices.append(0)
        self.ways.append(count)
        return self.choices[len(self.ways) - 1]

    def fork(self, condition: Term) -> bool:
        """Follow one outcome of a test in `given` or `assuming`. Another trace takes the other."""
        if condition in self.facts or negation(condition) in self.facts:
            return condition in self.facts
        holds = self.choose(2) == 0
        self.facts.append(condition if holds else negation(condition))
        return holds

    def restrict(self, test: Callable[[], Any]) -> None:
        """To the draws that pass a filter."""
        known = len(self.facts)
        if not test():
            raise Excluded
        self.ranges += self.facts[known:]
        del self.facts[known:]

    def new(self, described: Variable, shape: Shape = ()) -> Term:
        self.variables.append(variable(described, shape))
        return self.variables[-1]

    def computes(self, term: Term) -> Term:
        """Record an operation that may have no value."""
        if self.in_function:
            self.partial.append(term)
        else:
            self.defined.add(term)
        return term

    def check(self) -> None:
        if self.refusal:
            raise self.refusal


active: ContextVar[Trace | None] = ContextVar("trace", default=None)


def current() -> Trace:
    if (trace := active.get()) is None:
        raise Stuck("a traced value was kept after its trace")
    return trace


def refuse(reason: str) -> NoReturn:
    trace = current()
    trace.refusal = trace.refusal or Stuck(reason)
    raise trace.refusal


@contextmanager
def ending_on_error() -> Iterator[None]:
    """An error may be due to a tracer, so what an `except` does next says nothing of numbers."""
    try:
        yield
    except Exception as error:
        trace, text = current(), str(error).partition("\n")[0].rstrip(".")
        reason = (
            error
            if isinstance(error, Stuck)
            else Stuck(f"tracing raised {type(error).__name__}: {text}")
        )
        trace.refusal = trace.refusal or reason
        raise


def every_case(follow: Callable[[Trace], None], code: Callable[[], Unrounded]) -> Iterator[Trace]:
    """Run `follow` once for each way through its forks."""
    choices: list[int] = []
    cases = 0
    for _ in range(_MOST_PATHS):
        trace = Trace(choices, code())
        token = active.set(trace)
        try:
            follow(trace)
            cases += 1
            excluded = False
        except Excluded:
            excluded = True
        finally:
            active.reset(token)
        trace.check()
        if cases > _MOST_CASES:
            break
        if not excluded:
            yield trace
        open_forks = [at for at, count in enumerate(trace.ways) if choices[at] + 1 < count]
        if not open_forks:
            return
        choices = [*choices[: open_forks[-1]], choices[open_forks[-1]] + 1]
    raise Stuck("given and assuming split into too many cases")
