"""Runs a search in another process. A worker imports this, so it leaves FastAPI out.

On a thread, a long search keeps asking for the GIL, and on a busy machine every request then waits
for that thread's next turn on a core.
"""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Event
from typing import TypeVar

from anyio import CapacityLimiter, to_process

T = TypeVar("T")


async def in_a_process(search: Callable[..., T]) -> T:
    """The value of `search(cancel=...)`, which must pickle. Cancelling this kills the worker."""
    os.environ["PYTHONSAFEPATH"] = "1"  # Or a worker would import from the current folder.
    unshared = CapacityLimiter(1)  # The caller limits how many run at once.
    # anyio loses track of a worker if it is cancelled while starting, so have one ready first.
    await asyncio.shield(to_process.run_sync(_make_way, limiter=unshared))
    return await to_process.run_sync(_work, search, cancellable=True, limiter=unshared)


def _work(search: Callable[..., T]) -> T:
    _make_way()
    return search(cancel=Event())


@cache
def _make_way() -> None:
    """Other players go first, and on Ctrl-C the table ends its workers itself."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
