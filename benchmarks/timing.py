"""Fair timing: CPU time, one thread, contenders taking turns."""

import math
import time
from collections.abc import Callable, Mapping

from threadpoolctl import threadpool_limits

Row = dict[str, str]
ROUNDS = 5


def race(contenders: Mapping[str, Callable[[], object]], seconds: float = 1.0) -> dict[str, float]:
    """Each contender's best time over a few rounds; it sits out once it has used `seconds`."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    with threadpool_limits(1):
        for _ in range(ROUNDS):
            for name, run in contenders.items():
                if sum(times[name]) < seconds:
                    start = time.process_time()
                    run()
                    times[name].append(time.process_time() - start)
    return {name: min(spent) for name, spent in times.items()}


def milliseconds(seconds: float) -> str:
    """Three significant figures, without an exponent."""
    value = 1000 * seconds
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def versus(times: Mapping[str, float], target: float) -> Row:
    """Cells for each time, and for the first contender's speed against the fastest other."""
    ours, *peers = times.values()
    ratio = min(peers) / ours
    cells = {name: milliseconds(seconds) for name, seconds in times.items()}
    verdict = "met" if ratio >= target else "MISSED"
    return cells | {"ratio": f"{ratio:.2f}×", "target": f"{target:g}× {verdict}"}
