"""Cards as people and programs spell them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from castle.model.cards import DECK, Card, find_card
from castle.model.errors import BoardError, RulesError, brief
from castle.model.rules import Rules
from castle.model.text import UNKNOWN

CARDS: dict[str, Card | None] = {
    name: card for card in (*DECK, None) for name in (card or UNKNOWN, f"<{card or UNKNOWN}>")
}
"""Every name that `read_card` gives: `7H`, `<7H>` if it is face down, `??` and `<??>`."""
NAMES = frozenset(CARDS)
RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
PICTURES = "\U0001f0a0-\U0001f0df"
"""Unicode's playing cards, as the inside of a character class."""

_UNKNOWN = frozenset({"?", "??", "???", "X", "XX", "*", "**", "##", "[]", "<>", "🂠"})
# Unicode goes spades, hearts, diamonds, clubs, and has a Knight between each Jack and Queen.
_PICTURED = {chr(0x1F0D0 - 16 * card.suit + card.rank + (card.rank > 11)): card for card in DECK}


@lru_cache(maxsize=1024)
def spelled(word: str) -> str | None:
    """The name for `7H`, `H7`, a picture or `x`. `C1` is likelier a cell than an Ace."""
    if len(word) > 2 and word[0] + word[-1] in ("<>", "()", "[]"):
        name = spelled(word[1:-1]) if len(word) < 9 else None
        return name and f"<{name.strip('<>')}>"
    if word.upper() in _UNKNOWN:
        return UNKNOWN
    if card := find_card(word) or _PICTURED.get(word):
        return card
    return find_card(word[1:] + word[:1]) if word[1:] != "1" else None


def read_rules(text: str, prefix: str = "") -> Rules:
    """Rules that a board misspells are a fault of the board."""
    try:
        return Rules.named(text)
    except RulesError as error:
        raise BoardError(f"{prefix}{error}") from None


def read_card(word: str, where: str) -> str:
    if name := spelled(word):
        return name
    raise BoardError(f"{where}: {brief(word)} is not a card; cards look like 7H, TS or AD")


@lru_cache(maxsize=256)
def foundation_top(word: str) -> tuple[int, int] | None:
    """The suit and rank that `H-2`, `H-0` or `2H` puts on top of a foundation."""
    if len(word) in (3, 4) and word[1] in "-:=":
        suit, rank = word[0], word[2:]
        if rank == "0" and (ace := find_card(f"A{suit}")):
            return ace.suit, 0
        word = rank + suit
    card = CARDS.get(spelled(word) or "")
    return (card.suit, card.rank) if card else None


class Home(NamedTuple):
    """What a text says is on the foundations. Only the game tells how many cards that makes."""

    tops: list[tuple[int, int]]
    """Suits and ranks: of the top cards, or of all."""
    where: str
    unnamed: int = 0
    """Finished suits that are only counted."""
    is_every_card: bool = False

    @property
    def listed(self) -> int:
        return sum(rank > 0 for _, rank in self.tops)


def read_foundations(words: Sequence[str], where: str) -> Home:
    tops = [top for word in words if (top := foundation_top(word))]
    for word in words if len(tops) < len(words) else ():
        if word != UNKNOWN and not foundation_top(word):
            raise BoardError(
                f"{where}: {brief(word)} is not a foundation; those look like H-2, 2H or hearts 2"
            )
    return Home(tops, where, len(words) - len(tops))
