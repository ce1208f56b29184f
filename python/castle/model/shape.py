"""The places of a game, and how many cards a new deal has in each."""

from __future__ import annotations

from itertools import chain, cycle, islice
from typing import TYPE_CHECKING, NamedTuple

from castle.model.moves import ANY_CELL, CELLS, FOUNDATION, RESERVE, ROWS, WASTE, Place
from castle.model.tiers import offsets

if TYPE_CHECKING:
    from castle.model.rules import Rules


class Shape(NamedTuple):
    turns: tuple[int, ...]
    """The row, from 0, that gets each card of the rows in turn."""
    rows: tuple[int, ...]
    """At most, where cards that fit go home as they are dealt."""
    face_down: tuple[int, ...]
    reserve: int
    stock: int
    waste: int
    places: frozenset[Place]
    """Those that a move may name: the rows and cells that there are, and the other piles."""


def shape_of(rules: Rules) -> Shape:
    dealing, count = rules.dealing, rules.rows
    if dealing.aces_home or dealing.beak:
        home = 4 * rules.decks - dealing.beak
    else:
        home = rules.base == "dealt"
    reserve = dealing.reserve * (rules.reserve != "none")
    waste = int(dealing.turns_one or bool(dealing.hole))
    cards = 52 * rules.decks - home - reserve - len(dealing.cells) - waste
    rounds = [row for rows in dealing.rounds for row in rows if row < count]
    if dealing.peaks:
        rounds = [row for row, tier in enumerate(offsets(rules)) for _ in tier]
    turns = tuple(
        islice(chain(rounds, cycle(range(count) if rules.stock == "none" else ())), cards)
    )
    rows = tuple(map(turns.count, range(count)))
    face_down = [sum(row in rows for rows in dealing.down) for row in range(count)]
    face_down = [max(min(down, size - 1), 0) for down, size in zip(face_down, rows, strict=True)]
    if dealing.covered_down:
        face_down = [*rows[:-1], 0]
    cells = (*CELLS[: rules.cells], ANY_CELL) if rules.cells else ()
    places = frozenset[Place]((*ROWS[:count], *cells, FOUNDATION, WASTE, RESERVE))
    return Shape(turns, rows, tuple(face_down), reserve, cards - len(turns), waste, places)
