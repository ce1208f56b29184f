"""Advice that uses no card which the player has not seen."""

from __future__ import annotations

from collections import deque
from collections.abc import Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from castle.model.board import Board
from castle.model.cards import Card
from castle.model.errors import brief
from castle.model.moves import DRAW, Move
from castle.model.view import View, some_board
from castle.play.hints import Adviser, work_left
from castle.solving.calling import check_cancel
from castle.solving.limits import Limits, require_limits
from castle.solving.players import best_line
from castle.solving.result import StoppedBy, Verdict

if TYPE_CHECKING:
    from threading import Event

# When a limit leaves no advice: how far to look for any progress, and what to say of the chance.
MOST_BOARDS = 200
NO_IDEA = 0.5


@dataclass(frozen=True, slots=True, repr=False)
class Advice:
    """What to play next, for a player who cannot see every card."""

    moves: tuple[Move, ...]
    """Up to the next that shows an unknown card, or to the win. Empty if no hope is left."""
    chance: float
    """An estimate, from 0 to 1, of winning by following the advice from here on."""
    verdict: Verdict = Verdict.unsettled
    """Winnable or lost only if that is proved, wherever the unknown cards lie."""
    stopped_by: StoppedBy | None = None
    """The limit that cut the search short, so that the moves and the chance may be poor."""

    @property
    def move(self) -> Move | None:
        """The move to play; None if the game is won or no hope is left."""
        return self.moves[0] if self.moves else None

    def __repr__(self) -> str:
        move = self.move or ("won" if self.verdict == Verdict.winnable else "no hope")
        return f"<Advice: {move}, chance {self.chance:.0%}>"


_NO_HOPE = Advice((), 0.0, Verdict.lost)


def advise(
    view: View | str, limits: Limits | None = None, *, cancel: Event | None = None
) -> Advice:
    """The best moves up to the next new card, within `Limits.HINT` by default.

    Unless a time limit or `cancel` stops it, the same view gets the same advice everywhere.
    """
    if isinstance(view, str):
        view = View.parse(view)
    if not isinstance(view, View):
        raise TypeError(f"expected a View, such as board.view() or game.view, not {brief(view)}")
    check_cancel(cancel)
    limits, unseen = require_limits(limits, Limits.HINT), set(view.unseen)
    if len(unseen) > 1:
        moves, chance, stopped_by = best_line(view, limits, cancel)
        if moves or not stopped_by:
            return Advice(moves, chance, stopped_by=stopped_by) if moves else _NO_HOPE
    else:  # The last unknown card can only be in one place.
        adviser, board = Adviser(limits, cancel), some_board(view)
        hint = adviser.hint(board)
        if hint.verdict == Verdict.winnable:
            return Advice(_until_shown(board, hint.moves, unseen), 1.0, hint.verdict)
        if hint.verdict == Verdict.lost:
            return _NO_HOPE
        stopped_by = adviser.result(board).stopped_by
    moves = _nearest_progress(some_board(view), unseen)
    return Advice(moves, NO_IDEA, stopped_by=stopped_by) if moves else _NO_HOPE


def _shows(board: Board, move: Move, unseen: Set[Card]) -> bool:
    if move == DRAW:
        return not unseen.isdisjoint(board.stock[: board.rules.draw])
    after = board.play(move)
    return any(pile[-1] in unseen for pile in (after.waste, *after.rows) if pile)


def _until_shown(board: Board, moves: tuple[Move, ...], unseen: Set[Card]) -> tuple[Move, ...]:
    for count, move in enumerate(moves if unseen else (), 1):
        if _shows(board, move, unseen):
            return moves[:count]
        board = board.play(move)
    return moves


def _nearest_progress(start: Board, unseen: Set[Card]) -> tuple[Move, ...]:
    """No moves would mean no hope, so a search that was cut short still gives some."""
    queue: deque[tuple[Board, tuple[Move, ...]]] = deque([(start, ())])
    seen, work = {start}, work_left(start)
    while queue:
        board, walk = queue.popleft()
        if len(seen) > MOST_BOARDS:
            return walk
        for move in board.legal_moves():
            after = board.play(move)
            if work_left(after) < work or _shows(board, move, unseen):
                return (*walk, move)
            if after not in seen:
                seen.add(after)
                queue.append((after, (*walk, move)))
    return ()
