"""A position, and playing moves on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from castle.model import quick_moves, referee, validity
from castle.model.cards import DECK, KING, Card
from castle.model.errors import IllegalMove, brief
from castle.model.integers import plain
from castle.model.moves import CELLS, FOUNDATION, WASTE, Move
from castle.model.rules import Rules
from castle.model.shuffles import number_in
from castle.model.text import board_text

if TYPE_CHECKING:
    from castle.model.view import View

Pile = tuple[Card, ...]
Cells = tuple[Card | None, ...]
_T = TypeVar("_T")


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
        hidden = (0,) * len(piles) if face_down is None else tuple(map(plain, face_down))
        pass_number = plain(pass_number)
        if rules.passes is None and type(pass_number) is int and pass_number > 1:
            pass_number = 1
        _fill(
            self,
            rules,
            piles,
            tuple(map(plain, foundations)),
            _pile(stock),
            _pile(waste),
            hidden,
            pass_number,
            None,
            _cells(cells, rules.cells),
        )
        validity.check(self)

    @staticmethod
    def from_deck(rules: Rules | str, deck: Iterable[str | SupportsIndex]) -> Board:
        """Deal 52 cards or their codes, first card first, as people do: from the left."""
        from castle.model.deals import BY_HAND, lay_out

        return lay_out(Rules.named(rules), _deck(deck), BY_HAND, None)

    @property
    def is_won(self) -> bool:
        return self.foundations == (KING,) * 4

    @property
    def is_stuck(self) -> bool:
        return not self.is_won and not self.legal_moves()

    def legal_moves(self) -> list[Move]:
        return quick_moves.legal_moves(self)

    def play(self, move: Move | str) -> Board:
        """The board after the move. Raises `IllegalMove`, with the reason, if it is not legal."""
        if type(move) is not Move:
            move = Move.parse(move)
        if not quick_moves.is_plainly_legal(self, move):
            move = referee.require_legal(self, move)
        return _after(self, move)

    def view(self, stock_seen: bool = False) -> View:
        """What a player knows: no face-down card, nor the stock unless it has been seen."""
        from castle.model.view import without

        rows = zip(self.rows, self.face_down, strict=True)
        unseen = {card for row, hidden in rows for card in row[:hidden]}
        return without(self, unseen if stock_seen else unseen.union(self.stock))

    def __str__(self) -> str:
        return board_text(self)

    def __repr__(self) -> str:
        if self.number is not None:
            return f"castle.deal({str(self.rules)!r}, {self.number!r})"
        return f"castle.parse({str(self)!r}, {str(self.rules)!r})"

    def _repr_svg_(self) -> str:
        from castle.model.picture import board_svg

        return board_svg(self)


class _Unfrozen:
    """A board being made. To fill a frozen one takes several times as long."""

    __slots__ = Board.__slots__


def _unpickle(board: Board, state: list[Any]) -> None:
    """A pickle lists the fields in order. One from before there were cells is a field short."""
    _fill(board, *state, *[()] * (len(Board.__slots__) - len(state)))
    if isinstance(board.number, int):  # A stored plain number is PySolFC's, in every game.
        object.__setattr__(board, "number", number_in(board.rules, "", board.number))


# Not in the class, where the first releases of Python 3.11 would replace it.
Board.__setstate__ = _unpickle  # type: ignore[attr-defined]


def trusted_board(
    rules: Rules,
    rows: tuple[Pile, ...],
    foundations: tuple[int, ...],
    stock: Pile,
    waste: Pile,
    face_down: tuple[int, ...],
    pass_number: int,
    number: int | str | None,
    cells: Cells,
) -> Board:
    """A board from all its fields in order, unchecked: for a deal, or a legal move's outcome."""
    board: Any = _Unfrozen()
    board.rules, board.rows, board.foundations = rules, rows, foundations
    board.stock, board.waste, board.face_down = stock, waste, face_down
    board.pass_number, board.number, board.cells = pass_number, number, cells
    board.__class__ = Board
    return board  # type: ignore[no-any-return]


def require_board(value: object) -> Board:
    if not isinstance(value, Board):
        raise TypeError(f"expected a Board, not {brief(value)}")
    return value


def verify(board: Board, moves: Iterable[Move | str]) -> None:
    """Replay the moves by the plain rules; raise `IllegalMove` unless they are legal and win."""
    require_board(board)
    for _, after in replay(board, moves):
        board = after
    if not board.is_won:
        home = sum(board.foundations)
        raise IllegalMove(f"the moves are legal but do not win: {home} of 52 cards are home")


def replay(board: Board, moves: Iterable[Move | str]) -> Iterator[tuple[Move, Board]]:
    """Each move as the referee passed it, with the board after it. Text has a move a line."""
    if isinstance(moves, str):
        moves = [line for line in moves.splitlines() if line.strip()]
    for count, given in enumerate(moves, 1):
        try:
            move = referee.require_legal(board, Move.parse(given))
        except IllegalMove as error:
            raise IllegalMove(f"move {count}, {error}") from None
        board = _after(board, move)
        yield move, board


def _after(board: Board, move: Move) -> Board:
    """The move must be legal."""
    rules, rows, home, face_down = board.rules, board.rows, board.foundations, board.face_down
    stock, waste, pass_number, cells = board.stock, board.waste, board.pass_number, board.cells
    card, source, target = move.card, move.source, move.target
    if card is not None:
        piles = list(rows)
        run: Pile = (card,)
        if isinstance(source, int):
            row = rows[source - 1]
            start = len(row) - 1 if row[-1] is card else row.index(card)
            piles[source - 1], run = row[:start], row[start:]
            if start and start == face_down[source - 1]:
                face_down = _changed(face_down, source - 1, start - 1)
        elif source == WASTE:
            waste = waste[:-1]
        elif source == FOUNDATION:
            home = _changed(home, card.suit, card.rank - 1)
        else:
            cells = _changed(cells, CELLS.index(source), None)
        if isinstance(target, int):
            piles[target - 1] += run
        elif target == FOUNDATION:
            home = _changed(home, card.suit, card.rank)
        else:
            cells = _changed(cells, CELLS.index(target), card)
        rows = tuple(piles)
    elif target == WASTE:
        stock, waste = stock[rules.draw :], waste + stock[: rules.draw]
    else:
        stock, waste = waste, ()
        pass_number += rules.passes is not None
    return trusted_board(rules, rows, home, stock, waste, face_down, pass_number, None, cells)


def _changed(values: tuple[_T, ...], at: int, value: _T) -> tuple[_T, ...]:
    items = list(values)
    items[at] = value
    return tuple(items)


def _fill(board: Board, *values: Any) -> None:
    for name, value in zip(Board.__slots__, values, strict=True):
        object.__setattr__(board, name, value)


def _pile(cards: Iterable[str]) -> Pile:
    return tuple(map(Card, cards.split() if isinstance(cards, str) else cards))


def _cells(cards: Iterable[str | None], count: int) -> Cells:
    """The cells that are left out are free."""
    names = cards.split() if isinstance(cards, str) else cards
    given = tuple(None if name is None or name == "-" else Card(name) for name in names)
    return given + (None,) * (count - len(given))


def _deck(cards: Iterable[str | SupportsIndex]) -> list[Card]:
    if isinstance(cards, Set | Mapping) or not isinstance(cards, Iterable):
        raise TypeError(f"a deck is 52 cards or codes in order, not {brief(cards)}")
    given = islice(cards.split() if isinstance(cards, str) else cards, 2 * len(DECK))
    deck = [Card(card) if isinstance(card, str) else Card.from_code(card) for card in given]
    validity.check_cards(deck)
    return deck
