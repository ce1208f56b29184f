"""Draws a board as SVG."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from castle.model.cards import RANKS, Card, card_of
from castle.model.moves import CELLS
from castle.model.rules import heading

if TYPE_CHECKING:
    from castle.model.board import Board

WIDTH, HEIGHT, GAP, MARGIN = 64, 88, 10, 16
FACE_UP_STEP, FACE_DOWN_STEP, WASTE_STEP = 25, 9, 27
_LETTER_WIDTH = 8
_TOP = MARGIN + 24
_ROWS_TOP = _TOP + HEIGHT + 30
_FELT, _PALE, _RED, _BLACK = "#17624a", "#cfe8dc", "#c8202f", "#1b1f27"

# Outlines in a box of 100 by 100, since a font may lack the suits or turn them into emoji.
_SUITS = (
    "M50 2a22 22 0 0 1 17 36 22 22 0 1 1-12 33q1 18 12 27H33q11-9 12-27a22 22 0 1 1-12-33"
    "A22 22 0 0 1 50 2z",
    "M50 0q17 28 40 50Q67 72 50 100 33 72 10 50 33 28 50 0z",
    "M50 97C38 76 3 56 3 30 3 2 42-4 50 26 58-4 97 2 97 30 97 56 62 76 50 97z",
    "M50 1c12 20 45 36 45 59 0 22-29 28-40 10q1 19 12 28H33q11-9 12-28C34 88 5 82 5 60"
    " 5 37 38 21 50 1z",
)


def board_svg(board: Board) -> str:
    """A picture of the board as a player sees it, with the rows numbered as in moves."""
    title = heading(board.rules) + ("" if board.number is None else f", deal {board.number}")
    columns = max(len(board.rows), len(board.cells) + 4)
    width = max(_left(columns) - GAP, MARGIN + _LETTER_WIDTH * len(title)) + MARGIN
    tops = [_tops(len(row), down) for row, down in zip(board.rows, board.face_down, strict=True)]
    height = max(max(row, default=_ROWS_TOP) for row in tops) + HEIGHT + MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">',
        f"<title>{title}</title>",
        f'<rect width="{width}" height="{height}" rx="12" fill="{_FELT}"/>',
        _text(MARGIN, MARGIN + 11, title, 14, _PALE, "start"),
        *_stock_and_waste(board),
        *_cells(board),
        *_foundations(board, columns),
    ]
    for index, row in enumerate(board.rows):
        x = _left(index)
        parts.append(_text(x + WIDTH // 2, _ROWS_TOP - 7, str(index + 1), 12, _PALE))
        if not row:
            parts.append(_slot(x, _ROWS_TOP))
        for depth, (card, y) in enumerate(zip(row, tops[index], strict=True)):
            parts.append(_back(x, y) if depth < board.face_down[index] else _face(x, y, card))
    return "\n".join([*parts, "</svg>"])


def _left(column: int) -> int:
    return MARGIN + column * (WIDTH + GAP)


def _tops(length: int, face_down: int) -> list[int]:
    return [
        _ROWS_TOP
        + min(depth, face_down) * FACE_DOWN_STEP
        + max(depth - face_down, 0) * FACE_UP_STEP
        for depth in range(length)
    ]


def _stock_and_waste(board: Board) -> Iterator[str]:
    if not board.rules.has_stock:
        return
    x = _left(0)
    yield _back(x, _TOP) if board.stock else _slot(x, _TOP)
    yield _text(x + WIDTH // 2, _TOP + HEIGHT // 2 + 7, str(len(board.stock)), 20, "#fff")
    if not board.waste:
        yield _slot(_left(1), _TOP)
    for place, card in enumerate(board.waste[-board.rules.draw :]):
        yield _face(_left(1) + place * WASTE_STEP, _TOP, card, fanned=True)


def _cells(board: Board) -> Iterator[str]:
    for at, card in enumerate(board.cells):
        x = _left(at)
        name = _text(x + WIDTH // 2, _TOP + HEIGHT // 2 + 6, CELLS[at], 16, "#4b9179")
        yield _face(x, _TOP, card) if card else _slot(x, _TOP) + name


def _foundations(board: Board, columns: int) -> Iterator[str]:
    """On the right if other piles share the line, and otherwise in the middle."""
    first = columns - 4 if board.cells or board.rules.has_stock else (columns - 4) // 2
    for suit, rank in enumerate(board.foundations):
        x = _left(first + suit)
        if rank:
            yield _face(x, _TOP, card_of(rank, suit))
        else:
            yield _slot(x, _TOP) + _suit(x + 18, _TOP + 30, 28, suit, "#4b9179")


def _face(x: int, y: int, card: Card, fanned: bool = False) -> str:
    colour, rank = _RED if card.is_red else _BLACK, RANKS[card.rank - 1].replace("T", "10")
    return (
        f"<g><title>{card.words}</title>"
        + _box(x, y, 'fill="#fffefa" stroke="#8b949c"')
        + _text(x + 4, y + 19, rank, 18, colour, "start")
        + _suit(x + (5 if fanned else WIDTH - 21), y + (24 if fanned else 5), 15, card.suit, colour)
        + _suit(x + (28 if fanned else 15), y + 46 - 6 * (not fanned), 32, card.suit, colour)
        + "</g>"
    )


def _back(x: int, y: int) -> str:
    return _box(x, y, 'fill="#2b4a86" stroke="#e6ebf5"')


def _slot(x: int, y: int) -> str:
    return _box(x, y, 'fill="#12523e" stroke="#4b9179"')


def _box(x: int, y: int, paint: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" rx="6" {paint}/>'


def _suit(x: int, y: int, size: int, suit: int, colour: str) -> str:
    place = f"translate({x} {y}) scale({size / 100})"
    return f'<path transform="{place}" fill="{colour}" d="{_SUITS[suit]}"/>'


def _text(x: int, y: int, words: str, size: int, colour: str, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-weight="bold" fill="{colour}" '
        f'text-anchor="{anchor}">{words}</text>'
    )
