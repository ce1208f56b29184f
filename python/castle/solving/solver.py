"""The call into the search core."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Literal

from castle import _core
from castle.model.board import Board
from castle.model.errors import BadValue, CastleError, brief
from castle.model.integers import plain
from castle.model.public import unfrozen
from castle.solving.calling import MOVE_BOOK, STOPS, VERDICTS, Cancel, as_board, check_cancel
from castle.solving.limits import Limits, require_limits
from castle.solving.result import Result, Settled

Strategy = Literal["auto", "dfs"]
STRATEGIES = ("auto", "dfs")
MOST_THREADS = 1024
HAS_THREADS = sys.platform != "emscripten"  # Nor has Pyodide processes.
HINT_HASTE = 6

_DEFAULT_LIMITS = Limits()
_Unfrozen = unfrozen(Result)


def solve(
    board: Board | str,
    limits: Limits | None = None,
    *,
    strategy: Strategy = "auto",
    shorten: bool = False,
    cancel: Cancel | None = None,
) -> Result:
    """Settle a board: winnable with the moves, lost with proof, or unsettled at a limit.

    `strategy="dfs"` is a plain exact depth-first search. `shorten` spends more search on a
    shorter solution. Setting `cancel` from another thread ends the solve as unsettled.
    """
    options = settings(limits, strategy, bool(shorten))
    check_cancel(cancel)
    return _result(_core.solve(as_board(board), options, cancel, MOVE_BOOK))


def solve_for_a_hint(board: Board, limits: Limits, shorten: bool, cancel: Cancel | None) -> Result:
    """A player waits, so the shortening is in haste: most of the gain, for little of the time."""
    check_cancel(cancel)
    options = settings(limits, "auto", HINT_HASTE * shorten)
    return _result(_core.solve(board, options, cancel, MOVE_BOOK))


def solve_many(
    boards: Iterable[Board | str],
    limits: Limits | None = None,
    *,
    threads: int | None = None,
    strategy: Strategy = "auto",
    shorten: bool = False,
    cancel: Cancel | None = None,
) -> Generator[Result, None, None]:
    """Solve boards on all cores, lazily, giving the results in input order.

    The limits apply to each board. Once `cancel` is set, the boards not yet settled come back
    unsettled. Closing or dropping the iterator stops its threads.
    """
    if isinstance(boards, str | bytes | Board):
        raise TypeError("solve_many takes an iterable of boards; use solve for a single one")
    options = settings(limits, strategy, bool(shorten))
    check_cancel(cancel)
    threads = thread_count(threads)
    if HAS_THREADS:
        return _stream(iter(boards), options, threads, cancel)
    return (_result(_core.solve(as_board(b), options, cancel, MOVE_BOOK)) for b in boards)


def settle(
    board: Board,
    ladder: Sequence[Limits],
    *,
    strategy: Strategy = "auto",
    cancel: Cancel | None = None,
    with_length: bool = False,
) -> list[Settled]:
    """`solve` under each of the limits, in as few solves as tell that, with no moves.

    A win is replayed, but polished only `with_length`, which takes one limit at a time.
    """
    allowances = [(limits.nodes, limits.seconds, limits.memory) for limits in ladder]
    answers = _core.settle(board, allowances, strategy == "dfs", not with_length, cancel)
    return [
        Settled(VERDICTS[verdict], length if with_length else None, nodes, time, STOPS[stop], peak)
        for verdict, length, nodes, time, stop, peak in answers
    ]


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _stream(
    boards: Iterator[Board | str], options: _core._Settings, threads: int, cancel: Cancel | None
) -> Generator[Result, None, None]:
    pool = _core.open_pool(threads, options)
    owner, more, failure = os.getpid(), True, None
    try:
        while more or pool.outstanding():
            for _ in range(pool.room() if more else 0):
                if cancel is not None and cancel.is_set():
                    pool.cancel()
                try:
                    pool.submit(as_board(next(boards)))
                except StopIteration:
                    more = False
                    break
                except Exception as error:  # The boards before a bad one keep their results.
                    more, failure = False, error
                    break
            if cancel is not None and cancel.is_set():
                pool.cancel()
            yield from map(_result, pool.take(more, MOVE_BOOK))
            if os.getpid() != owner:
                raise CastleError("a solve_many iterator cannot go on in a forked process")
    finally:
        if os.getpid() == owner:
            pool.close()
        else:
            pool.leak()  # A fork copies no threads, so joining them would never end.
    if failure is not None:
        raise failure


def thread_count(threads: int | None, name: str = "threads") -> int:
    return core_count() if threads is None else require_count(name, threads, MOST_THREADS)


def require_count(name: str, count: int, most: int) -> int:
    """A number of threads or workers."""
    number = plain(count)
    if type(number) is not int:
        raise TypeError(f"{name} must be a whole number or None, not {brief(count)}")
    if not 1 <= number <= most:
        raise BadValue(f"{name} must be from 1 to {most:,}, not {brief(number)}")
    return number


def check_strategy(strategy: Strategy) -> None:
    if strategy not in STRATEGIES:
        raise BadValue(f"strategy must be {' or '.join(STRATEGIES)}, not {brief(strategy)}")


def settings(limits: Limits | None, strategy: Strategy, haste: int) -> _core._Settings:
    limits = require_limits(limits, _DEFAULT_LIMITS)
    check_strategy(strategy)
    return limits.nodes, limits.seconds, limits.memory, strategy == "dfs", haste


def _result(answer: _core._Answer) -> Result:
    result = _Unfrozen()
    verdict, result.moves, result.nodes, result.seconds, stop, result.memory = answer
    result.verdict, result.stopped_by, result.__class__ = VERDICTS[verdict], STOPS[stop], Result
    return result  # type: ignore[no-any-return]
