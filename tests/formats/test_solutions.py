import pytest

from castle import IllegalMove
from castle.formats.solutions import read_moves


@pytest.mark.parametrize(
    "text",
    [
        "7H 3-5\ndraw\nTS W-F\n",
        "7h 3-5, DRAW; 10♠ w-f",
        "7H 3-5 draw TS W-F",
        "# mine\n\n1. 7H 3-5\n2) draw  # again\n3: TS W - F",
        '["7H 3-5", "draw", "TS W-F"]',
        '{"verdict": "winnable", "moves": ["7H 3-5", "draw", "TS W-F"]}',
    ],
)
def test_ways_of_listing_moves(text):
    assert list(map(str, read_moves(text.split("\n")))) == ["7H 3-5", "draw", "TS W-F"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7H 3-5\n7X 3-5", "line 2: '7X 3-5' is not a move"),
        ("7H 3-5 8H 35", "line 1: '8H 35' is not a move"),
        ("Verdict: lost\nVerdict: lost", "one solution, but there are 2"),
        ('{"moves": [1]}', "must be a list"),
        ("[" * 100_000, "one JSON value"),
    ],
    ids=lambda text: text[:20],
)
def test_nothing_unreadable_is_skipped(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        read_moves(text.split("\n"))
