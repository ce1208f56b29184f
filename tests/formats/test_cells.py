import json
import re
import shutil
import subprocess

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

import castle
from castle import BoardError, Rules
from castle.model.rules import PRESETS
from formats.samples import OPEN_GAMES, unnamed

FREECELL = castle.deal("freecell", 617)
ROWS = unnamed(castle.deal("streets-and-alleys", 617))


@pytest.mark.parametrize("line", ["Freecells: - JD", "FC: -- JD -- --", "Cells,,JD", "cells . jd"])
def test_free_cells_may_be_left_off_the_end(line):
    board = FREECELL.play("JD 1-C2")
    assert castle.parse(f"{line}\n{ROWS.replace(' JD', '')}", "freecell") == board


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("FreeCell 617", "freecell"),
        ("FreeCell, deal 617", "freecell"),
        ("Free Cell", "freecell"),
        ("Baker's Game", "bakers-game"),
        ("Game: Baker\u2019s Game", "bakers-game"),
        ("FreeCell (cells=2 runs=none)", "freecell cells=2 runs=none"),
        ("Game: stronghold build=color", "stronghold build=colour"),
    ],
)
def test_a_title_may_name_a_game_with_cells(title, rules):
    assert castle.parse(f"{title}\n{ROWS}") == castle.deal(rules, 617)


def test_a_caller_may_ask_for_fewer_cells_while_they_hold_the_cards():
    board = FREECELL.play("JD 1-C4").play("KS 2-C2")
    assert castle.parse(str(board), "freecell cells=2").cells == ("KS", "JD")
    with pytest.raises(BoardError, match=r"4 free cells, 2 in use, .* has 1"):
        castle.parse(str(board), "freecell cells=1")
    with pytest.raises(BoardError, match=r"4 free cells, none in use, and Stronghold has 1"):
        castle.parse(f"{unnamed(FREECELL)}\nGame: stronghold")


def test_json_is_written_in_version_2_and_read_in_version_1_too():
    board = castle.deal("citadel", 1)
    record = json.loads(castle.dumps(board, "json"))
    assert (record["version"], record.pop("cells")) == (2, [])
    assert castle.parse(json.dumps(record | {"version": 1})) == board


def test_solvitaire_json_lists_the_cells_only_when_one_is_in_use():
    assert "cells" not in json.loads(castle.dumps(FREECELL, "solvitaire"))
    board = FREECELL.play("JD 1-C2")
    record = json.loads(castle.dumps(board, "solvitaire"))
    assert record["cells"] == ["", "JD", "", ""]
    as_printed = record | {"cells": ["", ["JD"], "", ""]}
    assert castle.parse(json.dumps(as_printed), "freecell") == board


@pytest.mark.parametrize(
    "game", [game for game in PRESETS if game.replace("-", "_") in Game.GAMES_MAP]
)
@pytest.mark.parametrize("tens", [True, False])
def test_the_text_of_pysol_cards_is_our_deal(game, tens):
    for number in (1, 617, 100001):
        dealer = Game(game.replace("-", "_"), number, RandomBase.DEALS_PYSOLFC)
        text = dealer.calc_layout_string(CardRenderer(tens))
        assert castle.parse(text, game) == castle.deal(game, f"pysol:{number}")


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
@pytest.mark.parametrize("game", OPEN_GAMES)
def test_fc_solve_reads_the_text_of_each_open_game(game):
    rules, board = Rules.named(game), castle.deal(game, 617)
    layout = ["--stacks-num", str(rules.rows), "--freecells-num", str(rules.cells)]
    for _ in range(3):
        command = ["fc-solve", *layout, "-mi", "2", "-s", "-i", "-p", "-t"]
        shown = subprocess.run(command, input=str(board), capture_output=True, text=True).stdout
        rows = [line[1:].split() for line in shown.splitlines() if line.startswith(":")]
        cells = re.search("Freecells:(.*)", shown)[1].split()
        assert sorted(rows[: rules.rows]) == sorted(map(list, board.rows))
        assert sorted(cells) == sorted(filter(None, board.cells))
        for move in board.legal_moves()[-1:]:
            board = board.play(move)


def test_json_keeps_its_rows_under_rules_that_could_not_have_built_them():
    board = castle.deal("streets-and-alleys", 617)
    board = board.play(next(move for move in board.legal_moves() if move.target in (1, 2, 3, 4)))
    with pytest.raises(BoardError, match="rows or columns"):
        castle.parse(str(board), "bakers-game")
    assert castle.parse(castle.dumps(board, "json"), "bakers-game").rows == board.rows
