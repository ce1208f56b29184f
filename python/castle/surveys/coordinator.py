"""Hands a survey's deals to an executor, and counts and stores what comes back."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import compress
from typing import TYPE_CHECKING

from castle.model.errors import CastleError
from castle.model.shuffles import number_in
from castle.surveys.numbers import Deals
from castle.surveys.stop import Deadline, Stop
from castle.surveys.summary import MOST_LISTED, Survey
from castle.surveys.task import LOST, UNSETTLED, WINNABLE, Answer, Search, solve_deals

if TYPE_CHECKING:
    from castle.surveys.store import Store

TICK = 0.1
"""Seconds between progress reports, and the length that a task aims for."""
HEAD_START = 0.03
"""Seconds."""
MOST_TASKS_A_SECOND = 200
"""Tasks get longer on a large cluster, to spare its scheduler."""
MOST_MISHAPS = 100
"""Tasks that may be handed out again with no answer between them."""


class Coordinator:
    """Runs one survey. It asks no more of the executor than submit, wait and cancel."""

    def __init__(
        self,
        search: Search,
        chunks: Iterator[Deals],
        store: Store | None,
        progress: Callable[[Survey], object] | None,
    ) -> None:
        self._search, self._chunks, self._store, self._progress = search, chunks, store, progress
        self._backlog: deque[Deals] = deque()
        self._pending: dict[Future[Answer], Deals] = {}
        self._task_size, self._mishaps = 1, 0
        self._counts = [0, 0, 0]
        self._unsettled: list[tuple[str, int]] = []
        self._started = self._reported = time.perf_counter()
        self._cpu_offset = -time.thread_time()
        self._slowest = 0.0

    def start_here(self) -> None:
        """Solves on this thread for about as long as a worker takes to start, which may be all."""
        deadline = Deadline(HEAD_START)
        while not deadline.is_set() and (deals := self._next_task()):
            answer = solve_deals(self._search, deals, HEAD_START, deadline)
            self._take(deals, answer._replace(cpu_seconds=0), TICK)  # This thread's time counts.

    def run(self, executor: Executor, workers: int) -> Survey:
        task_seconds = max(TICK, workers / MOST_TASKS_A_SECOND)
        stop = Stop()
        try:
            while True:
                # The spare tasks keep the workers busy while this thread writes the store.
                while len(self._pending) < 2 * workers + 2 and (deals := self._next_task()):
                    self._submit(executor, deals, 2 * task_seconds, stop)
                if not self._pending:
                    break
                wait(self._pending, TICK, FIRST_COMPLETED)
                # Not wait's own list, which leaves out a future that someone else cancelled.
                for future in [future for future in self._pending if future.done()]:
                    self._collect(future, task_seconds)
                self._tick()
        finally:
            stop.set()
            for future in self._pending:
                future.cancel()
        return self._summary()

    def _next_task(self) -> Deals | None:
        while not self._backlog:
            if (deals := next(self._chunks, None)) is None:
                return None
            self._queue(self._not_stored(deals))
            self._tick()
        prefix, seeds = self._backlog.popleft()
        self._queue(Deals(prefix, seeds[self._task_size :]))
        return Deals(prefix, seeds[: self._task_size])

    def _queue(self, deals: Deals) -> None:
        if deals.seeds:
            self._backlog.appendleft(deals)

    def _not_stored(self, deals: Deals) -> Deals:
        """Count the deals that the store answers for, and return the others."""
        known = self._store.known(deals) if self._store else None
        if not known:
            return deals
        held = [seed for seed in deals.seeds if seed in known]
        self._count(deals.prefix, held, bytes(map(known.__getitem__, held)))
        return Deals(deals.prefix, [seed for seed in deals.seeds if seed not in known])

    def _submit(self, executor: Executor, deals: Deals, patience: float, stop: Stop) -> None:
        before = time.thread_time()
        future = executor.submit(solve_deals, self._search, deals, patience, stop)
        self._pending[future] = deals
        if future.done():  # It ran on this thread, and its answer counts that time already.
            self._cpu_offset -= time.thread_time() - before

    def _collect(self, future: Future[Answer], task_seconds: float) -> None:
        if future.cancelled():
            raise CastleError("the executor cancelled a task: it was shut down, or is out of reach")
        deals = self._pending.pop(future)
        # Dask's executor raises this if a worker leaves just as its answer is fetched.
        if type(future.exception()) is ValueError and self._mishaps < MOST_MISHAPS:
            self._mishaps += 1
            self._queue(deals)
            return
        answer, self._mishaps = future.result(), 0
        self._take(deals, answer, task_seconds)

    def _take(self, deals: Deals, answer: Answer, task_seconds: float) -> None:
        if self._store:
            self._store.add(deals, answer)
        done = len(answer.verdicts)
        self._count(deals.prefix, deals.seeds, answer.verdicts)
        self._queue(Deals(deals.prefix, deals.seeds[done:]))
        self._cpu_offset += answer.cpu_seconds
        self._slowest = max([self._slowest, *(seconds for _, seconds, _ in answer.details)])
        # A few quick deals promise little about the next ones, so grow fourfold at most.
        self._task_size = max(1, int(done * task_seconds / max(answer.seconds, task_seconds / 4)))

    def _count(self, prefix: str, seeds: Sequence[int], verdicts: bytes) -> None:
        for verdict in (LOST, WINNABLE, UNSETTLED):
            self._counts[verdict] += verdicts.count(verdict)
        if UNSETTLED in verdicts:
            unsettled = compress(seeds, (verdict == UNSETTLED for verdict in verdicts))
            self._unsettled += ((prefix, seed) for seed in unsettled)
            self._unsettled.sort()
            del self._unsettled[MOST_LISTED:]

    def _tick(self) -> None:
        if self._store:
            self._store.save_if_due()
        if self._progress and time.perf_counter() - self._reported >= TICK:
            self._summary()

    def _summary(self) -> Survey:
        """The survey so far, which `progress` is told too."""
        self._reported = time.perf_counter()
        survey = Survey(
            self._search.rules,
            self._counts[WINNABLE],
            self._counts[LOST],
            self._counts[UNSETTLED],
            tuple(number_in(self._search.rules, *number) for number in self._unsettled),
            self._reported - self._started,
            self._cpu_offset + time.thread_time(),
            self._slowest,
        )
        if self._progress:
            self._progress(survey)
        return survey
