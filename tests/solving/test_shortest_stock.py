from pathlib import Path

import pytest

import castle
from castle import Limits

KNOWN = Path(__file__).parents[1] / "data/klondike-97-moves.txt"


def within(nodes):
    return Limits(nodes=nodes, seconds=None)


def test_the_board_with_a_known_win_of_97_moves_has_none_shorter():
    board = castle.load(KNOWN)
    best = castle.shortest(board, within(3_000_000))
    castle.verify(board, best.moves)
    assert (len(best.moves), best.is_optimal, best.stopped_by) == (97, True, None)


@pytest.mark.parametrize(
    ("game", "number", "length"),
    [
        ("klondike", 2_000_019, 87),
        ("klondike", 2_000_016, 124),
        ("klondike draw=1", 2_000_008, 107),
    ],
)
def test_the_optimum_is_the_minimum_that_klondike_solver_finds(game, number, length):
    best = castle.shortest(castle.deal(game, number), within(1_000_000))
    assert (len(best.moves), best.lower_bound) == (length, length)


def test_a_limit_leaves_a_win_and_a_bound_on_either_side_of_the_optimum():
    board = castle.load(KNOWN)
    best = castle.shortest(board, within(8_000))
    castle.verify(board, best.moves)
    assert 60 < best.lower_bound < 97 <= len(best.moves) < len(castle.solve(board).moves)
    assert (best.is_optimal, best.stopped_by) == (False, "nodes")
