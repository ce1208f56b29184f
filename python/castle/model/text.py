"""Writes a board, or a view of one, in the text format."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, cast

from castle.model import presets
from castle.model.cards import ACE, RANKS, SUITS
from castle.model.rules import PRESETS, Rules
from castle.model.shapes import are_in_doubt

if TYPE_CHECKING:
    from castle.model.board import Board
    from castle.model.view import View

UNKNOWN = "??"
CITADEL_ROW = 6
LONGEST_CASTLE_ROW = 19
"""Seven cards as dealt, the last a King, and a Queen to an Ace on top."""


def board_text(board: Board | View) -> str:
    # fc-solve stops reading after the last row, so what it does not know goes last.
    return "\n".join(card_lines(board) + closing_lines(board))


def card_lines(board: Board | View) -> list[str]:
    lines = []
    if any(board.foundations):
        tops = dict(zip(SUITS, board.foundations, strict=True))
        lines.append("Foundations: " + " ".join(f"{s}-{('0' + RANKS)[tops[s]]}" for s in "HCDS"))
    if board.cells:
        lines.append(" ".join(["Freecells:", *(card or "-" for card in board.cells)]))
    if board.rules.has_stock:
        lines.append(" ".join(["Talon:", *_names(board.stock)]))
    if board.waste:
        lines.append(" ".join(["Waste:", *_names(board.waste)]))
    # A game without a stock has no unknown cards.
    is_in_doubt = not board.rules.has_stock and are_in_doubt(cast("Board", board).rows)
    mark = ": " if is_in_doubt else ""
    for row, hidden in zip(map(_names, board.rows), board.face_down, strict=True):
        cards = " ".join([*(f"<{card}>" for card in row[:hidden]), *row[hidden:]])
        lines.append(mark + cards if row else ":")
    return lines


def _names(cards: Sequence[str | None]) -> list[str]:
    return [card or UNKNOWN for card in cards]


def closing_lines(board: Board | View) -> list[str]:
    """What the cards alone do not tell a reader."""
    lines = []
    if board.rules != suggested_rules(board.rules.has_stock, board.rows, board.foundations):
        lines.append(f"Game: {board.rules}")
    if board.pass_number > 1:
        lines.append(f"Pass: {board.pass_number}")
    return lines


def suggested_rules(
    has_stock: bool, rows: Sequence[Sized], foundations: Sequence[int]
) -> Rules | None:
    """The game of a board that names none. Saved boards rest on this, so it never changes."""
    if has_stock:
        return PRESETS[presets.BARE_WITH_STOCK]
    longest = max(map(len, rows), default=0)
    if longest > LONGEST_CASTLE_ROW:
        return None
    if min(foundations) < ACE:
        return PRESETS[presets.BARE_WITHOUT_ACES]
    if min(foundations) > ACE and longest <= CITADEL_ROW:  # Citadel deals every 2 home.
        return PRESETS[presets.BARE_WITH_TWOS]
    return PRESETS[presets.BARE_WITH_ACES]
