"""A position, and playing moves on it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from castle.model import referee, validity
from castle.model.cards import KING, Card
from castle.model.errors import IllegalMove, brief
from castle.model.moves import CELLS, DRAW, FOUNDATION, WASTE, Move
from castle.model.rules import Rules
from castle.model.text import board_text

Pile = tuple[Card, ...]
Cells = tuple[Card | None, ...]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board:
    """Any position, dealt or in mid-game. Immutable, and valid by construction."""

    rules: Rules
    rows: tuple[Pile, ...]
    """Each with its buried card first."""
    foundations: tuple[int, ...]
    """The top rank of clubs, diamonds, hearts and spades; 0 for none."""
    stock: Pile
    """First draw first."""
    waste: Pile
    """Top card last."""
    face_down: tuple[int, ...]
    """How many cards of each row are face down."""
    pass_number: int
    """The pass through the stock, from 1. Passes without a limit are not counted."""
    number: int | str | None = field(compare=False)
    """The deal number of a board that `deal` made; None once a move is played."""
    cells: Cells
    """A card or None for each cell."""

    def __init__(
        self,
        rules: Rules | str,
        rows: Iterable[Iterable[str]],
        foundations: Iterable[int] = (0, 0, 0, 0),
        *,
        stock: Iterable[str] = (),
        waste: Iterable[str] = (),
        face_down: Iterable[int] | None = None,
        pass_number: int = 1,
        cells: Iterable[str | None] = (),
    ) -> None:
        rules = Rules.named(rules)
        piles = tuple(map(_pile, rows))
        hidden = (0,) * len(piles) if face_down is None else tuple(face_down)
        if rules.passes is None and type(pass_number) is int and pass_number > 1:
            pass_number = 1
        _fill(
            self,
            rules,
            piles,
            tuple(foundations),
            _pile(stock),
            _pile(waste),
            hidden,
            pass_number,
            None,
            _cells(cells, rules.cells),
        )
        validity.check(self)

    @property
    def is_won(self) -> bool:
        return self.foundations == (KING,) * 4

    @property
    def is_stuck(self) -> bool:
        return not self.is_won and next(referee.legal_moves(self), None) is None

    def legal_moves(self) -> list[Move]:
        return list(referee.legal_moves(self))

    def play(self, move: Move | str) -> Board:
        """The board after the move. Raises `IllegalMove`, with the reason, if it is not legal."""
        move = referee.with_cells_named(self, Move.parse(move))
        if reason := referee.refusal(self, move):
            raise IllegalMove(f"{move}: {reason}")
        rows, foundations, face_down = list(self.rows), list(self.foundations), list(self.face_down)
        stock, waste, pass_number, cells = self.stock, self.waste, self.pass_number, self.cells
        if move.card is not None:
            run = referee.lifted(self, move.card, move.source)
            if isinstance(move.source, int):
                at = move.source - 1
                rows[at] = rows[at][: -len(run)]
                if face_down[at] and face_down[at] == len(rows[at]):
                    face_down[at] -= 1
            elif move.source == WASTE:
                waste = waste[:-1]
            elif move.source == FOUNDATION:
                foundations[move.card.suit] -= 1
            else:
                cells = _with_cell(cells, move.source, None)
            if isinstance(move.target, int):
                rows[move.target - 1] += run
            elif move.target == FOUNDATION:
                foundations[move.card.suit] += 1
            else:
                cells = _with_cell(cells, move.target, move.card)
        elif move == DRAW:
            stock, waste = stock[self.rules.draw :], waste + stock[: self.rules.draw]
        else:
            stock, waste = waste, ()
            pass_number += self.rules.passes is not None
        return trusted_board(
            self.rules,
            tuple(rows),
            tuple(foundations),
            stock,
            waste,
            tuple(face_down),
            pass_number,
            None,
            cells,
        )

    def __str__(self) -> str:
        return board_text(self)

    def __repr__(self) -> str:
        if self.number is not None:
            return f"castle.deal({str(self.rules)!r}, {self.number!r})"
        return f"castle.parse({str(self)!r}, {str(self.rules)!r})"

    def _repr_svg_(self) -> str:
        from castle.model.picture import board_svg

        return board_svg(self)


_SETTERS = tuple(getattr(Board, name).__set__ for name in Board.__slots__)


def _unpickle(board: Board, state: list[Any]) -> None:
    """A pickle lists the fields in order. One from before there were cells is a field short."""
    _fill(board, *state, *[()] * (len(_SETTERS) - len(state)))


# Not in the class, where the first releases of Python 3.11 would replace it.
Board.__setstate__ = _unpickle  # type: ignore[attr-defined]


def trusted_board(*values: Any) -> Board:
    """A board from all its fields in order, unchecked: for a deal, or a legal move's outcome."""
    board = object.__new__(Board)
    _fill(board, *values)
    return board


def require_board(value: object) -> Board:
    if not isinstance(value, Board):
        raise TypeError(f"expected a Board, not {brief(value)}")
    return value


def verify(board: Board, moves: Iterable[Move | str]) -> None:
    """Replay the moves, and raise `IllegalMove` unless they are legal and win."""
    require_board(board)
    if isinstance(moves, str):
        moves = [line for line in moves.splitlines() if line.strip()]
    for count, move in enumerate(moves, 1):
        try:
            board = board.play(move)
        except IllegalMove as error:
            raise IllegalMove(f"move {count}, {error}") from None
    if not board.is_won:
        home = sum(board.foundations)
        raise IllegalMove(f"the moves are legal but do not win: {home} of 52 cards are home")


def _fill(board: Board, *values: Any) -> None:
    for put, value in zip(_SETTERS, values, strict=True):
        put(board, value)


def _pile(cards: Iterable[str]) -> Pile:
    return tuple(map(Card, cards.split() if isinstance(cards, str) else cards))


def _cells(cards: Iterable[str | None], count: int) -> Cells:
    """The cells that are left out are free."""
    names = cards.split() if isinstance(cards, str) else cards
    given = tuple(None if name is None or name == "-" else Card(name) for name in names)
    return given + (None,) * (count - len(given))


def _with_cell(cells: Cells, place: str, card: Card | None) -> Cells:
    at = CELLS.index(place)
    return (*cells[:at], card, *cells[at + 1 :])
