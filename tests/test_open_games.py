"""Everything that is built on the rules works for the games with cells, too."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

import castle
from boards import RELATIVES
from castle import Board, Game, IllegalMove
from cli.running import run

VARIED = [*RELATIVES, "beleaguered-castle rows=9 cells=1", "freecell runs=none worry_back=true"]


def ending(rules, rows, cells):
    """Only spades from the Nine, and the King of hearts, are not home."""
    rows = [*rows, *[""] * (castle.Rules.named(rules).rows - len(rows))]
    return Board(rules, rows, (13, 13, 12, 8), cells=cells)


@pytest.mark.parametrize("rules", VARIED)
def test_the_command_solves_and_verifies(rules, tmp_path):
    board = castle.winnable(rules, seed=1).board
    (path := tmp_path / "board.txt").write_text(run("deal", board.number, "-g", rules).out)
    solved = run("solve", path, "--json")
    (moves := tmp_path / "moves.txt").write_text("\n".join(solved.records[0]["moves"]))
    assert (solved.status, run("verify", path, moves).status, run("hint", path).status) == (0, 0, 0)


def test_flags_vary_a_game():
    flags = "--rows 9 --cells 2 --build color --runs none --empty-row king --worry-back"
    rules = "stronghold rows=9 cells=2 build=colour runs=none empty_row=king worry_back=true"
    dealt = run("deal", 7, "-g", "stronghold", *flags.split()).out
    assert castle.parse(dealt) == castle.deal(rules, 7)
    lost = run("solve", "-g", "freecell", "--deal", 11982)
    assert (lost.status, "lost" in lost.out.lower()) == (1, True)


@pytest.mark.parametrize("rules", VARIED)
def test_a_survey_counts_what_solve_finds(rules):
    with ThreadPoolExecutor(1) as executor:
        found = castle.survey(rules, "1..12", executor=executor)
    verdicts = [castle.solve(castle.deal(rules, number)).verdict for number in range(1, 13)]
    assert (found.winnable, found.lost) == (verdicts.count("winnable"), verdicts.count("lost"))


@pytest.mark.parametrize("rules", VARIED)
def test_the_picture_shows_every_card_in_play(rules):
    board = castle.deal(rules, 7)
    board = board.play(board.legal_moves()[-1])
    cards = [card for row in (*board.rows, board.cells) for card in row if card]
    titles = set(re.findall("<title>(.*?)</title>", castle.dumps(board, "svg")))
    assert titles >= {card.words for card in cards}


def test_a_click_takes_a_cell_last():
    board = ending("forecell", ["9S KS", "TS QS", "JS"], [None, "KH", None, None])
    assert str(Game(board).click("KS")) == "KS 1-4"
    assert str(Game(board).click("QS")) == "QS 2-C1"
    assert str(Game(board).click("KH")) == "KH C2-F"


def test_auto_complete_empties_the_cells():
    game = Game(ending("freecell", ["9S KS", "QS TS"], ["JS", "KH", None, None]))
    game.play("KS 1-C")
    assert game.is_won


@pytest.mark.parametrize(
    ("rules", "move", "cause"),
    [
        ("bakers-game", "KS 1-C1", "cell C1 holds KH"),
        ("bakers-game", "KH C1-C2", "goes to a row or to its foundation"),
        ("bakers-game", "KS C2-3", "not in cell C2"),
        ("bakers-game", "QS 2-C2", "covered by JS"),
        ("bakers-game", "JS 2-C5", "C5"),
        ("forecell", "JS 2-4", "only a King"),
        ("bakers-game runs=none", "QS 2-1", "one at a time"),
        ("bakers-game", "QH F-1", "never comes back"),
    ],
)
def test_an_illegal_move_says_why(rules, move, cause):
    board = ending(rules, ["9S KS", "TS QS JS"], ["KH", None, None, None])
    with pytest.raises(IllegalMove, match=cause):
        board.play(move)


@pytest.mark.parametrize("game", RELATIVES)
def test_no_move_of_a_win_undoes_the_last(game):
    for number in range(1, 31):
        moves = castle.solve(castle.deal(game, number)).moves
        for one, other in pairwise(moves):
            assert (one.card, one.source, one.target) != (other.card, other.target, other.source)
