"""What a reader is asked for, and what it finds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple

from castle.model.board import Board
from castle.model.rules import Rules
from castle.model.text import GONE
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
    """The arguments of a `Board`, in the names that `read_card` gives, as far as they are known."""

    rows: list[list[str]] = field(default_factory=list)
    piles: dict[str, list[str]] = field(default_factory=dict)
    """Those that the text mentions, of the cells, reserve, stock and waste. A gap is `-`."""
    home: list[str] | None = None
    """The foundations' top cards, or all of them. `??` is a finished suit that is only counted."""
    base: int | None = None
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
        return replace(self, piles={**self.piles}, notes=[*self.notes], assumed={**self.assumed})

    @property
    def names(self) -> list[str]:
        """Of the cards that are not home."""
        return [name for name in chain(*self.piles.values(), *self.rows) if name != GONE]
