"""The work that a survey hands to an executor. It has no side effects, so it may run twice."""

from __future__ import annotations

import time
from typing import NamedTuple

import castle
from castle.model.deals import deal_seed
from castle.model.errors import CastleError
from castle.model.rules import Rules
from castle.solving.limits import Limits
from castle.solving.result import Verdict
from castle.solving.solver import Strategy, settle
from castle.surveys.numbers import Deals
from castle.surveys.stop import Stop

VERDICTS = (Verdict.lost, Verdict.winnable, Verdict.unsettled)
"""A verdict travels, and is stored, as its index here. The order never changes."""
LOST, WINNABLE, UNSETTLED = range(3)

Details = tuple[int, float, int | None]
"""The nodes and seconds of a solve, and the length of its solution."""


class Search(NamedTuple):
    """How each deal of a survey is to be solved."""

    rules: Rules
    limits: Limits
    strategy: Strategy
    solver_version: str
    with_length: bool = False
    """Only a store keeps it. Without it, no solution is polished."""


class Answer(NamedTuple):
    verdicts: bytes
    """For the first deals of the task; the others were not reached."""
    details: list[Details]
    """One for each verdict."""
    seconds: float
    cpu_seconds: float


def solve_deals(search: Search, deals: Deals, patience: float, stop: Stop) -> Answer:
    """Solve deals in order. Start none after `patience` seconds: other workers may be free."""
    rules, limits, strategy, version, with_length = search
    if version != castle.__version__:
        raise CastleError(f"a worker has castle {castle.__version__}, but the survey has {version}")
    started, cpu_started = time.perf_counter(), time.thread_time()
    verdicts, details, cancel = bytearray(), [], stop.for_this_task()
    for seed in deals.seeds:
        board = deal_seed(rules, deals.prefix, seed)
        result = settle(board, limits, strategy=strategy, cancel=cancel, with_length=with_length)
        if result.stopped_by == "cancel":  # That says nothing of the deal under these limits.
            break
        verdicts.append(VERDICTS.index(result.verdict))
        details.append((result.nodes, result.seconds, result.length))
        if time.perf_counter() - started > patience:
            break
    seconds = time.perf_counter() - started
    return Answer(bytes(verdicts), details, seconds, time.thread_time() - cpu_started)
