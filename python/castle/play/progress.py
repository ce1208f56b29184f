"""Progress: a move that can never be taken back. This is all that hints know of the rules."""

from __future__ import annotations

from collections import deque
from itertools import pairwise

from castle.model.board import Board
from castle.model.moves import FOUNDATION, Move
from castle.model.referee import builds_on

Moves = tuple[Move, ...]

MOST_BOARDS = 2_000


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


def is_progress(board: Board, move: Move) -> bool:
    return work_left(board.play(move)) < work_left(board)


def guess(start: Board) -> Moves:
    """With no solver: the fewest moves to progress or to one more card home, if that is near.

    Guesses make no circle by themselves. None takes a card back from home, and from the next
    board the way is one move shorter.
    """
    queue: deque[tuple[Board, Moves]] = deque([(start, ())])
    seen, work = {start}, work_left(start)
    while queue and len(seen) < MOST_BOARDS:
        board, walk = queue.popleft()
        for move in board.legal_moves():
            if move.source == FOUNDATION or (after := board.play(move)) in seen:
                continue
            if move.target == FOUNDATION or work_left(after) < work:
                return (*walk, move)
            seen.add(after)
            queue.append((after, (*walk, move)))
    return ()
