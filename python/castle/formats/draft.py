"""What a reader is asked for, and what it finds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from castle.model.board import Board
from castle.model.cards import Card, find_card
from castle.model.errors import BoardError, brief
from castle.model.rules import Rules

UNKNOWN_CARDS = frozenset({"?", "??", "???", "X", "XX", "*", "**", "##", "[]", "<>", "🂠"})


class Asked(NamedTuple):
    """The caller's say on the game: whole rules, or variations of whichever game it is."""

    rules: Rules | None = None
    variations: Mapping[str, Any] = {}


class Reading(NamedTuple):
    board: Board
    assumed: tuple[str, ...]
    """What the text left open, and how it was taken."""


class Seen(NamedTuple):
    card: Card
    where: str
    """Such as "line 3"."""
    face_down: bool = False


class Cells(NamedTuple):
    held: list[Seen | None]
    where: str
    are_all_listed: bool
    """False if free cells may have been left off the end."""


@dataclass
class Draft:
    """A field is None where the text did not mention it."""

    rows: list[list[Seen]] = field(default_factory=list)
    foundations: list[int] | None = None
    cells: Cells | None = None
    stock: list[Seen] | None = None
    waste: list[Seen] | None = None
    named: Rules | None = None
    pass_number: int = 1
    number: int | str | None = None
    assumed: list[str] = field(default_factory=list)
    doubt: str | None = None
    """Why the rows cannot be trusted. A wrong card may be the cause, so that is told first."""
    marks_face_down: bool = False
    """Whether the format always says which cards are face down."""

    @property
    def in_cells(self) -> list[Seen]:
        return [seen for seen in self.cells.held if seen] if self.cells else []


def read_card(name: str, where: str) -> Seen:
    """A card, which is face down if it is written `<7H>`."""
    face_down = len(name) > 2 and name[0] == "<" and name[-1] == ">"
    bare = name[1:-1] if face_down else name
    if card := find_card(bare):
        return Seen(card, where, face_down)
    if bare.upper() in UNKNOWN_CARDS:
        raise BoardError(
            f"{where}: {brief(name)} is an unknown card, but the solver needs every card, "
            "the face-down cards too"
        )
    raise BoardError(f"{where}: {brief(name)} is not a card; cards look like 7H, TS or AD")


def cards_in(pile: Iterable[Seen] | None) -> list[Card]:
    return [seen.card for seen in pile or ()]
