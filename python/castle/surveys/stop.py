"""How a task learns that its survey has ended."""

from __future__ import annotations

import sys
import threading
import time


class Stop(threading.Event):
    """Ends the tasks that run in this process. Another process gets a copy that is never set."""

    def __reduce__(self) -> tuple[type[Stop], tuple[()]]:
        return Stop, ()

    def for_this_task(self) -> threading.Event:
        """On a Dask worker, an event that also counts as set once the running task is cancelled."""
        try:
            worker = sys.modules["distributed"].get_worker()
            return _DaskStop(self, worker.state.tasks[worker.get_current_task()])
        except (KeyError, ValueError, AttributeError):  # No Dask, or not a task of it.
            return self


class Deadline(Stop):
    """Sets itself after so many seconds."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._end = time.perf_counter() + seconds

    def is_set(self) -> bool:
        return time.perf_counter() > self._end


class _DaskStop(threading.Event):
    """Dask cannot end a running task, but it marks one that no client waits for any more."""

    def __init__(self, stop: Stop, task: object) -> None:
        super().__init__()
        self._stop, self._task = stop, task

    def is_set(self) -> bool:
        return self._stop.is_set() or getattr(self._task, "state", None) == "cancelled"
