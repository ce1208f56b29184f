"""The executor that a survey uses when it is given none.

Dealing holds the GIL, so threads do not scale. These workers are fresh interpreters that import
castle and nothing of their host. `multiprocessing` would run an unguarded script again, or fork a
threaded host. Both it and loky are barred in a daemonic process and once the main thread has ended,
fail every task when one worker dies, and leave their workers running after `kill -9`.
"""

from __future__ import annotations

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from castle.model.errors import CastleError
from castle.solving.solver import HAS_THREADS
from castle.surveys.worker import READY, Call

T = TypeVar("T")

ATTEMPTS = 3
_BOOT = (
    "import sys; sys.path[:] = sys.argv[2:]; from castle.surveys.worker import serve; "
    "serve(int(sys.argv[1]))"
)


class Pool(Executor):
    """Each thread feeds one process from a common queue, so no task waits behind a slow one."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._tasks: queue.SimpleQueue[tuple[Future[Any], Call] | None] = queue.SimpleQueue()
        self._feeders: list[tuple[threading.Thread, _Worker]] = []

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        if not HAS_THREADS:
            future.set_result(fn(*args, **kwargs))
            return future
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        if len(self._feeders) < self._size:
            worker = _Worker()
            thread = threading.Thread(target=self._feed, args=(worker,), daemon=True)
            self._feeders.append((thread, worker))
            thread.start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the workers, busy or not: nobody is waiting for their answers."""
        for _, worker in self._feeders:
            self._tasks.put(None)
            worker.dismiss()
        for thread, _ in self._feeders:
            if thread.is_alive():
                thread.join(1)  # Bounded: Ctrl-C may have left a future's lock held.

    def _feed(self, worker: _Worker) -> None:
        while task := self._tasks.get():
            future, call = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(worker.run(call))
                except Exception as error:
                    future.set_exception(error)
        worker.reap()


class _Worker:
    """A process, started when it is first needed and again if it dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._dismissed = False
        self._child: Any = None  # A `Popen` with both its pipes.

    def run(self, call: Call) -> Any:
        if not _can_start_python():
            return call()
        for _ in range(ATTEMPTS):
            child = self._ready_child()
            try:
                child.stdin.write(pickle.dumps(call))
                child.stdin.flush()
                value, error = pickle.load(child.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                status = self.reap()
                continue
            if error is not None:
                raise error
            return value
        raise CastleError(
            f"a survey worker died {ATTEMPTS} times on the same deals, last with status {status}; "
            "if memory ran out, use fewer workers or a lower memory limit"
        )

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if self._child:
                self._child.kill()

    def reap(self) -> int | None:
        with self._lock:
            child, self._child = self._child, None
        if child is None:
            return None
        child.kill()
        for pipe in (child.stdin, child.stdout):
            with suppress(OSError):  # It may hold a call that was never read.
                pipe.close()
        return int(child.wait())

    def _ready_child(self) -> Any:
        with self._lock:
            if self._dismissed:
                raise CastleError("the survey has ended")
            if self._child:
                return self._child
            child = self._child = _start_process()
        for line in child.stdout:
            if line.endswith(READY):
                break
        return child


def _can_start_python() -> bool:
    """In a frozen or embedding program, `sys.executable` is that program, or nothing."""
    is_python = Path(sys.executable or "").name.lower().startswith(("python", "pypy"))
    return is_python and not getattr(sys, "frozen", False)


def _start_process() -> Any:
    """Ctrl-C is for the coordinator alone, so the child is deaf to it from the start."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        # The child inherits this thread's mask, and stays in the group that Ctrl-Z pauses.
        # SIGPIPE would end a host that has restored its default, if the child died.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGPIPE})
    path = [*map(str, sys.path), str(Path(__file__).parents[2])]
    return subprocess.Popen(
        [sys.executable, "-c", _BOOT, str(os.getpid()), *path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=flags,
    )
