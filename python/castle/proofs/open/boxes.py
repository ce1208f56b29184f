"""Real moves, made on many positions at once.

An *arrangement* tells a position in full, but for which of its kin each loose card is. A *seating*
tells that for one rank: "3-c0" has the club in row 3, the diamond not loose, the heart in a cell
and the spade in row 0. A *box* is an arrangement with a set of seatings for some ranks. It holds
every position that has one seating from each set, and any seating at the other ranks.

A move needs only the arrangement, unless it goes home, and it reseats only the cards that it moves.
So what it makes of a box is a box.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from castle.model.board import Board
from castle.model.cards import KING, Card, card_of
from castle.proofs.open.deal import RANK, Deal, Heights, Home, Kin, changed
from castle.proofs.open.outlines import Outline

Run = tuple[Kin, ...]
Seatings = frozenset[str]
# A place is a row's number or one of these. SEATS has its letter in a seating.
CELL, HOME = 10, 11
SEATS, NOT_LOOSE = "0123456789c-", "-"


class Box(NamedTuple):
    heights: Heights
    home: Home
    runs: tuple[Run, ...]
    """The loose cards of each row."""
    cells: Run
    seatings: dict[int, Seatings]

    @property
    def arrangement(self) -> object:
        return self[:4]

    @property
    def outline(self) -> Outline:
        rows = zip(self.heights, self.runs, strict=True)
        floor = sorted([run[0] for height, run in rows if run and not height])
        return Outline(self.heights, self.home, tuple(floor))

    def is_inside(self, other: Box) -> bool:
        """The two must have one arrangement."""
        mine = self.seatings
        return all(rank in mine and mine[rank] <= ways for rank, ways in other.seatings.items())


def of_board(deal: Deal, board: Board, unmoved: Sequence[int] | None = None) -> Box:
    """The box of just this position, whose rows begin with so many of the deal's cards."""
    heights = tuple(map(deal.height, range(len(board.rows)), unmoved or map(len, board.rows)))
    piles = [row[height:] for row, height in zip(board.rows, heights, strict=True)]
    cells = [card for card in board.cells if card]
    seat = {
        card: SEATS[place] for place, pile in [*enumerate(piles), (CELL, cells)] for card in pile
    }
    seatings = {
        rank: frozenset(["".join(seat.get(card_of(rank, suit), NOT_LOOSE) for suit in range(4))])
        for rank in range(1, KING + 1)
    }
    runs = tuple(tuple(deal.kin[card] for card in pile) for pile in piles)
    return Box(heights, board.foundations, runs, tuple(deal.kin[c] for c in cells), seatings)


def steps(deal: Deal, box: Box) -> Iterator[Box]:
    """What each legal move makes of the box, once the safe cards have gone home."""
    tops = [run[-1] if run else None for run in box.runs]
    for card, row in deal.fixed(box.heights).items():
        tops[row] = tops[row] or deal.kin[card]
    for source, run, cards in _movable(deal, box):
        targets = [row for row, top in enumerate(tops) if top == run[0] + RANK]
        if None in tops and deal.fills_a_row(run[0]):
            targets.append(tops.index(None))
        if len(run) == 1 and len(box.cells) < deal.rules.cells and source != CELL:
            targets.append(CELL)
        for target in targets:
            yield from settled(deal, _moved(deal, box, source, run, cards, target))
        for card in cards if len(run) == 1 else ():
            if card.rank == box.home[card.suit] + 1:
                yield from settled(deal, _moved(deal, box, source, run, (card,), HOME))


def settled(deal: Deal, box: Box) -> Iterator[Box]:
    """Sends the safe cards home, from each place where they may be. An empty box is dropped."""
    if not all(box.seatings.values()):
        return
    for card in deal.safe(box.home):
        if card in deal.open(box.heights, box.home):
            for source, run, cards in _movable(deal, box):
                if len(run) == 1 and card in cards:
                    deal.audit.step()
                    yield from settled(deal, _moved(deal, box, source, run, (card,), HOME))
            return
    yield _in_order(box)


