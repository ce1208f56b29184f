"""Which arrangements of cards are positions of a game that only clears cards."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from itertools import chain
from typing import TYPE_CHECKING

from castle.model import tiers
from castle.model.cards import DECK, KING, Card
from castle.model.errors import BoardError
from castle.model.rules import Rules

if TYPE_CHECKING:
    from castle.model.board import Board


def check_tiers(rules: Rules, rows: Sequence[Sized]) -> None:
    """Raise `BoardError` unless there is an item for each place."""
    if len(rows) != rules.rows:
        raise BoardError(f"{len(rows)} tiers where {rules.title} has {rules.rows}")
    for number, (tier, size) in enumerate(zip(rows, rules.shape.rows, strict=True), 1):
        if len(tier) != size:
            raise BoardError(f"tier {number} has {len(tier)} places where {rules.title} has {size}")


def check_places(board: Board) -> None:
    if any(board.foundations):
        raise BoardError(f"{board.rules.title} has no foundations")
    if board.reserve:
        raise BoardError(f"{board.rules.title} has no reserve")
    _check_rows(board)
    _check_talon(board)


def cleared(board: Board) -> list[Card]:
    """The cards that have left the game. Raises `BoardError` if no moves could have taken them."""
    if board.rules.takes != "pair":
        return []
    present = list(filter(None, chain(board.stock, board.waste, *board.rows)))
    gone = [card for card in DECK if card not in present]
    if len(present) + len(gone) == len(DECK):  # Or else a duplicate is the cause to name.
        for low in range(1, 7):
            pair = [card for card in gone if card.rank in (low, KING - low)]
            if 2 * sum(card.rank == low for card in pair) != len(pair):
                raise BoardError(f"missing: {' '.join(pair)}, which cannot all have left in pairs")
    return gone


def not_cleared(cards: Sequence[Card], count: int) -> list[Card]:
    """So many of these cards, such that the others could have left as Kings and pairs."""
    ranks = [[card for card in cards if card.rank == rank] for rank in range(KING + 1)]
    pairs = [p for low in range(1, 7) for p in zip(ranks[low], ranks[KING - low], strict=False)]
    leaving = len(cards) - count
    for kings in range(leaving % 2, min(len(ranks[KING]), leaving) + 1, 2):
        if leaving - kings <= 2 * len(pairs):
            gone = {*ranks[KING][:kings], *chain(*pairs[: (leaving - kings) // 2])}
            return [card for card in cards if card not in gone]
    raise BoardError(
        f"{count} unknown card{'s' * (count != 1)} where {len(cards)} are out of sight, "
        "and the others cannot have left as Kings and pairs"
    )


def _check_rows(board: Board) -> None:
    rules, rows = board.rules, board.rows
    if rules.dealing.peaks:
        for tier, at in sorted(tiers.covered(rules, rows), reverse=True):
            if not rows[tier][at]:
                raise BoardError(f"card {at + 1} of tier {tier + 1} has gone, but is still covered")
    for number, (row, size) in enumerate(zip(rows, rules.shape.rows, strict=True), 1):
        if len(row) > size:
            raise BoardError(f"row {number} has {len(row)} cards, and is dealt only {size}")
    if not rules.dealing.covered_down:
        if any(board.face_down):
            raise BoardError(f"{rules.title} has no face-down cards")
    elif board.face_down != (down := tiers.face_down(rules, rows)):
        raise BoardError(f"just the covered cards are face down, so face_down is {down}")


def _check_talon(board: Board) -> None:
    rules, most = board.rules, board.rules.shape.stock
    if board.stock and not rules.has_stock:
        raise BoardError(f"{rules.title} has no stock")
    if rules.takes == "pair":
        if (count := len(board.stock) + len(board.waste)) > most:
            raise BoardError(f"{count} cards in the stock and waste, which hold at most {most}")
    elif board.pass_number == 1 and rules.passes:  # A redeal puts the whole waste in the stock.
        if not board.waste:
            raise BoardError(f"the waste is empty, but {rules.title} starts with a card there")
        if len(board.stock) > most:
            raise BoardError(f"{len(board.stock)} cards in the stock, which holds at most {most}")
    if (hole := rules.dealing.hole) and hole not in board.waste:
        raise BoardError(f"{hole} is not in the waste, where {rules.title} deals it")
