"""An instance drawn again with the author's `map`, `filter` and bounds free of rounding."""

import copy
import dataclasses
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.internal.conjecture.data import ConjectureData

from checker import exact
from checker.claims.claim import Claim, Inputs
from checker.claims.plain import to_key
from checker.engines.cube import Cube, as_asked, simplest
from checker.engines.judging import Comparison
from checker.engines.leaves import converted, leaves
from checker.engines.provider import SHORTCUTS
from checker.engines.rigorous import as_meant, refusal, vetted, without_rounding
from checker.engines.search.bounds import Bounds
from checker.engines.unrounded import Sourced, origins
from checker.engines.unrounded.equivalents import holds_floats
from checker.engines.unrounded.meanings import is_finite_float
from checker.exact import Real, Undecided
from checker.exact.interval import Interval
from checker.exact.rounding import Ledger, watch_rounding

Place = tuple[Sequence[float], float | Sequence[float]]
"""A point of the cube, and the leeway with which it was rounded."""


@dataclasses.dataclass(frozen=True)
class Choices:
    """Those from which Hypothesis made an instance."""

    made: Sequence[Any]


# Where each of Hypothesis's strategies keeps the author's function.
_FUNCTIONS = {
    "MappedStrategy": "pack",
    "FlatMapStrategy": "expand",
    "BuildsStrategy": "target",
    "CompositeStrategy": "definition",
}


class _Drawing(Sourced):
    """Notes whether an exact number stood in for a float, and hands Hypothesis its own kinds."""

    def __init__(self, claim: Claim) -> None:
        super().__init__(claim)
        self.has_lifted, self.bounds = False, Bounds(self)

    def _watched(self, value: Any) -> Any:
        self.has_lifted = self.has_lifted or isinstance(value, Real)
        return value

    def literal(self, text: str, value: float) -> Any:
        return self._watched(super().literal(text, value))

    def binary(self, name: str, left: Any, right: Any) -> Any:
        return self._watched(super().binary(name, left, right))

    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if function is st.floats or function is st.fractions:
            bound = partial(_plain, exact.floats if function is st.floats else Real.as_fraction)
            ends = [each for each in (*args, *kwargs.values()) if isinstance(each, Real | int)]
            self.bounds.passed.update(map(exact.floats, ends))
            return function(*map(bound, args), **{key: bound(each) for key, each in kwargs.items()})
        owner = getattr(function, "__self__", None)
        is_hypothesis = getattr(function, "is_hypothesis_strategy_function", False)
        if is_hypothesis or isinstance(owner, st.SearchStrategy):
            return function(*args, **kwargs)
        if isinstance(owner, Random | np.random.Generator | np.random.RandomState):
            # Data from a seed are drawn numbers, and approximate nothing.
            plain = partial(converted, convert=partial(_plain, exact.floats))
            return _drawn(function(*plain(args), **plain(kwargs)))
        return self._watched(super().call(function, *args, **kwargs))


def _plain(convert: Callable[[Real], Any], bound: Any) -> Any:
    return convert(bound) if isinstance(bound, Real) else bound


class _UnroundedCube(Cube):
    def __init__(self, claim: Claim) -> None:
        super().__init__(claim.given)
        self.code = _Drawing(claim)

    def draw(self, strategy: Any, *_: Any, **__: Any) -> Any:
        kind = type(strategy).__name__
        if kind in ("SampledFromStrategy", "JustStrategy"):
            return self.provided(self._choice(strategy))
        if kind == "FilteredStrategy":
            tests = [self._routed(test) for test in strategy.flat_conditions]
            changes = {"condition": lambda value: all(test(value) for test in tests)}
        elif kind in _FUNCTIONS and _is_authors(function := getattr(strategy, _FUNCTIONS[kind])):
            routed = self._composite if kind == "CompositeStrategy" else self._routed
            changes = {_FUNCTIONS[kind]: routed(function)}
        else:
            value = self._as_it_is(strategy)
            self.code.bounds.hold(value, _ends(strategy))
            return value
        return SHORTCUTS[kind](self, SimpleNamespace(**vars(strategy) | changes))

    def _as_it_is(self, strategy: Any) -> Any:
        return super().draw(strategy)

    def _routed(self, function: Any) -> Any:
        def routed(*args: Any, **kwargs: Any) -> Any:
            return self._made(self.code.call(function, *_drawn(args), **_drawn(kwargs)))

        return routed if _is_authors(function) else function

    def _composite(self, definition: Any) -> Any:
        def routed(_: Any, *args: Any, **kwargs: Any) -> Any:
            args, kwargs = self._stored((args, kwargs), definition.__name__)
            draw = _Draw(lambda strategy: _drawn(self.draw(strategy)))
            return self._made(self.code.call(definition, draw, *args, **kwargs))

        return routed

    def _choice(self, strategy: Any) -> Any:
        """`sampled_from` and `just` keep their own list of maps and filters."""
        twin = copy.copy(strategy)
        steps = strategy._transformations
        twin._transformations = [(name, self._routed(f), *rest) for name, f, *rest in steps]
        twin._transform = lambda element, **options: type(twin)._transform(
            twin, self._stored(element, "sampled_from", "just"), **options
        )
        return twin

    def _stored(self, value: Any, *callees: str) -> Any:
        recalled = self.code.recalled(value, origins.of_arguments, callees, self.code.home)
        if recalled is not value:
            self.code.has_lifted = True
        return self.code.noted(recalled)

    def _made(self, value: Any) -> Any:
        """A float that is left came out of a library, or out of a function without source."""
        if holds_floats(value) and self.code.unread:
            self.code.trusted.append("")
            return value
        return self.code.noted(value)

    def numbers(self, interval: Interval, count: int) -> Any:
        values = super().numbers(interval, count)
        for value in values:
            self.code.bounds.hold(value, interval.asked)
        return values


