"""`simulate` against its peers."""

import math
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from benchmarks.peers import PEERS, Solver, eigh_loop, risks
from benchmarks.timing import Row, milliseconds, race, versus
from checker.ridge import Array, Setting, draw, simulate
from checker.ridge.simulation import BATCH, TOLERANCE, plan_of

ETAS = np.linspace(0, 1.5, 31)
LOOP = {"eigh loop": eigh_loop}
TARGETS = {"rademacher": (3, 4, 8), "uniform": (3, 4, 8), "gaussian": (3, 20, 250)}


def model(
    n: int, design: str = "gaussian", phi: float = 0.5, span: float = 4, full: bool = False
) -> Setting:
    """A unit signal, unit noise, and eigenvalues whose ends are a factor `span` apart."""
    rng = np.random.default_rng(0)
    covariance = np.geomspace(span**0.5, span**-0.5, n)
    if full:
        rotation = np.linalg.qr(rng.standard_normal((n, n)))[0]
        covariance = rotation * covariance @ rotation.T
    signal = rng.standard_normal(n)
    return Setting(covariance, signal / np.linalg.norm(signal), 1.0, round(phi * n), design)


def per_draw(setting: Setting, etas: Array, peers: Mapping[str, Solver]) -> dict[str, float]:
    """Seconds for one draw, with enough draws in a call for the clock to resolve."""
    m, n = setting.samples, setting.features
    draws = max(1, round(1e6 / (m * n)))
    batch = plan_of(setting, etas).batch
    ours = batch * math.ceil(draws / batch)  # a batch costs the same when it is not full
    runs = {name: partial(risks, solver, setting, etas, draws) for name, solver in peers.items()}
    times = race({"simulate": partial(simulate, setting, etas, ours)} | runs)
    return {name: time / (ours if name == "simulate" else draws) for name, time in times.items()}


def headline() -> Iterator[Row]:
    """Milliseconds for one draw's four risks at 31 penalties from 0, with m = n/2."""
    for design, targets in TARGETS.items():
        for n, target in zip((200, 1000, 4000), targets, strict=True):
            times = per_draw(model(n, design), ETAS, PEERS)
            yield {"design": design, "n": f"{n:,}"} | versus(times, target)


def elsewhere() -> Iterator[Row]:
    """Milliseconds for one draw, against the fastest peer, with one thing changed in each row."""
    for design in "gaussian", "rademacher":
        for n in 200, 1000:
            cases = {
                f"φ = {phi}": (model(n, design, phi=phi), ETAS) for phi in (0.1, 0.95, 1.05, 10)
            }
            cases["spectrum spans 1e6"] = model(n, design, span=1e6), ETAS
            cases["one η"] = model(n, design), np.zeros(1)
            cases["500 η"] = model(n, design), np.linspace(0, 1.5, 500)
            cases["full covariance"] = model(n, design, full=True), ETAS
            for case, (setting, etas) in cases.items():
                times = per_draw(setting, etas, LOOP)
                yield {"design": design, "n": f"{n:,}", "case": case} | versus(times, 1)


def scale() -> Iterator[Row]:
    """Milliseconds for one Gaussian draw with a continuous spectrum, m = n/2."""
    for n in 10**4, 10**5, 10**6, 4 * 10**6:
        setting, draws, rng = model(n), 4, np.random.default_rng(0)
        runs: dict[str, Callable[[], object]] = {
            "simulate": partial(simulate, setting, ETAS, draws),
            "draw": partial(draw, setting, ETAS, rng, tolerance=TOLERANCE),
        }
        times, row = race(runs, seconds=3), {"n": f"{n:,}"}
        for name, count in ("simulate", draws), ("draw", 1):
            row |= {name: milliseconds(times[name] / count), f"{name}, MB": _peak(runs[name])}
        yield row


def eigenspaces() -> Iterator[Row]:
    """One draw at n = 10¹² with three eigenvalues, against one of the loop at n = 200."""
    n, rng = 10**12, np.random.default_rng(0)
    setting = Setting.by_eigenspace([0.5, 1, 2], [n // 4, n // 4, n // 2], [0.6, 0, 0.8], 1, n // 2)
    one = partial(draw, setting, ETAS, rng, tolerance=TOLERANCE)
    cases: dict[str, tuple[Callable[[], object], int]] = {
        "in `simulate`": (partial(simulate, setting, ETAS, 4 * BATCH), 4 * BATCH),
        "`draw`, tolerance 1e-4": (one, 1),
        "with γ̂": (lambda: one().gamma, 1),
        "with 5 folds": (partial(one, folds=5), 1),
    }
    loop = partial(risks, eigh_loop, model(200), ETAS, 50)
    for case, (run, draws) in cases.items():
        times = race({"ours": run, "loop": loop})
        ours, theirs = times["ours"] / draws, times["loop"] / 50
        cells = {"ms": milliseconds(ours), "loop draws": f"{ours / theirs:.2f}"}
        yield {"case": case} | cells | {"peak MB allocated": _peak(run)}


def _peak(run: Callable[[], object]) -> str:
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:,.1f}"
