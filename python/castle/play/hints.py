"""Hints that lead to the win, and the verdict after each move.

The solver's first move is no hint by itself: many moves can be taken back, and its first moves
from two neighbouring boards may point at each other. So a hint is the first move of a route to
*progress*, a move that lowers `work_left`, which no move raises:

1. Follow the solver's first moves, solving afresh after each. If they make progress, they are
   the route. From the next board they are the same route, one move shorter.
2. Otherwise take any move that makes progress and is quickly proved to keep the win.
3. Otherwise walk to the nearest board where 1 or 2 applies. From the next board it is nearer.

A search without a time limit depends on the board alone, so this holds with nothing remembered
between one hint and the next. It holds for any solver, so the one asked is that which shortens.
"""

from __future__ import annotations

import math
import time
from bisect import bisect_left
from collections import deque
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from castle.model.board import Board, require_board
from castle.model.moves import Move
from castle.model.referee import builds_on
from castle.play.turning import turned_to, unturned
from castle.solving.limits import Limits
from castle.solving.result import Result, Verdict
from castle.solving.solver import solve, solve_many

if TYPE_CHECKING:
    from threading import Event

Moves = tuple[Move, ...]
_Search = Literal["plain", "quick", "short"]

# What the walk of step 3 may spend before the solver's own line is given instead.
MOST_BOARDS = 5_000
MOST_LIMITS = 10
# Step 2 tries moves that may well lose, and losses are the slow proofs.
QUICK_SHARE = 200
# Step 1 solves each board of its route. On boards that take more nodes than this it follows the
# plain lines, which mostly make progress at once, where a short one may first turn the whole stock.
EASY_NODES = 3_000
# Under a time limit, what one search may take of it in each look back over a game. The short looks
# come first, so that one hard board does not keep the easy ones from being settled.
TIME_SHARES = (1 / 64, 1 / 8, 1)

_OUT_OF_TIME = Result(Verdict.unsettled, (), 0, 0.0, "seconds")


@dataclass(frozen=True, slots=True, repr=False)
class Hint:
    """Whether a position can be won, and how."""

    verdict: Verdict
    moves: Moves = ()
    """Every move from here to the win; empty unless winnable."""

    @property
    def move(self) -> Move | None:
        """The move to play; None if the game is lost, unsettled or already won."""
        return self.moves[0] if self.moves else None

    def __repr__(self) -> str:
        return f"<Hint: {self.verdict}{f', {self.move}' if self.move else ''}>"


def analyse(
    board: Board,
    limits: Limits | None = None,
    *,
    threads: int | None = None,
    cancel: Event | None = None,
) -> dict[Move, Verdict]:
    """The verdict after each legal move; empty if there is none. The limits apply to each.

    Once `cancel` is set, the moves not yet settled are unsettled.
    """
    moves = require_board(board).legal_moves()
    results = solve_many(map(board.play, moves), limits, threads=threads, cancel=cancel)
    return {move: result.verdict for move, result in zip(moves, results, strict=True)}


def work_left(board: Board) -> int:
    """A count that no move raises, and that is 0 only on a won board."""
    rules = board.rules
    face_up = (row[hidden:] for row, hidden in zip(board.rows, board.face_down, strict=True))
    left = sum(
        not builds_on(rules, card, under) for row in face_up for under, card in pairwise(row)
    )
    left += sum(board.face_down) + len(board.stock) + len(board.waste)
    # Before the last pass, drawn cards come round again; no stock holds 52.
    left += len(board.stock) if board.pass_number == rules.passes else 52
    away = 1 if rules.worry_back else 52 - sum(board.foundations)
    return 0 if board.is_won else left + away


