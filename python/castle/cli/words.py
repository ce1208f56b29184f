"""Moves in plain words."""

from __future__ import annotations

from collections.abc import Container

from castle.cli.output import counted
from castle.model import referee
from castle.model.board import Board
from castle.model.cards import SUIT_NAMES, Card
from castle.model.moves import ANY_CELL, CELLS, DRAW, FOUNDATION, RESERVE, ROWS, WASTE, Move, Place

_PLACES: dict[Place, str] = {
    WASTE: "the waste",
    FOUNDATION: "its foundation",
    RESERVE: "the reserve",
}
_PLACES |= {row: f"row {row}" for row in ROWS}
_PLACES |= {cell: f"cell {cell[1:]}" for cell in (*CELLS, ANY_CELL)}


def describe(board: Board, move: Move, unseen: Container[Card] = ()) -> str:
    """A legal move, such as "7 of hearts from row 3 onto the 8 of clubs in row 5".

    No card of `unseen` is named.
    """
    card, source, target, rules = move.card, move.source, move.target, board.rules
    if card is None:
        return _drawing(board, unseen) if move == DRAW else "turn the waste over to make the stock"
    if rules.takes:
        if move.partner:
            return f"clear the {card.words} and the {move.partner.words}"
        if rules.takes == "pair":
            return f"clear the {card.words}"
        return f"{card.words} onto the {board.waste[-1].words}"
    if rules.whole_suits and target == FOUNDATION:
        return f"the finished {SUIT_NAMES[card.suit]} from {_PLACES[source]} to a foundation"
    cards = card.words
    if type(source) is int and (move.copy or board.rows[source - 1][-1] is not card):
        cards += f" and {counted(len(referee.lifted(board, move)) - 1, 'card')} on it"
    if type(target) is int:
        if row := board.rows[target - 1]:
            return f"{cards} from {_PLACES[source]} onto the {row[-1].words} in {_PLACES[target]}"
        return f"{cards} from {_PLACES[source]} into empty {_PLACES[target]}"
    if target != FOUNDATION:
        return f"{cards} from {_PLACES[source]} into {_PLACES[target]}"
    base = "" if board.base else ", which sets the base"
    return f"{cards} from {_PLACES[source]} to its foundation{base}"


def _drawing(board: Board, unseen: Container[Card]) -> str:
    if board.rules.stock != "waste":
        count = min(len(board.stock), len(board.rows))
        first = "row 1" if count == 1 else f"each of rows 1 to {count}"
        return f"deal a card onto {'each row' if count == len(board.rows) else first}"
    drawn = board.stock[: board.rules.draw]
    if drawn[-1] in unseen:
        return f"turn {counted(len(drawn), 'card')} from the stock"
    if board.rules.takes == "pair" and len(drawn) == 1:  # It is face up already.
        return f"move the {drawn[0].words} from the stock to the waste"
    if len(drawn) == 1:
        return f"turn up the {drawn[0].words}"
    return f"turn {counted(len(drawn), 'card')}, with the {drawn[-1].words} on top"
