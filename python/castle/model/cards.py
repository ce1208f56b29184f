"""The 52 cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn, SupportsIndex

from castle.model.errors import BoardError, brief
from castle.model.integers import plain
from castle.model.public import public

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
ACE, KING = 1, 13

# Phones follow a suit symbol with a variation selector, which is dropped.
_LETTERS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_RANK_SPELLINGS = {"10": "T", "1": "A"}


@public
class Card(str):
    """A card, which is also its two-letter name: `Card("10♥") == "TH"`."""

    __slots__ = ("__weakref__", "code", "is_red", "rank", "suit", "words")

    rank: int
    """1 for an Ace to 13 for a King."""
    suit: int
    """0 to 3 for clubs, diamonds, hearts and spades: its index in `Board.foundations`."""
    is_red: bool
    code: int
    """0 to 51: `4 * (rank - 1) + suit`."""
    words: str
    """Such as "Queen of hearts"."""

    def __new__(cls, name: str) -> Card:
        if not isinstance(name, str):
            raise TypeError(f"a card is a string such as '7H', not {brief(name)}")
        card = _BY_NAME.get(name) or find_card(name)
        if card is None:
            raise BoardError(f"{brief(name)} is not a card; cards look like 7H, TS or AD")
        return card

    @staticmethod
    def from_code(code: SupportsIndex) -> Card:
        """The card whose `code` this is."""
        number = plain(code)
        if type(number) is not int:
            raise TypeError(f"a card's code is a whole number, not {brief(code)}")
        if not 0 <= number < len(DECK):
            raise BoardError(f"a card's code is from 0 to 51, not {brief(number)}")
        return DECK[number]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _make(rank: int, suit: int) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + SUITS[suit])
    facts = {
        "rank": rank,
        "suit": suit,
        "is_red": SUITS[suit] in "DH",
        "code": 4 * rank - 4 + suit,
        "words": f"{RANK_NAMES[rank - 1]} of {SUIT_NAMES[suit]}",
    }
    for name, value in facts.items():
        object.__setattr__(card, name, value)
    return card


DECK = tuple(_make(rank, suit) for rank in range(ACE, KING + 1) for suit in range(4))
_BY_NAME: dict[str, Card] = {card: card for card in DECK}


def card_of(rank: int, suit: int) -> Card:
    return DECK[4 * (rank - 1) + suit]


def cards_named(names: Iterable[str]) -> tuple[Card, ...]:
    names = tuple(names)
    try:  # Several times as quick as to call `Card` for each.
        return tuple(map(_BY_NAME.__getitem__, names))
    except (KeyError, TypeError):
        pass
    return tuple(map(Card, names))


def find_card(name: str) -> Card | None:
    """The card that `name` spells in any usual way, if it spells one."""
    name = name.strip().translate(_LETTERS).upper()
    rank, suit = name[:-1], name[-1:]
    return _BY_NAME.get(_RANK_SPELLINGS.get(rank, rank) + suit)
