"""Sets of cards as bits: 16 to a suit from the Ace up, for clubs, diamonds, spades and hearts.

A child can be built on either of two parents. Twins are the two cards of one rank and colour.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from castle.model.board import Board
from castle.model.cards import DECK, Card
from castle.proofs.reach import Audit

ROWS = 7
MOST_POSITIONS = 500_000  # Kept at one time.

BIT = {card: 1 << (0, 16, 48, 32)[card.suit] + card.rank - 1 for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}


def bits(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


ALL, ACES, KINGS = bits(DECK), bits(DECK[:4]), bits(DECK[-4:])
SUITS = [bits(DECK[suit::4]) for suit in range(4)]
# Each card with the lower ones of its suit, and with the higher ones.
DOWN_FROM = {BIT[card]: bits(DECK[card.code :: -4]) for card in DECK}
UP_FROM = {BIT[card]: bits(DECK[card.code :: 4]) for card in DECK}


def each(cards: int) -> Iterator[int]:
    while cards:
        yield (lowest := cards & -cards)
        cards ^= lowest


def twins(cards: int) -> int:
    return (cards << 32 | cards >> 32) & ALL


def a_child(cards: int) -> int:
    """For each card, one of its two children. Twins get different ones."""
    return (cards << 15 | cards >> 49) & ALL


def a_parent(cards: int) -> int:
    return (cards >> 15 | cards << 49) & ALL


def surplus(many: int, few: int) -> int:
    """What is left of `many` when each card of `few` cancels itself, or else its twin."""
    return many & ~few & ~twins(few & ~many)


def next_home(home: int) -> int:
    return (home << 1 | ACES) & ALL & ~home


class Layout:
    """Where the board has the cards. The head of a row is its deepest face-up card."""

    def __init__(self, board: Board) -> None:
        rows = [(row, down) for row, down in zip(board.rows, board.face_down, strict=True) if row]
        self.home = bits(card for card in DECK if card.rank <= board.foundations[card.suit])
        self.heads = bits(row[down] for row, down in rows)
        self.built = bits(card for row, down in rows for card in row[down + 1 :])
        self.bottoms = bits(row[0] for row, _ in rows)
        self.under = {BIT[b]: BIT[a] for row, down in rows for a, b in pairwise(row[: down + 1])}


class Witness:
    """Passes on to the audit what is new."""

    def __init__(self, audit: Audit) -> None:
        self._audit, self._seen, self._homes = audit, 0, set[int]()

    def tell(self, seen: int, home: int) -> None:
        """Play may turn these cards face up, and have those home."""
        if home not in self._homes:
            self._homes.add(home)
            self._audit.reach([(home & suit).bit_count() for suit in SUITS])
        if seen & ~self._seen:
            for card in each(seen & ~self._seen):
                self._audit.uncover(CARD[card])
            self._seen |= seen
