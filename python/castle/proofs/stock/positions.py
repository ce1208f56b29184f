"""The method "positions": the checker meets every position that play can reach. It has no body.

A position does not say which of its two parents a card lies on, and any card counts as uncovered
if it and its twin hold fewer children than there are of them. That allows every real move.
"""

from collections.abc import Iterator
from math import inf

from castle.model.board import Board
from castle.model.errors import BadProof
from castle.proofs.reach import Audit
from castle.proofs.stock import sets
from castle.proofs.stock.sets import ACES, ALL, KINGS, ROWS, a_child, a_parent, each, twins
from castle.proofs.stock.talon import Talon, regroups, talon_of, tops

Position = tuple[int, int, int, int, Talon]
"""The face-up cards on a face-down one, on a parent and on the floor; those home; the talon."""


def check_positions(board: Board, body: str, audit: Audit) -> None:
    if body:
        raise BadProof("a proof by positions has no body")
    layout, witness = sets.Layout(board), sets.Witness(audit)
    floor = layout.heads & layout.bottoms
    todo = [(layout.heads ^ floor, layout.built, floor, layout.home, talon_of(board))]
    met = set(todo)
    while todo:
        audit.step(2)
        if len(met) > sets.MOST_POSITIONS:
            raise BadProof(f"the proof needs more than {sets.MOST_POSITIONS:,} positions")
        heads, built, floor, home, _ = position = todo.pop()
        witness.tell(heads | built | floor | home, home)
        for card, to_parent, to_floor, to_home, talon in _moves(board, position):
            under = layout.under.get(card & heads, 0)
            after = (
                heads & ~card | under & ~layout.bottoms,
                built & ~card | to_parent,
                floor & ~card | to_floor | under & layout.bottoms,
                home & ~card | to_home,
                talon,
            )
            if after not in met:
                met.add(after)
                todo.append(after)


def _moves(board: Board, position: Position) -> Iterator[tuple[int, int, int, int, Talon]]:
    """The card; the card again for a parent, the floor or home, and 0 twice; the talon after."""
    heads, built, floor, home, talon = position
    rules, shown = board.rules, heads | built | floor
    free = sets.surplus(shown, a_parent(built))
    free |= twins(free)
    bare = free | ~shown
    to_home, to_parent, to_floor = sets.next_home(home) & bare, a_child(free), 0
    if (heads | floor).bit_count() < ROWS:
        to_floor = KINGS | {"king": 0, "single": bare, "any": ALL}[rules.empty_row]

    # A card is safe at home if every card of lower rank is home or next to go. Those cards can hold
    # only one another. So copy any game, but send them home where it would move or slide them, and
    # bring none back: the copy turns up the same cards, and has at least as many home. No copy
    # has more moves that do not go home, so copying again at each safe card comes to an end.
    lowest = min((home & suit).bit_count() for suit in sets.SUITS)
    safe = to_home & ACES * (2 ** min(lowest + 2, 13) - 1)
    if card := next(each(safe & shown), 0):
        yield card, 0, 0, card, talon
        return

    returning = home & ~(home >> 1) if rules.worry_back else 0
    fits = to_home | to_parent | to_floor
    choices = [(card, talon) for card in each((shown | returning) & fits)]
    cards, waste, redeals = talon
    is_open = rules.draw == 1 and redeals == inf  # Then any card can be reached from anywhere.
    for at, left in tops(len(cards), waste, redeals, rules.draw):
        if (card := cards[at]) & fits:
            rest = cards[:at] + cards[at + 1 :], 0 if is_open else at, left
            if card & safe and not regroups(redeals, rules.draw):
                yield card, 0, 0, card, rest
                if is_open or at == waste - 1:
                    return  # It gives up no other card, so nothing need come before it.
                break  # To draw past it is no better than to take it on the way.
            choices.append((card, rest))
    for card, rest in choices:
        if card & to_parent & ~built:
            yield card, card, 0, 0, rest
        if card & to_floor & ~floor:
            yield card, 0, card, 0, rest
        if card & to_home:
            yield card, 0, 0, card, rest
