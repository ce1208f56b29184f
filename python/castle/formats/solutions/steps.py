"""Moves that name no card, as other solvers write them, and how the board supplies one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from castle.model.board import Board, verify
from castle.model.cards import SUIT_NAMES, Card, card_of
from castle.model.errors import IllegalMove, brief
from castle.model.moves import CELLS, DRAW, FOUNDATION, REDEAL, STOCK, WASTE, Move, Place
from castle.model.referee import builds_on, free_cells, is_run, refusal

MOST_RETRIES = 30_000
"""Moves to replay in all while trying other lengths for the runs whose length is not given."""

Texts = Sequence[tuple[int, str]]
"""Lines, each with its number."""

_REPORTED = re.compile(r"(?:Foundations|Cells|Stock|Waste|Pass|Row [0-9]+|Assumed rules):|Wins as ")
_IN_WORDS = re.compile(r"[0-9]+\. (\S+(?: \S+)?)  .*(?: from |turn ).*")


class Unreadable(IllegalMove):
    """A line that is not in the notation being tried."""

    def __init__(self, number: int, text: str, examples: str) -> None:
        super().__init__(f"line {number}: {brief(text)} is not a move; moves look like {examples}")
        self.line = number


class Step(NamedTuple):
    """A step from the stock is a draw, after a redeal if the stock is empty."""

    text: str
    source: Place
    target: Place
    length: int | None = None
    """Of the run. None is as many cards as fit the target."""
    suit: int | None = None
    """Of the foundation that it names."""


class Replay(NamedTuple):
    moves: list[Move]
    """As far as they could be made out."""
    fault: IllegalMove | None


def bare(texts: Texts) -> Iterator[tuple[int, str]]:
    """The lines without comments, and without the boards and words that `castle solve` adds."""
    for number, text in texts:
        if (text := text.partition("#")[0].strip(" \t,;")) and not _REPORTED.match(text):
            reported = _IN_WORDS.fullmatch(text) if "  " in text[:20] and len(text) < 200 else None
            yield number, reported[1] if reported else text


def replay(board: Board, steps: Sequence[Move | Step]) -> Replay:
    """Play the steps. A run into an empty row may have no length, so each length is tried."""
    if len(moves := [step for step in steps if isinstance(step, Move)]) == len(steps):
        return Replay(moves, _fault(board, moves))
    furthest, budget = (-1, Replay([], None)), len(steps) + MOST_RETRIES
    forks: list[tuple[int, Board, list[Move], dict[Place, Place]]] = [(0, board, [], {})]
    while forks and budget > 0:
        start, position, moves, cells = forks.pop()
        at, fault = start, None
        try:
            for at in range(start, len(steps)):
                first, *others = _ways(position, steps[at], cells)
                for other in others:
                    forks.append((at + 1, position.play(other[0]), moves + other, dict(cells)))
                for move in first:
                    position = position.play(move)
                    moves.append(move)
        except IllegalMove as error:
            fault = IllegalMove(f"move {len(moves) + 1}, {_named(steps[at], error)}")
        if fault is None and position.is_won:
            return Replay(moves, _fault(board, moves))
        budget -= at + 1 - start
        if at > furthest[0]:
            furthest = at, Replay(moves, fault or _fault(board, moves))
    return furthest[1]


def _fault(board: Board, moves: list[Move]) -> IllegalMove | None:
    try:
        verify(board, moves)
    except IllegalMove as error:
        return error
    return None


def _named(step: Move | Step, error: IllegalMove) -> str:
    return f"written {brief(step.text)}: {error}" if isinstance(step, Step) else str(error)


def _ways(board: Board, step: Move | Step, cells: dict[Place, Place]) -> list[list[Move]]:
    """The moves that the step may stand for. `cells` has our name for each cell of the writer's."""
    if isinstance(step, Move):
        return [[step]]
    if step.source == STOCK:
        return [[DRAW] if board.stock else [REDEAL, DRAW]]
    source, target = (cells.get(place, place) for place in (step.source, step.target))
    card, *deeper = _cards(board, step._replace(source=source, target=target))
    if source in CELLS and target in free_cells(board):  # Our card stays, so the names swap.
        cells[step.source], cells[step.target] = target, source
        return [[]]
    if step.suit not in (None, card.suit):
        raise IllegalMove(f"{card} does not go on the foundation of {SUIT_NAMES[step.suit or 0]}")
    moves = [Move(card, source, target) for card in (card, *deeper)]
    return [[move] for move in moves if not refusal(board, move)] or [moves[:1]]


def _cards(board: Board, step: Step) -> list[Card]:
    """The cards that could head the move, likeliest first."""
    source, target = step.source, step.target
    pile: Sequence[Card | None]
    if source == FOUNDATION:
        rank = board.foundations[step.suit or 0]
        pile = [card_of(rank, step.suit or 0)] if rank else []
    elif source == WASTE:
        pile = board.waste[-1:]
    elif isinstance(source, int):
        pile = board.rows[source - 1] if source <= len(board.rows) else []
    else:
        pile = board.cells[CELLS.index(source) :][:1]
    cards = [card for card in pile if card]
    if len(cards) < (step.length or 1):
        raise IllegalMove(f"there {'are too few cards' if cards else 'is no card'} to move")
    if step.length or not isinstance(target, int) or target > len(board.rows):
        return [cards[-(step.length or 1)]]
    heads = [cards[-n] for n in range(1, len(cards) + 1) if is_run(board.rules, cards[-n:])]
    if row := board.rows[target - 1]:
        return [card for card in heads if builds_on(board.rules, card, row[-1])] or heads[:1]
    return heads
