from itertools import chain
from xml.etree import ElementTree

import pytest

import castle
from castle.model import foundations
from castle.model.cards import DECK

SVG = "{http://www.w3.org/2000/svg}"


def drawn(board):
    root = ElementTree.fromstring(board._repr_svg_())
    return root, [group.findtext(f"{SVG}title") for group in root.iter(f"{SVG}g")]


def test_every_card_of_a_castle_deal_is_drawn_under_its_title():
    root, cards = drawn(castle.deal("streets-and-alleys", "ms7"))
    assert sorted(cards) == sorted(card.words for card in DECK)
    assert root.findtext(f"{SVG}title") == "Streets and Alleys, deal ms7"


def test_face_down_cards_stay_hidden_and_a_draw_of_three_is_fanned():
    board = castle.deal("klondike", 7).play("draw")
    in_sight = [*board.waste, *(row[-1] for row in board.rows)]
    assert drawn(board)[1] == [card.words for card in in_sight]


def test_the_picture_grows_to_hold_the_longest_row():
    root, cards = drawn(castle.Board("streets-and-alleys", [DECK, *[()] * 7]))
    bottoms = [int(box.get("y", 0)) + int(box.get("height")) for box in root.iter(f"{SVG}rect")]
    assert len(cards) == 52
    assert max(bottoms[1:]) < int(root.get("height"))


@pytest.mark.parametrize("rules", [*castle.Rules.presets(), "klondike draw=7 cells=8"], ids=str)
def test_every_game_shows_the_cards_in_sight_and_no_others_within_the_felt(rules):
    board = castle.deal(rules, 1)
    root, cards = drawn(board)
    view, home = board.view(), foundations.tops(board.rules, board.foundations, board.base)
    in_sight = filter(
        None, chain(home, view.cells, view.reserve, view.stock, view.waste, *view.rows)
    )
    assert sorted(cards) == sorted(card.words for card in in_sight)
    for box in list(root.iter(f"{SVG}rect"))[1:]:
        for start, size in (("x", "width"), ("y", "height")):
            assert 0 < int(box.get(start)) < int(root.get(size)) - int(box.get(size))


def test_an_empty_foundation_shows_a_base_that_is_no_ace():
    root, cards = drawn(castle.deal("canfield", 3))
    kings = [text for text in root.findall(f"{SVG}text") if text.text == "K"]
    assert (len(kings), "King of clubs" in cards) == (3, True)
