"""Moves and their notation."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final, Literal

from castle.cards import Card, find_card
from castle.errors import IllegalMove, brief

Place = int | Literal["F", "W", "S"]
FOUNDATION: Final = "F"
WASTE: Final = "W"
STOCK: Final = "S"

_PLACES: dict[str, Place] = {"F": FOUNDATION, "W": WASTE, **{str(n): n for n in range(1, 9)}}
_NOTATION = re.compile(r"(\S+) (\w) ?- ?(\w)")


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A card, with any that lie on it, going from one place to another.

    A place is a row counted from 1, "F" for the foundation, "W" for the waste or "S" for the
    stock. A draw and a redeal have no card.
    """

    card: Card | None
    source: Place
    target: Place

    def __post_init__(self) -> None:
        places = (self.source, self.target)
        if self.card is None:
            if places not in ((STOCK, WASTE), (WASTE, STOCK)):
                raise IllegalMove("only a draw or a redeal is a move without a card")
            return
        object.__setattr__(self, "card", Card(self.card))
        for place in places:
            if type(place) not in (int, str) or place not in _PLACES.values():
                raise IllegalMove(f"{brief(place)} is not a row from 1 to 8, 'F' or 'W'")

    @staticmethod
    def parse(text: Move | str) -> Move:
        """Read `CARD FROM-TO`, `draw` or `redeal`."""
        if isinstance(text, Move):
            return text
        if not isinstance(text, str):
            raise TypeError(f"a move is a Move or text such as '7H 3-5', not {brief(text)}")
        tidy = " ".join(text.upper().split())
        if tidy in ("DRAW", "REDEAL"):
            return DRAW if tidy == "DRAW" else REDEAL
        if match := _NOTATION.fullmatch(tidy):
            card, source, target = find_card(match[1]), _PLACES.get(match[2]), _PLACES.get(match[3])
            if card and source and target:
                return Move(card, source, target)
        raise IllegalMove(
            f"{brief(text)} is not a move; moves look like 7H 3-5, 2C 4-F, TS W-2, draw or redeal"
        )

    def __str__(self) -> str:
        if self.card is None:
            return "draw" if self.source == STOCK else "redeal"
        return f"{self.card} {self.source}-{self.target}"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


DRAW = Move(None, STOCK, WASTE)
REDEAL = Move(None, WASTE, STOCK)
