"""What the page may send. It names a deal and lists moves.

The server has pydantic check each body. A browser has no pydantic, so none of it is imported here.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from castle import Board, Game, IllegalMove, View
from castle.web.numbers import board_numbered
from castle.web.own import OWN, stand_ins, text_after
from castle.web.piles import remembered

MOST_MOVES = 5_000


class _Bound:
    """As pydantic's `Field`."""

    def __init__(self, **bounds: int) -> None:
        self._bounds = bounds

    def __get_pydantic_core_schema__(self, source: Any, schema_of: Callable[[Any], Any]) -> Any:
        return schema_of(source) | self._bounds


Text = Annotated[str, _Bound(max_length=100)]
LongText = Annotated[str, _Bound(max_length=1_000)]
MoveList = Annotated[list[Text], _Bound(max_length=MOST_MOVES)]


class Body:
    __pydantic_config__: ClassVar = {"strict": True, "extra": "forbid"}

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, schema_of: Any) -> Any:
        schema = schema_of(source)
        schema_of.resolve_ref_schema(schema)["strict"] = False  # Or it would take no dict.
        return schema


@dataclass(kw_only=True)
class NewDeal(Body):
    rules: LongText
    number: LongText | None = None
    """Text, because a deal number may be too large for JavaScript."""
    winnable: bool = False
    difficulty: Literal["easy", "medium", "hard"] | None = None
    """Implies `winnable`."""


@dataclass(kw_only=True)
class TypedBoard(Body):
    rules: LongText
    text: Annotated[str, _Bound(max_length=20_000)]


@dataclass(kw_only=True)
class Position(Body):
    rules: LongText
    number: LongText
    moves: MoveList = field(default_factory=list)

    @property
    def has_unknown(self) -> bool:
        own = self.number.removeprefix(OWN)
        return own != self.number and len(stand_ins(self.rules, own)) > 1

    def text(self, game: Game) -> str:
        return text_after(self.rules, self.number.removeprefix(OWN), game.history)

    def view(self, game: Game) -> View:
        """What the player knows. Raises `BoardError` once an unknown card has turned up."""
        is_own = self.number.startswith(OWN)
        return View.parse(self.text(game), self.rules) if is_own else game.view

    def start(self) -> Board:
        return board_numbered(self.rules, self.number)

    def replay(self) -> Game:
        """The game after the moves, each of them checked."""
        game = Game(self.start(), auto_complete=False)  # The list has those too.
        for count, move in enumerate(self.moves, 1):
            try:
                game.play(move)
            except IllegalMove as error:
                raise IllegalMove(f"move {count}, {error}") from None
        return game


@dataclass(kw_only=True)
class Sight(Position):
    """A position, for a player who does not peek."""

    unseen: dict[Text, Annotated[int, _Bound(ge=0)]] | None = None
    """How many cards at the bottom of each pile have never shown, even in moves since undone."""

    def view(self, game: Game) -> View:
        if self.unseen is None or self.number.startswith(OWN):
            return super().view(game)
        return remembered(game, self.unseen)


@dataclass(kw_only=True)
class Turn(Position):
    """A position, and a move to play on it or a card to click."""

    move: Text | None = None
    click: Text | None = None
    pile: Text | None = None
    depth: int | None = None
    """With `pile`, which copy of the card is clicked."""
    auto_complete: bool = True
    safe_up: bool = False
    """Whether the cards that are safe follow the move home."""


@dataclass(kw_only=True)
class Credentials(Body):
    name: LongText
    password: LongText


@dataclass(kw_only=True)
class DailyWin(Body):
    game: Text
    date: Text
    moves: MoveList
    player: Text | None = None
    """Whose win it is. Another tab may have signed someone else in."""
    waited: bool = False
    """It was won in time, but could not be sent then."""


def in_words(fault: Mapping[str, Any]) -> str:
    """Why a body was refused. A player can type or link to any text that is too long."""
    *within, key = fault["loc"]
    if within[-1:] == ["moves"]:
        return f"move {key + 1}, which cannot be read"
    name = {"rules": "game's name", "number": "deal number"}.get(key, ascii(key).strip("'")[:60])
    if most := fault.get("ctx", {}).get("max_length"):
        if key == "moves":
            return f"a game may have at most {most:,} moves"
        return f"the {name} is too long: it may have at most {most:,} characters"
    return f"the {name} cannot be read: {fault['msg'][:1].lower()}{fault['msg'][1:]}"
