"""What a reader is asked for, and what it finds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from castle.formats.spelling import Home
from castle.model.board import Board
from castle.model.rules import Rules
from castle.model.view import View


class Asked(NamedTuple):
    """The caller's say on the game: whole rules, or variations of whichever game it is."""

    rules: Rules | None = None
    variations: Mapping[str, Any] = {}
    strict: bool = False
    takes_unknown: bool = False


class Reading(NamedTuple):
    board: Board
    notes: tuple[str, ...] = ()
    """What was assumed, skipped or overruled."""
    view: View | None = None
    """If some cards are unknown. The board then has stand-ins for them."""


@dataclass
class Draft:
    """Piles of names as `read_card` gives them. None is for what the text does not mention."""

    rows: list[list[str]] = field(default_factory=list)
    foundations: Home | None = None
    sizes: list[int] | None = None
    """Of the foundations, where the format counts their cards."""
    base: int | None = None
    cells: list[str] | None = None
    """With `-` for a free one, as in a tier for a card that has gone."""
    reserve: list[str] | None = None
    stock: list[str] | None = None
    waste: list[str] = field(default_factory=list)
    face_down: list[int] | None = None
    """Where the format counts them, and so does not mark the names."""
    lower_case: list[int] | None = None
    """The same, but of no meaning in a game that has no face-down cards."""
    hidden: list[int] | None = None
    """How many unknown cards each column has above those that are listed."""
    pass_number: int = 1
    number: int | str | None = None
    named: Rules | None = None
    says_suits: bool = False
    doubt: str | None = None
    """Why the game is not known after all, unless the number deals these cards."""
    notes: list[str] = field(default_factory=list)
    assumed: dict[str, str] = field(default_factory=dict)
    """What the text does not spell out, and how it could."""

    def copy(self) -> Draft:
        """To try as one game. Readers replace a pile, and never change it."""
        return replace(self, notes=[*self.notes], assumed={**self.assumed})

    @property
    def piles(self) -> list[list[str]]:
        return [self.cells or [], self.reserve or [], self.stock or [], self.waste, *self.rows]
