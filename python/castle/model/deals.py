"""Lays out numbered deals."""

import random
from contextlib import suppress
from itertools import cycle

from castle.model import foundations
from castle.model.board import Board, trusted_board
from castle.model.cards import ACE, DECK, KING, Card, card_of
from castle.model.errors import BadValue
from castle.model.orders import BY_HAND, order_of
from castle.model.presets import DEFAULT_GAME
from castle.model.rules import Rules
from castle.model.shuffles import (
    DISPUTED,
    FIRST_PYSOL,
    MICROSOFT,
    SERIES,
    SOLVITAIRE,
    number_in,
    require_undisputed,
    split_number,
)

RANDOM_NUMBERS = range(FIRST_PYSOL, 10**12)
"""Where a random deal's number comes from: plenty, and still short enough to type."""

# With fewer suits, PySolFC turns spades into clubs and diamonds into hearts, or all into clubs.
_WITH_SUITS = {
    count: {card: card_of(card.rank, suits[card.suit]) for card in DECK}
    for count, suits in ((2, (0, 2, 2, 0)), (1, (0, 0, 0, 0)))
}


def deal(rules: Rules | str = DEFAULT_GAME, number: int | str | None = None) -> Board:
    """The board with this number, such as 7, "ms7" or "solvitaire:7"; a random one by default."""
    rules = Rules.named(rules)
    if number is None:  # Not `choice`: with 32 bits, the range is too long for len().
        seed = random.SystemRandom().randrange(RANDOM_NUMBERS.start, RANDOM_NUMBERS.stop)
        return deal_seed(rules, "", seed)
    prefix, seed = split_number(number)
    if FIRST_PYSOL <= seed < DISPUTED.stop:
        require_undisputed(rules, prefix, (seed,))
    return deal_seed(rules, prefix, seed)


def deal_seed(rules: Rules, prefix: str, seed: int) -> Board:
    """For a number that castle chose or has checked. Without a prefix, it is PySolFC's."""
    deck = SERIES[prefix].shuffled(seed, rules.decks)
    if rules.suits < 4:
        deck = [*map(_WITH_SUITS[rules.suits].__getitem__, deck)]
    return lay_out(rules, deck, prefix, number_in(rules, prefix, seed))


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
    """Deal the cards as the program of this prefix does. The list is used up."""
    if rules.takes:
        return _to_clear(rules, deck, prefix, number)
    order, dealing = order_of(rules, prefix), rules.dealing
    if dealing.kings_down and prefix != BY_HAND:
        deck = _kings_first(deck, rules.rows)
    base: int | None = None if rules.base == "chosen" else ACE
    home: list[Card] = []
    if rules.base == "dealt":
        _bring_base_to_front(rules, deck, prefix)
        base = deck[0].rank
        home = [deck.pop(0)]
    sizes = (0,) * 4 * rules.decks
    if dealing.aces_home or dealing.beak:
        deck = [card for card in deck if card.rank != base]
        sizes = (1,) * len(sizes)
        if dealing.beak:
            deck[:0] = home
            at = foundations.holding(rules, sizes, home[0].suit, 1)[-1]
            sizes = (*sizes[:at], 0, *sizes[at + 1 :])
    elif home:
        sizes = foundations.built_of(rules, home, home[0].rank)
    if dealing.fits_go_home and base:
        rows, sizes = _without_fits(rules, deck, base)
        return trusted_board(
            rules, rows, sizes, (), (), order.face_down, 1, number, (None,) * rules.cells, (), base
        )
    piles = order.piles(order.in_order(deck + [None] * rules.cells if rules.cells else deck))
    rows, cells, reserve, stock = piles[:-3], piles[-3], piles[-2], piles[-1]
    if dealing.kings_down and prefix == BY_HAND:
        rows = tuple(tuple(sorted(row, key=lambda card: card.rank != KING)) for row in rows)
    return trusted_board(
        rules, rows, sizes, stock, (), order.face_down, 1, number, cells, reserve, base
    )


def _to_clear(rules: Rules, deck: list[Card], prefix: str, number: int | str | None) -> Board:
    order, hole = order_of(rules, prefix), rules.dealing.hole
    if rules.dealing.turns_one and prefix == SOLVITAIRE:  # It turns up the deck's last card.
        deck.insert(rules.shape.stock, deck.pop())
    waste = (deck.pop(deck.index(Card(hole))),) if hole else ()
    piles = order.piles(order.in_order(deck))
    rows, stock = piles[:-3], piles[-1]
    if rules.dealing.turns_one:
        stock, waste = stock[1:], stock[:1]
    return trusted_board(
        rules, rows, (0, 0, 0, 0), stock, waste, order.face_down, 1, number, (), (), ACE
    )


def base_place(rules: Rules) -> int:
    """Which card of the deck is the base, as people deal: they count out the reserve first."""
    return rules.shape.reserve * (rules.reserve == "stacked")


def _bring_base_to_front(rules: Rules, deck: list[Card], prefix: str) -> None:
    if prefix == SOLVITAIRE:
        at = -1
    elif prefix == BY_HAND:
        at = base_place(rules)
    else:  # PySolFC sends the first cards of the rank home, which leaves the last as the beak.
        alike = [at for at, card in enumerate(deck) if card.rank == deck[0].rank]
        at = alike[-1] if rules.dealing.beak else 0
    deck.insert(0, deck.pop(at))


def _kings_first(deck: list[Card], rows: int) -> list[Card]:
    """PySolFC turns the deck over, and swaps each King with the lowest other card of its row."""
    deck.reverse()
    for at in [at for at, card in enumerate(deck) if card.rank == KING]:
        lowest = next((low for low in range(at % rows, at, rows) if deck[low].rank != KING), at)
        deck[at], deck[lowest] = deck[lowest], deck[at]
    return deck


def _without_fits(
    rules: Rules, deck: list[Card], base: int
) -> tuple[tuple[tuple[Card, ...], ...], tuple[int, ...]]:
    """The rows and the foundations, when each card that fits as it is dealt goes home instead."""
    rows: list[list[Card]] = [[] for _ in range(rules.rows)]
    sizes = [1] * 4 * rules.decks
    wanting: list[tuple[int, ...]] = [()] * len(DECK)  # The foundations that want each card.
    second = base % KING * 4
    wanting[second : second + 4] = foundations.PLACES[rules.suits][rules.decks]
    for card, row in zip(deck, cycle(rows)):
        if waiting := wanting[card.code]:
            sizes[waiting[0]] += 1
            wanting[card.code] = waiting[1:]
            wanting[card.code - 48] += waiting[:1]  # The next of its suit, round the corner.
        else:
            row.append(card)
    return tuple(map(tuple, rows)), tuple(sizes)
