"""What both degrees of detail know of the board.

Cards are *kin* if they build alike: the four of a rank, the two of a rank and colour, or a card
alone. A card's *parents* are those that it can lie on, and its *children* those that can lie on it.

A card of the board is *anchored* if it lies where it could not be put: not on a parent, nor on a
floor that it may fill. A row's *height* counts its cards up to the topmost anchored one that has
not moved. That card is *fixed*, those under it are *buried*, and all other cards in the rows and
cells are *loose*. So every loose card lies on a parent, on the floor or in a cell.

Moves of single cards are enough unless any run may move. A run that the rules limit by the free
cells and rows is one that could be moved card by card through them.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from castle.model.board import Board
from castle.model.cards import DECK, KING, Card, card_of
from castle.model.referee import builds_on
from castle.proofs.reach import Audit

Heights = tuple[int, ...]
Home = tuple[int, ...]
Kin = int
RANK = 4
"""Add this to a kin for its parents, and take it away for its children."""

_DECK, _SUITS = frozenset(DECK), [DECK[suit::4] for suit in range(4)]


class Deal:
    def __init__(self, board: Board, audit: Audit) -> None:
        self.rules, self.rows, self.audit = board.rules, board.rows, audit
        self.kin = {card: self._kin(card) for card in DECK}
        self.cards_of: dict[Kin, list[Card]] = {}
        for card, kin in self.kin.items():
            self.cards_of.setdefault(kin, []).append(card)
        # These are asked the same again and again.
        remembered = lru_cache(maxsize=2**12)
        self.height, self.safe = remembered(self._height), remembered(self._safe)
        self.fixed, self.open = remembered(self._fixed), remembered(self._open)

    def _kin(self, card: Card) -> Kin:
        by_colour = (card.is_red + card.rank) % 2
        family = {"any": 0, "colour": by_colour, "suit": card.suit}[self.rules.build]
        return RANK * card.rank + family

    def fills_a_row(self, kin: Kin) -> bool:
        return self.rules.empty_row == "any" or kin // RANK == KING

    def _height(self, row: int, unmoved: int) -> int:
        """The height of a row that has just this many of its cards left."""
        cards = self.rows[row]
        while unmoved > 1 and builds_on(self.rules, cards[unmoved - 1], cards[unmoved - 2]):
            unmoved -= 1
        return 0 if unmoved == 1 and self.fills_a_row(self.kin[cards[0]]) else unmoved

    def _fixed(self, heights: Heights) -> dict[Card, int]:
        """With their rows."""
        return {self.rows[row][height - 1]: row for row, height in enumerate(heights) if height}

    def _open(self, heights: Heights, home: Home) -> frozenset[Card]:
        """The fixed and the loose cards."""
        at_home = [suit[:top] for suit, top in zip(_SUITS, home, strict=True)]
        return _DECK.difference(*at_home, *self._buried(heights))

    def _buried(self, heights: Heights) -> list[tuple[Card, ...]]:
        return [row[: top - 1] for row, top in zip(self.rows, heights, strict=True) if top]

    def report(self, heights: Heights, home: Home) -> None:
        """Tells the audit that play may come this far."""
        self.audit.reach(home)
        for card in self.audit.buried.difference(*self._buried(heights)):
            self.audit.uncover(card)

    def _safe(self, home: Home) -> list[Card]:
        """The cards that may be sent home as soon as they are open, lowest first.

        A card that its foundation wants is safe if its children and grandchildren are each home or
        wanted. Call *small* these cards and all below them in their suits. Only a small card can
        be put on a small card, and each can go home the moment it is free. So copy any game, but
        send a small card home where it would be put elsewhere, and never bring one back. Every
        other move stays legal, and the copy has at least as much home and uncovered at every turn.
        Copying again at each safe card comes to an end: no copy has more moves that do not go home.

        If no card comes back, it is also enough that the children are home: nothing can lie on it.

        Whatever lies on an open safe card is safe too, so the lowest of those has nothing on it.
        """

        def is_safe(card: Card) -> bool:
            children = self.cards_of.get(self.kin[card] - RANK, [])
            grandchildren = self.cards_of.get(self.kin[card] - 2 * RANK, [])
            if all(other.rank <= home[other.suit] + 1 for other in children + grandchildren):
                return True
            return not self.rules.worry_back and all(c.rank <= home[c.suit] for c in children)

        wanted = [card_of(rank + 1, suit) for suit, rank in enumerate(home) if rank < KING]
        return sorted(filter(is_safe, wanted), key=lambda card: card.code)

    def coming_back(self, home: Home) -> Iterator[Card]:
        if self.rules.worry_back:
            yield from (card_of(rank, suit) for suit, rank in enumerate(home) if rank)


def changed(values: tuple[int, ...], at: int, value: int) -> tuple[int, ...]:
    return (*values[:at], value, *values[at + 1 :])
