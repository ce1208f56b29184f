"""What a reader is asked for, and what it finds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from castle.model.board import Board
from castle.model.cards import Card
from castle.model.rules import Rules


class Asked(NamedTuple):
    """The caller's say on the game: whole rules, or variations of whichever game it is."""

    rules: Rules | None = None
    variations: Mapping[str, Any] = {}
    strict: bool = False
    """Whether to refuse a board that needs a guess."""


class Reading(NamedTuple):
    board: Board
    notes: tuple[str, ...]
    """What was guessed, skipped or overruled."""
    is_game_assumed: bool


class Guess(NamedTuple):
    taken: str
    """Such as "the Aces are on the foundations"."""
    remedy: str
    """What would make the guess needless."""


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
    pass_number: int = 1
    number: int | str | None = None
    if_misnumbered: Guess | None = None
    """What is assumed if the number deals other cards, as the 2 of "FreeCell 2" may."""
    named: Rules | None = None
    likely: Rules | None = None
    """The game that the format suggests, where the text names none."""
    variations: dict[str, Any] = field(default_factory=dict)
    """Those that the text gives without a game."""
    is_game_assumed: bool = False
    marks_face_down: bool = False
    """Whether the format always says which cards are face down."""
    guesses: list[Guess] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubt: str | None = None
    """Why the rows cannot be trusted. A wrong card may be the cause, so that is told first."""

    def assume_game(self, guess: Guess) -> None:
        self.is_game_assumed = True
        self.guesses.append(guess)

    @property
    def in_cells(self) -> list[Seen]:
        return [seen for seen in self.cells.held if seen] if self.cells else []


def cards_in(pile: Iterable[Seen] | None) -> list[Card]:
    return [seen.card for seen in pile or ()]
