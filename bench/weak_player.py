"""A weak player that shares nothing with the model behind `grade`: fixed rules of thumb.

It weighs moves, not positions, and looks nowhere ahead. Where every card is in view it undoes when
it is stuck, until it tires. With a stock it uses no card before seeing it, and never undoes, but
it chooses a little at random and has several tries.
"""

import random

from castle import Board, Move
from castle.model.moves import FOUNDATION, WASTE

MOST_MOVES = 1_000
TRIES_WITH_STOCK = 8


def wins(board: Board) -> bool:
    tries = TRIES_WITH_STOCK if board.rules.has_stock else 1
    return any(_try(board, random.Random(seed)) for seed in range(tries))


def _try(board: Board, chance: random.Random) -> bool:
    line, seen = [board], {_key(board)}
    for _ in range(MOST_MOVES):
        board = line[-1]
        if board.is_won:
            return True
        if board.rules.has_stock:
            rated = [(_like_with_stock(board, m) * chance.random(), m) for m in board.legal_moves()]
        else:
            rated = [(_like_in_the_open(board, move), move) for move in board.legal_moves()]
        liked = sorted((pair for pair in rated if pair[0] > 0), key=lambda pair: -pair[0])
        boards = (board.play(move) for _, move in liked)
        if (after := next((b for b in boards if _key(b) not in seen), None)) is not None:
            seen.add(_key(after))
            line.append(after)
        elif board.rules.has_stock or len(line) == 1:
            return False
        else:
            line.pop()
    return False


def _key(board: Board) -> object:
    return frozenset(board.rows), frozenset(board.cells), len(board.stock), len(board.waste)


def _like_with_stock(board: Board, move: Move) -> float:
    if move.card is None:
        return 1
    if move.source == WASTE:
        return 3 if move.target == FOUNDATION else 2
    if not isinstance(move.source, int):
        return 0
    hidden = board.face_down[move.source - 1]
    if board.rows[move.source - 1][hidden] != move.card:
        return 4 if move.target == FOUNDATION else 0
    return 5 + hidden + (move.target == FOUNDATION) * 7


def _like_in_the_open(board: Board, move: Move) -> float:
    if move.target == FOUNDATION:
        return 100
    assert move.card is not None
    onto = board.rows[move.target - 1] if isinstance(move.target, int) else None
    if not isinstance(move.source, int):
        return 60 if onto else 20 + move.card.rank if move.card.rank > 10 else 0.5
    row = board.rows[move.source - 1]
    left = row[: row.index(move.card)]
    if not left:
        return 50 if onto else 1 if onto is None else 0
    # Dig for the cards that the foundations want soonest.
    soonest = min(
        2 * (card.rank - board.foundations[card.suit]) + depth
        for depth, card in enumerate(reversed(left))
    )
    is_built = left[-1].rank == move.card.rank + 1
    return max(2, (45 if onto else 25) - soonest - 20 * is_built)
