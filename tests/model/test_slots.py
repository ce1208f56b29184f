from collections import Counter
from itertools import combinations

import pytest

import castle
from castle import Rules
from castle.model import foundations, layout, tiers

VARIED = ["klondike draw=7 cells=8", "forty-thieves rows=18", "canfield reserve=open", "fan rows=5"]
VARIED += ["black-hole rows=9", "black-hole rows=14", "pyramid rows=5 draw=3", "tripeaks rows=3"]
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
    assert layout.areas(Rules.named("black-hole")) == ("waste", "rows")


@pytest.mark.parametrize("game", ["pyramid", "tripeaks"])
def test_a_card_of_a_tier_lies_under_just_the_two_that_cover_it(game):
    rules = Rules.named(game)
    laid = {(slot.at, slot.nth): slot for slot in layout.slots(rules) if slot.fan == "tier"}
    for spot, slot in laid.items():
        below = {key: other for key, other in laid.items() if other.line == slot.line + 1}
        over = tuple(key for key, other in below.items() if abs(other.column - slot.column) < 1)
        assert over == tiers.covers(rules)[spot]
