"""Cards as people and programs spell them."""

from __future__ import annotations

from functools import lru_cache

from castle.formats.draft import Seen
from castle.model.cards import DECK, SUIT_NAMES, Card, find_card
from castle.model.errors import BoardError, brief

UNKNOWN_CARDS = frozenset({"?", "??", "???", "X", "XX", "*", "**", "##", "[]", "<>", "🂠"})
PICTURES = "\U0001f0a0-\U0001f0df"
"""Unicode's playing cards, as the inside of a character class."""

# Unicode goes spades, hearts, diamonds, clubs, and has a Knight between each Jack and Queen.
_PICTURED = {chr(0x1F0D0 - 16 * card.suit + card.rank + (card.rank > 11)): card for card in DECK}


@lru_cache(maxsize=1024)
def spelled_card(name: str) -> Card | None:
    """The card that is `7H`, `H7` or a picture. `C1` is likelier a cell or a column than an Ace."""
    if card := find_card(name) or _PICTURED.get(name):
        return card
    return find_card(name[1:] + name[:1]) if name[1:] != "1" else None


def read_card(name: str, where: str) -> Seen:
    """A card, which is face down if it is written `<7H>`."""
    face_down = len(name) > 2 and name[0] == "<" and name[-1] == ">"
    bare = name[1:-1] if face_down else name
    if card := spelled_card(bare):
        return Seen(card, where, face_down)
    if bare.upper() in UNKNOWN_CARDS:
        raise BoardError(
            f"{where}: {brief(name)} is an unknown card, but the solver needs every card, "
            "the face-down cards too; for advice without them, use `castle hint`, or "
            "castle.View.parse and castle.advise"
        )
    raise BoardError(f"{where}: {brief(name)} is not a card; cards look like 7H, TS or AD")


def foundation_top(text: str) -> tuple[int, int] | None:
    """The suit and rank that `H-2`, `H-0` or `2H` puts on top of a foundation."""
    if len(text) in (3, 4) and text[1] in "-:=":
        suit, rank = text[0], text[2:]
        if rank == "0" and (ace := find_card(f"A{suit}")):
            return ace.suit, 0
        text = rank + suit
    card = spelled_card(text)
    return (card.suit, card.rank) if card else None


def read_foundations(names: list[str], where: str) -> list[int]:
    """The top rank of each suit, from its top card or from all its cards."""
    ranks: list[list[int]] = [[], [], [], []]
    for name in names:
        top = foundation_top(name)
        if top is None:
            raise BoardError(
                f"{where}: {brief(name)} is not a foundation; those look like H-2 or 2H"
            )
        ranks[top[0]].append(top[1])
    for suit, listed in zip(SUIT_NAMES, ranks, strict=True):
        if len(listed) > 1 and sorted(listed) != list(range(1, len(listed) + 1)):
            raise BoardError(f"{where}: the foundation of {suit} is given more than once")
    return [max(listed, default=0) for listed in ranks]
