"""Asks the core's players: the one who advises, and the ordinary one who grades."""

from __future__ import annotations

from typing import TYPE_CHECKING

from castle import _core
from castle.model.board import Board
from castle.model.moves import Move
from castle.model.view import View
from castle.solving.calling import MOVE_BOOK, STOPS, allowance, answering
from castle.solving.limits import Limits
from castle.solving.result import StoppedBy

if TYPE_CHECKING:
    from threading import Event


def best_line(
    view: View, limits: Limits, cancel: Event | None
) -> tuple[tuple[Move, ...], float, StoppedBy | None]:
    """The moves to a new card, the chance of winning, and any limit that cut the search short."""
    with answering("advise without seeing every card", view.rules):
        moves, chance, stop = _core.advise(view, allowance(limits, limits), cancel, MOVE_BOOK)
    return moves, chance, STOPS[stop]


def hardness(board: Board) -> float:
    """From 0, if the ordinary player always wins, to 1."""
    with answering("grade a deal", board.rules):
        return _core.hardness(board)
