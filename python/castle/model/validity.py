"""Which arrangements of cards are positions of a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from castle.model import clearing_validity, foundations
from castle.model.cards import ACE, DECK, KING, RANK_NAMES, Card
from castle.model.errors import BoardError, brief
from castle.model.integers import plain
from castle.model.referee import is_run
from castle.model.rules import Rules

if TYPE_CHECKING:
    from castle.model.board import Board


def checked_foundations(rules: Rules, given: Iterable[int] | None) -> tuple[int, ...]:
    count = 4 * rules.decks
    sizes = (0,) * count if given is None else tuple(map(plain, given))
    if len(sizes) != count or not all(_within(size, 0, KING) for size in sizes):
        what = "four ranks" if rules.decks == 1 else "eight counts"
        raise BoardError(f"foundations are {what} from 0 to 13, not {brief(sizes)}")
    if rules.whole_suits and any(size % KING for size in sizes):
        raise BoardError(f"only whole suits go home in {rules.title}, so a foundation has 0 or 13")
    return sizes if rules.is_classic else foundations.in_order(rules, sizes)


def checked_base(
    rules: Rules, base: int | None, sizes: tuple[int, ...], cards: Iterable[Card]
) -> int | None:
    """The base as given or, if there is none, the one that the rules or these cards show."""
    if base is not None and not _within(base, ACE, KING):
        raise BoardError(f"the base is a rank from 1 to 13, not {brief(base)}")
    if rules.base == "ace":
        if base is not None and base != ACE:
            raise BoardError(
                f"the base is the Ace in {rules.title}, not the {RANK_NAMES[base - 1]}"
            )
        return ACE
    if base is not None or (rules.base == "chosen" and not any(sizes)):
        return base
    seen, ranks = Counter(cards), range(ACE, KING + 1)
    fitting = [rank for rank in ranks if seen <= Counter(foundations.away(rules, sizes, rank))]
    if len(fitting) != 1 and min(sizes) < KING:
        raise BoardError(f"{rules.title} needs its base: the rank that starts the foundations")
    return fitting[0] if fitting else ACE


def cards_of(board: Board) -> Iterable[Card]:
    """Those that are not home."""
    return filter(None, chain(board.stock, board.waste, board.reserve, board.cells, *board.rows))


def check(board: Board) -> None:
    """Raise `BoardError` unless the board is a position of its game."""
    rules = board.rules
    if len(board.rows) != rules.rows:
        raise BoardError(f"{len(board.rows)} rows where {rules.title} has {rules.rows}")
    if len(board.cells) != rules.cells:
        raise BoardError(
            f"{len(board.cells)} cells where {rules.title} has {rules.cells or 'none'}"
        )
    if len(board.face_down) != len(board.rows):
        raise BoardError("face_down needs one count for each row")
    if not _within(board.pass_number, 1, rules.passes or 1):
        raise BoardError(f"{rules.title} has no pass {brief(board.pass_number)}")
    if rules.takes:
        clearing_validity.check_places(board)
        check_cards(chain(cards_of(board), clearing_validity.cleared(board)), DECK)
        return
    check_cards(cards_of(board), foundations.away(rules, board.foundations, board.base))
    _check_piles(board)
    _check_rows(board)


def check_cards(cards: Iterable[Card], expected: Iterable[Card]) -> None:
    """Raise `BoardError` unless each card is there as often as expected."""
    cards, expected = sorted(cards), sorted(expected)
    if cards == expected:
        return
    surplus = Counter(cards)
    surplus.subtract(expected)
    faults = {
        "duplicate": [card for card in DECK if surplus[card] > 0],
        "missing": [card for card in DECK for _ in range(-surplus[card])],
    }
    raise BoardError("; ".join(f"{k}: {' '.join(found)}" for k, found in faults.items() if found))


def _within(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def _check_piles(board: Board) -> None:
    rules, shape = board.rules, board.rules.shape
    if not rules.has_stock and (board.stock or board.waste):
        raise BoardError(f"{rules.title} has no stock or waste")
    if rules.stock != "waste" and board.waste:
        raise BoardError(f"{rules.title} has no waste")
    if (count := len(board.stock) + len(board.waste)) > shape.stock:
        piles = "stock and waste, which hold" if rules.stock == "waste" else "stock, which holds"
        raise BoardError(f"{count} cards in the {piles} at most {shape.stock}")
    if board.reserve and not shape.reserve:
        raise BoardError(f"{rules.title} has no reserve")
    if (count := len(board.reserve)) > shape.reserve:
        raise BoardError(f"{count} cards in the reserve, which holds at most {shape.reserve}")
    if board.reserve and rules.reserve == "stacked" and () in board.rows:
        raise BoardError(f"row {board.rows.index(()) + 1} is empty, but the reserve would fill it")


def _check_rows(board: Board) -> None:
    rules, shape = board.rules, board.rules.shape
    most = max(shape.face_down)
    # Where each row starts with one card face up, and all others were built on it.
    are_runs = sum(shape.rows) == sum(shape.face_down) + rules.rows and (
        rules.runs != "loose" and rules.stock in ("none", "waste")
    )
    for number, (row, face_down) in enumerate(zip(board.rows, board.face_down, strict=True), 1):
        if not _within(face_down, 0, most):
            raise BoardError(
                f"row {number} has {brief(face_down)} face-down cards, "
                f"but no row is dealt more than {most}"
                if most
                else f"{rules.title} has no face-down cards"
            )
        if face_down and face_down >= len(row):
            raise BoardError(f"the top card of row {number} must be face up")
        if are_runs and not is_run(rules, row[face_down:]):
            raise BoardError(
                f"the face-up cards of row {number} ({' '.join(row[face_down:])}) are not a run"
                + "; are some of them face down?" * (most > 0)
            )
