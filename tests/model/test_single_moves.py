import pytest

import castle
from castle import Board, IllegalMove, Move


def spades(length, cells, spare):
    """A run of spades in row 1, an empty row 2, and `spare` more empty rows."""
    run = [f"{rank}S" for rank in "KQJT98765432A"[:length]]
    hearts = [[f"{rank}H"] for rank in "KQJT98"[: 6 - spare]]
    rows = [run, [], *hearts, *[[]] * spare]
    return Board(f"citadel cells={cells}", rows, [13, 13, 7 + spare, 13 - length])


@pytest.mark.parametrize("cells", [0, 1, 4])
@pytest.mark.parametrize("spare", range(7))
def test_any_legal_run_move_splits_into_legal_single_moves(cells, spare):
    for length in range(2, 14):
        board = spades(length, cells, spare)
        moves = [m for m in board.legal_moves() if m.source == 1 and isinstance(m.target, int)]
        assert moves
        for move in moves:
            singly = Board(f"citadel cells={cells} runs=none", board.rows, board.foundations)
            for single in castle.single_moves(board, [move]):
                singly = singly.play(single)
            assert (singly.rows, singly.cells) == (board.play(move).rows, board.cells)


def test_moves_may_be_text_and_come_back_with_their_cells_named():
    singles = castle.single_moves(spades(3, 2, 0), "JS 1-C\nKS 1-2")
    assert list(map(str, singles)) == ["JS 1-C1", "QS 1-C2", "KS 1-2", "QS C2-2"]


def test_a_run_that_moves_as_a_unit_stays_one_move():
    board = Board("klondike", ["KS QH", "KH", "", "", "", "", ""], (13, 13, 11, 12))
    assert castle.single_moves(board, ["KS 1-3"]) == [Move("KS", 1, 3)]
    with pytest.raises(IllegalMove, match="move 2, KS 1-4: KS is not in row 1"):
        castle.single_moves(board, ["KS 1-3", "KS 1-4"])


def test_single_moves_needs_a_board():
    with pytest.raises(TypeError, match="expected a Board"):
        castle.single_moves("citadel", [])
