"""Runs searches off the event loop, so that no player waits on another's.

Nobody knows beforehand which searches are slow. So each gets a brief try at once, on a thread. One
that needs more queues for a process in the first lane, and if it outstays that too, in the second.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event
from typing import Any, NamedTuple, TypeVar

from anyio import BrokenWorkerProcess
from fastapi import HTTPException, Request

from castle import CastleError
from castle.web.worker import in_a_process

T = TypeVar("T")


class Lane(NamedTuple):
    places: int
    seconds: float | None


BRIEF_SECONDS = 0.1
LANES = (Lane(2, 3.0), Lane(2, None))
MOST_SEARCHES = 64
MOST_SECONDS = 30.0


@dataclass(slots=True)
class _Shared:
    task: asyncio.Task[Any]
    askers: int = 0


class _Allowance(Event):
    """Reads as set once the thread that asks has used its processor time."""

    _end: float | None = None
    has_run_out = False

    def is_set(self) -> bool:
        if self._end is None:
            self._end = time.thread_time() + BRIEF_SECONDS
        self.has_run_out = time.thread_time() >= self._end
        return self.has_run_out or super().is_set()


class Searches:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_SEARCHES, thread_name_prefix="castle-search")
        self._lanes = [(asyncio.Semaphore(lane.places), lane.seconds) for lane in LANES]
        self._shared: dict[Hashable, _Shared] = {}
        self._is_closed = False

    async def run(
        self, request: Request, key: Hashable, search: Callable[..., T], *, timed: bool = True
    ) -> T:
        """The value of `search(cancel=...)`, or 503 if there are too many or it takes too long.

        Requests with equal keys share one search, which is cancelled when the last has left.
        """
        if key not in self._shared:
            if self._is_closed or len(self._shared) >= MOST_SEARCHES:
                reason = "the table is busy; try again shortly"
                raise HTTPException(503, reason, {"Retry-After": "2"})
            work = asyncio.wait_for(self._answer(search), MOST_SECONDS if timed else None)
            self._shared[key] = _Shared(asyncio.create_task(work))
        shared, leaving = self._shared[key], asyncio.create_task(_disconnect(request))
        task: asyncio.Task[T] = shared.task
        shared.askers += 1
        try:
            await asyncio.wait([task, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not task.done() or task.cancelled():
                raise HTTPException(503, "the search was stopped")
            return task.result()
        except TimeoutError:
            raise HTTPException(503, "the search took too long and was stopped") from None
        except (BrokenWorkerProcess, MemoryError) as error:
            logging.getLogger(__name__).error("castle: a search failed: %r", error)
            raise HTTPException(503, "the search failed; try again") from None
        finally:
            leaving.cancel()
            shared.askers -= 1
            if not shared.askers:
                del self._shared[key]
                task.cancel()

    def close(self) -> None:
        self._is_closed = True
        for shared in self._shared.values():
            shared.task.cancel()
        self._threads.shutdown(wait=False)

    async def _answer(self, search: Callable[..., T]) -> T:
        allowance, loop = _Allowance(), asyncio.get_running_loop()
        try:
            answer = await loop.run_in_executor(self._threads, lambda: search(cancel=allowance))
            if not allowance.has_run_out:
                return answer
        except CastleError:
            if not allowance.has_run_out:
                raise
        finally:
            allowance.set()
        return await self._through_lanes(search)

    async def _through_lanes(self, search: Callable[..., T]) -> T:
        attempt: asyncio.Task[T] | None = None
        try:
            for places, seconds in self._lanes:
                if attempt and places.locked():
                    attempt.cancel()
                    attempt = None
                async with places:
                    attempt = attempt or asyncio.create_task(in_a_process(search))
                    await asyncio.wait([attempt], timeout=seconds)
                    if attempt.done():
                        break
            assert attempt is not None
            return attempt.result()
        finally:
            if attempt:
                attempt.cancel()


async def _disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
