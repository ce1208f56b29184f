"""Finds the column that each card stands in, for rows that hang down as on a screen."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from castle.formats.draft import Seen
from castle.formats.lines import Line, Word, is_delimited
from castle.model.cards import DECK

_FEWEST_SPACED_COLUMNS = 5
"""With fewer, no two need be neighbours, so the width of a column is unknown."""

Grid = list[list[int]]
"""For each line, the column of each of its cards."""
_Placed = tuple[Line, list[int]]


def grid_of(lines: Sequence[Line], ruler: Line | None, count: int) -> Grid | None:
    """None unless every card has a column, and one above it there."""
    steps = [below.number - above.number for above, below in pairwise(lines)]
    ends_apart = bool(steps) and steps[-1] > min(steps) and len(lines[-1].words) < count
    if ends_apart or not all(0 < len(line.words) <= count for line in lines):
        return None
    if any(is_delimited(line) or line.slots > len(line.words) for line in lines):
        if has_wide_space(lines) or _are_marks_uneven(lines):  # Not every gap is marked.
            return None
        grid: Grid | None = [[word.slot for word in line.words] for line in lines]
        heads = sorted({word.slot for line in lines for word in line.words})
        if ruler and set(heads) <= {word.slot for word in ruler.words}:
            heads = [word.slot for word in ruler.words]
    else:
        top = (ruler if ruler and len(lines[0].words) < count else lines[0]).words
        heads = _spaced_slots(top)
        grid = _aligned(lines, dict(zip(top, heads, strict=True)), count)
    if grid is None or len(heads) > count or any(set(b) - set(a) for a, b in pairwise(grid)):
        return None
    if heads[-1] - heads[0] >= count:  # Too far apart for the spaces to be empty rows.
        return [[heads.index(slot) for slot in slots] for slots in grid]
    margin = max(0, heads[-1] + 1 - count)
    return [[slot - margin for slot in slots] for slots in grid]


def rows_of(lines: Sequence[Line], grid: Grid, count: int) -> list[list[Seen]]:
    rows: list[list[Seen]] = [[] for _ in range(count)]
    for line, columns in zip(lines, grid, strict=True):
        for seen, column in zip(line.cards, columns, strict=True):
            rows[column].append(seen)
    return rows


def has_gap(grid: Grid) -> bool:
    return any(columns != grid[0][: len(columns)] for columns in grid)


def has_inner_gap(grid: Grid) -> bool:
    """A gap between two cards, which no indenting of rows can make."""
    return any(
        grid[0].index(columns[-1]) - grid[0].index(columns[0]) >= len(columns) for columns in grid
    )


def may_be_damaged(lines: Sequence[Line], grid: Grid, count: int) -> bool:
    """Whether it looks like a new deal with its last line indented, or with lines wrapped."""
    tallest, cards = len(DECK) // count, sum(map(len, grid))
    if len(lines) <= tallest or cards < len(DECK) - 16:
        return False
    if all(2 * len(columns) == count for columns in grid[:tallest]):  # Each line is cut in half.
        return len(lines) <= 2 * tallest + 1
    pairs = list(pairwise(zip(lines, grid, strict=True)))
    is_unmarked = lines[-1].words[0].slot == lines[0].words[0].slot
    is_shifted = has_gap(grid) and not has_gap(grid[:-1]) and not has_inner_gap(grid)
    if is_unmarked and is_shifted and not (len(grid[0]) == count and _builds(*pairs[-1])):
        return True
    extra = len(lines) - tallest - (cards == len(DECK) and len(grid[tallest - 1]) == count)
    fitting = [pair for pair in pairs if _fits_after(*pair, count)]
    if extra > 1:  # One wrapped card may build by chance, but hardly more.
        fitting = [pair for pair in fitting if not _builds(*pair)]
    return len(grid[2]) == count and len(fitting) >= max(1, extra)


def _fits_after(upper: _Placed, lower: _Placed, count: int) -> bool:
    (line, above), (_, below) = upper, lower
    return above[-1] + line.slots - line.words[-1].slot + below[-1] - below[0] < count


def _builds(upper: _Placed, lower: _Placed) -> bool:
    above, below = (dict(zip(at, line.cards, strict=True)) for line, at in (upper, lower))
    return all(above[at].card.rank == seen.card.rank + 1 for at, seen in below.items())


def has_holes(lines: Sequence[Line]) -> bool:
    """Whether a marked gap stands before a card, where another line has a card."""
    used = sorted({word.slot for line in lines for word in line.words})
    return any([word.slot for word in line.words] != used[: len(line.words)] for line in lines)


def has_wide_space(lines: Sequence[Line], at_the_start: bool = True) -> bool:
    """Whether bare spaces between two cards, or at the start of a line, leave room for another."""
    steps = [
        after.start - before.start
        for line in lines
        for before, after in pairwise(line.words)
        if not line.text[before.start + len(before.text) : after.start].strip(" ")
    ]
    if not steps:
        return False
    indents = [len(x.text) - len(x.text.lstrip(" ")) for x in lines if x.words and x.label is None]
    widest_indent = max(indents, default=0) - min(indents, default=0)
    return max(steps) >= 2 * min(steps) or (at_the_start and widest_indent >= min(steps))


def _are_marks_uneven(lines: Sequence[Line]) -> bool:
    """Whether the `-` that starts each line is a list's bullet, or a padded line was broken."""
    top = lines[0]
    if all(line.text.lstrip().startswith("- ") for line in lines):
        has_room = [line.text.lstrip()[2] in " \t,;|" for line in lines]
        if any(has_room) and not has_room[0]:
            return True
    return any(
        line.text.replace(" ", "").endswith(mark * 2)
        and line.text.count(mark) < top.text.count(mark)
        for line in lines
        for mark in ",;|"
    )


def _aligned(lines: Sequence[Line], heads: dict[Word, int], count: int) -> Grid | None:
    """Put each card in the column of the head that it stands under."""
    if len(heads) < min(_FEWEST_SPACED_COLUMNS, count):
        return None
    grid = []
    for line in lines:
        if len(line.words) == len(heads):  # A full line needs no aligning, and guides those below.
            heads = dict(zip(line.words, heads.values(), strict=True))
        slots = [heads[head] for word in line.words for head in heads if _is_under(word, head)]
        if not len(set(slots)) == len(slots) == len(line.words):
            return None
        grid.append(slots)
    return grid


def _spaced_slots(words: Sequence[Word]) -> list[int]:
    """Number the words of a line, leaving a number out for each word's worth of blank space."""
    steps = [after.start - before.start for before, after in pairwise(words)]
    pitch = min(steps, default=words[0].start + 1)
    slots = [words[0].start // pitch]
    for step in steps:
        slots.append(slots[-1] + round(step / pitch))
    return slots


def _is_under(word: Word, head: Word) -> bool:
    """Flush left, flush right or centred."""
    left = word.start - head.start
    right = left + len(word.text) - len(head.text)
    return left * right <= 0
