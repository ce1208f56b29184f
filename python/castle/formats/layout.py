"""Decides whether lines of cards are the rows, or show the rows as columns."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from castle.formats.draft import Draft, Seen, read_card
from castle.formats.lines import Cell, Kind, Line, is_delimited
from castle.model.errors import BoardError

_DEALS_IN_ROWS = ([6] * 8, [7] * 4 + [6] * 4)
_DEALS_IN_COLUMNS = ([8] * 6, [8] * 6 + [4])
_FEWEST_SPACED_COLUMNS = 5
"""With fewer, no two need be neighbours, so the width of a column is unknown."""

Grid = list[list[int]]
"""For each line, the column of each of its cards."""


def arrange(lines: Sequence[Line], row_count: int, draft: Draft) -> None:
    """Set `draft.rows` from the lines of one board."""
    filled = [line for line in lines if line.kind is Kind.CARDS]
    rulers = (line for line in lines if line.kind is Kind.RULER and len(line.cells) == row_count)
    grid = _columns(filled, next(rulers, None), row_count, draft)
    if grid is None:
        ordered = _by_label(filled, row_count, draft) or _with_blanks(lines, row_count, draft)
        draft.rows = [cards_of(line) if line else [] for line in ordered]
        return
    draft.assumed.append("read the rows from columns, each with its buried card at the top")
    draft.rows = [[] for _ in range(row_count)]
    for line, columns in zip(filled, grid, strict=True):
        for seen, column in zip(cards_of(line), columns, strict=True):
            draft.rows[column].append(seen)


def cards_of(line: Line) -> list[Seen]:
    return [read_card(cell.text, line.where) for cell in line.cells]


def _columns(
    lines: Sequence[Line], ruler: Line | None, row_count: int, draft: Draft
) -> Grid | None:
    """The columns, if the lines surely show columns. Sets `draft.doubt` if they only might."""
    if not lines or _are_marked_rows(lines, row_count):
        return None
    counts = [len(line.cells) for line in lines]
    # Columns hang from the top, so no line holds more cards than the one above it.
    if not counts[-1] or any(above < below for above, below in pairwise([row_count, *counts])):
        has_holes = _has_holes(lines) or (row_count in counts and _has_wide_space(lines))
        if has_holes or (ruler and not len(lines) == max(counts) == row_count):
            draft.doubt = _doubt(lines, row_count)
        return None
    is_full = counts[0] == row_count
    one_a_row = row_count in (len(lines), lines[-1].number - lines[0].number + 1)
    if counts == _DEALS_IN_COLUMNS[0] and not one_a_row:
        return [list(range(row_count))] * len(lines)
    is_plain = all(line.text == " ".join(cell.text for cell in line.cells) for line in lines)
    grid = _grid(lines, ruler, row_count)
    if grid and all(set(below) <= set(above) for above, below in pairwise(grid)):
        has_gap = not is_plain and any(columns != grid[0][: len(columns)] for columns in grid)
        if has_gap or (not (is_full and one_a_row) and (ruler or counts in _DEALS_IN_COLUMNS)):
            return grid
    if is_plain and not ruler and (one_a_row or not is_full):  # The text format itself.
        if is_full:
            draft.assumed.append("read each line as a row, not the rows from columns")
    elif counts not in _DEALS_IN_ROWS:
        draft.doubt = _doubt(lines, row_count)
    return None


def _doubt(lines: Sequence[Line], row_count: int) -> str:
    return (
        f"lines {lines[0].number} to {lines[-1].number} could be rows or columns: give "
        f"{row_count} rows that each start with ':', or columns under a line of their "
        "numbers, with '-' in each gap"
    )


def _are_marked_rows(lines: Sequence[Line], row_count: int) -> bool:
    """Fewer numbered lines than rows may be the numbered lines of columns."""
    labels = [line.label for line in lines]
    return None not in labels and (len(lines) == row_count or "" in labels)


def _has_holes(lines: Sequence[Line]) -> bool:
    """Whether an empty cell stands before a card, where another line has a card."""
    used = sorted({cell.slot for line in lines for cell in line.cells})
    return any([cell.slot for cell in line.cells] != used[: len(line.cells)] for line in lines)


def _has_wide_space(lines: Sequence[Line]) -> bool:
    """Whether bare spaces before some card leave room for another card."""
    steps = [
        after.start - before.start
        for line in lines
        for before, after in pairwise(line.cells)
        if not line.text[before.start + len(before.text) : after.start].strip(" ")
    ]
    if not steps:
        return False
    indents = [len(x.text) - len(x.text.lstrip(" ")) for x in lines if x.cells and x.label is None]
    widest_indent = max(indents, default=0) - min(indents, default=0)
    return max(steps) >= 2 * min(steps) or widest_indent >= min(steps)


def _grid(lines: Sequence[Line], ruler: Line | None, row_count: int) -> Grid | None:
    if any(is_delimited(line) or _has_written_gap(line) for line in lines):
        if _has_wide_space(lines):  # Some gaps are marked and some are not.
            return None
        grid: Grid | None = [[cell.slot for cell in line.cells] for line in lines]
        heads = sorted({cell.slot for line in lines for cell in line.cells})
        if ruler and set(heads) <= {cell.slot for cell in ruler.cells}:
            heads = [cell.slot for cell in ruler.cells]
    else:
        top = (ruler or lines[0]).cells
        heads = _spaced_slots(top)
        grid = _aligned(lines, dict(zip(top, heads, strict=True)))
    if grid is None or len(heads) > row_count:
        return None
    if heads[-1] - heads[0] >= row_count:  # Too far apart for the spaces to be empty rows.
        return [[heads.index(slot) for slot in slots] for slots in grid]
    margin = max(0, heads[-1] + 1 - row_count)
    return [[slot - margin for slot in slots] for slots in grid]


def _aligned(lines: Sequence[Line], heads: dict[Cell, int]) -> Grid | None:
    """Put each cell in the column of the head that it stands under."""
    if len(heads) < _FEWEST_SPACED_COLUMNS:
        return None
    grid = []
    for line in lines:
        slots = [heads[head] for cell in line.cells for head in heads if _is_under(cell, head)]
        if len(line.cells) == len(heads):
            slots = list(heads.values())
        if not len(set(slots)) == len(slots) == len(line.cells):
            return None
        grid.append(slots)
    return grid


def _has_written_gap(line: Line) -> bool:
    return len(line.text.split()) > len(line.cells)


def _spaced_slots(cells: Sequence[Cell]) -> list[int]:
    """Number the cells of a line, leaving a number out for each cell's worth of blank space."""
    steps = [after.start - before.start for before, after in pairwise(cells)]
    pitch = min(steps, default=cells[0].start + 1)
    slots = [cells[0].start // pitch]
    for step in steps:
        slots.append(slots[-1] + round(step / pitch))
    return slots


def _is_under(cell: Cell, head: Cell) -> bool:
    """Flush left, flush right or centred."""
    left = cell.start - head.start
    right = left + len(cell.text) - len(head.text)
    return left * right <= 0


def _by_label(lines: Sequence[Line], row_count: int, draft: Draft) -> list[Line | None]:
    """Rows that all carry numbers go where those say."""
    if len(lines) > row_count or not all(line.label for line in lines):
        return []
    numbered: dict[int, Line] = {}
    for line in lines:
        number = int(line.label or 0)
        if (first := numbered.setdefault(number, line)) is not line:
            raise BoardError(f"{line.where}: row {number} is already on {first.where}")
    numbers = range(row_count) if 0 in numbered else range(1, row_count + 1)
    if not numbered.keys() <= set(numbers):
        if len(lines) == row_count:  # The line numbers of an editor or a spreadsheet.
            return list(lines)
        return []
    if absent := [str(number) for number in numbers if number not in numbered]:
        draft.assumed.append(f"assumed that the rows not listed ({', '.join(absent)}) are empty")
    return [numbered.get(number) for number in numbers]


def _with_blanks(lines: Sequence[Line], row_count: int, draft: Draft) -> list[Line | None]:
    """PySolFC writes an empty row as a blank line, so those count as far as rows are missing."""
    rows = [line for line in lines if line.kind is Kind.CARDS]
    others = [line for line in lines if line.kind not in (Kind.CARDS, Kind.BLANK)]
    first, last = (rows[0].number, rows[-1].number) if rows else (0, 0)
    above = [line for line in others if line.number < first]
    start = above[-1].number if above else 0
    after_title = bool(above) and above[-1].kind is not Kind.FIELD

    def doubt(blank: Line) -> int:
        if blank.number > last:
            return 2
        return 0 if blank.number > first else 3 if after_title else 1

    blanks = [line for line in lines if line.kind is Kind.BLANK and line.number > start]
    empty = sorted(blanks, key=doubt)[: max(0, row_count - len(rows))]
    if not empty or len(rows) + len(empty) < row_count:
        return list(rows)
    numbers = ", ".join(str(line.number) for line in sorted(empty))
    draft.assumed.append(f"took each blank line ({numbers}) for an empty row")
    return [*sorted(rows + empty)]
