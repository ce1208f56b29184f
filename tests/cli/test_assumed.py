"""What is said when a board names no game, and has no win under the game assumed."""

import shlex

import pytest

import castle
from cli.running import run
from formats.samples import BROUGHT

LOST_BEETLE = next(
    board
    for board in (castle.deal("beetle", n) for n in range(1, 50))
    if castle.solve(board).verdict == "lost"
    and castle.solve(castle.deal("klondike draw=1", board.number)).verdict == "winnable"
)
LOST_OPEN = castle.deal("streets-and-alleys", 1)


@pytest.mark.parametrize("command", ["solve", "hint"])
@pytest.mark.parametrize(
    ("board", "usual", "flags"),
    [
        (LOST_BEETLE, "Klondike (draw=3), Klondike (draw=1)", "-g klondike --draw 1"),
        (LOST_OPEN, "FreeCell, Baker's Game", "-g freecell"),
    ],
    ids=["stock", "open"],
)
def test_the_notice_is_beside_the_verdict_and_its_flags_win(command, board, usual, flags):
    status, out, _ = run(command, "-", stdin=str(board))
    verdict, notice, *wins = out[out.index("Verdict:") :].partition("Why:")[0].splitlines()
    assert (status, verdict[:13]) == (1, "Verdict: lost")
    assert notice.startswith(f"Assumed rules: this verdict is for {board.rules.title}")
    assert usual in notice
    offered = [line.partition(": use ")[2] for line in wins]
    assert flags in offered
    for each in offered:
        assert run("solve", "-", *shlex.split(each), stdin=str(board)).status == 0


def test_json_has_the_notice_and_the_other_games_keep_the_flags_given():
    (record,) = run("solve", "-", "--json", "--no-worry-back", stdin=str(LOST_BEETLE)).records
    assert (record["verdict"], record["rules_assumed"]) == ("lost", True)
    assert record["other_games"][1] == {
        "rules": "klondike draw=1 worry_back=false",
        "flags": "-g klondike --draw 1 --no-worry-back",
        "verdict": "winnable",
    }


def test_an_unsettled_board_gets_it_too_but_no_search_if_none_is_allowed():
    status, out, _ = run("solve", "-", "--max-nodes", 0, stdin=str(LOST_BEETLE))
    assert (status, "Assumed rules" in out, "Wins as" in out) == (3, True, False)


@pytest.mark.parametrize(
    ("args", "text"),
    [
        (["-g", "beetle"], str(LOST_BEETLE)),
        ([], f"{LOST_BEETLE}\nGame: beetle"),
        ([], str(castle.deal(number=7))),
    ],
    ids=["flag", "line", "winnable"],
)
def test_there_is_no_notice_when_the_game_is_named_or_won(args, text):
    out = run("solve", "-", *args, stdin=text).out
    assert ("Verdict" in out, "Assumed" in out) == (True, False)


def test_the_whole_report_still_reads_back_as_its_board():
    assert castle.parse(run("solve", "-", stdin=str(LOST_OPEN)).out) == LOST_OPEN


def test_verify_names_the_game_that_the_moves_do_win():
    bare = (BROUGHT / "moves/klondike-solver.board").read_text().partition("Game:")[0]
    done = run("verify", "-", BROUGHT / "moves/klondike-solver.txt", stdin=bare)
    assert done.status == 2
    assert "these moves win Klondike (draw=3): use -g klondike\n" in done.err
