import random

import pytest

import castle
from boards import wander
from castle import Board, Game
from castle.play import dead_end
from play.mixes import mixes


def test_a_stock_with_no_card_that_can_ever_move_is_a_dead_end():
    game = Game(castle.deal("klondike", 10))
    for _ in range(20):
        assert (game.is_dead_end, game.is_stuck) == (True, False)
        game.play(*game.board.legal_moves())


def test_a_jack_between_two_queens_is_a_dead_end():
    game = Game(castle.deal("citadel", 76))
    assert not game.is_dead_end
    game.play("8C 4-7")
    game.play("JC 8-2")
    assert (game.is_dead_end, game.is_stuck) == (True, False)


@pytest.mark.parametrize(
    ("rules", "is_dead"),
    [
        ("klondike passes=1000000000", True),
        ("klondike passes=1", False),
        ("klondike draw=1", False),
    ],
)
def test_the_stock_is_a_circle_if_it_comes_round_and_offers_nothing(rules, is_dead):
    assert Game(castle.deal(rules, 10)).is_dead_end is is_dead


def test_a_game_that_is_over_is_no_dead_end():
    stuck = castle.deal(number=6).play("6C 7-2")
    won = Board("klondike", [""] * 7, (13,) * 4)
    assert (Game(stuck).is_dead_end, Game(won).is_dead_end) == (False, False)


def test_a_win_by_moves_that_can_all_be_taken_back_is_no_circle():
    assert not Game(Board("klondike", ["KS QH", "KH", *[""] * 5], (13, 13, 11, 12))).is_dead_end


def test_too_many_boards_to_look_at_prove_nothing(monkeypatch):
    monkeypatch.setattr(dead_end, "MOST_BOARDS", 3)
    assert not Game(castle.deal("klondike", 10)).is_dead_end


def reachable(board):
    seen, stack = {board}, [board]
    while stack:
        board = stack.pop()
        fresh = set(map(board.play, board.legal_moves())) - seen
        seen |= fresh
        stack += fresh
    return seen


@pytest.mark.parametrize(
    "rules", ["beleaguered-castle", "exiled-kings", "freecell cells=1", "beetle", "klondike"]
)
def test_random_play_meets_dead_ends_and_nothing_leads_out_of_them(rules):
    rng, met = random.Random(1), 0
    for number in range(1, 9):
        board = castle.deal(rules, number)
        for _ in range(150):
            if moves := board.legal_moves():
                board = board.play(rng.choice(moves))
        if Game(board).is_dead_end:
            met += 1
            assert castle.solve(board).verdict == "lost"
            for other in reachable(board):
                assert other.legal_moves()
                assert sum(other.foundations) <= sum(board.foundations)
                assert sorted(other.face_down) == sorted(board.face_down)
                assert other.waste + other.stock == board.waste + board.stock
    assert met


def test_no_dead_end_can_be_won_in_any_mix_of_fields():
    rng, met = random.Random(3), 0
    for rules in mixes(rng, 200):
        board = wander(rng, castle.deal(rules, "pysol:1"), 80)
        if Game(board).is_dead_end:
            met += 1
            assert castle.solve(board).verdict == "lost", rules
    assert met > 5


def test_a_move_that_the_reserve_follows_is_not_taken_back():
    rows = ["QH", "KS", "KD", "KH"]
    board = Board("canfield", rows, (12, 12, 10, 12), reserve="JH KC", base=1)
    move = castle.Move.parse("QH 1-2")
    assert "QH 2-1" in map(str, board.play(move).legal_moves())
    assert not dead_end._comes_round(board, move, board.play(move))


def test_rows_that_are_alike_are_counted():
    one = ["KC QC", "KC", "KC", "QC", "QC", ""]
    other = ["KC QC", "KC QC", "KC", "QC", "", ""]
    keys = {
        dead_end._key(Board("citadel suits=1 rows=6", r, (11, 11, 11, 13))) for r in (one, other)
    }
    assert len(keys) == 2
