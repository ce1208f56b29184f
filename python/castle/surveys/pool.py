"""The executor that a survey uses when it is given none.

Dealing holds the GIL, so threads do not scale. `multiprocessing` would run an unguarded script
again, or fork a threaded host, and is barred in a daemonic process. These workers are fresh
interpreters that import castle and nothing of their host.
"""

from __future__ import annotations

import os
import pickle
import queue
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Any, TypeVar

from castle.model.errors import CastleError

T = TypeVar("T")
Call = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]

ATTEMPTS = 3
_BOOT = (
    "import sys; sys.path[:] = sys.argv[3:]; from castle.surveys.worker import serve; "
    "serve(int(sys.argv[1]), int(sys.argv[2]))"
)


class Pool(Executor):
    """Each thread feeds one process from a common queue, so no task waits behind a slow one."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._tasks: queue.SimpleQueue[tuple[Future[Any], Call] | None] = queue.SimpleQueue()
        self._feeders: list[tuple[threading.Thread, _Worker]] = []

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        self._tasks.put((future, (fn, args, kwargs)))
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
        self._child: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def run(self, call: Call) -> Any:
        if not _can_start_python():
            function, args, kwargs = call
            return function(*args, **kwargs)
        for _ in range(ATTEMPTS):
            channel = self._channel()
            try:
                channel.sendall(pickle.dumps(call), getattr(socket, "MSG_NOSIGNAL", 0))
                with channel.makefile("rb") as replies:
                    value, error = pickle.load(replies)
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
                self._child[0].kill()

    def reap(self) -> int | None:
        with self._lock:
            child, self._child = self._child, None
        if child is None:
            return None
        process, channel = child
        channel.close()
        process.kill()
        return process.wait()

    def _channel(self) -> socket.socket:
        with self._lock:
            if self._dismissed:
                raise CastleError("the survey has ended")
            self._child = self._child or _start_process()
            return self._child[1]


def _can_start_python() -> bool:
    """In a frozen or embedding program, `sys.executable` is that program, or nothing."""
    is_python = Path(sys.executable or "").name.lower().startswith(("python", "pypy"))
    return is_python and os.name == "posix" and not getattr(sys, "frozen", False)


def _start_process() -> tuple[subprocess.Popen[bytes], socket.socket]:
    # Ctrl-C is for the coordinator alone. A child inherits this thread's mask from its first
    # instruction on, and stays in the process group, so that Ctrl-Z still pauses it.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    ours, theirs = socket.socketpair()
    ours.setblocking(True)  # Whatever default timeout the host has set.
    path = [*map(str, sys.path), str(Path(__file__).parents[2])]
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, str(os.getpid()), str(theirs.fileno()), *path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
    return process, ours
