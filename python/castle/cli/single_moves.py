"""Splits run moves into moves of one card, for programs that move no runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from castle import referee
from castle.board import Board
from castle.cards import Card
from castle.moves import Move


def single_moves(board: Board, moves: Iterable[Move]) -> list[Move]:
    """The same play, card by card. With a stock a run moves as a unit, so it stays one move."""
    if board.rules.has_stock:
        return list(moves)
    singles: list[Move] = []
    for move in moves:
        if move.card and isinstance(move.source, int) and isinstance(move.target, int):
            spare = [n for n, row in enumerate(board.rows, 1) if not row and n != move.target]
            run = referee.lifted(board, move.card, move.source)
            singles += _shift(run, move.source, move.target, spare)
        else:
            singles.append(move)
        board = board.play(move)
    return singles


def _shift(run: Sequence[Card], source: int, target: int, spare: list[int]) -> Iterator[Move]:
    if len(run) == 1:
        yield Move(run[0], source, target)
        return
    # The parked cards move twice, so park as few as the other spare rows allow.
    stop, *others = spare
    kept = min(len(run) - 1, 2 ** len(others))
    yield from _shift(run[kept:], source, stop, others)
    yield from _shift(run[:kept], source, target, others)
    yield from _shift(run[kept:], stop, target, others)
