import copy
import pickle

import pytest

from castle import BoardError, Card


@pytest.mark.parametrize("name", ["TH", "th", "10h", "10♥", "T♡", " 10♥\ufe0f "])
def test_every_spelling_gives_the_one_card(name):
    assert Card(name) is Card("TH")


def test_a_card_is_its_name_and_knows_its_rank_and_suit():
    card = Card("1d")
    assert (card, card.rank, card.suit, card.is_red) == ("AD", 1, 1, True)
    assert card.words == "Ace of diamonds"
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


@pytest.mark.parametrize("name", ["", "H", "11H", "7X", "7HH", "0C"])
def test_a_wrong_card_is_named(name):
    with pytest.raises(BoardError, match=repr(name)):
        Card(name)


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        Card("7H").rank = 8


def test_codes_count_up_the_ranks_and_through_the_suits():
    assert [Card(name).code for name in ("AC", "AD", "AH", "AS", "2C", "KS")] == [0, 1, 2, 3, 4, 51]
    assert [Card.from_code(code).code for code in range(52)] == list(range(52))
    assert Card.from_code(26) is Card("7H")


@pytest.mark.parametrize("code", [-1, 52, 10**50])
def test_a_code_outside_the_deck_is_refused(code):
    with pytest.raises(BoardError, match="from 0 to 51"):
        Card.from_code(code)
