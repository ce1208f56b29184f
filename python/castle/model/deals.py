"""Lays out numbered deals."""

from __future__ import annotations

import random

from castle.model.board import Board, Cells, Pile, trusted_board
from castle.model.cards import ACE, Card
from castle.model.presets import DEFAULT_GAME
from castle.model.rules import Rules
from castle.model.shuffles import FIRST_PYSOL, SOLVITAIRE, join_number, shuffled, split_number

RANDOM_NUMBERS = range(FIRST_PYSOL, 10**12)
"""Where a random deal's number comes from: plenty, and still short enough to type."""


def deal(rules: Rules | str = DEFAULT_GAME, number: int | str | None = None) -> Board:
    """The board with this number, such as 7, "ms7" or "solvitaire:7"; a random one by default."""
    rules = Rules.named(rules)
    if number is None:
        number = random.SystemRandom().choice(RANDOM_NUMBERS)
    prefix, seed = split_number(number)
    lay_out = _with_stock if rules.has_stock else _in_the_open
    return lay_out(rules, shuffled(prefix, seed), prefix == SOLVITAIRE, join_number(prefix, seed))


def _in_the_open(rules: Rules, deck: list[Card], as_solvitaire: bool, number: int | str) -> Board:
    dealing, count = rules.dealing, rules.rows
    home = [0] * 4
    if dealing.aces_home:
        deck, home = [card for card in deck if card.rank != ACE], [ACE] * 4
    cells: Cells = (None,) * rules.cells
    if dealing.cells:
        deck, cells = _fill_cells(rules, deck, as_solvitaire)
    rows = [deck[row::count] for row in range(count)]
    if dealing.fits_go_home:
        for turn, card in enumerate(deck):
            if card.rank == home[card.suit] + 1:
                home[card.suit] += 1
                rows[turn % count].remove(card)
    piles = tuple(map(tuple, rows))
    return trusted_board(rules, piles, tuple(home), (), (), (0,) * count, 1, number, cells)


def _fill_cells(rules: Rules, deck: list[Card], as_solvitaire: bool) -> tuple[list[Card], Cells]:
    """The rest of the deck, and the cells. Solvitaire deals to the first cells, before the rows."""
    places, count = rules.dealing.cells, len(rules.dealing.cells)
    if as_solvitaire or max(places) >= rules.cells:
        places = tuple(range(count))
    cards, rest = (deck[:count], deck[count:]) if as_solvitaire else (deck[-count:], deck[:-count])
    return rest, tuple(map(dict(zip(places, cards, strict=True)).get, range(rules.cells)))


def _with_stock(rules: Rules, deck: list[Card], as_solvitaire: bool, number: int | str) -> Board:
    size, count = rules.dealing.stock, rules.rows
    if as_solvitaire:
        rows, stock = _rounds(deck[size:], [*range(count)]), tuple(reversed(deck[:size]))
    else:
        rows, stock = _rounds(deck, [*range(1, count), 0]), tuple(deck[-size:])
    return trusted_board(rules, rows, (0,) * 4, stock, (), tuple(range(count)), 1, number, ())


def _rounds(deck: list[Card], last_rows: list[int]) -> tuple[Pile, ...]:
    """Deal rounds from the last row leftwards, each ending at the index given for it."""
    rows: list[list[Card]] = [[] for _ in last_rows]
    cards = iter(deck)
    for last in last_rows:
        for row in reversed(rows[last:]):
            row.append(next(cards))
    return tuple(map(tuple, rows))
