"""The outline game, whose steps can follow any real game.

An *outline* tells the heights, the foundations and the kin of the loose cards on the floor. That
says which cards are loose, but not which lies on which. The outline game gives play the benefit of
every doubt: a card may move if, in some position with this outline, one of its kin could be free.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from castle.model.cards import KING, Card
from castle.proofs.open.deal import RANK, Deal, Heights, Home, Kin, changed


class Outline(NamedTuple):
    heights: Heights
    home: Home
    floor: tuple[Kin, ...]
    """Sorted, since all floors are alike."""


def steps(deal: Deal, outline: Outline) -> Iterator[Outline]:
    """What each real move may make of the outline. Moves among parents and cells leave it as is."""
    heights, home, floor = outline
    cards, fixed = deal.open(heights, home), deal.fixed(heights)
    others = sorted([deal.kin[card] for card in cards if card not in fixed], reverse=True)
    for kin in floor:
        others.remove(kin)

    def lifted(card: Card) -> Iterator[tuple[Outline, bool]]:
        """The outline without the card, for each seat that it may have: True for parent or cell."""
        kin = deal.kin[card]
        if card in fixed:
            yield _dug(deal, outline, fixed[card]), False
            return
        if kin in floor:
            at = floor.index(kin)
            yield Outline(heights, home, floor[:at] + floor[at + 1 :]), False
        if kin in others:
            yield outline, True

    for card in deal.safe(home):
        if card in cards:
            yield from (_sent_home(rest, card) for rest, _ in lifted(card))
            return

    # Seat the other loose cards, highest first, each on a parent if one is free. No position with
    # this outline has more of any kin in the rows, so each has at least these cards in cells.
    uncovered, celled = [0] * RANK * (KING + 2), []
    for kin in (*map(deal.kin.__getitem__, fixed), *floor):
        uncovered[kin] += 1
    for kin in others:
        if uncovered[kin + RANK]:
            uncovered[kin + RANK] -= 1
            uncovered[kin] += 1
        else:
            celled.append(kin)
    free_cells = deal.rules.cells - len(celled)
    has_empty_row = heights.count(0) > len(floor)

    def cells_to_free(kin: Kin) -> int:
        """If all of a kin are covered here, one is uncovered only with one more child in a cell.

        Then there is one fewer of the children in the rows, so the same goes for them.
        """
        return 0 if uncovered[kin] else 1 + cells_to_free(kin - RANK)

    for card in cards:
        kin = deal.kin[card]
        is_wanted = home[card.suit] + 1 == card.rank
        has_floor = has_empty_row and deal.fills_a_row(kin)
        if not (is_wanted or has_floor or card in fixed or kin in floor):
            continue
        for rest, is_seated in lifted(card):
            spare = free_cells - (0 if is_seated and kin in celled else cells_to_free(kin))
            can_move = spare >= 0 or deal.rules.runs == "any"
            if is_wanted and spare >= 0:
                yield _sent_home(rest, card)
            if has_floor and can_move:
                yield _on_floor(rest, kin)
            # With no parent free here, the card or one of its kin must take a cell. That needs a
            # spare one even if the card carries a run, as that kin's children lose a parent.
            if not is_seated and (spare > 0 or (can_move and uncovered[kin + RANK])):
                yield rest
    for card in deal.coming_back(home):
        kin, rest = deal.kin[card], Outline(heights, changed(home, card.suit, card.rank - 1), floor)
        if free_cells or uncovered[kin + RANK]:
            yield rest
        if has_empty_row and deal.fills_a_row(kin):
            yield _on_floor(rest, kin)


def _dug(deal: Deal, outline: Outline, row: int) -> Outline:
    left = outline.heights[row] - 1
    height = deal.height(row, left)
    after = Outline(changed(outline.heights, row, height), outline.home, outline.floor)
    return _on_floor(after, deal.kin[deal.rows[row][0]]) if left and not height else after


def _on_floor(outline: Outline, kin: Kin) -> Outline:
    return Outline(outline.heights, outline.home, tuple(sorted((*outline.floor, kin))))


def _sent_home(outline: Outline, card: Card) -> Outline:
    return Outline(outline.heights, changed(outline.home, card.suit, card.rank), outline.floor)
