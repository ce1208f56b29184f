"""What bare lines of cards could be. The reader refuses by these, so the writer asks too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from castle.model.cards import DECK, Card

Lines = Sequence[Sequence[Card]]


def could_be_dealt(rows: Lines) -> bool:
    """Whether play could make these rows in some open game: all above the dealt cards is a run."""
    depth, deeper = divmod(len(DECK), len(rows))
    dealt = [_below_the_run(row) for row in rows]
    return max(dealt) <= depth + 1 and dealt.count(depth + 1) <= deeper


def is_even_deal(lengths: Sequence[int]) -> bool:
    """Whether these are the rows that a deck, less at most four cards, makes when it goes round."""
    total, count = sum(lengths), len(lengths)
    even = [len(range(row, total, count)) for row in range(count)]
    return total >= len(DECK) - 4 and list(lengths) == even


def could_be_columns(lines: Lines, count: int) -> bool:
    """Whether the lines could show `count` rows hanging down, with their gaps lost."""
    lengths = [count, *map(len, lines)]
    if not lengths[-1] or any(above < below for above, below in pairwise(lengths)):
        return False
    if len(lines) == count != lengths[1] and is_even_deal(lengths[1:]):
        return False
    never_dealt = -(-len(DECK) // count)
    return all(_lies_on(below, above) for above, below in pairwise(lines[never_dealt - 1 :]))


def could_be_broken_columns(lines: Lines, count: int) -> bool:
    """Whether they could be columns with wrapped lines, or with other cards above or below."""
    lengths = list(map(len, lines))
    if not 0 < min(lengths) <= max(lengths) <= count:
        return False
    whole = list(_unwrapped(lines, count))
    is_wrapped = len(whole) < len(lines) and len(whole[0]) == count
    return 2 * lengths.count(count) >= count or (is_wrapped and could_be_columns(whole, count))


def are_in_doubt(rows: Lines) -> bool:
    """Whether the rows, one to a bare line, might be taken for columns."""
    return could_be_columns(rows, len(rows)) or (
        not could_be_dealt(rows) and could_be_broken_columns(rows, len(rows))
    )


def _below_the_run(row: Sequence[Card]) -> int:
    """How many of the row's cards must have been dealt to it."""
    count = len(row)
    while count > 1 and row[count - 1].rank + 1 == row[count - 2].rank:
        count -= 1
    return count


def _lies_on(below: Sequence[Card], above: Sequence[Card]) -> bool:
    """Whether each card builds on one of the line above, in the same order."""
    ranks = (card.rank for card in above)
    return all(card.rank + 1 in ranks for card in below)


def _unwrapped(lines: Lines, count: int) -> Iterator[Sequence[Card]]:
    """Join the neighbours that make a full line, since it is the longest lines that wrap."""
    while lines:
        totals = list(accumulate(map(len, lines)))
        taken = totals.index(count) + 1 if count in totals else 1
        yield [card for line in lines[:taken] for card in line]
        lines = lines[taken:]
