"""What a new deal of a game looks like, and so whether bare lines of cards can only be its rows.

The reader refuses bare rows that are in doubt, so the writer asks too, and marks them.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from castle.model.cards import Card
from castle.model.referee import builds_on
from castle.model.rules import Rules

if TYPE_CHECKING:
    from castle.model.board import Board

Lines = Sequence[Sequence[Card | None]]


class Shape(NamedTuple):
    sample: Board
    lengths: list[int]
    """The most cards that each row is dealt."""
    across: list[int]
    """How many cards lie on each line when the rows hang down as columns."""
    is_fixed: bool
    """False if cards go home as they are dealt, so that deals differ in shape."""
    is_open: bool
    """Every card shows from the start, so a row grows only by building."""


@lru_cache(maxsize=128)
def shape_of(rules: Rules) -> Shape:
    from castle.model.deals import deal

    first = deal(rules, 1)
    dealt = {tuple(map(len, deal(rules, number).rows)) for number in range(1, 17)}
    lengths = [max(row) for row in zip(*dealt, strict=True)]
    across = [sum(length > depth for length in lengths) for depth in range(max(lengths))]
    return Shape(first, lengths, across, len(dealt) == 1, not (first.stock or any(first.face_down)))


def can_only_be_rows(rules: Rules, lines: Lines) -> bool:
    shape, lengths = shape_of(rules), list(map(len, lines))
    if lengths == shape.lengths:
        return lengths != shape.across
    return not could_be_columns(rules, lines) and could_be_played(rules, lines)


def could_be_played(rules: Rules, rows: Lines, in_order: bool = False) -> bool:
    """Whether every card above those that a deal gives was built there."""
    shape = shape_of(rules)
    if not shape.is_open:
        return True
    unbuilt, dealt = [_unbuilt(rules, row) for row in rows], shape.lengths
    if not in_order:
        unbuilt, dealt = sorted(unbuilt), sorted(dealt)
    return all(count <= most for count, most in zip(unbuilt, dealt, strict=False))


def could_be_columns(rules: Rules, lines: Lines) -> bool:
    """No line of columns outgrows the one above it, and below the dealt cards each builds on it."""
    shape, lines = shape_of(rules), [line for line in lines if line]
    if any(above < below for above, below in pairwise([rules.rows, *map(len, lines)])):
        return False
    return not shape.is_open or all(
        any(_builds(rules, card, under) for under in above)
        for above, below in pairwise(lines[len(shape.across) - 1 :])
        for card in below
    )


def _unbuilt(rules: Rules, row: Sequence[Card | None]) -> int:
    count = len(row)
    while count > 1 and _builds(rules, row[count - 1], row[count - 2]):
        count -= 1
    return count


def _builds(rules: Rules, card: Card | None, under: Card | None) -> bool:
    return card is not None and under is not None and builds_on(rules, card, under)
