"""Runs searches off the event loop, a few at a time."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from fastapi import HTTPException

T = TypeVar("T")

MOST_AT_ONCE = 2
MOST_WAITING = 8
MOST_SECONDS = 30.0


class Searches:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, thread_name_prefix="castle-search")
        self._cancels: set[Event] = set()
        self._is_closed = False

    async def run(self, search: Callable[[Event], T], *, timed: bool = True) -> T:
        """The value of `search(cancel)`, or 503 if too many wait or it takes too long."""
        if self._is_closed or len(self._cancels) >= MOST_AT_ONCE + MOST_WAITING:
            raise HTTPException(503, "the table is busy; try again shortly", {"Retry-After": "2"})
        loop, cancel = asyncio.get_running_loop(), Event()
        self._cancels.add(cancel)
        deadline = loop.call_later(MOST_SECONDS, cancel.set if timed else lambda: None)
        try:
            running = loop.run_in_executor(self._threads, search, cancel)
            await asyncio.wait([running])
            if cancel.is_set():
                running.exception()  # Whatever a cancelled search gave is no answer.
                raise HTTPException(503, "the search took too long and was stopped")
            return running.result()
        finally:
            deadline.cancel()
            cancel.set()
            self._cancels.remove(cancel)

    def close(self) -> None:
        self._is_closed = True
        for cancel in self._cancels:
            cancel.set()
        self._threads.shutdown(wait=False)
