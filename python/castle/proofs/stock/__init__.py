"""The checkers of the games with a stock, by the name of their method.

"waits" is in waits.py, easy.py and clash.py, and "positions" in positions.py. Both use sets.py and
talon.py, which are best read first. docs/proofs.md has an example.
"""

from castle.model.board import Board
from castle.model.referee import is_run
from castle.proofs.reach import Checker
from castle.proofs.stock.positions import check_positions
from castle.proofs.stock.waits import check_waits

METHODS: dict[str, Checker] = {"waits": check_waits, "positions": check_positions}


def suits(board: Board) -> bool:
    """What both arguments take for granted."""
    rules = board.rules
    face_up = (row[down:] for row, down in zip(board.rows, board.face_down, strict=True))
    return (
        rules.is_classic
        and (rules.stock, rules.rows, rules.cells) == ("waste", 7, 0)
        and (rules.build, rules.runs) == ("colour", "any")
        and rules.draw <= 3
        and len(board.stock + board.waste) <= 24
        and all(is_run(rules, cards) for cards in face_up)
    )
