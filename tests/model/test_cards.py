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
