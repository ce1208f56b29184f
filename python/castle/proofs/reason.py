"""What a proof claims, in a player's words."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from castle.model.cards import KING, Card, card_of
from castle.proofs.reach import Reach

_NAMED = 2  # The lowest cards are those that hold the foundations back.
_CODE = attrgetter("code")


def reason(reach: Reach, clears: bool = False) -> str:
    most = reach.most_home
    if clears:
        count = f"more than {most} of the cards that are left" if most else "another card"
        return f"No order of play clears {'every card' if most == 51 else count}."
    waiting = {card_of(top + 1, suit) for suit, top in enumerate(reach.foundations) if top < KING}
    if cards := sorted(set(reach.buried) or waiting, key=_CODE)[:_NAMED]:
        never = "be uncovered" if reach.buried else "go home"
        return sentence(f"{listed(cards)} can never {never}, and {how_far(most)}")
    return sentence(how_far(most))


def how_far(most_home: int) -> str:
    if most_home == 0:
        return "no card can reach the foundations"
    if most_home in (51, 103):
        return "no order of play brings every card home"
    return f"the foundations can never hold more than {most_home} card{'s' * (most_home > 1)}"


def listed(cards: Iterable[Card]) -> str:
    *names, last = (
        f"the {card.words}" if copies == 1 else f"{copies} copies of the {card.words}"
        for card, copies in Counter(sorted(cards, key=_CODE)).items()
    )
    return f"{', '.join(names)} and {last}" if names else last


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
