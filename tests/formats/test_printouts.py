"""Positions in mid-game, as other solvers printed them."""

import csv
import re
import shutil
import subprocess
from functools import reduce
from itertools import accumulate

import pytest

import castle
from castle import Board, BoardError
from castle.formats.solutions import read_solution
from castle.formats.steps import replay
from formats.samples import BROUGHT, DATA, read_all

PRINTED = DATA / "boards/printed"
with (PRINTED / "cases.csv").open() as file:
    BOARDS = {
        case["file"]: reduce(
            Board.play, case["moves"].split(", "), castle.deal(case["rules"], case["deal"])
        )
        for case in csv.DictReader(file)
    }
TEXTS = {name: (PRINTED / name).read_text() for name in BOARDS}


@pytest.mark.parametrize("margin", ["", "    ", "> "])
@pytest.mark.parametrize("name", BOARDS)
def test_a_printout_needs_only_its_rules(name, margin):
    text = "".join(margin + line for line in TEXTS[name].splitlines(keepends=True))
    assert castle.parse(text, BOARDS[name].rules, strict=True) == BOARDS[name]
    assert castle.parse(f"{text}\nGame: {BOARDS[name].rules}", strict=True) == BOARDS[name]


@pytest.mark.parametrize("name", BOARDS)
def test_a_printout_does_not_name_its_game(name):
    with pytest.raises(BoardError, match=f"does not name its game; .*{BOARDS[name].rules.name}"):
        castle.parse(TEXTS[name])


@pytest.mark.parametrize(
    ("name", "card"), [("print-fc-solve.txt", "4D  QS"), ("print-minimal-klondike.txt", "QD JS")]
)
def test_a_stray_word_in_a_diagram_is_named(name, card):
    with pytest.raises(BoardError, match=r"line [0-9]+: .*oops"):
        castle.parse((BROUGHT / name).read_text().replace(card, f"{card}   oops"))


def test_printouts_of_every_kind_may_share_a_file():
    text = "\n".join(f"Game: {BOARDS[name].rules}\n{TEXTS[name]}\n" for name in BOARDS)
    assert read_all(text) == list(BOARDS.values())


@pytest.mark.parametrize("name", BOARDS)
def test_a_printout_that_lost_its_spacing_or_a_line_is_never_another_board(name):
    lines, board = TEXTS[name].splitlines(), BOARDS[name]
    texts = [re.sub("[ \t]+", " ", TEXTS[name]), TEXTS[name].replace("\t", "    ")]
    texts += ["\n".join(lines[:at] + lines[at + 1 :]) for at in range(len(lines))]
    for text in texts:
        try:
            found = castle.parse(text, board.rules)
        except BoardError:
            continue
        is_the_deal_above = text.startswith("Deal: ") and found.waste == ()
        assert is_the_deal_above or (found.rows, found.stock) == (board.rows, board.stock), text
        assert is_the_deal_above or (found.waste, {*found.cells}) == (board.waste, {*board.cells})


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("print-fc-solve.txt", " 9H      KH", " 9H KH", "line 12: 'KH' stands in no column"),
        ("print-fc-solve.txt", " 8C    ", " 8C  KD", "line 13: 'KD' stands under a gap"),
        ("print-solvitaire.txt", "QD\tKD", "##\tKD", "some cards are unknown"),
        ("print-solvitaire.txt", "Stock | Waste", "Sequences", "line 13: .* section 'Sequences'"),
        ("print-klondike-solver.txt", "-JD", "-JX", "line 3: '<JX>' is not a card"),
        ("talon-arrows.txt", "3H\n", "3H\nWaste:", "line 10 is no part of the board at line 1"),
    ],
)
def test_a_damaged_printout_is_refused_with_its_line(name, old, new, cause):
    with pytest.raises(BoardError, match=cause):
        castle.parse(((BROUGHT / name).read_text() + "\n").replace(old, new))


@pytest.mark.parametrize(
    ("pattern", "rules"),
    [
        ("Beetle deal: {}", "beetle"),
        ("beetle,{},", "beetle"),
        ("{}  # klondike draw=3", "klondike"),
        ("Klondike, draw 1: {}", "klondike draw=1"),
        ('Klondike.exe -D 2 "{}"', "klondike draw=2"),
    ],
)
def test_words_beside_a_digit_string_are_its_title(pattern, rules):
    digits = (DATA / "boards/same/beetle-digits.txt").read_text().strip()
    board = castle.deal(rules, 617)
    assert castle.parse(pattern.format(digits)) == board
    assert read_all(f"{digits}\n{pattern.format(digits)}") == [None, board]


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
@pytest.mark.parametrize("flags", [[], ["-p"], ["-p", "-t", "-sn"]])
def test_all_that_fc_solve_prints_reads_as_its_moves_and_its_positions(flags):
    board = castle.deal("freecell", 3)
    command, text = ["fc-solve", "-l", "as", "-sam", *flags], castle.dumps(board, "fc-solve")
    shown = subprocess.run(command, input=text, capture_output=True, text=True).stdout
    moves, fault, _ = replay(board, read_solution(shown.split("\n"), board.rules))
    assert fault is None
    assert read_all(shown, "freecell") == list(accumulate(moves, Board.play, initial=board))
