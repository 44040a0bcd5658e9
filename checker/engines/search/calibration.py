"""Whether a claim can be steered in floats, and what its evaluations cost."""

import dataclasses
import gc
import math
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from types import FrameType
from typing import Any

from checker.claims.claim import Claim, Inputs
from checker.engines.comparison import quietly_rough
from checker.engines.search.landscape import Landscape, Reading

SAMPLES = 5
"""Floats and exact numbers are held against each other at this many points."""

# Of these, the points whose cost is counted, which is several times as slow as reading them.
_COUNTED = 2
# A hypothesis is tried in floats at this many points. A few fail by lying on its very edge.
_HYPOTHESIS_SAMPLES, _BROKEN_SHARE = 24, 0.15
# The lines that an exact trial runs besides the claim: drawing, judging and recording.
_TRIAL_OVERHEAD = 1000
# A call into these counts as so many lines, since what they really run depends on their caches.
_FLAT_RATES = {"hypothesis": 15, "sympy": 4}


def calibrated(
    claim: Claim, points: Sequence[list[float]], partners: list[Inputs]
) -> tuple[Landscape, int]:
    """A landscape, in floats if the claim gives about the same in them, and the cost of a trial.

    The points meet the hypotheses. A planted error is left out, so that a mutant is searched along
    the path that gave the resolution.
    """
    plain, samples = dataclasses.replace(claim, mutation=None), points[:SAMPLES] or [[]]
    kept = {
        text: met
        for text, met in claim.assuming.items()
        if claim.floats or _survives_rounding(claim, text, points, partners)
    }
    exact = Landscape(plain, rough=False)
    rough = Landscape(dataclasses.replace(plain, assuming=kept), rough=True)
    exact.partners = rough.partners = partners
    with quietly_rough():
        guesses = [rough.read(point) for point in samples]
        if claim.floats:
            return rough, _TRIAL_OVERHEAD + measure(rough, samples)
    with quietly_rough(False):
        truths = [exact.read(point) for point in samples]
        trial_cost = _TRIAL_OVERHEAD + measure(exact, samples)
    if 2 * sum(map(_agree, guesses, truths)) < len(samples):
        return exact, trial_cost
    with quietly_rough():
        measure(rough, samples)
    return rough, trial_cost


def _survives_rounding(
    claim: Claim, text: str, points: Sequence[list[float]], partners: list[Inputs]
) -> bool:
    """Whether a hypothesis can be tested in floats. An equation is left to exact evaluation."""
    alone = dataclasses.replace(claim, assuming={text: claim.assuming[text]}, sides=lambda: (0, 1))
    exact, rough = Landscape(alone, rough=False), Landscape(alone, rough=True)
    exact.partners = rough.partners = partners
    tried = points[:_HYPOTHESIS_SAMPLES]
    with quietly_rough():
        unmet = [point for point in tried if not rough.read(point)]
    if len(unmet) <= (allowed := int(_BROKEN_SHARE * len(tried))):
        return True
    with quietly_rough(False):
        return not any(islice(filter(None, map(exact.read, unmet)), allowed, None))


def _agree(guess: Reading | None, truth: Reading | None) -> bool:
    if guess is None or truth is None:
        return truth is None
    return math.isclose(guess.gap, truth.gap, abs_tol=1e-6, rel_tol=1e-3)


def measure(landscape: Landscape, points: Sequence[list[float]]) -> int:
    """Set and return the cost of a reading. An earlier reading must have filled the caches."""
    counted = points[:_COUNTED]
    work = sum(_lines_run(partial(landscape.read, point)) for point in counted)
    landscape.cost = work // (len(counted) * len(landscape.partners))
    landscape.costed_axes = sum(map(len, counted)) / len(counted)
    landscape.readings = 0
    return landscape.cost


def _lines_run(action: Callable[[], object]) -> int:
    """The cost of an action without a clock. Rounded, so that a stray line changes nothing."""
    lines, is_inside = 1, False

    def enter(frame: FrameType, *_: object) -> Any:
        nonlocal lines, is_inside
        if is_inside:
            return None
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        is_inside, frame.f_trace_lines = package in _FLAT_RATES, package not in _FLAT_RATES
        lines += _FLAT_RATES.get(package, 1)
        return leave if is_inside else count

    def leave(frame: FrameType, event: str, _: object) -> Any:
        nonlocal is_inside
        is_inside = event != "return"
        return leave

    def count(*_: object) -> Any:
        nonlocal lines
        lines += 1
        return count

    tracer, collecting = sys.gettrace(), gc.isenabled()
    gc.disable()
    sys.settrace(enter)
    try:
        action()
    finally:
        sys.settrace(tracer)
        if collecting:
            gc.enable()
    return round(math.pow(2, round(2 * math.log2(lines)) / 2))
