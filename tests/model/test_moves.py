import pickle
import re

import pytest

from castle import IllegalMove, Move


@pytest.mark.parametrize("text", ["7H 3-5", "2C 4-F", "TS W-2", "5D F-6", "draw", "redeal"])
def test_notation_comes_back(text):
    move = Move.parse(text)
    assert str(move) == text
    assert eval(repr(move)) == pickle.loads(pickle.dumps(move)) == move


def test_rows_count_from_one_and_spelling_is_free():
    assert Move.parse("  10s  w - 2 ") == Move("TS", "W", 2)


@pytest.mark.parametrize("text", ["", "7H 3", "7H 0-5", "7H 3-19", "7X 3-5", "7H S-W"])
def test_what_is_not_a_move_is_quoted(text):
    with pytest.raises(IllegalMove, match=re.escape(repr(text))):
        Move.parse(text)


@pytest.mark.parametrize("parts", [(None, 1, 2), ("7H", 0, 2), ("7H", True, 2), ("7H", 1, "S")])
def test_a_move_cannot_be_made_of_wrong_places(parts):
    with pytest.raises(IllegalMove):
        Move(*parts)
