"""The work that a survey hands to an executor. It has no side effects, so it may run twice."""

import time
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import castle
from castle.model.deals import deal_seed
from castle.model.errors import CastleError
from castle.model.rules import Rules
from castle.solving.calling import Cancel
from castle.solving.limits import Limits
from castle.solving.result import Settled, Verdict
from castle.solving.solver import HAS_THREADS, Strategy, settle
from castle.surveys.numbers import Deals
from castle.surveys.stop import for_this_task

VERDICTS = (Verdict.lost, Verdict.winnable, Verdict.unsettled)
"""A verdict travels, and is stored, as its index here. The order never changes."""
LOST, WINNABLE, UNSETTLED = range(3)

cpu_time = time.thread_time if HAS_THREADS else time.perf_counter

Details = tuple[int, float, int | None, int]
"""The nodes and seconds of a solve, the length of its solution, and its memory."""


class Search(NamedTuple):
    """How each deal of a survey is to be solved."""

    rules: Rules
    limits: Limits
    strategy: Strategy
    solver_version: str
    with_length: bool = False
    """Only a store keeps it. Without it no solution is polished, so limits can share a solve."""


class Answer(NamedTuple):
    verdicts: bytes
    """For the first deals of the task; the others were not reached."""
    details: list[Details]
    """One for each verdict."""
    seconds: float
    cpu_seconds: float
    """Less the solving that only the other searches needed."""


def solve_deals(
    searches: Sequence[Search], deals: Deals, patience: float, stop: Cancel
) -> list[Answer]:
    """Solve deals in order, by each search. Start none after `patience` seconds: other workers
    may be free."""
    rules, _, strategy, version, with_length = searches[0]
    if version != castle.__version__:
        raise CastleError(f"a worker has castle {castle.__version__}, but the survey has {version}")
    runs = groupby(searches, lambda search: object() if with_length else search.rules)
    ladders = [(run[0].rules, [s.limits for s in run]) for run in (list(run) for _, run in runs)]
    started, cpu_started, solving = time.perf_counter(), cpu_time(), 0.0
    found: list[Settled] = []
    cancel = for_this_task(stop)
    for seed in deals.seeds:
        results = []
        for rules, ladder in ladders:
            board, before = deal_seed(rules, deals.prefix, seed), time.perf_counter()
            results += settle(
                board, ladder, strategy=strategy, cancel=cancel, with_length=with_length
            )
            solving += (now := time.perf_counter()) - before
        if "cancel" in [result.stopped_by for result in results]:
            break  # That says nothing of the deal under these limits.
        found += results
        if now - started > patience:
            break
    seconds, cpu_seconds = time.perf_counter() - started, cpu_time() - cpu_started

    def answer(own: list[Settled]) -> Answer:
        spared = solving - sum(result.seconds for result in own) if len(searches) > 1 else 0
        return Answer(
            bytes([VERDICTS.index(result.verdict) for result in own]),
            [(result.nodes, result.seconds, result.length, result.memory) for result in own],
            seconds,
            cpu_seconds * (1 - spared / seconds) if seconds else 0.0,  # A clock may be coarse.
        )

    return [answer(found[at :: len(searches)]) for at in range(len(searches))]
