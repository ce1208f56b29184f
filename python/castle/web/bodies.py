"""What the page may send. It names a deal and lists moves; it never describes a board."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from castle import Board, Game, IllegalMove
from castle.web.numbers import board_numbered

MOST_MOVES = 5_000

Text = Annotated[str, Field(max_length=100)]
LongText = Annotated[str, Field(max_length=1_000)]
MoveList = Annotated[list[Text], Field(max_length=MOST_MOVES)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewDeal(Body):
    rules: LongText
    number: Text | None = None
    """Text, because a deal number may be too large for JavaScript."""
    winnable: bool = False
    difficulty: Literal["easy", "medium", "hard"] | None = None
    """Implies `winnable`."""


class Position(Body):
    rules: LongText
    number: Text
    moves: MoveList = []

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


class Turn(Position):
    """A position, and a move to play on it or a card to click."""

    move: Text | None = None
    click: Text | None = None
    pile: Text | None = None
    depth: int | None = None
    """With `pile`, which copy of the card is clicked."""
    auto_complete: bool = True


class Credentials(Body):
    name: LongText
    password: LongText


class DailyWin(Body):
    game: Text
    date: Text
    moves: MoveList
    player: Text | None = None
    """Whose win it is. Another tab may have signed someone else in."""
