"""The rules of the games that only clear cards. `referee` hands them over, but for the stock."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, combinations
from typing import TYPE_CHECKING

from castle.model import tiers
from castle.model.cards import ACE, KING, Card
from castle.model.moves import ANYWHERE, Move

if TYPE_CHECKING:
    from castle.model.board import Board, Pile


def cards_left(board: Board) -> int:
    """How many must still be cleared for a win."""
    talon = len(board.stock) + len(board.waste) if board.rules.clear == "all" else 0
    return talon + sum(1 for card in chain(*board.rows) if card)


def free_cards(board: Board) -> list[Card]:
    """Those that a move may take, if their ranks are right."""
    rules, rows = board.rules, board.rows
    if rules.dealing.peaks:
        covered = tiers.covered(rules, rows)
        free = [rows[tier][at] for tier, at in tiers.covers(rules) if (tier, at) not in covered]
    else:
        free = [row[-1] for row in rows if row]
    if rules.takes == "pair":
        free += board.stock[:1] + board.waste[-1:]
    return [card for card in free if card]


def legal_moves(board: Board) -> Iterator[Move]:
    """All but the draw and the redeal."""
    free = free_cards(board)
    yield from (Move.clearing(card) for card in free if _misfit(board, card, None) is None)
    if board.rules.takes == "pair":
        pairs = combinations(free, 2)
        yield from (Move.clearing(*pair) for pair in pairs if pair[0].rank + pair[1].rank == KING)


def refusal(board: Board, card: Card, move: Move) -> str | None:
    rules = board.rules
    if not rules.takes:
        return f"a move in {rules.title} says where the card goes, as in {card} 3-5 or {card} 3-F"
    if move.source != ANYWHERE:
        pair = ", or a pair such as 7H+6S" * (rules.takes == "pair")
        return f"a move in {rules.title} is just the card, {card}{pair}"
    free = free_cards(board)
    for each in filter(None, (card, move.partner)):
        if each not in free:
            return _not_free(board, each)
    return _misfit(board, card, move.partner)


def after(board: Board, move: Move) -> tuple[tuple[Pile, ...], tuple[int, ...], Pile, Pile]:
    """The rows, their face-down counts, the stock and the waste after a legal move."""
    rules, taken = board.rules, (move.card, move.partner)

    def rest(pile: Pile) -> Pile:
        return tuple([card for card in pile if card not in taken])

    if rules.dealing.peaks:
        rows = tiers.as_rows([[None if c in taken else c for c in tier] for tier in board.rows])
        face_down = tiers.face_down(rules, rows)
    else:
        rows, face_down = tuple(map(rest, board.rows)), board.face_down
    if rules.takes == "pair":
        return rows, face_down, rest(board.stock), rest(board.waste)
    return rows, face_down, board.stock, (*board.waste, *filter(None, taken))


def _misfit(board: Board, card: Card, partner: Card | None) -> str | None:
    if board.rules.takes == "pair":
        if partner is None:
            return None if card.rank == KING else f"only a King leaves alone, and {card} is none"
        total = card.rank + partner.rank
        return None if total == KING else f"{card} and {partner} add up to {total}, not to 13"
    if partner is not None:
        return "cards go to the waste one at a time"
    if not board.waste:
        return "the waste is empty, so a card must be drawn first"
    step = abs(card.rank - board.waste[-1].rank)
    if step == 1 or (step == KING - ACE and board.rules.wrap):
        return None
    return f"{card} cannot go on {board.waste[-1]}: it needs a card one rank higher or lower"


def _not_free(board: Board, card: Card) -> str:
    if any(card in row for row in board.rows):
        return f"{card} is covered"
    if card not in board.stock + board.waste:
        return f"{card} has been cleared"
    where = "on top of the stock or the waste" if board.rules.takes == "pair" else "in the rows"
    return f"{card} is not {where}"
