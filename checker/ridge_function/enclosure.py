"""Certified minima over boxes, by branch and bound in ball arithmetic."""

import heapq
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache, reduce
from typing import Any, NamedTuple

import sympy
from flint import arb

from checker.ridge_function.functions import decay, distance, half_line_form

Box = tuple[tuple[float, float], ...]
_Evaluator = Callable[[Mapping[Any, Any]], Any]

_MAX_SPLITS = 20_000
_BALL_METHODS = {"exp", "log", "sin", "cos", "atan", "erf", "asinh"}


class Minimum(NamedTuple):
    """The minimum lies between `certified` and `attained`."""

    certified: float
    attained: float


def enclose(expression: Any, argument: Any) -> Any:
    """A ball that contains an expression in `z` for every z in the ball `argument`."""
    halves = []
    for side in (1, -1):
        reach = side * argument
        if not reach < 0:
            reach = reach.nonnegative_part()
            shrunk = (-reach.lower()).exp().union((-reach.upper()).exp())
            evaluate = _evaluator(half_line_form(expression, side))
            halves.append(evaluate({distance: reach, decay: shrunk}))
    return reduce(arb.union, halves)


@cache
def _evaluator(expression: Any) -> _Evaluator:
    if expression.is_Symbol:
        return lambda values: values[expression]
    if expression.is_Rational:
        constant = arb(int(expression.p)) / int(expression.q)
        return lambda values: constant
    if expression.is_number:
        constant = arb(float(expression), 1e-15 * abs(float(expression)))
        return lambda values: constant
    if isinstance(expression, sympy.Piecewise):
        return _piecewise_evaluator(expression)
    parts = [_evaluator(part) for part in expression.args]
    if expression.is_Add:
        return lambda values: sum(part(values) for part in parts)
    if expression.is_Mul:
        return lambda values: math.prod(part(values) for part in parts)
    if expression.is_Pow:
        return lambda values: _power(parts[0](values), parts[1](values))
    name = expression.func.__name__
    if name in _BALL_METHODS:
        return lambda values: getattr(parts[0](values), name)()
    raise ValueError(
        f"Cannot bound {name}(...) over an interval; write the function with powers, Piecewise, "
        f"hyperbolic functions and {', '.join(sorted(_BALL_METHODS))}."
    )


def _power(base: Any, exponent: Any) -> Any:
    # A power is monotonic on a positive base; ball multiplication would lose even its sign.
    if base > 0 and exponent.is_exact():
        return (base.lower() ** exponent).union(base.upper() ** exponent)
    return base**exponent


def _piecewise_evaluator(expression: Any) -> _Evaluator:
    """Join every branch that some point of the ball may take."""
    branches = [
        (_evaluator(value), _evaluator(_margin(condition))) for value, condition in expression.args
    ]

    def evaluate(values: Mapping[Any, Any]) -> Any:
        possible = []
        for value, margin in branches:
            if not margin(values) < 0:
                possible.append(value(values))
            if margin(values) > 0:
                break
        return reduce(arb.union, possible)

    return evaluate


def _margin(condition: Any) -> Any:
    """An expression that is positive where the condition holds; zero leaves it undecided."""
    if condition is sympy.true:
        return sympy.S.One
    return condition.gts - condition.lts if hasattr(condition, "gts") else sympy.S.Zero


def minimise(function: Callable[..., Any], boxes: Iterable[Box], *, tolerance: float) -> Minimum:
    """Bracket the minimum of a function of balls over a union of boxes.

    The search ends when the bracket is within the relative `tolerance`, or after a fixed amount
    of work. The lower end is a true bound either way.
    """
    attained = math.inf

    def floor(box: Box) -> float:
        value = function(*(arb(low).union(arb(high)) for low, high in box))
        return math.nextafter(float(value.lower()), -math.inf) if value.is_finite() else -math.inf

    queue = [(floor(box), box) for box in boxes]
    heapq.heapify(queue)
    for turn in range(_MAX_SPLITS):
        lowest, box = queue[0]
        # A minimum beyond a jump shows at the ends of a box, so those are probed in turn.
        probe = ((_middle(low, high), low, high)[turn % 3] for low, high in box)
        attained = min(attained, float(function(*map(arb, probe)).upper()))
        if attained - lowest <= tolerance * abs(attained) + 1e-12:
            break
        heapq.heappop(queue)
        axis = max(range(len(box)), key=lambda k: math.asinh(box[k][1]) - math.asinh(box[k][0]))
        low, high = box[axis]
        for half in ((low, _middle(low, high)), (_middle(low, high), high)):
            child = (*box[:axis], half, *box[axis + 1 :])
            heapq.heappush(queue, (max(lowest, floor(child)), child))
    return Minimum(queue[0][0], attained)


def _middle(low: float, high: float) -> float:
    """The midpoint on a scale that is linear near zero and logarithmic far from it."""
    return min(max(math.sinh((math.asinh(low) + math.asinh(high)) / 2), low), high)
