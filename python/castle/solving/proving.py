"""Asks the core for a proof of loss."""

from __future__ import annotations

from typing import TYPE_CHECKING

from castle import _core
from castle.model.board import Board
from castle.model.cards import DECK
from castle.proofs import Proof
from castle.proofs.reach import Reach
from castle.solving.calling import allowance, answering, as_board, check_cancel
from castle.solving.limits import Limits

if TYPE_CHECKING:
    from threading import Event


def prove(
    board: Board | str, limits: Limits | None = None, *, cancel: Event | None = None
) -> Proof | None:
    """A proof that the board is lost, for `verify_lost` to check.

    None if the board can be won, or if no proof was found within the limits.
    """
    check_cancel(cancel)
    board = as_board(board)
    with answering("prove a loss", board.rules):
        found = _core.prove(board, allowance(limits, Limits()), cancel)
    if found is None:
        return None
    method, body, foundations, most_home, buried = found
    cards = tuple(card for card in DECK if buried >> card.code & 1)
    return Proof(method, body, Reach(tuple(foundations), most_home, cards))
