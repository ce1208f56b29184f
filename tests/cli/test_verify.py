import pytest

import castle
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
