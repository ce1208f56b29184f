import castle
from cli.running import run

BOARD = castle.deal(number=6)


def hint(board, *flags):
    return run("hint", "-", *flags, stdin=castle.dumps(board, "json"))


def test_the_hint_comes_first_and_losing_moves_are_listed():
    status, out, _ = hint(BOARD)
    assert status == 0
    assert out.startswith(f"Verdict: winnable\nHint: {castle.Game(BOARD).hint().move}  ")
    assert "6C 7-2" in out.partition("Lose:")[2]


def test_json_gives_the_verdict_after_each_move():
    [record] = hint(BOARD, "--json").records
    assert record["analysis"] == {str(m): v for m, v in castle.analyse(BOARD).items()}
    assert record["analysis"][record["move"]] == record["verdict"] == "winnable"


def test_the_status_tells_lost_from_unsettled():
    assert hint(BOARD.play("6C 7-2"))[:2] == (1, "Verdict: lost; no move is left\n")
    status, out, _ = hint(BOARD, "--max-nodes", 0)
    assert (status, "Hint:" in out) == (3, False)


def test_a_won_board_needs_no_hint():
    won = castle.Board("klondike", [()] * 7, [13] * 4)
    assert hint(won)[:2] == (0, "Verdict: winnable; the game is already won\n")


def test_a_missing_file_is_bad_input(tmp_path):
    status, _, err = run("hint", tmp_path / "none.txt")
    assert (status, "none.txt" in err) == (2, True)
