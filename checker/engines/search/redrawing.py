"""An instance drawn again with the author's `map`, `filter` and bounds free of rounding."""

import copy
import dataclasses
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from random import Random
from types import SimpleNamespace
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checker import exact
from checker.claims.claim import Claim
from checker.engines.cube import Cube, Fill, as_asked, simplest
from checker.engines.judging import Comparison
from checker.engines.leaves import converted, leaves
from checker.engines.provider import SHORTCUTS
from checker.engines.rigorous import as_meant, refusal, vetted, without_rounding
from checker.engines.unrounded import Sourced, origins
from checker.engines.unrounded.equivalents import holds_floats
from checker.exact import Real, Undecided
from checker.exact.interval import Interval
from checker.exact.rounding import Ledger, simple_rational, watch_rounding

Place = tuple[Sequence[float], float | Sequence[float]]
"""A point of the cube, and the leeway with which it was rounded."""

# Where each of Hypothesis's strategies keeps the author's function.
_FUNCTIONS = {
    "MappedStrategy": "pack",
    "FlatMapStrategy": "expand",
    "BuildsStrategy": "target",
    "CompositeStrategy": "definition",
}


class _Drawing(Sourced):
    """Notes whether an exact number stood in for a float, and hands Hypothesis its own kinds."""

    has_lifted = False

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
        self.code, self.has_authors_code = _Drawing(claim), False
        self.doubtful_bound: float | None = None
        """A bound that was rounded, and that a drawn number may lie beyond."""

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
            return super().draw(strategy)
        return SHORTCUTS[kind](self, SimpleNamespace(**vars(strategy) | changes))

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
        self.has_authors_code = True
        if holds_floats(value) and self.code.unread:
            self.code.trusted.append("")
            return value
        return self.code.noted(value)

    def whole(self, least: int | None, most: int | None, simplest: int = 0) -> int:
        if (value := super().whole(least, most, simplest)) in (least, most):
            self.code.whole(value, self.code.home)
        return value

    def real(self, low: float, high: float, least_size: float) -> float:
        value = super().real(low, high, least_size)
        self._hold_to(as_asked(low, high), value)
        return value

    def number(self, interval: Interval) -> Any:
        value = super().number(interval)
        self._hold_to(interval.asked, value)
        return value

    def _hold_to(self, ends: Sequence[Any], value: float | Fraction) -> None:
        for end, direction in zip(ends, (1, -1), strict=False):
            if not isinstance(end, float) or end not in self._bounds:
                continue
            meant, spelled = self._bounds[end], simple_rational(end)
            if meant is None and spelled is None:  # it was moved inwards, as rounded
                continue
            if meant is not None and meant.is_rational and meant == spelled:
                continue
            self.code.has_lifted = True
            if meant is None or not (direction * (_drawn(value) - meant)).value >= 0:
                self.doubtful_bound = end

    @cached_property
    def _bounds(self) -> dict[float, Real | None]:
        return self.code.meanings(
            origins.of_arguments, ("floats", "rationals"), self.code.home
        ).numbers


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


def confirmed(claim: Claim, place: Place, seen: Comparison) -> Comparison:
    """A violation, if it also shows at the instance that `given` means at that place."""
    cube, ledger = _UnroundedCube(claim), Ledger(wary=True)
    try:
        with watch_rounding(ledger):
            inputs = cube.instance(place[0], simplest, place[1])
    except Undecided as reason:
        return _unconfirmed(seen, f"Drawn again without rounding, {reason}.")
    except (TypeError, AttributeError, ValueError, ZeroDivisionError) as error:
        return _unconfirmed(seen, refusal("given", error))
    if cube.doubtful_bound is not None:
        return _unconfirmed(
            seen,
            f"The bound {cube.doubtful_bound} in given may have been computed in floats, so that "
            "instance may lie outside of the domain. Compute the bound with checker.exact.",
        )
    if inputs is None:
        return Comparison("unmet", note="a filter in given, without rounding")
    if (seen := vetted(claim, seen, cube.code, ledger)).state != "violated":
        return seen
    if not cube.code.has_lifted and not any(isinstance(x, Real) for x in leaves(inputs)):
        return seen
    again = without_rounding(claim, inputs, (), seen)
    return seen if again.state == "violated" else again


def _unconfirmed(seen: Comparison, cause: str) -> Comparison:
    return dataclasses.replace(seen, state="unconfirmed", cause=cause)


def may_round(claim: Claim, has_floats: bool) -> bool:
    """Whether floats take part in `given` beyond being drawn, for an instance with or without."""
    cube, rng, ledger = _UnroundedCube(claim), Random(0), Ledger(wary=True)
    # It gives itself away at the ends, or at a generic point.
    fills: list[Fill] = [lambda axis: 0.0, lambda axis: 1.0, lambda axis: rng.random()]
    try:
        with watch_rounding(ledger):
            drawn = [cube.instance((), fill) for fill in fills]
    except (TypeError, AttributeError, ValueError, ArithmeticError):
        return True
    # Nothing is known if a filter refused them all, nor of a branch that they did not take.
    if not any(drawn) or (has_floats and cube.has_authors_code):
        return True
    code = cube.code
    has_reals = any(isinstance(leaf, Real) for leaf in leaves(drawn))
    return bool(code.has_lifted or has_reals or code.computed or code.trusted or ledger.spelled)
