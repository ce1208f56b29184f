import random

import pytest

import castle
from castle.cli.words import describe
from castle.formats.solutions import read_solution
from cli.running import run

BOARD = castle.deal(number=7)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(str(BOARD))
    return path


@pytest.mark.parametrize("flags", [[], ["--json"], ["--boards"], ["--single-moves"]])
@pytest.mark.parametrize("notation", ["castle", "standard"])
@pytest.mark.parametrize("game", ["beleaguered-castle", "seahaven-towers"])
def test_it_takes_what_solve_prints(file, game, notation, flags):
    file.write_text(str(castle.deal(game, 7)))
    report = run("solve", file, "--notation", notation, *flags).out
    assert ("-F" in report) == (notation == "castle")
    status, out, _ = run("verify", file, "-", stdin=report)
    assert status == 0
    assert "legal, and wins" in out


WON_SOON = [
    "spider suits=1",
    "simple-simon",
    "yukon",
    "canfield",
    "raglan",
    "penguin",
    "chessboard",
]


@pytest.mark.parametrize("game", WON_SOON)
def test_it_takes_what_solve_prints_for_the_other_games_that_build(file, game):
    deals = (castle.deal(game, number) for number in range(1, 200))
    limits = castle.Limits(nodes=50_000)
    file.write_text(str(next(b for b in deals if castle.solve(b, limits).verdict == "winnable")))
    standard = [["--notation", "standard"]] * (game in ("simple-simon", "chessboard"))
    for flags in ["--boards"], *standard:
        report = run("solve", file, *flags).out
        assert "legal, and wins" in run("verify", file, "-", stdin=report).out


@pytest.mark.parametrize("form", ["{1}", "{0}. {1}", "{0:3}. {1!s:6}  {2}"])
@pytest.mark.parametrize(
    "game", ["golf", "black-hole", "tripeaks", "pyramid", "spider suits=1", "yukon decks=2"]
)
def test_every_kind_of_move_is_read(game, form):
    rng, board, moves, texts = random.Random(game), castle.deal(game, 7), [], []
    while len(moves) < 60 and (legal := board.legal_moves()):
        moves.append(move := rng.choice([move for move in legal if move.copy] or legal))
        texts.append(form.format(len(moves), move, describe(board, move)))
        board = board.play(move)
    assert read_solution(texts, board.rules) == moves
    assert "decks" not in game or any(move.copy for move in moves)


def test_pairs_on_one_line():
    found = read_solution(["7h + 6s, KD draw 10H+3C"], castle.Rules("pyramid"))
    assert list(map(str, found)) == ["7H+6S", "KD", "draw", "TH+3C"]


def test_it_takes_a_solution_with_draws_and_redeals(file):
    rows = ["KC", "", "", "", "", "", ""]
    board = castle.Board("beetle passes=2", rows, [12, 13, 13, 10], stock="KS", waste="JS QS")
    file.write_text(str(board))
    solution = run("solve", file, "--boards").out
    assert "redeal" in solution
    assert run("verify", file, "-", stdin=solution).status == 0


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("2H 1-F\n3D 1-F", "move 2, 3D 1-F: 3D and the cards on it are not a run"),
        ("2H 1-F", "legal but do not win: 5 of 52"),
    ],
)
def test_a_wrong_solution_is_refused_with_the_reason(file, moves, cause):
    done = run("verify", file, "-", "--json", stdin=moves)
    assert done.status == 2
    assert cause in done.err
    assert done.records[0]["valid"] is False
    assert cause in done.records[0]["error"]


def test_unreadable_moves_are_named_with_their_file(file):
    assert "standard input: line 1: 'up' is not a move" in run("verify", file, "-", stdin="up").err
    assert "only one" in run("verify", "-", "-").err
