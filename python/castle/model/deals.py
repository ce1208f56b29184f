"""Lays out numbered deals."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from operator import itemgetter

from castle.model.board import Board, Cells, Pile, trusted_board
from castle.model.cards import ACE, DECK, Card
from castle.model.errors import BadValue
from castle.model.presets import DEFAULT_GAME
from castle.model.rules import Rules
from castle.model.shuffles import (
    FIRST_PYSOL,
    GREEN_FELT,
    KLONDIKE_SOLVER,
    KPAT,
    MICROSOFT,
    SERIES,
    SOLVITAIRE,
    number_in,
    require_undisputed,
    split_number,
)

RANDOM_NUMBERS = range(FIRST_PYSOL, 10**12)
"""Where a random deal's number comes from: plenty, and still short enough to type."""

BY_HAND = "by hand"
"""In place of a prefix: as people deal, each round from the left, and then the cells or stock."""

_Taker = Callable[[tuple[Card, ...]], tuple[Pile, ...]]


def deal(rules: Rules | str = DEFAULT_GAME, number: int | str | None = None) -> Board:
    """The board with this number, such as 7, "ms7" or "solvitaire:7"; a random one by default."""
    rules = Rules.named(rules)
    if number is None:
        return deal_seed(rules, "", random.SystemRandom().choice(RANDOM_NUMBERS))
    prefix, seed = split_number(number)
    require_undisputed(rules, prefix, (seed,))
    return deal_seed(rules, prefix, seed)


def deal_seed(rules: Rules, prefix: str, seed: int) -> Board:
    """For a number that castle chose or has checked. Without a prefix, it is PySolFC's."""
    return lay_out(rules, SERIES[prefix].shuffled(seed), prefix, number_in(rules, prefix, seed))


def with_number(board: Board, number: int | str) -> Board | None:
    """The board with the number that a file gives it, or None if that deals other cards.

    The cards tell whether a plain number is PySolFC's or Microsoft's.
    """
    with suppress(BadValue):
        prefix, seed = split_number(number)
        for series in [prefix] if prefix else ["", MICROSOFT]:
            if seed <= SERIES[series].last:
                dealt = deal_seed(board.rules, series, seed)
                if dealt == board:
                    return dealt
    return None


def lay_out(rules: Rules, deck: list[Card], prefix: str, number: int | str | None) -> Board:
    """Deal the 52 cards as the program of this prefix does. The list is used up."""
    if rules.has_stock:
        return _with_stock(rules, deck, prefix, number)
    if prefix in (GREEN_FELT, KLONDIKE_SOLVER):
        raise BadValue(f"{prefix}N deals only the games with a stock, and {rules.title} has none")
    return _in_the_open(rules, deck, prefix in (SOLVITAIRE, KPAT), number)


def _in_the_open(
    rules: Rules, deck: list[Card], cells_first: bool, number: int | str | None
) -> Board:
    dealing, count = rules.dealing, rules.rows
    home = [0] * 4
    if dealing.aces_home:
        deck, home = [card for card in deck if card.rank != ACE], [ACE] * 4
    cells: Cells = (None,) * rules.cells
    if dealing.cells:
        deck, cells = _fill_cells(rules, deck, cells_first)
    deal_round = _round_the_rows(count)
    rows = _without_fits(deck, count, home) if dealing.fits_go_home else deal_round(tuple(deck))
    return trusted_board(rules, rows, tuple(home), (), (), (0,) * count, 1, number, cells)


@cache
def _round_the_rows(count: int) -> _Taker:
    return itemgetter(*(slice(row, None, count) for row in range(count)))


def _without_fits(deck: list[Card], count: int, home: list[int]) -> tuple[Pile, ...]:
    """The rows, when each card that fits as it is dealt goes home instead."""
    rows = [deck[row::count] for row in range(count)]
    for turn, card in enumerate(deck):
        if card.rank == home[card.suit] + 1:
            home[card.suit] += 1
            rows[turn % count].remove(card)
    return tuple(map(tuple, rows))


def _fill_cells(rules: Rules, deck: list[Card], cells_first: bool) -> tuple[list[Card], Cells]:
    """The rest of the deck, and the cells. Some programs fill the first cells before the rows."""
    places, count = rules.dealing.cells, len(rules.dealing.cells)
    if cells_first or places[-1] >= rules.cells:
        places = tuple(range(count))
    cards, rest = (deck[:count], deck[count:]) if cells_first else (deck[-count:], deck[:-count])
    cells: list[Card | None] = [None] * rules.cells
    for at, place in enumerate(places):
        cells[place] = cards[at]
    return rest, tuple(cells)


def _with_stock(rules: Rules, deck: list[Card], prefix: str, number: int | str | None) -> Board:
    in_order, into_piles = _stock_plan(prefix, rules.rows, rules.dealing.stock)
    piles, face_down = into_piles(in_order(deck)), tuple(range(rules.rows))
    return trusted_board(rules, piles[:-1], (0,) * 4, piles[-1], (), face_down, 1, number, ())


@cache
def _stock_plan(
    prefix: str, count: int, size: int
) -> tuple[Callable[[list[Card]], tuple[Card, ...]], _Taker]:
    """Deal the turns 0 to 51 once. What is left is to put a deck in that order, and cut it up."""
    turns = range(len(DECK))
    stock, to_rows = turns[-size:], turns[:-size]
    rounds: Iterable[Sequence[int]]
    if prefix == SOLVITAIRE:
        stock, to_rows = turns[:size][::-1], turns[size:]
        rounds = (range(first, count)[::-1] for first in range(count))
    elif prefix in (BY_HAND, KPAT, GREEN_FELT, KLONDIKE_SOLVER):
        rounds = (range(first, count) for first in range(count))
    else:
        rounds = (range(first, count)[::-1] for first in (*range(1, count), 0))
    row_of = dict(zip(to_rows, (row for rows in rounds for row in rows), strict=True))
    cuts = [slice(n * (n + 1) // 2, (n + 1) * (n + 2) // 2) for n in range(count)]
    order = sorted(to_rows, key=row_of.__getitem__)
    return itemgetter(*order, *stock), itemgetter(*cuts, slice(-size, None))
