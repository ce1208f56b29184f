"""Hands a survey's deals to an executor, and counts and stores what comes back."""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import NamedTuple

from castle.model.errors import CastleError
from castle.solving.calling import Cancel
from castle.surveys.comparison import Comparison
from castle.surveys.numbers import Deals
from castle.surveys.stop import Deadline, Stop
from castle.surveys.tally import Tally
from castle.surveys.task import VERDICTS, Answer, Search, cpu_time, solve_deals

TICK = 0.1
"""Seconds between progress reports, and the length that a task aims for."""
HEAD_START = 0.03
"""Seconds."""
MOST_TASKS_A_SECOND = 200
"""Tasks get longer on a large cluster, to spare its scheduler."""
MOST_MISHAPS = 100
"""Tasks that may be handed out again with no answer between them."""


class _Task(NamedTuple):
    deals: Deals
    known: tuple[int | None, ...]
    """For each search, the verdict that its store has on all these deals; None if it must run."""

    def part(self, start: int, stop: int | None = None) -> _Task:
        return _Task(Deals(self.deals.prefix, self.deals.seeds[start:stop]), self.known)


class Coordinator:
    """Runs searches over the same deals. It asks no more of the executor than submit, wait and
    cancel."""

    def __init__(
        self,
        tallies: list[Tally],
        chunks: Iterator[Deals],
        progress: Callable[[Comparison], object] | None,
        cancel: Cancel | None,
    ) -> None:
        self._tallies, self._chunks = tallies, chunks
        self._progress, self._cancel = progress, Stop() if cancel is None else cancel
        self._stores = [tally.store for tally in tallies if tally.store]
        self._backlog: deque[_Task] = deque()
        self._pending: dict[Future[list[Answer]], _Task] = {}
        self._task_size, self._mishaps = 1, 0
        self._pairs: Counter[tuple[int, ...]] = Counter()
        self._started = self._reported = time.perf_counter()
        # Tasks that run on this thread are left out of its time, since their answers count them.
        self._cpu_offset = -cpu_time()

    def start_here(self) -> None:
        """Solves on this thread for about as long as a worker takes to start, which may be all."""
        deadline = Deadline(time.perf_counter() + HEAD_START)
        while not deadline.is_set() and (task := self._next_task()):
            before = cpu_time()
            answers = solve_deals(self._searches(task), task.deals, HEAD_START, deadline)
            self._cpu_offset -= cpu_time() - before
            self._take(task, answers, TICK)

    def run(self, executor: Executor, workers: int) -> Comparison:
        task_seconds = max(TICK, workers / MOST_TASKS_A_SECOND)
        stop = Stop()
        try:
            while not self._cancel.is_set():
                # The spare tasks keep the workers busy while this thread writes the store.
                while len(self._pending) < 2 * workers + 2 and (task := self._next_task()):
                    self._submit(executor, task, 2 * task_seconds, stop)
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

    def _next_task(self) -> _Task | None:
        while not self._cancel.is_set():
            if self._backlog:
                task = self._backlog.popleft()
                self._queue(task.part(self._task_size))
                return task.part(0, self._task_size)
            if (deals := next(self._chunks, None)) is None:
                break
            for task in self._by_what_is_known(deals):
                if None in task.known:
                    self._queue(task)
                else:
                    self._count(task, [], len(task.deals.seeds))
            self._tick()
        return None

    def _queue(self, task: _Task) -> None:
        if task.deals.seeds:
            self._backlog.appendleft(task)

    def _by_what_is_known(self, deals: Deals) -> list[_Task]:
        held = [store.known(deals) for store in self._stores]
        if not any(held):
            return [_Task(deals, (None,) * len(self._tallies))]
        groups: dict[tuple[int | None, ...], list[int]] = {}
        columns = (map(verdicts.get, deals.seeds) for verdicts in held)
        for seed, known in zip(deals.seeds, zip(*columns, strict=True), strict=True):
            groups.setdefault(known, []).append(seed)
        return [_Task(Deals(deals.prefix, seeds), known) for known, seeds in groups.items()]

    def _searches(self, task: _Task) -> list[Search]:
        return [self._tallies[at].search for at, known in enumerate(task.known) if known is None]

    def _submit(self, executor: Executor, task: _Task, patience: float, stop: Stop) -> None:
        before = cpu_time()
        future = executor.submit(solve_deals, self._searches(task), task.deals, patience, stop)
        self._pending[future] = task
        if future.done():  # It ran on this thread.
            self._cpu_offset -= cpu_time() - before

    def _collect(self, future: Future[list[Answer]], task_seconds: float) -> None:
        if future.cancelled():
            raise CastleError("the executor cancelled a task: it was shut down, or is out of reach")
        task = self._pending.pop(future)
        # Dask's executor raises this if a worker leaves just as its answer is fetched.
        if type(future.exception()) is ValueError and self._mishaps < MOST_MISHAPS:
            self._mishaps += 1
            self._queue(task)
            return
        answers, self._mishaps = future.result(), 0
        self._take(task, answers, task_seconds)

    def _take(self, task: _Task, answers: list[Answer], task_seconds: float) -> None:
        done, seconds = len(answers[0].verdicts), answers[0].seconds
        self._count(task, answers, done)
        self._queue(task.part(done))
        # A few quick deals promise little about the next ones, so grow fourfold at most.
        self._task_size = max(1, int(done * task_seconds / max(seconds, task_seconds / 4)))

    def _count(self, task: _Task, answers: Sequence[Answer], done: int) -> None:
        fresh, columns = iter(answers), []
        for tally, known in zip(self._tallies, task.known, strict=True):
            answer = next(fresh) if known is None else None
            columns.append(answer.verdicts if answer else bytes([known or 0]) * done)
            tally.add(task.deals, columns[-1], answer)
        self._pairs.update(zip(*columns, strict=True))

    def _tick(self) -> None:
        for store in self._stores:
            store.save_if_due()
        if self._progress and time.perf_counter() - self._reported >= TICK:
            self._summary()

    def _summary(self) -> Comparison:
        """The counts so far, which `progress` is told too."""
        self._reported = time.perf_counter()
        times = self._reported - self._started, self._cpu_offset + cpu_time()
        pairs = {tuple(VERDICTS[at] for at in key): count for key, count in self._pairs.items()}
        so_far = Comparison([tally.survey(*times) for tally in self._tallies], Counter(pairs))
        if self._progress:
            self._progress(so_far)
        return so_far
