"""Moves in plain words."""

from __future__ import annotations

from collections.abc import Container

from castle.cli.output import counted
from castle.model import referee
from castle.model.board import Board
from castle.model.cards import SUIT_NAMES, Card
from castle.model.moves import DRAW, FOUNDATION, RESERVE, WASTE, Move

_PLACES = {WASTE: "the waste", FOUNDATION: "its foundation", RESERVE: "the reserve"}


def describe(board: Board, move: Move, unseen: Container[Card] = ()) -> str:
    """A legal move, such as "7 of hearts from row 3 onto the 8 of clubs in row 5".

    No card of `unseen` is named.
    """
    if move == DRAW and board.rules.stock != "waste":
        count = min(len(board.stock), len(board.rows))
        first = "row 1" if count == 1 else f"each of rows 1 to {count}"
        return f"deal a card onto {'each row' if count == len(board.rows) else first}"
    if move == DRAW:
        drawn = board.stock[: board.rules.draw]
        if drawn[-1] in unseen:
            return f"turn {counted(len(drawn), 'card')} from the stock"
        if board.rules.takes == "pair" and len(drawn) == 1:  # It is face up already.
            return f"move the {drawn[0].words} from the stock to the waste"
        if len(drawn) == 1:
            return f"turn up the {drawn[0].words}"
        return f"turn {counted(len(drawn), 'card')}, with the {drawn[-1].words} on top"
    if move.card is None:
        return "turn the waste over to make the stock"
    if move.partner:
        return f"clear the {move.card.words} and the {move.partner.words}"
    if board.rules.takes == "pair":
        return f"clear the {move.card.words}"
    if board.rules.takes:
        return f"{move.card.words} onto the {board.waste[-1].words}"
    if move.target == FOUNDATION and board.rules.whole_suits:
        return f"the finished {SUIT_NAMES[move.card.suit]} from {_source(move)} to a foundation"
    carried = len(referee.lifted(board, move)) - 1
    cards = move.card.words + (f" and {counted(carried, 'card')} on it" if carried else "")
    return f"{cards} from {_source(move)} {_target(board, move)}"


def _source(move: Move) -> str:
    if isinstance(move.source, int):
        return f"row {move.source}"
    return _PLACES.get(move.source, _cell(move.source))


def _cell(place: str) -> str:
    return f"cell {place[1:]}"


def _target(board: Board, move: Move) -> str:
    if move.target == FOUNDATION:
        return "to its foundation" + ", which sets the base" * (board.base is None)
    if isinstance(move.target, str):
        return f"into {_cell(move.target)}"
    row = board.rows[move.target - 1]
    if not row:
        return f"into empty row {move.target}"
    return f"onto the {row[-1].words} in row {move.target}"
