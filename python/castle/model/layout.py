"""The one description of where a game's piles lie, for whatever writes or draws a board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING, Literal, NamedTuple

from castle.model import foundations
from castle.model.cards import ACE, Card
from castle.model.moves import CELLS, FOUNDATION, RESERVE, STOCK, WASTE, Place

if TYPE_CHECKING:
    from castle.model.board import Board
    from castle.model.rules import Rules
    from castle.model.view import View

Area = Literal["foundations", "cells", "reserve", "stock", "waste", "rows"]
"""Each is a field of `Board` and of `View`."""

STEP_RIGHT = 13 / 32
"""In columns: enough of a card to read."""
_LEAST_ROOM, _MOST_ROWS_IN_LINE = 9, 13


class Slot(NamedTuple):
    """Where a pile lies."""

    area: Area
    at: int
    """Which of its area's piles it is, from 0."""
    place: Place
    """Its name in a move."""
    fan: Literal["none", "down", "right"] = "none"
    spread: int | None = None
    """How many of its top cards are fanned, if not all."""
    span: float = 1
    """How many columns it takes."""
    line: int = 0
    """From the top. A line is as deep as its deepest pile."""
    column: float = 0
    """From the left. A column holds a card and a gap."""


class Pile(NamedTuple):
    slot: Slot
    cards: tuple[Card | None, ...]
    """Top card last, in the stock too. None is a card that a view does not know."""
    face_down: int = 0


def areas(rules: Rules) -> tuple[Area, ...]:
    """Those that the game has, in the order in which they are written."""
    return tuple(dict.fromkeys(slot.area for slot in slots(rules)))


def slots(rules: Rules) -> list[Slot]:
    """In the order of the areas."""
    homes = [Slot("foundations", at, FOUNDATION) for at in range(4 * rules.decks)]
    cells = [Slot("cells", at, CELLS[at]) for at in range(rules.cells)]
    stock = [Slot("stock", 0, STOCK)] * (rules.stock != "none")
    span = 1 + STEP_RIGHT * (rules.draw - 1)
    waste = [Slot("waste", 0, WASTE, "right", rules.draw, span)] * (rules.stock == "waste")
    reserve = [Slot("reserve", 0, RESERVE)] * (rules.reserve != "none")
    rows = [Slot("rows", at, at + 1, "down") for at in range(rules.rows)]

    across = len(rows) if len(rows) <= _MOST_ROWS_IN_LINE else ceil(len(rows) / 2)
    lines = [rows[first : first + across] for first in range(0, len(rows), across)]
    beside = stock + waste + cells
    if rules.reserve == "open":
        span = 1 + STEP_RIGHT * (rules.shape.reserve - 1)
        reserve = [reserve[0]._replace(fan="right", span=span)]
        beside += reserve
    else:
        lines[0] = [*reserve, *(Slot("reserve", -1, RESERVE, span=0.5) for _ in reserve), *lines[0]]
    room = max(_span(lines[0]), _LEAST_ROOM)
    if not beside:
        lines.insert(0, homes)
    elif _span(beside + homes) <= room:
        gap = max(_span(lines[0]) - _span(beside + homes), 0)
        lines.insert(0, [*beside, Slot("rows", -1, 0, span=gap), *homes])
    else:
        lines[:0] = [homes, beside]
    order = [slot[:2] for slot in homes + cells + reserve + stock + waste + rows]
    laid = {slot[:2]: slot for slot in _centred(lines)}
    return [laid[key] for key in order]


def piles(board: Board | View) -> list[Pile]:
    return [Pile(slot, *_contents(board, slot)) for slot in slots(board.rules)]


def _span(line: Sequence[Slot]) -> float:
    return sum(slot.span for slot in line)


def _centred(lines: Sequence[Sequence[Slot]]) -> Iterator[Slot]:
    width = max(map(_span, lines))
    for number, line in enumerate(lines):
        column = (width - _span(line)) / 2
        for slot in line:
            yield slot._replace(line=number, column=column)
            column += slot.span


def _contents(board: Board | View, slot: Slot) -> tuple[tuple[Card | None, ...], int]:
    at = slot.at
    match slot.area:
        case "foundations":
            suit, base = foundations.suits(board.rules)[at], board.base or ACE
            heights = range(board.foundations[at])
            home = tuple(foundations.card_at(height, suit, base) for height in heights)
            return home, 0
        case "cells":
            return tuple(filter(None, board.cells[at : at + 1])), 0
        case "reserve":
            return board.reserve, len(board.reserve[:-1]) * (slot.fan == "none")
        case "stock":
            return board.stock[::-1], len(board.stock)
        case "waste":
            return board.waste, 0
        case "rows":
            return board.rows[at], board.face_down[at]
