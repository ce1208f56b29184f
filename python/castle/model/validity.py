"""Which arrangements of cards are positions of a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from castle.model.cards import DECK, KING, Card
from castle.model.errors import BoardError, brief
from castle.model.referee import is_run

if TYPE_CHECKING:
    from castle.model.board import Board


def check(board: Board) -> None:
    """Raise `BoardError` unless the board is a position of its game."""
    rules = board.rules
    if len(board.rows) != rules.rows:
        raise BoardError(f"{len(board.rows)} rows where {rules.title} has {rules.rows}")
    if len(board.cells) != rules.cells:
        raise BoardError(
            f"{len(board.cells)} cells where {rules.title} has {rules.cells or 'none'}"
        )
    if len(board.foundations) != 4 or not all(_within(n, 0, KING) for n in board.foundations):
        raise BoardError(f"foundations are four ranks from 0 to 13, not {brief(board.foundations)}")
    if len(board.face_down) != len(board.rows):
        raise BoardError("face_down needs one count for each row")
    if not _within(board.pass_number, 1, rules.passes or 1):
        raise BoardError(f"{rules.title} has no pass {brief(board.pass_number)}")
    _check_deck(board)
    if rules.has_stock:
        _check_stock_game(board)
    elif board.stock or board.waste:
        raise BoardError(f"{rules.title} has no stock or waste")
    elif not all(_within(count, 0, 0) for count in board.face_down):
        raise BoardError(f"{rules.title} has no face-down cards")


def _within(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def _check_deck(board: Board) -> None:
    home = (card for card in DECK if card.rank <= board.foundations[card.suit])
    check_cards(chain(home, board.stock, board.waste, board.cells, *board.rows))


def check_cards(cards: Iterable[Card | None]) -> None:
    """Raise `BoardError` unless every card is there once."""
    counts = Counter(cards)
    faults = []
    if repeated := [card for card in DECK if counts[card] > 1]:
        faults.append(f"duplicate: {' '.join(repeated)}")
    if missing := [card for card in DECK if not counts[card]]:
        faults.append(f"missing: {' '.join(missing)}")
    if faults:
        raise BoardError("; ".join(faults))


def _check_stock_game(board: Board) -> None:
    stock_size, most_face_down = board.rules.dealing.stock, board.rules.rows - 1
    if (count := len(board.stock) + len(board.waste)) > stock_size:
        raise BoardError(f"{count} cards in the stock and waste, which hold at most {stock_size}")
    for number, (row, face_down) in enumerate(zip(board.rows, board.face_down, strict=True), 1):
        if not _within(face_down, 0, most_face_down):
            raise BoardError(
                f"row {number} has {brief(face_down)} face-down cards, "
                f"but no row is dealt more than {most_face_down}"
            )
        if face_down and face_down >= len(row):
            raise BoardError(f"the top card of row {number} must be face up")
        if not is_run(board.rules, row[face_down:]):
            raise BoardError(
                f"the face-up cards of row {number} ({' '.join(row[face_down:])}) are not a run; "
                "are some of them face down?"
            )
