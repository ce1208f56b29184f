"""Slows repeated failures to sign in."""

from __future__ import annotations

import time
from collections.abc import Callable
from threading import Lock

LONGEST_WAIT = 900.0
MEMORY_SECONDS = 3600.0
MOST_KEYS = 100_000


class Throttle:
    """After `free` failures under one key, each further try waits twice as long as the last."""

    def __init__(self, free: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._free, self._clock = free, clock
        self._failures: dict[str, tuple[int, float]] = {}  # Count and time, oldest first.
        self._lock = Lock()

    def attempt(self, key: str) -> float:
        """The seconds still to wait, or 0 if a try may go ahead.

        That try counts as failed until it is forgiven, so tries made at once gain nothing.
        """
        with self._lock:
            now = self._clock()
            self._drop_old(now)
            count, last = self._failures.get(key, (0, now))
            if count >= self._free:
                wait = last + min(2.0 ** min(count - self._free + 1, 20), LONGEST_WAIT) - now
                if wait > 0:
                    return wait
            self._failures.pop(key, None)
            self._failures[key] = count + 1, now
            return 0

    def forgive(self, key: str) -> None:
        """The last try was no failure."""
        with self._lock:
            if key in self._failures:
                count, last = self._failures[key]
                self._failures[key] = max(count - 1, 0), last

    def forget(self, key: str) -> None:
        with self._lock:
            self._failures.pop(key, None)

    def _drop_old(self, now: float) -> None:
        while self._failures:
            key, (_, last) = next(iter(self._failures.items()))
            if now - last < MEMORY_SECONDS and len(self._failures) < MOST_KEYS:
                break
            del self._failures[key]
