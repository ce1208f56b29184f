"""Draws a board as SVG."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from castle.model import foundations, layout
from castle.model.cards import ACE, RANKS, Card
from castle.model.layout import Pile
from castle.model.rules import heading

if TYPE_CHECKING:
    from castle.model.board import Board

WIDTH, HEIGHT, GAP, MARGIN = 64, 88, 10, 16
FACE_UP_STEP, FACE_DOWN_STEP = 25, 9
_COLUMN, _LETTER_WIDTH, _TITLE, _LABEL = WIDTH + GAP, 8, 24, 20
_FAINT = "#4b9179"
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
    """A picture of the board as a player sees it, with the places named as in moves."""
    title = heading(board.rules) + ("" if board.number is None else f", deal {board.number}")
    piles = sorted(layout.piles(board), key=lambda pile: pile.slot.line)
    across = round(_COLUMN * max(pile.slot.column + pile.slot.span for pile in piles)) - GAP
    width = max(across, _LETTER_WIDTH * len(title)) + 2 * MARGIN
    drawn: list[str] = []
    top = MARGIN + _TITLE
    for _, group in groupby(piles, lambda pile: pile.slot.line):
        line = list(group)
        top += _LABEL * any(_label(board, pile) for pile in line)
        for pile in line:
            drawn += _pile(
                board, pile, (width - across) // 2 + round(pile.slot.column * _COLUMN), top
            )
        if line[0].slot.fan == "tier" and line[0].slot.at + 1 < len(board.rows):
            top += HEIGHT // 2
        else:
            top += max(_drops(pile)[-1] for pile in line) + HEIGHT + GAP
    height = top - GAP + MARGIN
    start = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">',
        f"<title>{title}</title>",
        f'<rect width="{width}" height="{height}" rx="12" fill="{_FELT}"/>',
        _text(MARGIN, MARGIN + 11, title, 14, _PALE, "start"),
    ]
    return "\n".join([*start, *drawn, "</svg>"])


def _label(board: Board, pile: Pile) -> str:
    slot = pile.slot
    if slot.area == "reserve":
        return str(slot.place) + f" ({len(pile.cards)})" * (slot.fan == "none")
    if slot.area in ("stock", "waste") and board.rules.takes == "pair":
        return slot.area
    return str(slot.place) if slot.fan == "down" else ""


def _drops(pile: Pile) -> list[int]:
    """How far each card lies below the pile's first."""
    covered = range(len(pile.cards) - 1 if pile.slot.fan == "down" else 0)
    return [0, *accumulate(FACE_DOWN_STEP if n < pile.face_down else FACE_UP_STEP for n in covered)]


def _pile(board: Board, pile: Pile, x: int, y: int) -> Iterator[str]:
    slot, cards, face_down, is_covered = pile
    if slot.area == "stock":
        yield _back(x, y) if cards else _empty(board, slot, x, y)
        yield _text(x + WIDTH // 2, y + HEIGHT // 2 + 7, str(len(cards)), 20, "#fff")
        cards, face_down, x = cards[face_down:], 0, x + round(_COLUMN * (slot.span - 1))
    elif not cards and slot.fan != "tier":
        yield _empty(board, slot, x, y)
    if label := _label(board, pile):
        yield _text(x + WIDTH // 2, y - 7, label, 12, _PALE)
    shown = 1 if slot.fan == "none" else slot.spread or len(cards)
    for nth, depth in enumerate(range(len(cards))[-shown:]):
        left = x + round(nth * layout.STEP_RIGHT * _COLUMN) * (slot.fan == "right")
        top = y + (_drops(pile)[depth] if slot.fan == "down" else 0)
        card = None if depth < face_down else cards[depth]
        yield _face(left, top, card, slot.fan == "right", is_covered) if card else _back(left, top)


def _empty(board: Board, slot: layout.Slot, x: int, y: int) -> str:
    """With a sign of what belongs there."""
    box, middle = _box(x, y, f'fill="#12523e" stroke="{_FAINT}"'), x + WIDTH // 2
    if slot.area == "cells":
        return box + _text(middle, y + HEIGHT // 2 + 6, str(slot.place), 16, _FAINT)
    if slot.area != "foundations":
        return box
    if board.base and board.base != ACE:
        box += _text(middle, y + 24, _rank(board.base), 18, _PALE)
    return box + _suit(x + 18, y + 30, 28, foundations.suits(board.rules)[slot.at], _FAINT)


def _rank(rank: int) -> str:
    return RANKS[rank - 1].replace("T", "10")


def _face(x: int, y: int, card: Card, fanned: bool, is_covered: bool) -> str:
    colour, rank = _RED if card.is_red else _BLACK, _rank(card.rank)
    figure = _suit(x + (30 if fanned else 15), y + 46 - 6 * (not fanned), 32, card.suit, colour)
    return (
        f"<g><title>{card.words}</title>"
        + _box(x, y, 'fill="#fffefa" stroke="#8b949c"')
        + _text(x + 4, y + 19, rank, 18, colour, "start")
        + _suit(x + (5 if fanned else WIDTH - 21), y + (24 if fanned else 5), 15, card.suit, colour)
        + ("" if is_covered else figure)  # Or a sliver would show between the cards on it.
        + "</g>"
    )


def _back(x: int, y: int) -> str:
    return _box(x, y, 'fill="#2b4a86" stroke="#e6ebf5"')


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
