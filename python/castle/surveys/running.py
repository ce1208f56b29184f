"""`survey`: checks its arguments and puts the parts together."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

import castle
from castle.model.errors import brief
from castle.model.rules import Rules
from castle.solving.limits import Limits, require_limits
from castle.solving.solver import MOST_THREADS, Strategy, check_strategy, core_count, require_count
from castle.surveys.numbers import Numbers, chunks
from castle.surveys.summary import Survey

if TYPE_CHECKING:
    from concurrent.futures import Executor

ASSUMED_WORKERS = 32
"""An executor does not say how many tasks it can run at once."""
MOST_CLUSTER_WORKERS = 100_000


def survey(
    rules: Rules | str,
    numbers: Numbers,
    *,
    limits: Limits | None = None,
    store: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    strategy: Strategy = "auto",
    progress: Callable[[Survey], object] | None = None,
) -> Survey:
    """Solve numbered deals on all cores, and count the winnable, the lost and the unsettled.

    `numbers` is a range, text such as "1..500" or "solvitaire:1..500" (both ends included), or
    any iterable of deal numbers. `store` is an SQLite file that keeps the verdicts, so that a
    later survey solves only what is missing. `workers` is how many processes to start or, with
    an `executor`, how many tasks that runs at once. `progress` is called with the counts so far.
    """
    # Imported here to keep `import castle` light.
    from castle.surveys.coordinator import Coordinator
    from castle.surveys.pool import Pool
    from castle.surveys.task import Search

    check_strategy(strategy)
    limits = require_limits(limits, Limits())
    search = Search(Rules.named(rules), limits, strategy, castle.__version__, store is not None)
    deals = chunks(numbers, search.rules)
    workers = _worker_count(workers, executor)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function or None, not {brief(progress)}")

    with ExitStack() as stack:
        opened = None
        if store is not None:
            from castle.surveys.store import Store

            opened = stack.enter_context(closing(Store(store, search)))
        coordinator = Coordinator(search, deals, opened, progress)
        if executor is None:
            coordinator.start_here()
            executor = stack.enter_context(Pool(workers))
        return coordinator.run(executor, workers)


def _worker_count(workers: int | None, executor: Executor | None) -> int:
    if workers is None:
        return core_count() if executor is None else max(core_count(), ASSUMED_WORKERS)
    return require_count(
        "workers", workers, MOST_THREADS if executor is None else MOST_CLUSTER_WORKERS
    )
