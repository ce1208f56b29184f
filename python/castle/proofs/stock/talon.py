"""The talon: the waste from its bottom, and then the stock.

Draws and moves in the rows do not affect each other, so draws are made only to take a card.
"""

from functools import lru_cache
from math import inf

from castle.model.board import Board
from castle.proofs.stock.sets import BIT

Talon = tuple[tuple[int, ...], int, float]
"""Its cards, how many of them are the waste, and the redeals left."""


def talon_of(board: Board) -> Talon:
    left = (board.rules.passes or inf) - board.pass_number
    cards = tuple(BIT[card] for card in board.waste + board.stock)
    return cards, len(board.waste), left if left < 24 else inf  # To allow more is always sound.


@lru_cache(maxsize=4096)
def tops(size: int, waste: int, redeals: float, draw: int) -> list[tuple[int, float]]:
    """The places that draws can leave on top of the waste, in order, each with the redeals left.

    Later passes show what the next one shows. And a card that shows in this pass need not be taken
    in the next, which would leave the same talon and fewer redeals.
    """

    def drawing(start: int) -> list[int]:
        return [min(first + draw, size) - 1 for first in range(start, size, draw)]

    now = [waste - 1, *drawing(waste)] if waste else drawing(0)
    later = [place for place in drawing(0) if place not in now] if redeals else []
    return [(place, redeals) for place in now] + [(place, redeals - 1) for place in later]


def regroups(redeals: float, draw: int) -> bool:
    """Whether taking a card can change later draws. If not, it hides no other card."""
    return draw > 1 and redeals > 0
