"""Runs one search in a process of its own.

On a thread, a long search keeps asking for the GIL, and on a busy machine every request then waits
for that thread's next turn on a core.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from subprocess import PIPE
from threading import Event
from typing import TypeVar

from castle import CastleError

T = TypeVar("T")

_POLL_SECONDS = 0.1


class WorkerDied(Exception):
    """The process ended without an answer, as when memory runs out."""


def in_a_process(search: Callable[..., T], cancel: Event) -> T:
    """The value of `search(cancel=...)`, which must be one that can be pickled."""
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as worker:
        try:
            _lower_priority(worker.pid)
            # Closed here, since bytes left in its buffer would raise once the worker is gone.
            pipe, worker.stdin = worker.stdin, None
            assert pipe is not None
            with suppress(OSError), pipe:  # The worker's status will say why.
                pickle.dump(search, pipe)
            while not cancel.is_set():
                with suppress(subprocess.TimeoutExpired):
                    output, complaint = worker.communicate(timeout=_POLL_SECONDS)
                    break
            else:
                raise CancelledError
        finally:
            worker.kill()
    if worker.returncode:
        raise WorkerDied(complaint.decode(errors="replace") or f"status {worker.returncode}")
    answer: T | CastleError = pickle.loads(output)
    if isinstance(answer, CastleError):
        raise answer
    return answer


def _lower_priority(pid: int) -> None:
    """Other players go first. The worker could do it itself, but only after its costly imports."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, min(os.nice(0) + 10, 19))


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The table ends its workers itself.
    search = pickle.load(sys.stdin.buffer)
    try:
        answer = search(cancel=Event())
    except CastleError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