def _movable(deal: Deal, box: Box) -> Iterator[tuple[int, Run, tuple[Card, ...]]]:
    """A place, what may be lifted from it, and the cards that the deepest of that may be."""
    fixed, any_run = deal.fixed(box.heights), deal.rules.runs == "any"
    loose = deal.open(box.heights, box.home).difference(fixed)
    lifts: list[tuple[int, Run]] = [(CELL, (kin,)) for kin in set(box.cells)]
    for row, run in enumerate(box.runs):
        lifts += [(row, run[at:]) for at in range(len(run)) if any_run or at == len(run) - 1]
    for place, run in lifts:
        yield place, run, tuple([card for card in deal.cards_of[run[0]] if card in loose])
    for card, row in fixed.items():
        if any_run or not box.runs[row]:
            yield row, (deal.kin[card], *box.runs[row]), (card,)
    for card in deal.coming_back(box.home):
        yield HOME, (deal.kin[card],), (card,)


def _moved(
    deal: Deal, box: Box, source: int, run: Run, cards: tuple[Card, ...], target: int
) -> Box:
    heights, home, runs, cells = box.heights, box.home, list(box.runs), list(box.cells)
    seatings = dict(box.seatings)

    def reseat(cards: Sequence[Card], old: str, new: int) -> None:
        if (rank := cards[0].rank) in seatings:
            seatings[rank] = _reseated(seatings[rank], tuple(cards), old, SEATS[new])

    is_fixed = source < CELL and len(run) > len(runs[source])
    reseat(cards, NOT_LOOSE if is_fixed else SEATS[source], target)
    for kin in run[1:]:
        reseat(deal.cards_of[kin], SEATS[source], target)

    if is_fixed:
        height = deal.height(source, heights[source] - 1)
        loosened = deal.rows[source][height : heights[source] - 1]
        heights, runs[source] = (
            changed(heights, source, height),
            tuple(map(deal.kin.__getitem__, loosened)),
        )
        for card in loosened:
            reseat([card], NOT_LOOSE, source)
    elif source == HOME:
        home = changed(home, cards[0].suit, cards[0].rank - 1)
    elif source == CELL:
        cells.remove(run[0])
    else:
        runs[source] = runs[source][: -len(run)]

    if target == HOME:
        home = changed(home, cards[0].suit, cards[0].rank)
    elif target == CELL:
        cells += run
    else:
        runs[target] += run
    return Box(heights, home, tuple(runs), tuple(cells), seatings)


@lru_cache(maxsize=2**14)
def _reseated(seatings: Seatings, cards: tuple[Card, ...], old: str, new: str) -> Seatings:
    """Each seating that has one of the cards in the old seat, with that card moved."""
    return frozenset(
        seating[: card.suit] + new + seating[card.suit + 1 :]
        for seating in seatings
        for card in cards
        if seating[card.suit] == old
    )


def _in_order(box: Box) -> Box:
    """Cells are alike, and so are rows with no fixed card, so both are sorted."""
    floors = [row for row, height in enumerate(box.heights) if not height]
    order = sorted(floors, key=box.runs.__getitem__)
    runs, seatings = list(box.runs), box.seatings
    if order != floors:
        for old, new in zip(order, floors, strict=True):
            runs[new] = box.runs[old]
        change = tuple(order), tuple(floors)
        seatings = {rank: _renumbered(ways, *change) for rank, ways in seatings.items()}
    return Box(box.heights, box.home, tuple(runs), tuple(sorted(box.cells)), seatings)


@lru_cache(maxsize=2**14)
def _renumbered(seatings: Seatings, old: tuple[int, ...], new: tuple[int, ...]) -> Seatings:
    table = str.maketrans("".join(map(str, old)), "".join(map(str, new)))
    return frozenset(seating.translate(table) for seating in seatings)
