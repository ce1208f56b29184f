"""Positions whose moves only go round in circles."""

from __future__ import annotations

from collections import Counter, deque

from castle.model import referee
from castle.model.board import Board
from castle.model.moves import Move
from castle.solving.calling import Cancel

MOST_BOARDS = 5_000


def is_dead_end(board: Board) -> bool:
    """True if there are moves, and every one that they lead to is part of a circle.

    No circle sends more cards home than are there now, so a dead end is lost.
    """
    return bool(dead_end_within(board, MOST_BOARDS))


def dead_end_within(board: Board, most_boards: int, cancel: Cancel | None = None) -> bool | None:
    """None if it takes more boards to tell, or once `cancel` is set."""
    if board.is_won or board.is_stuck:
        return False
    home, queue, seen = sum(board.foundations), deque([board]), {_key(board)}
    while queue:
        if len(seen) > most_boards or (cancel is not None and cancel.is_set()):
            return None
        board = queue.popleft()
        for move in board.legal_moves():
            after = board.play(move)
            if sum(after.foundations) > home or not _comes_round(board, move, after):
                return False
            if (key := _key(after)) not in seen:
                seen.add(key)
                queue.append(after)
    return True


def _comes_round(board: Board, move: Move, after: Board) -> bool:
    """Whether the move only turns a stock that is dealt again, or can be taken straight back."""
    if move.card is None:
        return board.rules.passes != 1
    if board.rules.takes:
        return False
    back = Move(move.card, move.target, move.source, move.copy)
    return referee.refusal(after, back) is None and after.play(back) == board


def _key(board: Board) -> object:
    """Tells apart the boards of a circle, in which no card is dealt or leaves the waste or reserve.

    The order of rows and cells changes nothing. Nor does the pass: the earliest comes first.
    """
    rows = Counter(zip(board.rows, board.face_down, strict=True))
    return frozenset(rows.items()), tuple(sorted(filter(None, board.cells))), len(board.stock)
