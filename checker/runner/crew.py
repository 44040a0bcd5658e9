"""Worker processes that can crash or hang without harm to the process that owns them."""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock, Timer
from typing import Any

from checker.claims.discovery import Source
from checker.claims.errors import UsageError
from checker.claims.run import Run
from checker.runner.worker import send

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
"""Threads would fight the other workers, and change the order of floating-point sums."""

_TIMEOUTS = (120.0, 300.0, 1800.0)
_SECONDS_TO_START = 120.0
_SECONDS_PER_BATCH = 0.1
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; import checker.runner.worker as w; w.serve()"


@dataclass(frozen=True)
class Lost:
    """A task took its worker with it."""

    message: str
    hung: bool = False


class Crew:
    """Keeps one process for each thread that calls `perform` at the same time."""

    def __init__(self, source: Source, run: Run, timeout: float | None) -> None:
        self._briefing = pickle.dumps((source, run))
        self._timeout = timeout or _TIMEOUTS[run.budget.level]
        self._folder = Path.cwd()
        self._lock = Lock()
        self.closed = False
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []

    def perform(self, requests: Sequence[bytes]) -> list[bytes | Lost]:
        """Reply to the first request, and to as many more as take next to no time."""
        worker = self._hire()
        replies: list[bytes | Lost] = []
        deadline = time.monotonic() + _SECONDS_PER_BATCH
        for request in requests:
            replies.append(worker.ask(request, self._timeout))
            if isinstance(replies[-1], Lost):
                return replies
            if time.monotonic() > deadline:
                break
        with self._lock:
            self._idle.append(worker)
        return replies

    def close(self) -> None:
        with self._lock:
            self.closed = True
            for worker in self._workers:
                worker.kill()
            while self._idle:
                self._idle.pop().bury()

    def _hire(self) -> "_Worker":
        for _ in range(2):
            with self._lock:
                if self.closed:
                    raise UsageError("The run has ended.")
                while self._idle:
                    if (worker := self._idle.pop()).alive():
                        return worker
                    worker.bury()
                worker = _Worker(self._folder)
                self._workers.add(worker)
            complaint = worker.ask(self._briefing, _SECONDS_TO_START)
            if not complaint:
                return worker
            worker.bury()
        reason = complaint.message if isinstance(complaint, Lost) else complaint
        raise UsageError(f"A worker could not load the claims. {reason}")


class _Worker:
    def __init__(self, folder: Path) -> None:
        self._hung = False
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env={**os.environ, **ONE_THREAD, "PYTHONHASHSEED": "0"},
            start_new_session=True,  # Ctrl-C is for the runner, which then ends its workers.
        )

    def ask(self, request: bytes, timeout: float) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        alarm = Timer(timeout, self._give_up)
        alarm.start()
        try:
            send(self._process.stdin, request)
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self.bury()
        finally:
            alarm.cancel()
        if self._hung:
            return Lost(
                f"One step of the check did not end within {timeout:g} s. Look for an endless "
                "loop, or raise --timeout.",
                hung=True,
            )
        cause = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        return Lost(
            f"The check ended its worker process ({cause}). Look for a crash in compiled code, or "
            "for more memory than the machine has."
        )

    def alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)

    def bury(self) -> int:
        """End the process, close its pipes and return its exit status."""
        self.kill()
        with suppress(OSError), self._process:
            pass
        return self._process.wait()

    def _give_up(self) -> None:
        self._hung = True
        self.kill()
