"""What a player knows of a position."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, Protocol

from castle.model.board import Board, Cells
from castle.model.cards import DECK, Card
from castle.model.errors import BoardError, brief
from castle.model.integers import plain
from castle.model.rules import Rules
from castle.model.text import UNKNOWN, board_text

Pile = tuple[Card | None, ...]


class _Parser(Protocol):
    def __call__(self, text: str | bytes, rules: Rules | str | None = None) -> View: ...


@dataclass(frozen=True, slots=True, init=False, repr=False)
class View:
    """The fields of a `Board`, with None for each card that the player has not seen."""

    rules: Rules
    rows: tuple[Pile, ...]
    foundations: tuple[int, ...]
    stock: Pile
    waste: Pile
    face_down: tuple[int, ...]
    pass_number: int
    cells: Cells

    parse: ClassVar[_Parser]
    """Reads a view from text. `castle.formats` supplies it, since the model knows no format."""

    def __init__(
        self,
        rules: Rules | str,
        rows: Iterable[Iterable[str | None]],
        foundations: Iterable[int] = (0, 0, 0, 0),
        *,
        stock: Iterable[str | None] = (),
        waste: Iterable[str | None] = (),
        face_down: Iterable[int] | None = None,
        pass_number: int = 1,
        cells: Iterable[str | None] = (),
    ) -> None:
        """As for a `Board`. Without `face_down`, a row is face down up to its last unknown card."""
        piles, home = tuple(map(_pile, rows)), tuple(map(plain, foundations))
        if face_down is None:
            face_down = [len(p) - p[::-1].index(None) if None in p else 0 for p in piles]
        piles = (_pile(stock), _pile(waste), *piles)
        stand_ins = stand_ins_for(list(chain(*piles)), home)
        to_draw, drawn, *laid = _filled(stand_ins, *piles)
        board = Board(
            rules,
            laid,
            home,
            stock=to_draw,
            waste=drawn,
            face_down=face_down,
            pass_number=pass_number,
            cells=cells,
        )
        _fill(self, board, stand_ins)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose places are unknown, lowest first."""
        return tuple(_missing(self.foundations, self.stock, self.waste, self.cells, *self.rows))

    def __str__(self) -> str:
        return board_text(self)

    def __repr__(self) -> str:
        return f"castle.View.parse({str(self)!r}, {str(self.rules)!r})"


def without(board: Board, unseen: Container[Card]) -> View:
    """The view of a player who has not seen these cards."""
    view = object.__new__(View)
    _fill(view, board, unseen)
    return view


def some_board(view: View) -> Board:
    """One board that has this view, and always the same one."""
    stock, waste, *rows = _filled(view.unseen, view.stock, view.waste, *view.rows)
    return Board(
        view.rules,
        rows,
        view.foundations,
        stock=stock,
        waste=waste,
        face_down=view.face_down,
        pass_number=view.pass_number,
        cells=view.cells,
    )


def stand_ins_for(cards: Sequence[Card | None], foundations: Sequence[int]) -> list[Card]:
    """The cards that the Nones must be. Raises `BoardError` if they cannot be the missing ones."""
    if not (unknown := cards.count(None)):
        return []
    if len(foundations) != 4 or any(type(rank) is not int for rank in foundations):
        raise BoardError(f"foundations are four ranks from 0 to 13, not {brief(foundations)}")
    if twice := [c for c in DECK if cards.count(c) + (c.rank <= foundations[c.suit]) > 1]:
        raise BoardError(f"duplicate: {' '.join(twice)}")
    if len(missing := _missing(foundations, cards)) != unknown:
        advice = f"; write {UNKNOWN} for each, in the stock too" * (unknown < len(missing))
        raise BoardError(
            f"{unknown} unknown card{'s' * (unknown != 1)} where {len(missing)} "
            f"{'is' if len(missing) == 1 else 'are'} out of sight{advice}"
        )
    return missing


def _fill(view: View, board: Board, unseen: Container[Card]) -> None:
    def hidden(pile: Iterable[Card]) -> Pile:
        return tuple(None if card in unseen else card for card in pile)

    rows, waste = tuple(map(hidden, board.rows)), hidden(board.waste)
    if waste[-1:] == (None,):
        raise BoardError("the top card of the waste is face up, so it cannot be unknown")
    for number, (row, count) in enumerate(zip(rows, board.face_down, strict=True), 1):
        if None in row[count:]:
            raise BoardError(f"row {number} has an unknown card that is not face down")
    changed = {"rows": rows, "stock": hidden(board.stock), "waste": waste}
    for name in View.__slots__:
        object.__setattr__(view, name, changed.get(name, getattr(board, name)))


def _pile(cards: Iterable[str | None]) -> Pile:
    names = cards.split() if isinstance(cards, str) else cards
    return tuple(None if name is None or name == UNKNOWN else Card(name) for name in names)


def _missing(foundations: Sequence[int], *piles: Iterable[Card | None]) -> list[Card]:
    seen = set(chain(*piles))
    return [card for card in DECK if card.rank > foundations[card.suit] and card not in seen]


def _filled(cards: Iterable[Card], *piles: Pile) -> list[list[Card]]:
    rest = iter(cards)
    return [[card or next(rest) for card in pile] for pile in piles]
