"""Finds the column that each card stands in, for rows that hang down as on a screen."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from castle.formats.draft import Seen
from castle.formats.lines import Line, Word, is_delimited

_FEWEST_SPACED_COLUMNS = 5
"""With fewer, no two need be neighbours, so the width of a column is unknown."""
_WIDEST_INDENT = 2
"""In columns. A wider blank at the start of a line is surely gaps."""
_PADDING = re.compile(r"(?:[,;|] *[,;|]|[-._])$")

Grid = list[list[int]]
"""For each line, the column of each of its cards."""


def grid_of(lines: Sequence[Line], ruler: Line | None, count: int) -> Grid | None:
    """None unless every card has a column, and one above it there."""
    steps = [below.number - above.number for above, below in pairwise(lines)]
    apart = [line for line, step in zip(lines[1:], steps, strict=True) if step > min(steps)]
    if any(len(line.words) < count for line in apart):  # They may be the cells, or their rest.
        return None
    if not all(0 < len(line.words) <= count for line in lines):
        return None
    grid = _by_marks(lines) if _are_marked(lines) else _by_spacing(lines, ruler, count)
    if grid is None or not _hangs(grid):
        return None
    heads = grid[0]
    if ruler and set(heads) <= set(numbered := _slots(ruler)) and _are_marked(lines):
        heads = numbered
    if _span(heads) > count:  # Too far apart for the spaces to be empty rows.
        return [[heads.index(slot) for slot in slots] for slots in grid]
    margin = max(0, heads[-1] + 1 - count)
    return [[slot - margin for slot in slots] for slots in grid]


def rows_of(lines: Sequence[Sequence[Seen]], grid: Grid, count: int) -> list[list[Seen]]:
    rows: list[list[Seen]] = [[] for _ in range(count)]
    for line, columns in zip(lines, grid, strict=False):
        for seen, column in zip(line, columns, strict=True):
            rows[column].append(seen)
    return rows


def has_gap(grid: Grid) -> bool:
    return any(columns != grid[0][: len(columns)] for columns in grid)


def show_gaps(lines: Sequence[Line]) -> bool:
    """Whether they leave room for a card where rows would not, and no indent explains it."""
    used = sorted({word.slot for line in lines for word in line.words})
    has_holes = any(_slots(line) != used[: len(line.words)] for line in lines)
    return has_holes or _has_wide_space(lines) or all(map(_is_padded, lines))


def spans(lines: Sequence[Line], grid: Grid) -> list[range]:
    """The columns that each line surely takes up: those of its padding too, but no indent."""
    indent = 0 if _are_marked(lines) else _WIDEST_INDENT
    # A separator at the end of a line leaves the last column open.
    pads = [_is_padded(line) * (grid[0][-1] + (line.text[-1] not in ",;|")) for line in lines]
    return [
        range(min(columns[0], indent), max(columns[-1] + 1, pad))
        for columns, pad in zip(grid, pads, strict=True)
    ]


def unindented(lines: Sequence[Line], grid: Grid) -> Iterator[Grid]:
    """The other grids that the lines make, if the blank before some of them is an indent."""
    if _are_marked(lines):
        return
    # If lines that fill the first column are indented, those below may have slid left.
    has_margin = any(x.words[0].start for x, at in zip(lines, grid, strict=True) if at[0] == 0)
    for start in range(1, len(grid)):
        for shift in (*range(-_WIDEST_INDENT, 0), *range(1, has_margin * _WIDEST_INDENT + 1)):
            if not {column + shift for column in grid[start]} <= set(grid[start - 1]):
                continue
            for end in {start + 1, len(grid)}:  # The one line, or all from it on.
                moved = [[column + shift for column in columns] for columns in grid[start:end]]
                if _hangs(other := grid[:start] + moved + grid[end:]):
                    yield other


def _hangs(grid: Grid) -> bool:
    return all(set(below) <= set(above) for above, below in pairwise(grid))


def _are_marked(lines: Sequence[Line]) -> bool:
    return any(is_delimited(line) or line.slots > len(line.words) for line in lines)


def _is_padded(line: Line) -> bool:
    return bool(_PADDING.search(line.text))


def _slots(line: Line) -> list[int]:
    return [word.slot for word in line.words]


def _by_marks(lines: Sequence[Line]) -> Grid | None:
    """Count the separators and `-`s, if those can be trusted to mark every gap."""
    indents = [len(line.text) - len(line.text.lstrip(" ")) for line in lines]
    is_indented = any(max(indents) - min(indents) >= step for step in _steps(lines))
    sizes = [max(line.slots, len(re.split("[,;|]", line.text))) for line in lines]
    is_cut = any(_is_padded(x) and size != sizes[0] for x, size in zip(lines, sizes, strict=True))
    starts = [line.text.lstrip()[:3] for line in lines]
    is_a_list = all(x[:2] == "- " for x in starts) and any(x[2] in " \t,;|" for x in starts[1:])
    if _has_wide_space(lines) or is_indented or is_cut or (is_a_list and starts[0][2] != " "):
        return None
    return list(map(_slots, lines))


def _by_spacing(lines: Sequence[Line], ruler: Line | None, count: int) -> Grid | None:
    """Put each card in the column of the head that it stands under."""
    top = (ruler if ruler and len(lines[0].words) < count else lines[0]).words
    if len(top) < min(_FEWEST_SPACED_COLUMNS, count):
        return None
    slots = _spaced_slots(top)
    heads, grid = dict(zip(top, slots, strict=True)), []
    for line in lines:
        # A full line needs no aligning, and guides those below.
        if len(line.words) == len(heads) and _span(_spaced_slots(line.words)) == _span(slots):
            heads = dict(zip(line.words, slots, strict=True))
        grid.append([heads[head] for word in line.words for head in heads if _is_under(word, head)])
        if not len(set(grid[-1])) == len(grid[-1]) == len(line.words):
            return None
    return grid


def _spaced_slots(words: Sequence[Word]) -> list[int]:
    """Number the words of a line, leaving a number out for each word's worth of blank space."""
    steps = [after.start - before.start for before, after in pairwise(words)]
    pitch = min(steps)
    return list(
        accumulate((round(step / pitch) for step in steps), initial=words[0].start // pitch)
    )


def _span(slots: list[int]) -> int:
    return slots[-1] - slots[0] + 1


def _is_under(word: Word, head: Word) -> bool:
    """Flush left, flush right or centred."""
    left = word.start - head.start
    right = left + len(word.text) - len(head.text)
    return left * right <= 0


def _has_wide_space(lines: Sequence[Line]) -> bool:
    steps = _steps(lines)
    return bool(steps) and max(steps) >= 2 * min(steps)


def _steps(lines: Sequence[Line]) -> list[int]:
    """How far each card starts from the one before, where only spaces part them."""
    return [
        after.start - before.start
        for line in lines
        for before, after in pairwise(line.words)
        if not line.text[before.start + len(before.text) : after.start].strip(" ")
    ]
