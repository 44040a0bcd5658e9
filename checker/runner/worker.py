"""The program of a worker process: pickled requests on standard input, replies on output."""

import os
import pickle
import sys
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import IO, TYPE_CHECKING, Any

from checker.claims.errors import UsageError
from checker.report.storage import storable

if TYPE_CHECKING:
    from checker.claims.catalogue import Catalogue
    from checker.claims.run import Run


@dataclass(frozen=True)
class Sketch:
    """The task of computing a figure."""

    id: str


def send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    # The pipes move aside, so that a claim can print and cannot read the next request.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    source, run = pickle.loads(inbox.get())
    try:
        catalogue = source.load()
    except UsageError as error:
        send(replies, str(error))
        return
    send(replies, "")
    while True:
        reply = reply_to(inbox.get(), catalogue, run)
        sys.stdout.flush()
        send(replies, reply)


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)  # The runner is gone, so even a claim that hangs must end.


def reply_to(request: bytes, catalogue: "Catalogue", run: "Run") -> bytes:
    from checker.engines.deliberation import perform
    from checker.engines.jobs import Failure, attempt

    def work() -> bytes:
        task = pickle.loads(request)
        if isinstance(task, Sketch):
            return pickle.dumps(storable(catalogue.figures[task.id].compute(run)))
        return pickle.dumps(perform(task, catalogue.claims, run))

    reply: bytes | Failure = attempt(work)
    return pickle.dumps(reply) if isinstance(reply, Failure) else reply
