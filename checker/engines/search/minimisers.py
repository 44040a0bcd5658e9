"""Two minimisers of a function that may be infinite. The function itself records what they find."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

Function = Callable[[Any], float]

_FIRST_STEP, _SHORTEST_STEP = 0.1, 1e-10
# BFGS ends when this many steps have lowered the height by less than this share of itself.
_PATIENCE, _PROGRESS = 8, 1e-2
# Evolution ends when the whole population lies this close together.
_SETTLED = 1e-9


def bfgs(
    height_at: Function, slopes_at: Callable[[Any, float], Any], x: Any, is_logarithm: bool
) -> None:
    """Unlike L-BFGS-B it goes on along kinks, and takes no gradients in its line search."""
    if math.isinf(value := height_at(x)):
        return
    slopes, inverse, values = slopes_at(x, value), None, [value]
    while (steepness := math.sqrt(slopes @ slopes)) > 0:
        step = -slopes * _FIRST_STEP / steepness if inverse is None else -inverse @ slopes
        step /= max(abs(step).max(), 1)
        length, lower = _line_search(height_at, x, step, value, slopes @ step)
        if not length:
            if inverse is None:
                return
            inverse = None
            continue
        x, move, value = x + length * step, length * step, lower
        values.append(value)
        least_progress = _PROGRESS * (1 if is_logarithm else abs(value))
        if len(values) > _PATIENCE and values[-_PATIENCE] - value < least_progress:
            return
        change = (after := slopes_at(x, value)) - slopes
        slopes = after
        if (curvature := move @ change) > 0:
            if inverse is None:
                inverse = np.eye(len(x)) * curvature / (change @ change)
            bent = inverse @ change / curvature
            inverse += np.outer(move, move * (1 + change @ bent) / curvature - bent)
            inverse -= np.outer(bent, move)


def _line_search(
    height_at: Function, x: Any, step: Any, value: float, slope: float
) -> tuple[float, float]:
    """A reading costs far less than a gradient, so a step is also tried at greater lengths."""
    length = 1.0
    while not (lower := height_at(x + length * step)) < value + 1e-4 * length * min(slope, 0):
        if (length := length / 3) * abs(step).max() < _SHORTEST_STEP:
            return 0, value
    while length >= 1 and length * abs(step).max() < 1:
        if not (further := height_at(x + 2 * length * step)) < lower:
            break
        length, lower = 2 * length, further
    return length, lower


def evolve(height_at: Function, start: Any, spread: float, rng: np.random.Generator) -> None:
    """CMA-ES, with the usual learning rates. It needs no slopes, so whole numbers do."""
    n = len(start)
    brood = 6 + int(3 * math.log(n))
    weights = math.log(brood // 2 + 0.5) - np.log(np.arange(1, brood // 2 + 1))
    weights /= weights.sum()
    mass = 1 / (weights @ weights)
    c_path, c_step = 4 / (n + 4), (mass + 2) / (n + mass + 5)
    c_one = 2 / ((n + 1.3) ** 2 + mass)
    c_rank = min(1 - c_one, 2 * (mass - 2 + 1 / mass) / ((n + 2) ** 2 + mass))
    mean, shape, path, step_path = start, np.eye(n), np.zeros(n), np.zeros(n)
    best, lowest, stale = start, math.inf, 0
    while spread * shape.diagonal().max() ** 0.5 > _SETTLED and stale < 20 + 2 * n:
        whites = rng.standard_normal((brood, n))
        moves = whites @ np.linalg.cholesky(shape).T
        heights = [height_at(trial) for trial in mean + spread * moves]
        chosen, stale = np.argsort(heights, kind="stable")[: len(weights)], stale + 1
        if heights[chosen[0]] < lowest:
            best, lowest, stale = mean + spread * moves[chosen[0]], heights[chosen[0]], 0
        if math.isinf(heights[chosen[0]]):
            mean, spread = best, spread / 2
            continue
        move, white = weights @ moves[chosen], weights @ whites[chosen]
        mean = mean + spread * move
        path += math.sqrt(c_path * (2 - c_path) * mass) * move - c_path * path
        step_path += math.sqrt(c_step * (2 - c_step) * mass) * white - c_step * step_path
        shape *= 1 - c_one - c_rank
        shape += c_one * np.outer(path, path)
        shape += c_rank * (moves[chosen].T * weights) @ moves[chosen]
        growth = c_step / (1 + c_step) * (step_path @ step_path / n - 1) / 2
        spread = min(spread * math.exp(min(float(growth), 1)), 1.0)
