"""The work that a survey hands to an executor. It has no side effects, so it may run twice."""

from __future__ import annotations

import threading
import time
from typing import NamedTuple

import castle
from castle.model.deals import deal
from castle.model.errors import CastleError
from castle.model.rules import Rules
from castle.model.shuffles import join_number
from castle.solving.limits import Limits
from castle.solving.result import Verdict
from castle.solving.solver import Strategy, solve
from castle.surveys.numbers import Deals

VERDICTS = (Verdict.lost, Verdict.winnable, Verdict.unsettled)
"""A verdict travels, and is stored, as its index here. The order never changes."""
LOST, WINNABLE, UNSETTLED = range(3)


class Search(NamedTuple):
    """How each deal of a survey is to be solved."""

    rules: Rules
    limits: Limits
    strategy: Strategy
    solver_version: str


class Answer(NamedTuple):
    verdicts: bytes
    """For the first deals of the task; the others were not reached."""
    seconds: float
    cpu_seconds: float
    slowest_seconds: float


class Stop(threading.Event):
    """Ends the tasks that run in this process. Another process gets a copy that is never set."""

    def __reduce__(self) -> tuple[type[Stop], tuple[()]]:
        return Stop, ()


def solve_deals(search: Search, deals: Deals, patience: float, stop: Stop) -> Answer:
    """Solve deals in order. Start none after `patience` seconds: other workers may be free."""
    rules, limits, strategy, version = search
    if version != castle.__version__:
        raise CastleError(f"a worker has castle {castle.__version__}, but the survey has {version}")
    started, cpu_started = time.perf_counter(), time.thread_time()
    verdicts, slowest = bytearray(), 0.0
    for seed in deals.seeds:
        board = deal(rules, join_number(deals.prefix, seed))
        result = solve(board, limits, strategy=strategy, cancel=stop)
        if result.stopped_by == "cancel":  # That says nothing of the deal under these limits.
            break
        verdicts.append(VERDICTS.index(result.verdict))
        slowest = max(slowest, result.seconds)
        if time.perf_counter() - started > patience:
            break
    return Answer(
        bytes(verdicts), time.perf_counter() - started, time.thread_time() - cpu_started, slowest
    )
