"""Writes a board in the text format."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING

from castle.model import presets
from castle.model.cards import ACE, RANKS, SUITS
from castle.model.rules import PRESETS, Rules
from castle.model.shapes import are_in_doubt

if TYPE_CHECKING:
    from castle.model.board import Board

CITADEL_ROW = 6
LONGEST_CASTLE_ROW = 19
"""Seven cards as dealt, the last a King, and a Queen to an Ace on top."""


def board_text(board: Board) -> str:
    # fc-solve stops reading after the last row, so what it does not know goes last.
    return "\n".join(card_lines(board) + closing_lines(board))


def card_lines(board: Board) -> list[str]:
    lines = []
    if any(board.foundations):
        tops = dict(zip(SUITS, board.foundations, strict=True))
        lines.append("Foundations: " + " ".join(f"{s}-{('0' + RANKS)[tops[s]]}" for s in "HCDS"))
    if board.cells:
        lines.append(" ".join(["Freecells:", *(card or "-" for card in board.cells)]))
    if board.rules.has_stock:
        lines.append(" ".join(["Talon:", *board.stock]))
    if board.waste:
        lines.append(" ".join(["Waste:", *board.waste]))
    mark = ": " if not board.rules.has_stock and are_in_doubt(board.rows) else ""
    for row, hidden in zip(board.rows, board.face_down, strict=True):
        cards = " ".join([*(f"<{card}>" for card in row[:hidden]), *row[hidden:]])
        lines.append(mark + cards if row else ":")
    return lines


def closing_lines(board: Board) -> list[str]:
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
