"""Writes a board, or a view of one, in the text format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from castle.model.cards import RANKS, SUITS
from castle.model.shapes import can_only_be_rows

if TYPE_CHECKING:
    from castle.model.board import Board
    from castle.model.view import View

UNKNOWN = "??"


def board_text(board: Board | View) -> str:
    # fc-solve stops reading after the last row, so what it does not know goes last.
    later_pass = [f"Pass: {board.pass_number}"] * (board.pass_number > 1)
    return "\n".join([*card_lines(board), f"Game: {board.rules}", *later_pass])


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
    # An empty row is written ':', which marks them all as rows.
    mark = "" if not all(board.rows) or can_only_be_rows(board.rules, board.rows) else ": "
    for row, hidden in zip(map(_names, board.rows), board.face_down, strict=True):
        cards = " ".join([*(f"<{card}>" for card in row[:hidden]), *row[hidden:]])
        lines.append(mark + cards if row else ":")
    return lines


def _names(cards: Sequence[str | None]) -> list[str]:
    return [card or UNKNOWN for card in cards]
