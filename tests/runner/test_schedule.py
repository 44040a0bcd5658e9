"""The schedule, on a pool that answers in any order and loses what it is told to."""

import pickle
import random
from concurrent.futures import Future

import msgspec
import pytest

from checker.claims.discovery import Files
from checker.claims.run import Run
from checker.engines.deliberation import decide
from checker.runner.crew import Lost
from checker.runner.schedule import longest_first, stream
from checker.runner.worker import reply_to

RUN = Run(profile="quick")


class FicklePool:
    def __init__(self, catalogue, seed, hangs=None):
        self.catalogue, self.random, self.hangs = catalogue, random.Random(seed), hangs
        self.tasks, self.lost = [], 0

    def slots(self):
        return self.random.randint(1, 3)

    def submit(self, requests):
        replies = []
        for request in requests[: self.random.randint(0, len(requests))]:
            self.tasks.append(task := pickle.loads(request))
            # The task without arguments finds the families; the draws come after it.
            if task.job.args and (self.hangs, None) in task.claims:
                self.lost += 1
                replies.append(Lost("It hangs.", hung=True))
                break
            replies.append(reply_to(request, self.catalogue, RUN))
        promise = Future()
        promise.set_result(replies)
        return promise


def untimed(results):
    return {r.id: msgspec.structs.replace(r, seconds=0.0) for r in results}


@pytest.mark.parametrize("seed", range(3))
def test_any_order_gives_the_results_of_one_process(project, seed):
    catalogue = Files((project.write("lemmas.py"),)).load()
    claims = list(catalogue.claims.values())
    pool = FicklePool(catalogue, seed)
    pool.random.shuffle(claims)
    streamed = [decision.result for decision in stream(claims, RUN, pool)]
    assert len(streamed) == 4
    assert untimed(streamed) == untimed(decide(claims, RUN))
    assert any(len(task.claims) == 2 for task in pool.tasks)


def test_a_shared_task_that_hangs_costs_only_the_guilty_claim(project):
    catalogue = Files((project.write("lemmas.py"),)).load()
    claims = catalogue.select(["my.mean*"])[0]
    pool = FicklePool(catalogue, 0, hangs="my.mean-off")
    results = untimed(decision.result for decision in stream(claims, RUN, pool))
    assert results["my.mean-off"].verdict == "error"
    assert results["my.mean"] == untimed(decide(claims[:1], RUN))["my.mean"]


def test_shared_experiments_start_first(project):
    claims = Files((project.write("lemmas.py"),)).load().claims.values()
    assert [claim.id for claim in longest_first(list(claims))[:2]] == ["my.mean", "my.mean-off"]