class _Repeating(_UnroundedCube):
    """Makes Hypothesis's choices again, in place of reading a point."""

    def __init__(self, claim: Claim, choices: Choices) -> None:
        super().__init__(claim)
        self.is_ours, self._choices = False, ConjectureData.for_choices(choices.made)
        self._choices.draw = self.draw  # type: ignore[method-assign]
        self._context.data = self._choices

    def provided(self, strategy: Any) -> Any:
        strategy.validate()
        return strategy.do_draw(self._choices)

    def _as_it_is(self, strategy: Any) -> Any:
        return self.provided(strategy)


def _ends(strategy: Any) -> Sequence[Any]:
    match type(strategy).__name__:
        case "IntegersStrategy":
            return strategy.start, strategy.end
        case "FloatStrategy":
            return as_asked(strategy.min_value, strategy.max_value)
        case "Rationals":
            ends: Sequence[Any] = strategy.interval.asked
            return ends
    return ()


class _Draw:
    """Is not a function, so that the translation passes it on as it is."""

    def __init__(self, draw: Callable[[Any], Any]) -> None:
        self._draw = draw

    def __call__(self, strategy: Any, *_: Any, **__: Any) -> Any:
        return self._draw(strategy)


def _is_authors(function: Any) -> bool:
    """Whether the author chose it. `np.array` and `math.sqrt` count."""
    return (getattr(function, "__module__", None) or "").partition(".")[0] != "hypothesis"


def _drawn(value: Any) -> Any:
    return as_meant(value, is_computed=False, keeping=Fraction)


def confirmed(claim: Claim, drawn: Inputs, place: Place | Choices, seen: Comparison) -> Comparison:
    """A violation, if it also shows at the instance that `given` means at that place."""
    ledger = Ledger(wary=True)
    try:
        with watch_rounding(ledger):
            if isinstance(place, Choices):
                cube: _UnroundedCube = _Repeating(claim, place)
                inputs = cube.instance()
            else:
                cube = _UnroundedCube(claim)
                inputs = cube.instance(place[0], simplest, place[1])
    except Undecided as reason:
        return _unconfirmed(seen, f"Drawn again without rounding, {reason}.")
    except (TypeError, AttributeError, ValueError, ZeroDivisionError) as error:
        return _unconfirmed(seen, refusal("given", error))
    bounds = cube.code.bounds
    if bounds.crossed is not None:
        return _unconfirmed(
            seen,
            f"The bound {bounds.crossed} in given may have been computed in floats, so that "
            "instance may lie outside of the domain. Compute the bound with checker.exact.",
        )
    is_lifted = cube.code.has_lifted or any(isinstance(x, Real) for x in leaves(inputs))
    is_same = not is_lifted and inputs is not None and to_key(inputs) == to_key(drawn)
    if isinstance(place, Choices) and not (is_lifted or is_same):
        return _unconfirmed(seen, "Drawn again without rounding, given makes another instance.")
    if inputs is None:
        return Comparison("unmet", note="a filter in given, without rounding")
    if (seen := vetted(claim, seen, cube.code, ledger)).state != "violated":
        return seen
    if bounds.unknown is not None and not seen.cause:
        cause = (
            f"The bound {bounds.unknown} in given could not be worked out without rounding, and "
            "was trusted to three digits. Make it a Fraction for exact evidence."
        )
        seen = dataclasses.replace(seen, cause=cause)
    return seen if is_same else _again(claim, inputs, seen)


def confirmed_example(claim: Claim, example: Inputs, seen: Comparison) -> Comparison:
    """A violation, if it also shows at what the source of a listed example means."""
    code = Sourced(claim)
    meant = code.recalled(example, origins.of_examples, code.home)
    if left := {float(leaf) for leaf in leaves(meant) if is_finite_float(leaf)}:
        is_rounded = left & code.meanings(origins.of_examples, code.home).numbers.keys()
        (code.computed if is_rounded else code.trusted).append(Path(claim.location).name)
    seen = vetted(claim, seen, code, Ledger())
    return seen if meant is example or seen.state != "violated" else _again(claim, meant, seen)


def _again(claim: Claim, inputs: Inputs, seen: Comparison) -> Comparison:
    again = without_rounding(claim, inputs, (), seen)
    return seen if again.state == "violated" else again


def _unconfirmed(seen: Comparison, cause: str) -> Comparison:
    return dataclasses.replace(seen, state="unconfirmed", cause=cause)
