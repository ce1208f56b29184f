"""Moves that name no card, as other solvers write them, and how the board supplies one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from castle.model.board import Board, verify
from castle.model.cards import KING, SUIT_NAMES, Card, card_of
from castle.model.errors import IllegalMove, brief
from castle.model.moves import CELLS, DRAW, FOUNDATION, REDEAL, STOCK, WASTE, Move, Place
from castle.model.referee import builds_on, free_cells, is_run, refusal

MOST_RETRIES = 30_000
"""Moves to replay in all while trying other lengths for the runs whose length is not given."""

Texts = Sequence[tuple[int, str]]
"""Lines, each with its number."""

_REPORTED = re.compile(r"(?:Foundations|Base|Face down|Cells|Reserve|Stock|Waste|Pass|Row [0-9]+):")
_IN_WORDS = re.compile(r"[0-9]+\. (\S+(?: \S+)?)  +(?:turn|deal|move|clear|the|\w+ of) .*")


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
    is_standard: bool = False
    """In this notation, the moves home that a program makes by itself are often left out."""


class Replay(NamedTuple):
    moves: list[Move]
    """As far as they could be made out."""
    fault: IllegalMove | None
    left_out: int = 0
    """How many of the moves are automatic ones that were not written."""


def bare(texts: Texts) -> Iterator[tuple[int, str]]:
    """The lines without comments, and without the boards and words that `castle solve` adds."""
    for number, text in texts:
        if (text := text.partition("#")[0].strip(" \t,;")) and not _REPORTED.match(text):
            reported = _IN_WORDS.fullmatch(text) if "  " in text[:20] and len(text) < 200 else None
            yield number, reported[1] if reported else text


def words(texts: Texts) -> Iterator[tuple[int, str]]:
    return (
        (number, word) for number, text in bare(texts) for word in re.findall(r"[^\s,;]+", text)
    )


def replay(board: Board, steps: Sequence[Move | Step]) -> Replay:
    """Play the steps as they are written or, if that fails, with the automatic moves put in."""
    if len(moves := [step for step in steps if isinstance(step, Move)]) == len(steps):
        return Replay(moves, _fault(board, moves))
    reached, found = _play(board, steps, is_automatic=False)
    if found.fault and isinstance(steps[0], Step) and steps[0].is_standard:
        further, other = _play(board, steps, is_automatic=True)
        if not other.fault or further > reached:
            return other
    return found


def _play(board: Board, steps: Sequence[Move | Step], is_automatic: bool) -> tuple[int, Replay]:
    """How many steps were legal. A run into an empty row may have no length, so each is tried."""
    furthest, budget = (-1, Replay([], None)), len(steps) + MOST_RETRIES
    forks: list[tuple[int, Board, list[Move], list[Move], int, dict[Place, Place]]]
    forks = [(0, board, [], [], 0, {})]
    while forks and budget > 0:
        start, position, moves, due, left_out, cells = forks.pop()
        at, fault = start, None
        try:
            for at in range(start, len(steps) + 1):
                for move in due:
                    position = position.play(move)
                    moves.append(move)
                while is_automatic and due and (home := _automatic(position)):
                    position, left_out = position.play(home), left_out + 1
                    moves.append(home)
                if at < len(steps):
                    due, *others = _ways(position, steps[at], cells)
                    forks += [(at + 1, position, [*moves], o, left_out, {**cells}) for o in others]
                    if due and (reason := refusal(position, due[0])):
                        raise IllegalMove(f"{due[0]}: {reason}")
        except IllegalMove as error:
            step = steps[min(at, len(steps) - 1)]
            fault = IllegalMove(f"move {len(moves) - left_out + 1}, {_named(step, error)}")
        if fault is None and position.is_won:
            return at, Replay(moves, _fault(board, moves), left_out)
        budget -= at + 1 - start
        if at > furthest[0]:
            furthest = at, Replay(moves, fault or _fault(board, moves), left_out)
    return furthest


def _automatic(board: Board) -> Move | None:
    """A move home of an Ace, a 2, or a card that nothing still in play could lie on."""
    in_play = [card for card in chain(board.cells, *board.rows) if card]
    for move in board.legal_moves():
        if move.target == FOUNDATION and (card := move.card):
            is_needed = any(builds_on(board.rules, other, card) for other in in_play)
            if card.rank <= 2 or not is_needed:
                return move
    return None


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
    if target == FOUNDATION and board.rules.whole_suits:
        step = step._replace(length=KING)
    if len(cards) < (step.length or 1):
        raise IllegalMove(f"there {'are too few cards' if cards else 'is no card'} to move")
    if step.length or not isinstance(target, int) or target > len(board.rows):
        return [cards[-(step.length or 1)]]
    heads = [cards[-n] for n in range(1, len(cards) + 1) if is_run(board.rules, cards[-n:])]
    if row := board.rows[target - 1]:
        return [card for card in heads if builds_on(board.rules, card, row[-1])] or heads[:1]
    return heads
