"""Print, as Markdown, who refutes each false statement, and what becomes of the true ones."""

import argparse
import time
from collections import Counter
from contextlib import suppress
from fnmatch import fnmatch
from importlib import import_module

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.search.peers import PEERS
from checker import check
from checker.claims.claim import call
from checker.claims.define import REGISTRY
from checker.engines.comparison import compare, quietly_rough
from checker.engines.cube import Cube
from checker.engines.search.landscape import NOISE, Landscape
from checker.exact.rough import roughly

SETS = {"development": ("sharp", "fallen"), "held-out": ("held_out",), "later": ("later",)}
SECONDS = 3.0


class Over(BaseException):
    """The time is up, or the statement is broken."""


class Referee:
    """Gives a peer the claim in floats on our own cube, and certifies what it finds."""

    def __init__(self, claim):
        self.claim, self.landscape = claim, Landscape(claim, rough=True)
        self.cube, self.broken = Cube(claim.given), False
        self.landscape.read(fill=lambda axis: 1.0)
        self.dimension = len(self.landscape.cube.point)
        self.deadline, self.lowest = time.process_time() + SECONDS, np.inf

    def at_point(self, point):
        point = np.clip(point, 0, 1).tolist()
        reading = self.landscape.read(point)
        self._judge(reading and reading.least, lambda: self.cube.instance(point, leeway=1e-9))
        return reading

    def at_instance(self, rough, drawn):
        slack = None
        with suppress(ArithmeticError, ValueError):
            if not self.claim.unmet_hypothesis(rough):
                left, right = (np.array(side, float) for side in call(self.claim.sides, rough))
                gap = -abs(right - left) if self.claim.kind == "identity" else right - left
                slack = float(np.nan_to_num(gap / np.maximum(abs(left), abs(right))).min())
        self._judge(slack, lambda: drawn)
        return slack

    def _judge(self, slack, instance):
        if slack is not None and slack < (NOISE if self.claim.strict else -NOISE):
            # Certifying is our work, and so is off the peer's clock, up to as much again.
            started = time.process_time()
            with roughly(False), suppress(ArithmeticError, ValueError):
                self.broken = compare(self.claim, instance()).state == "violated"
            self.deadline += (time.process_time() - started) / 2
        if self.broken or time.process_time() > self.deadline:
            raise Over


def by_peer(peer, claim, seed):
    rng, started = np.random.default_rng(seed), time.process_time()
    with quietly_rough(), suppress(Over):
        referee = Referee(claim)
        while True:
            peer(claim, referee, rng)
    return time.process_time() - started if referee.broken else None


def by_us(claim, seed):
    started = time.process_time()
    result = check(claim, seed=seed)
    return result, time.process_time() - started


def cell(times):
    hits = [seconds for seconds in times if seconds is not None]
    return f"{len(hits)}/{len(times)}" + (f", {max(hits):.2f} s" if hits else "")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search")
    parser.add_argument("set", choices=SETS)
    parser.add_argument("--only", default="*", help="a pattern for the ids")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--peer-seeds", type=int, default=1)
    options = parser.parse_args()
    modules = [import_module(f"benchmarks.search.{name}") for name in SETS[options.set]]
    claims = [claim for module in modules for claim in getattr(module, REGISTRY)]
    claims = [claim for claim in claims if fnmatch(claim.id, options.only)]
    by_us(claims[0], 0)  # pays for the imports
    print("| statement | ours |", " | ".join(PEERS), "|\n" + "|---" * (2 + len(PEERS)) + "|")
    misses, verdicts = Counter(), Counter()
    for claim in sorted(claims, key=lambda claim: claim.id):
        runs = [by_us(claim, seed) for seed in range(options.seeds)]
        if claim.id.startswith("true."):
            verdicts.update(seen := [result.verdict for result, _ in runs])
            slowest = max(seconds for _, seconds in runs)
            print(f"| {claim.id} | {', '.join(sorted(set(seen)))}, {slowest:.2f} s |", flush=True)
            continue
        times = {"ours": [spent if r.verdict == "refuted" else None for r, spent in runs]}
        for name, peer in PEERS.items():
            times[name] = [by_peer(peer, claim, seed) for seed in range(options.peer_seeds)]
        misses.update({name: t.count(None) / len(t) for name, t in times.items() if t})
        print(f"| {claim.id} |", " | ".join(map(cell, times.values())), "|", flush=True)
    false = sum(claim.id.startswith("false.") for claim in claims)
    print(
        f"\nMissed of {false}, averaged over seeds:", *(f"{k} {v:.1f};" for k, v in misses.items())
    )
    print("Verdicts on true statements:", dict(verdicts))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
