"""What is legal. The search core is tested against this file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from castle.cards import KING, Card, card_of
from castle.moves import DRAW, FOUNDATION, REDEAL, WASTE, Move, Place
from castle.rules import Rules

if TYPE_CHECKING:
    from castle.board import Board

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"


def builds_on(rules: Rules, card: Card, under: Card) -> bool:
    return card.rank + 1 == under.rank and not (rules.has_stock and card.is_red == under.is_red)


def is_run(rules: Rules, cards: Sequence[Card]) -> bool:
    return all(builds_on(rules, card, under) for under, card in pairwise(cards))


def legal_moves(board: Board) -> Iterator[Move]:
    targets: list[Place] = [FOUNDATION, *range(1, len(board.rows) + 1)]
    for source, run in _movable_runs(board):
        for target in targets:
            if target != source and _landing_refusal(board, run, target) is None:
                yield Move(run[0], source, target)
    if board.rules.has_stock:
        yield from (move for move in (DRAW, REDEAL) if _stock_refusal(board, move) is None)


def refusal(board: Board, move: Move) -> str | None:
    """Why the move is illegal, or None if it is legal."""
    card, source, target = move.card, move.source, move.target
    if card is None:
        return _stock_refusal(board, move)
    for place in (source, target):
        if isinstance(place, int) and place > len(board.rows):
            return f"there is no row {place}"
    if target == WASTE:
        return "a card cannot be played to the waste"
    if source == target:
        return "a move must go to another place"
    return _lifting_refusal(board, card, source) or _landing_refusal(
        board, lifted(board, card, source), target
    )


def lifted(board: Board, card: Card, source: Place) -> tuple[Card, ...]:
    """The card and those that lie on it."""
    if not isinstance(source, int):
        return (card,)
    row = board.rows[source - 1]
    return row[row.index(card) :]


def _movable_runs(board: Board) -> Iterator[tuple[Place, tuple[Card, ...]]]:
    for number, (row, face_down) in enumerate(zip(board.rows, board.face_down, strict=True), 1):
        for start in reversed(range(face_down, len(row))):
            if not is_run(board.rules, row[start : start + 2]):
                break
            yield number, row[start:]
    if board.waste:
        yield WASTE, board.waste[-1:]
    if board.rules.worry_back:
        for suit, rank in enumerate(board.foundations):
            if rank:
                yield FOUNDATION, (card_of(rank, suit),)


def _stock_refusal(board: Board, move: Move) -> str | None:
    if not board.rules.has_stock:
        return f"{board.rules.title} has no stock"
    if move == DRAW:
        return None if board.stock else "the stock is empty"
    if board.stock:
        return "the stock must be empty before a redeal"
    if not board.waste:
        return "the waste is empty"
    if board.pass_number == board.rules.passes:
        return "no pass through the stock is left"
    return None


def _lifting_refusal(board: Board, card: Card, source: Place) -> str | None:
    if isinstance(source, int):
        row = board.rows[source - 1]
        if card not in row:
            return f"{card} is not in row {source}"
        if row.index(card) < board.face_down[source - 1]:
            return f"{card} is face down"
        if not is_run(board.rules, lifted(board, card, source)):
            return f"{card} and the cards on it are not a run"
    elif source == WASTE:
        if board.waste[-1:] != (card,):
            return f"{card} is not on top of the waste"
    elif not board.rules.worry_back:
        return "a card on a foundation never comes back"
    elif board.foundations[card.suit] != card.rank:
        return f"{card} is not on top of its foundation"
    return None


def _landing_refusal(board: Board, run: tuple[Card, ...], target: Place) -> str | None:
    card, rules = run[0], board.rules
    if not isinstance(target, int):
        if len(run) > 1:
            return f"{card} is covered by {run[1]}"
        if (needed := board.foundations[card.suit] + 1) != card.rank:
            return f"the foundation needs {card_of(needed, card.suit)} before {card}"
        return None
    row = board.rows[target - 1]
    if row and not builds_on(rules, card, row[-1]):
        colour = " and of the other colour" if rules.has_stock else ""
        return f"{card} cannot go on {row[-1]}: it needs a card one rank higher{colour}"
    if not rules.has_stock:
        return _room_refusal(board, len(run), into_empty_row=not row)
    if row or card.rank == KING or rules.empty_row == "any":
        return None
    if rules.empty_row == "king":
        return "only a King fills an empty row"
    return None if len(run) == 1 else "only one card, or a run headed by a King, fills an empty row"


def _room_refusal(board: Board, length: int, into_empty_row: bool) -> str | None:
    spare = board.rows.count(()) - into_empty_row
    if length <= 2**spare:
        return None
    needed, words = (length - 1).bit_length(), _NUMBERS.split()
    return (
        f"a run of {words[length]} needs {words[needed]} empty row{'s' * (needed > 1)}"
        f"{' besides the one it moves into' * into_empty_row}, "
        f"and there {'is' if spare == 1 else 'are'} {words[spare] if spare else 'none'}"
    )
