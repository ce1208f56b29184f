"""Writes a board in the text format."""

from __future__ import annotations

from typing import TYPE_CHECKING

from castle.cards import RANKS, SUITS

if TYPE_CHECKING:
    from castle.board import Board


def board_text(board: Board) -> str:
    lines = []
    if any(board.foundations):
        tops = dict(zip(SUITS, board.foundations, strict=True))
        lines.append("Foundations: " + " ".join(f"{s}-{('0' + RANKS)[tops[s]]}" for s in "HCDS"))
    if board.rules.has_stock:
        lines.append(" ".join(["Talon:", *board.stock]))
    if board.waste:
        lines.append(" ".join(["Waste:", *board.waste]))
    for row, hidden in zip(board.rows, board.face_down, strict=True):
        lines.append(" ".join([*(f"<{card}>" for card in row[:hidden]), *row[hidden:]]) or ":")
    return "\n".join(lines)
