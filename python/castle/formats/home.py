"""Works out the foundations and their base from the cards that a text says are home."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from itertools import chain

from castle.formats.draft import Draft
from castle.formats.spelling import CARDS, Home
from castle.model import foundations
from castle.model.cards import ACE, DECK, KING, RANK_NAMES, SUIT_NAMES
from castle.model.errors import BoardError
from castle.model.rules import Rules


def settle(draft: Draft, rules: Rules, room: int) -> list[int]:
    """How many cards each foundation holds, where `room` are nowhere else. Sets the base."""
    home = draft.foundations
    if draft.sizes is not None:
        return draft.sizes
    if rules.whole_suits and (home is None or home.unnamed):
        return _finished_suits(draft, rules, room)
    if home is None:  # Aces that start at home need no mention.
        are_home = rules.dealing.aces_home and "A" not in "".join(chain(*draft.piles))
        return [int(are_home and rules.base == "ace")] * 4 * rules.decks
    if home.unnamed:
        raise BoardError(f"{home.where}: name the top card of each foundation, as in H-2 or 2H")
    if rules.base != "ace" and not draft.base and home.listed:
        draft.base = _base(draft, home, rules, room)
    sizes = _sizes(home, rules, draft.base or ACE, room)
    if home.is_every_card and sum(sizes) != home.listed:
        raise BoardError("the foundations must list every card that is home, not just the top ones")
    return sizes


def _base(draft: Draft, home: Home, rules: Rules, room: int) -> int:
    """As 13 is prime, no two bases put the same number of cards under the same top cards."""
    ranks = [rank for _, rank in home.tops if rank]
    for base in (ranks[0], *range(ACE, KING + 1)):
        with suppress(BoardError):
            if sum(_sizes(home, rules, base, room)) == room:
                if room != home.listed:
                    draft.assumed[f"the base is the {RANK_NAMES[base - 1]}"] = "add a 'Base:' line"
                return base
    if len(set(ranks)) > 1:
        raise BoardError(
            "the cards fit no base; add the rank that starts the foundations: 'Base: 7'"
        )
    return ranks[0]


def _sizes(home: Home, rules: Rules, base: int, room: int) -> list[int]:
    """A suit is given by its top cards or by all of them. With two decks, `room` tells which."""
    own = foundations.suits(rules)
    listed: list[list[int]] = [[], [], [], []]
    for suit, rank in home.tops:
        if rank or suit in own:
            listed[suit].append(rank and (rank - base) % KING + 1)
    for suit, sizes in enumerate(listed):
        copies = own.count(suit)
        if len(sizes) > copies or (len(sizes) > 1 and room == home.listed):
            stacked = [sum(n > copy for n in Counter(sizes).values()) for copy in range(copies)]
            if sorted(sizes) == sorted(n + 1 for size in stacked for n in range(size)):
                sizes[:] = stacked
        if len(sizes) > copies:
            fault = "is given more than once" if copies == 1 else f"does not fit {rules.title}"
            raise BoardError(f"{home.where}: the foundation of {SUIT_NAMES[suit]} {fault}")
    found = [listed[suit].pop() if listed[suit] else 0 for suit in own]
    # A finished suit may show its King or its Ace.
    return [KING if size == ACE else size for size in found] if rules.whole_suits else found


def _finished_suits(draft: Draft, rules: Rules, room: int) -> list[int]:
    """They are the suits that the cards lack, if the cards leave no choice."""
    own, seen = foundations.suits(rules), Counter(map(CARDS.get, chain(*draft.piles)))
    in_play = [max(seen[card] for card in DECK[suit::4]) for suit in range(4)]
    sizes = [KING * (own[:at].count(suit) >= in_play[suit]) for at, suit in enumerate(own)]
    if rules.suits == 1:
        sizes = [KING * (at < room // KING) for at in range(len(own))]
    count = draft.foundations.unnamed if draft.foundations else room // KING
    if not sum(sizes) == room == KING * count:
        return [0] * len(own)
    if room and not draft.foundations:
        draft.assumed["the suits that are missing are finished"] = "add a 'Foundations:' line"
    return sizes
