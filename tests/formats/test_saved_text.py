"""Text from the releases that never marked their rows reads as the board that it was saved from."""

import random
import re

import pytest

import castle
from boards import CASTLE_GAMES
from castle import Board, BoardError
from castle.model.shapes import Fit, fit_of
from formats.samples import BROUGHT, assumptions, scattered

WRAPPED = (BROUGHT / "columns-wrapped.txt").read_text()


def as_saved(board):
    return re.sub("(?m)^: ", "", str(board))


def boards_in_doubt(count):
    rng = random.Random(9)
    while count:
        board = scattered(rng, rng.choice(CASTLE_GAMES))
        if as_saved(board) != str(board):
            count -= 1
            yield board


def test_a_saved_board_that_would_now_be_marked_is_read_with_a_note():
    boards = list(boards_in_doubt(60))
    assert {fit_of(board.rows) for board in boards} == {Fit.MADE_UP, Fit.PLAY}
    for board in boards:
        assert castle.parse(as_saved(board)) == board
        assert castle.parse(as_saved(board), board.rules) == board
        assert any("each line is a row" in note for note in assumptions(as_saved(board)))


def test_a_printed_board_is_refused_only_as_a_new_deal_in_wrapped_columns():
    lines = [line.split() for line in WRAPPED.splitlines()]
    lines[0].append(lines[1].pop())
    board = Board("streets-and-alleys", lines)
    assert castle.parse(as_saved(board) + "\n") == board
    with pytest.raises(BoardError, match="rows or columns"):
        castle.parse(WRAPPED)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (WRAPPED, "freecell"),
        (WRAPPED.lower(), None),
        (WRAPPED.replace("T", "10"), None),
        (f"From Tuesday\n{WRAPPED}", None),
        (f"Freecells: - - - -\n{WRAPPED}", None),
        (f"Foundations: H-0 C-0 D-0 S-0\n{WRAPPED}", None),
        (f"{WRAPPED}Game: streets-and-alleys", None),
    ],
)
def test_what_no_release_wrote_has_no_such_claim(text, rules):
    with pytest.raises(BoardError, match="rows or columns"):
        castle.parse(text.strip(), rules)
