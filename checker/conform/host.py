"""The program that holds a solver. It imports it once, and calls it only in forked children.

So a crash or a hang costs one fork, and a fresh child has seen no earlier call.
"""

import multiprocessing
import resource
import signal
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from multiprocessing.connection import Connection, wait
from typing import Any, Literal

import numpy as np

from checker.claims.errors import UsageError

_LONGEST_MESSAGE = 300


@dataclass(frozen=True)
class Request:
    """`script` reads `variables`, `np` and `solve`, and sets `b` and perhaps `expected`."""

    script: str
    variables: Mapping[str, Any]
    patience: float
    fresh: bool


@dataclass(frozen=True)
class Fault:
    kind: Literal["raised", "hung", "crashed", "malformed"]
    message: str


@dataclass(frozen=True)
class Reply:
    values: Mapping[str, Any] = field(default_factory=dict)
    fault: Fault | None = None
    seconds: float = 0.0
    imported: tuple[str, ...] = ()
    """The modules that the call loaded, which later children are spared."""


class _Malformed(Exception):
    pass


def serve(descriptor: int) -> None:
    client = Connection(descriptor)
    try:
        solve, code = client.recv().load()
    except UsageError as error:
        client.send(UsageError(str(error)))
        return
    client.send(code)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    child = _Child(solve, client)
    try:
        while True:
            request: Request = client.recv()
            if request.fresh or not child.alive():
                child.end()
                child = _Child(solve, client)
            reply = child.ask(request)
            for name in reply.imported:
                with suppress(Exception):
                    import_module(name)
            client.send(reply)
    finally:
        child.end()


class _Child:
    def __init__(self, solve: Callable[..., Any], client: Connection) -> None:
        self._client = client
        self._pipe, far_end = multiprocessing.Pipe()
        context = multiprocessing.get_context("fork")
        self._process = context.Process(target=self._answer, args=(solve, far_end))
        self._process.start()
        far_end.close()

    def ask(self, request: Request) -> Reply:
        start = time.monotonic()
        with suppress(EOFError, OSError):
            self._pipe.send(request)
            # The client speaks out of turn only by going away.
            if self._pipe not in wait([self._pipe, self._client], request.patience):
                self.end()
                message = f"The solver hung: it did not return within {request.patience:.2g} s."
                return Reply(fault=Fault("hung", message), seconds=request.patience)
            reply: Reply = self._pipe.recv()
            return reply
        self._process.join(1)
        self.end()
        message = f"The solver crashed its process ({ending(self._process.exitcode or 0)})."
        return Reply(fault=Fault("crashed", message), seconds=time.monotonic() - start)

    def alive(self) -> bool:
        return self._process.is_alive()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _answer(self, solve: Callable[..., Any], pipe: Connection) -> None:
        self._client.close()
        self._pipe.close()
        np.random.seed(0)  # noqa: NPY002 (a solver that draws from it then repeats its verdict)
        while True:
            pipe.send(_perform(solve, pipe.recv()))


def ending(status: int) -> str:
    return f"exit status {status}" if status >= 0 else str(signal.strsignal(-status))


def _perform(solve: Callable[..., Any], request: Request) -> Reply:
    def checked(X: Any, y: Any, alpha: Any) -> Any:
        columns = X.shape[1]
        return _coefficients(solve(X, y, alpha), columns)

    names = {"np": np, "solve": checked, **request.variables}
    values: dict[str, Any] = {}
    modules, fault = len(sys.modules), None
    wall, processor, waits = _clocks()
    try:
        exec(request.script, names)
        values = {key: np.array(names[key], float) for key in ("b", "expected") if key in names}
    except _Malformed as error:
        fault = Fault("malformed", f"The solver returned {error}.")
    except BaseException as error:
        text = " ".join(str(error).split())[:_LONGEST_MESSAGE].rstrip(".")
        fault = Fault("raised", f"The solver raised {type(error).__name__}{text and ': '}{text}.")
    now = _clocks()
    # Time that other programs took from the solver is not held against it.
    seconds = now[0] - wall if now[2] > waits else now[1] - processor
    imported = tuple(sys.modules)[modules:] if len(sys.modules) > modules else ()
    return Reply(values, fault, 0.0 if imported else seconds, imported)


def _clocks() -> tuple[float, float, int]:
    waits = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw
    return time.monotonic(), time.process_time(), waits


def _coefficients(returned: Any, columns: int) -> Any:
    wanted = f"and should return floats of shape ({columns},)"
    if returned is None or (isinstance(returned, tuple) and not all(map(np.isscalar, returned))):
        raise _Malformed(f"{'None' if returned is None else 'a tuple of results'}, {wanted}")
    b = np.asarray(returned)
    if b.shape != (columns,) or b.dtype.kind != "f":
        raise _Malformed(f"dtype {b.dtype} and shape {b.shape}, {wanted}")
    if not np.isfinite(b).all():
        raise _Malformed("NaN" if np.isnan(b).any() else "an infinite coefficient")
    return b
