"""What older releases wrote opens, once its game is given."""

import json
import random
import re

import pytest

import castle
from boards import CASTLE_GAMES
from castle import BoardError
from formats.samples import BROUGHT, assumptions, scattered, unnamed

WRAPPED = (BROUGHT / "columns-wrapped.txt").read_text()


def test_rows_that_would_now_be_marked_are_read_with_a_note():
    rng = random.Random(9)
    boards = [scattered(rng, rng.choice(CASTLE_GAMES)) for _ in range(400)]
    boards = [
        b for b in boards if "\n: " in str(b) and (any(b.foundations) or b.rules.name[0] == "s")
    ]
    assert len(boards) > 40
    for board in boards:
        saved = re.sub("(?m)^: ", "", unnamed(board))
        assert castle.parse(saved, board.rules) == board
        assert "assumed that each line is a row" in assumptions(saved, board.rules)
        with pytest.raises(BoardError, match="rows or columns"):  # No release wrote this.
            castle.parse(saved.lower().replace("k", "K").replace(" ", "  "), board.rules)


def test_a_new_deal_in_wrapped_columns_is_not_taken_for_saved_rows():
    with pytest.raises(BoardError, match="rows or columns"):
        castle.parse(WRAPPED, "streets-and-alleys")


def test_the_game_and_the_pass_in_the_white_space_of_solvitaires_json():
    board = castle.deal("beetle passes=3", 1)
    for move in ["draw"] * 24 + ["redeal"]:
        board = board.play(move)
    record = json.loads(castle.dumps(board, "solvitaire"))
    assert record.pop("pass") == 2
    bits = "".join(f"{byte:08b}" for byte in b"Game: beetle passes=3\nPass: 2")
    blanks = bits.replace("0", " ").replace("1", "\t")
    assert castle.parse(json.dumps(record)[:-1] + blanks + "}") == board