class Adviser:
    """Searches for one hint or one rewind, making none twice. A time limit bounds them all."""

    def __init__(self, limits: Limits, cancel: Event | None) -> None:
        self._limits, self._cancel = limits, cancel
        self._quick = replace(limits, nodes=limits.nodes and limits.nodes // QUICK_SHARE)
        self._results: dict[tuple[Board, _Search], Result] = {}
        self._nodes = 0
        self._started = time.perf_counter()

    @property
    def is_cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()

    def result(self, board: Board, search: _Search = "plain", time_share: float = 1) -> Result:
        # A short line depends on the top of the waste, so it cannot be shared.
        if search == "short" or (start := unturned(board)) is None:
            return self._solve(board, search, time_share)
        result = self._solve(start, search, time_share)
        return replace(result, moves=result.moves and turned_to(board, result.moves))

    def _solve(self, board: Board, search: _Search, time_share: float) -> Result:
        if (result := self._results.get((board, search))) is None:
            limits = self._quick if search == "quick" else self._limits
            if limits.seconds is not None:
                if (seconds := min(self._seconds_left(), limits.seconds * time_share)) <= 0:
                    return _OUT_OF_TIME
                limits = replace(limits, seconds=seconds)
            result = solve(board, limits, shorten=search == "short", cancel=self._cancel)
            self._nodes += result.nodes
            if result.stopped_by != "seconds":
                self._results[board, search] = result
        return result

    def last_winnable(self, boards: Sequence[Board], known: Container[Board]) -> int | None:
        """The index of the last of a game's boards that is proved winnable, or `known` to be."""
        for share in (1,) if self._limits.seconds is None else TIME_SHARES:
            found = self._look_back(boards, known, share)
        return None if self.is_cancelled else found

    def _look_back(
        self, boards: Sequence[Board], known: Container[Board], share: float
    ) -> int | None:
        def verdict(board: Board) -> Verdict:
            if board in known or board.is_won:
                return Verdict.winnable
            return self.result(board, time_share=share).verdict

        # Whatever follows a lost position is lost, so most need no search.
        lost = bisect_left(boards, True, key=lambda board: verdict(board) == Verdict.lost)
        return next((n for n in reversed(range(lost)) if verdict(boards[n]) == "winnable"), None)

    def hint(self, start: Board) -> Hint:
        result = self.result(start)
        line = self._line(start) if result.moves else ()
        queue: deque[tuple[Board, Moves]] = deque([(start, ())] if line else [])
        seen, work = {start}, work_left(start)
        while queue and not self._is_spent():
            board, walk = queue.popleft()
            if not self._wins(board):
                continue
            if (moves := self._follow_solver(board, work)) is not None:
                return Hint(Verdict.winnable, walk + moves)
            for move in board.legal_moves():
                after = board.play(move)
                if work_left(after) < work:
                    if (rest := self.result(after, "quick")).verdict == Verdict.winnable:
                        moves = self.result(after, "short").moves or rest.moves
                        return Hint(Verdict.winnable, (*walk, move, *moves))
                elif after not in seen:
                    seen.add(after)
                    queue.append((after, (*walk, move)))
        return Hint(result.verdict, line)

    def _follow_solver(self, board: Board, work: int) -> Moves | None:
        """A win that begins with step 1's route, unless that circles or loses the proof."""
        route: list[Move] = []
        seen = set()
        while work_left(board) == work:
            # The same cards on a later pass are a circle too.
            cards = (board.rows, board.cells, board.stock, board.waste)
            if cards in seen or not (line := self._line(board)):
                return None
            seen.add(cards)
            route.append(line[0])
            is_short, board = self._is_easy(board), board.play(line[0])
        # The rest of a short line is short already, and a second search would cost as much again.
        shortened = () if is_short else self.result(board, "short").moves
        return (*route, *(shortened or line[1:])) if self._wins(board) else None

    def _line(self, board: Board) -> Moves:
        """The win whose first move step 1 follows; empty if none is found."""
        short = self.result(board, "short").moves if self._is_easy(board) else ()
        return short or self.result(board).moves

    def _is_easy(self, board: Board) -> bool:
        return self._wins(board) and self.result(board).nodes <= EASY_NODES

    def _wins(self, board: Board) -> bool:
        # A short search begins with the plain one, unless that is made on another, unturned board.
        short = self._results.get((board, "short")) if unturned(board) in (None, board) else None
        return (short or self.result(board)).verdict == Verdict.winnable

    def _seconds_left(self) -> float:
        seconds = self._limits.seconds
        return math.inf if seconds is None else seconds - (time.perf_counter() - self._started)

    def _is_spent(self) -> bool:
        nodes = self._limits.nodes
        return (
            self.is_cancelled
            or self._seconds_left() <= 0
            or len(self._results) > MOST_BOARDS
            or (nodes is not None and self._nodes > MOST_LIMITS * nodes)
        )
