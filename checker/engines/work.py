"""What a draw costs, counted and not timed, so that budgets do not depend on the machine.

A unit of work is about 50 µs: one short call of a claim's function.
"""

import gc
import sys
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np

NUMBERS_PER_UNIT = 2048
CALLS_PER_UNIT = 40

# A fresh SFC64 has already stepped this often, to mix its seed.
_WARM_UP = 13


def numbers_drawn(rng: np.random.Generator) -> int:
    """How many 64-bit words one of the run's streams has given out."""
    return int(rng.bit_generator.state["state"]["state"][3]) - _WARM_UP


def calls_made(action: Callable[[], Any]) -> int:
    """How many functions it calls, which is what a loop in Python costs. Warm any cache first."""
    calls = 0

    def count(_frame: Any, event: str, _argument: Any) -> None:
        nonlocal calls
        calls += event in ("call", "c_call")

    profiler, collecting = sys.getprofile(), gc.isenabled()
    gc.disable()  # A collection runs callbacks, at moments that differ from worker to worker.
    sys.setprofile(count)
    try:
        action()
    finally:
        # cProfile hands out an object that only it can put back.
        sys.setprofile(None)
        getattr(profiler, "enable", lambda: sys.setprofile(profiler))()
        if collecting:
            gc.enable()
    return calls


def bytes_held(action: Callable[[], Any]) -> int:
    """The most memory that it takes at once, NumPy's arrays included."""
    tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before = tracemalloc.get_traced_memory()[0]
        action()
        return tracemalloc.get_traced_memory()[1] - before
    finally:
        if not tracing:
            tracemalloc.stop()


def power_of_two(number: float) -> int:
    """The largest one that does not exceed the number, or 1."""
    return 1 << max(int(number).bit_length() - 1, 0)
