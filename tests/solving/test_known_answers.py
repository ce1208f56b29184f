"""Answers that others have published. bench/known_answers.py checks the whole ranges."""

import pytest

import castle
from boards import reference
from castle.model.cards import card_of

LOST_OF_A_MILLION = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)


def verdict(rules, number):
    return castle.solve(castle.deal(rules, number)).verdict


@pytest.mark.parametrize("number", LOST_OF_A_MILLION)
def test_microsofts_lost_deals_need_a_fifth_cell(number):
    assert verdict("freecell", f"ms{number}") == "lost"
    assert verdict("freecell cells=5", f"ms{number}") == "winnable"


def test_one_deal_needs_a_sixth_cell():
    assert verdict("freecell cells=5", "ms14720822") == "lost"
    assert verdict("freecell cells=6", "ms14720822") == "winnable"


def test_69_of_microsofts_first_deals_need_no_cell():
    boards = (castle.deal("freecell cells=0", f"ms{number}") for number in range(1, 32_001))
    verdicts = [result.verdict for result in castle.solve_many(boards)]
    assert (verdicts.count("winnable"), verdicts.count("unsettled")) == (69, 0)


@pytest.mark.parametrize(("worry_back", "expected"), [(False, "lost"), (True, "winnable")])
def test_taking_a_card_back_matters(worry_back, expected):
    rules = castle.Rules.named("beleaguered-castle", worry_back=worry_back)
    board = castle.deal(rules, 345446290980)
    for move in ("5D 2-5", "TD 2-1", "2C 2-F", "3C 8-F", "4C 2-F"):
        board = board.play(move)
    assert castle.solve(board).verdict == expected


@pytest.mark.parametrize("game", ["beleaguered-castle", "streets-and-alleys"])
def test_the_order_of_rows_and_suits_changes_no_verdict(game):
    for board, expected in reference("hardest.csv", game)[:3]:
        rows = [[card_of(c.rank, (c.suit + 1) % 4) for c in row] for row in reversed(board.rows)]
        assert castle.solve(castle.Board(game, rows, board.foundations)).verdict == expected
