"""Lays out numbered deals."""

from __future__ import annotations

import random

from castle.board import Board, Pile, trusted_board
from castle.cards import ACE, Card
from castle.rules import DEFAULT_GAME, Rules
from castle.shuffles import FIRST_PYSOL, SOLVITAIRE, join_number, shuffled, split_number
from castle.validity import STOCK_SIZE

RANDOM_NUMBERS = range(FIRST_PYSOL, 10**12)
"""Where a random deal's number comes from: plenty, and still short enough to type."""


def deal(rules: Rules | str = DEFAULT_GAME, number: int | str | None = None) -> Board:
    """The board with this number, such as 7, "ms7" or "solvitaire:7"; a random one by default."""
    rules = Rules.named(rules)
    if number is None:
        number = random.SystemRandom().choice(RANDOM_NUMBERS)
    prefix, seed = split_number(number)
    deck, number = shuffled(prefix, seed), join_number(prefix, seed)
    if rules.has_stock:
        rows, stock = _solvitaire_beetle(deck) if prefix == SOLVITAIRE else _pysol_beetle(deck)
        return trusted_board(rules, rows, (0,) * 4, stock, (), tuple(range(7)), 1, number)
    rows, foundations = _castle(rules.game, deck)
    return trusted_board(rules, rows, foundations, (), (), (0,) * 8, 1, number)


def _castle(game: str, deck: list[Card]) -> tuple[tuple[Pile, ...], tuple[int, ...]]:
    foundations = [0] * 4
    if game != "streets-and-alleys":
        deck, foundations = [card for card in deck if card.rank != ACE], [ACE] * 4
    if game != "citadel":
        return tuple(tuple(deck[row::8]) for row in range(8)), tuple(foundations)
    rows: list[list[Card]] = [[] for _ in range(8)]
    for turn, card in enumerate(deck):
        if card.rank == foundations[card.suit] + 1:
            foundations[card.suit] += 1
        else:
            rows[turn % 8].append(card)
    return tuple(map(tuple, rows)), tuple(foundations)


def _pysol_beetle(deck: list[Card]) -> tuple[tuple[Pile, ...], Pile]:
    return _rounds(deck, last_rows=(1, 2, 3, 4, 5, 6, 0)), tuple(deck[-STOCK_SIZE:])


def _solvitaire_beetle(deck: list[Card]) -> tuple[tuple[Pile, ...], Pile]:
    rows = _rounds(deck[STOCK_SIZE:], last_rows=(0, 1, 2, 3, 4, 5, 6))
    return rows, tuple(reversed(deck[:STOCK_SIZE]))


def _rounds(deck: list[Card], last_rows: tuple[int, ...]) -> tuple[Pile, ...]:
    """Deal rounds from the seventh row leftwards, each ending at the index given for it."""
    rows: list[list[Card]] = [[] for _ in range(7)]
    cards = iter(deck)
    for last in last_rows:
        for row in reversed(rows[last:]):
            row.append(next(cards))
    return tuple(map(tuple, rows))
