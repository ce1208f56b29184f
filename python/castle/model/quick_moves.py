"""The classic rules again, for speed. `referee` defines them, and the order of the moves too."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from castle.model.cards import DECK, KING, Card
from castle.model.moves import CELLS, DRAW, FOUNDATION, REDEAL, ROWS, WASTE, Move, Place

if TYPE_CHECKING:
    from castle.model.board import Board

# By a card's code. It builds on just those cards whose step is one more than its own.
_STEPS = {
    "any": [card.rank for card in DECK],
    "colour": [card.rank + 16 * ((card.rank + card.is_red) % 2) for card in DECK],
    "suit": [card.rank + 16 * card.suit for card in DECK],
}
# A set of targets is an integer, with a bit for each of these.
_TARGETS: tuple[Place, ...] = (FOUNDATION, *ROWS, *CELLS)
_FIRST_CELL = _TARGETS.index(CELLS[0])
_MOST_SETS = 64


class _Moves(dict[int, tuple[Move, ...]]):
    """One card's moves from one place, by their targets. To make a `Move` is the slow part."""

    def __init__(self, card: Card, source: Place) -> None:
        self._card, self._source = card, source

    def __missing__(self, targets: int) -> tuple[Move, ...]:
        if rest := targets & (targets - 1):
            moves = self[targets - rest] + self[rest]
        else:
            moves = (Move(self._card, self._source, _TARGETS[targets.bit_length() - 1]),)
        if not rest or len(self) < _MOST_SETS:
            self[targets] = moves
        return moves


@cache
def _moves_from(source: Place) -> list[_Moves]:
    return [_Moves(card, source) for card in DECK]


@cache
def _moves_from_rows(count: int) -> list[list[_Moves]]:
    return [*map(_moves_from, ROWS[:count])]


def legal_moves(board: Board) -> list[Move]:
    rules, home = board.rules, board.foundations
    steps = _STEPS[rules.build]
    rows_at = [0] * 64  # By the step of their top card.
    empty, bit = 0, 1
    for row in board.rows:
        bit += bit
        if row:
            rows_at[steps[row[-1].code]] += bit
        else:
            empty += bit
    free = _free_cells(board) if rules.cells else 0
    for_any_card = 0 if rules.empty_row == "king" else empty

    onto_card = into_empty = KING if rules.runs == "any" else 1  # How many cards may move as one.
    if rules.runs == "space":
        spare = for_any_card.bit_count()
        onto_card = (free.bit_count() + 1) << spare
        into_empty = onto_card // 2 if spare else onto_card

    moves: list[Move] = []
    from_rows = _moves_from_rows(rules.rows)
    for at, row in enumerate(board.rows):
        if not row:
            continue
        card = row[-1]
        above = steps[card.code] + 1
        targets = rows_at[above] + free + (empty if card.rank == KING else for_any_card)
        if home[card.suit] + 1 == card.rank:
            targets += 1
        if targets:
            moves += from_rows[at][card.code][targets]
        length = 2
        while length <= onto_card and length <= len(row) - board.face_down[at]:
            if steps[(card := row[-length]).code] != above:
                break
            above += 1
            targets = rows_at[above]
            if length <= into_empty and (card.rank == KING or rules.empty_row == "any"):
                targets += empty
            if targets:
                moves += from_rows[at][card.code][targets]
            length += 1
    if rules.cells or rules.worry_back or board.waste:
        for card, source in _loose_cards(board):
            targets = rows_at[steps[card.code] + 1] + (empty if card.rank == KING else for_any_card)
            if home[card.suit] + 1 == card.rank:
                targets += 1
            elif source == FOUNDATION:
                targets += free
            if targets:
                moves += _moves_from(source)[card.code][targets]
    if board.stock:
        moves.append(DRAW)
    elif board.waste and board.pass_number != rules.passes:
        moves.append(REDEAL)
    return moves


def is_plainly_legal(board: Board, move: Move) -> bool:
    """True for a legal draw, or a legal move of a row's top card home or onto another card.

    False says nothing: the referee decides the rest.
    """
    card, source, target, rows = move.card, move.source, move.target, board.rows
    if move.copy:
        return False
    if card is None:
        return target == WASTE and board.stock != ()
    if type(source) is not int or source > len(rows):
        return False
    if not (row := rows[source - 1]) or row[-1] is not card:
        return False
    if type(target) is not int:
        return target == FOUNDATION and board.foundations[card.suit] + 1 == card.rank
    if target > len(rows) or not (row := rows[target - 1]):
        return False
    steps = _STEPS[board.rules.build]
    return steps[card.code] + 1 == steps[row[-1].code]


def _free_cells(board: Board) -> int:
    free = 0
    for at, card in enumerate(board.cells, _FIRST_CELL):
        if card is None:
            free += 1 << at
    return free


def _loose_cards(board: Board) -> list[tuple[Card, Place]]:
    """The cards outside the rows that may move, each with its place."""
    cards: list[tuple[Card, Place]] = []
    if board.cells:
        for at, card in enumerate(board.cells):
            if card:
                cards.append((card, CELLS[at]))
    if board.waste:
        cards.append((board.waste[-1], WASTE))
    if board.rules.worry_back:
        for suit, rank in enumerate(board.foundations):
            if rank:
                cards.append((DECK[4 * (rank - 1) + suit], FOUNDATION))
    return cards
