from collections import Counter
from itertools import combinations

import pytest

import castle
from castle import Rules
from castle.model import foundations, layout

VARIED = ["klondike draw=7 cells=8", "forty-thieves rows=18", "canfield reserve=open", "fan rows=5"]
GAMES = [*map(str, Rules.presets()), *VARIED]


@pytest.mark.parametrize("game", GAMES)
def test_the_piles_hold_every_card_once_and_a_view_hides_those_face_down(game):
    board = castle.deal(game, 1)
    piles = layout.piles(board)
    assert Counter(c for pile in piles for c in pile.cards) == Counter(
        foundations.away(board.rules)
    )
    for pile, seen in zip(piles, layout.piles(board.view()), strict=True):
        assert seen.cards == (None,) * pile.face_down + pile.cards[pile.face_down :]


@pytest.mark.parametrize("game", GAMES)
def test_no_two_slots_overlap(game):
    for one, other in combinations(layout.slots(Rules.named(game)), 2):
        left, right = sorted([one, other], key=lambda slot: slot.column)
        assert left.line != right.line or left.column + left.span <= right.column


def test_areas_come_in_one_order():
    assert layout.areas(Rules.named("canfield cells=1")) == (
        ("foundations", "cells", "reserve", "stock", "waste", "rows")
    )
    assert layout.areas(Rules.named("spider")) == ("foundations", "stock", "rows")
