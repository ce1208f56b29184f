import pytest

import castle
from castle import Board, IllegalMove, Rules
from castle.formats.programs.fc_solve import write_standard
from castle.formats.solutions import read_solution
from castle.formats.steps import replay
from formats.samples import BROUGHT, DATA

KLONDIKE = Rules.named("klondike")
BURIED = Board("freecell", ["JS KS QH", "QS", "KH", *[""] * 5], (13, 13, 11, 10))


def played(board, text):
    moves, fault, _ = replay(board, read_solution(text.split("\n"), board.rules))
    return ", ".join(map(str, moves)), fault and str(fault)


@pytest.mark.parametrize(
    "text",
    [
        "7H 3-5\ndraw\nTS W-F\n",
        "7h 3-5, DRAW; 10♠ w-f",
        "7H 3-5 draw TS W-F",
        "# mine\n\n1. 7H 3-5\n2) draw  # again\n3: TS W - F",
        "> 7H 3-5\n> draw\n> TS W-F",
        '["7H 3-5", "draw", "TS W-F"]',
        '// mine\n```json\n["7H 3-5", "draw", "TS W-F"]\n```',
        '{"verdict": "winnable", "moves": ["7H 3-5", "draw", "TS W-F"]}',
    ],
)
def test_ways_of_listing_moves(text):
    moves = read_solution(text.split("\n"), KLONDIKE)
    assert list(map(str, moves)) == ["7H 3-5", "draw", "TS W-F"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7H 3-5\n7X 3-5", "line 2: '7X 3-5' is not a move"),
        ("7H 3-5 8H 35", "line 1: '8H 35' is not a move"),
        ("DR2 W5\nW9", "line 2: 'W9' is not a move; moves look like DR2"),
        ("FK @@AB\nLM", "line 2: 'LM' is not a move; moves look like FK"),
        ("Solved in 2 moves.\nW9", "line 2: 'W9' is not a move; moves look like DR2"),
        ("Verdict: lost\nVerdict: lost", "one solution, but there are 2"),
        ('{"moves": [1]}', "must be a list"),
        ("[" * 100_000, "one JSON value"),
    ],
    ids=lambda text: text[:20],
)
def test_nothing_unreadable_is_skipped(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        read_solution(text.split("\n"), KLONDIKE)


@pytest.mark.parametrize(
    ("name", "board", "start"),
    [
        ("fc-solve-words", "fc-solve", "2S 7-F, 3S 5-F, 3D 6-7"),
        ("fc-solve-standard", "fc-solve", "2S 7-F, 3S 5-F, 3D 6-7"),
        ("klondike-solver", "klondike-solver", "AC 3-F, 8D 5-6, 2S 7-3, draw, 5H W-5"),
        ("minimal-klondike", "minimal-klondike", "AS 4-F, 2S 7-F, 5H 1-6, KD 3-1, draw, 3S W-F"),
    ],
)
def test_the_solutions_of_other_solvers_win(name, board, start):
    board = castle.load(BROUGHT / f"moves/{board}.board")
    moves, fault = played(board, (BROUGHT / f"moves/{name}.txt").read_text())
    assert (moves[: len(start)], fault) == (start, None)
    castle.verify(board, moves.split(", "))


@pytest.mark.parametrize(
    ("name", "report"),
    [
        ("klondike-solver", " 0: \n 1: TC\n\nSolved in 120 moves. Took 5 ms.\n{}\n"),
        ("minimal-klondike", "  F  G\n+5H 7D\n\nMoves: {}\n\nDone 00:00:01.5"),
    ],
)
def test_a_solution_may_come_with_the_rest_of_the_report(name, report):
    board = castle.load(BROUGHT / f"moves/{name}.board")
    text = (BROUGHT / f"moves/{name}.txt").read_text().strip()
    assert played(board, report.format(text)) == played(board, text)


def test_the_standard_notation_is_written_as_fc_solve_writes_it():
    board = castle.load(BROUGHT / "moves/fc-solve.board")
    words = (BROUGHT / "moves/fc-solve-words.txt").read_text()
    moves, *_ = replay(board, read_solution(words.split("\n"), board.rules))
    standard = (BROUGHT / "moves/fc-solve-standard.txt").read_text().split("\n\n")[1]
    assert list(write_standard(board, moves)) == standard.split()


def test_the_tenth_row_and_the_eighth_cell():
    board = Board("eight-off rows=10", ["QS KS", *[""] * 9], (13, 13, 13, 11))
    moves, fault, _ = replay(board, read_solution(["1k 1h k10 101 1h"], board.rules))
    assert (", ".join(map(str, moves)), fault) == (
        "KS 1-C8, QS 1-F, KS C8-10, KS 10-1, KS 1-F",
        None,
    )
    assert " ".join(write_standard(board, moves)) == "1k 1h k10 101 1h"


@pytest.mark.parametrize("move", ["14v2", "14"])
def test_a_run_into_an_empty_row_need_not_give_its_length(move):
    moves = "KS 1-4, JS 1-F, QS 2-F, QH 4-F, KH 3-F, KS 4-F"
    assert played(BURIED, f"{move} 1h 2h 4h 3h 4h") == (moves, None)


def test_a_move_between_cells_only_renames_them():
    moves = "QH 1-F, KS 1-C1, KH 3-C3, JS 1-F, QS 2-F, KS C1-F, KH C3-F"
    assert played(BURIED, "1h 1a ac 3a 1h 2h ch ah") == (moves, None)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1h 4h", "move 2, written '4h': there is no card to move"),
        ("1h 1h", "move 2, written '1h': KS 1-F: the foundation needs JS before KS"),
        ("14v9", "move 1, written '14v9': there are too few cards to move"),
        ("19", "move 1, written '19': QH 1-9: there is no row 9"),
        ("1e", "move 1, written '1e': QH 1-C5: there is no cell C5"),
        ("3a 3b", "move 2, written '3b': there is no card to move"),
    ],
)
def test_a_wrong_step_is_named_as_it_was_written(text, fault):
    assert played(BURIED, text)[1] == fault


def test_a_step_to_the_foundation_of_another_suit_is_wrong():
    board = castle.load(BROUGHT / "moves/klondike-solver.board")
    assert "AC does not go on the foundation of spades" in played(board, "3S")[1]


@pytest.mark.parametrize(("game", "unit"), [("klondike", "@@@@ "), ("freecell", "ab ba ")])
def test_endless_moves_in_a_terse_notation_are_refused_before_any_is_played(game, unit):
    with pytest.raises(IllegalMove, match="too long: the limit is 50,000 moves"):
        read_solution([unit * 100_000], Rules.named(game))


def test_the_standard_notation_may_leave_out_the_automatic_moves():
    board = castle.load(DATA / "boards/typed/automatic-moves-home.board")
    words = (DATA / "boards/typed/automatic-moves-home.txt").read_text().split()
    moves, fault, left_out = replay(board, read_solution(words, board.rules))
    assert (fault, len(moves) - left_out) == (None, len(words))
    castle.verify(board, moves)
    assert "do not win" in played(board, " ".join(words[:30]))[1]
    assert played(board, " ".join([*words[:40], "99"]))[1].startswith("move 41, written '99'")


@pytest.mark.parametrize("label", ["", "Foundations: "])
def test_the_boards_of_fc_solve_without_its_moves_are_refused_with_the_flag(label):
    printed = f"-=-=-=-=-=-=-=-=-=-=-=-\n\n{label}H-0 C-0 D-0 S-0\n--- --- --- ---\n"
    with pytest.raises(IllegalMove, match="run fc-solve with -m"):
        played(castle.deal("freecell", 7), printed)
