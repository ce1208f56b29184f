"""Decides whether lines of cards are the rows, or show the rows as columns."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from castle.errors import BoardError
from castle.formats.draft import Seen, read_card
from castle.formats.lines import Cell, Kind, Line, is_delimited

_DEALS_IN_COLUMNS = ([8] * 6, [8] * 6 + [4])

Grid = list[list[int]]
"""For each line, the column of each of its cards."""


def arrange(lines: Sequence[Line], row_count: int, assumed: list[str]) -> list[list[Seen]]:
    """The rows that the lines of one board hold."""
    filled = [line for line in lines if line.kind is Kind.CARDS]
    ruler = next((line for line in lines if line.kind is Kind.RULER), None)
    if ruler and len(ruler.cells) != row_count:
        ruler = None
    if _could_be_columns(filled, row_count) and (
        grid := _columns(filled, ruler, row_count, assumed)
    ):
        assumed.append("read the rows from columns, each with its buried card at the top")
        rows: list[list[Seen]] = [[] for _ in range(row_count)]
        for line, columns in zip(filled, grid, strict=True):
            for seen, column in zip(cards_of(line), columns, strict=True):
                rows[column].append(seen)
        return rows
    ordered = _by_label(filled, row_count, assumed) or _with_blanks(lines, row_count, assumed)
    return [cards_of(line) if line else [] for line in ordered]


def cards_of(line: Line) -> list[Seen]:
    return [read_card(cell.text, line.where) for cell in line.cells]


def _could_be_columns(lines: Sequence[Line], row_count: int) -> bool:
    """Columns hang from the top, so no line holds more cards than the one above it."""
    counts = [row_count, *(len(line.cells) for line in lines)]
    if not lines or not counts[-1] or any(line.label == "" for line in lines):
        return False
    return all(above >= below for above, below in pairwise(counts))


def _columns(
    lines: Sequence[Line], ruler: Line | None, row_count: int, assumed: list[str]
) -> Grid | None:
    """The columns if the lines show them, None if the lines are rows, and an error if unsure."""
    counts = [len(line.cells) for line in lines]
    one_a_row = len(lines) == row_count
    if one_a_row and all(line.label for line in lines):
        return None
    if row_count == 8 and counts in _DEALS_IN_COLUMNS and len(set(counts)) == 1:
        return [list(range(row_count))] * len(lines)
    is_plain = all(line.text == " ".join(cell.text for cell in line.cells) for line in lines)
    grid = _grid(lines, ruler, row_count)
    has_gap = grid is not None and any(row != grid[0][: len(row)] for row in grid) and not is_plain
    hangs = grid is not None and all(set(below) <= set(above) for above, below in pairwise(grid))
    if hangs and (has_gap or (not one_a_row and (ruler or counts in _DEALS_IN_COLUMNS))):
        return grid
    if one_a_row and is_plain and not ruler:  # The text format itself.
        if counts[0] == row_count:
            assumed.append("read each line as a row, not the rows from columns")
        return None
    if counts[0] < row_count and not has_gap and (grid is not None or _is_deal_in_rows(counts)):
        return None
    raise BoardError(
        f"lines {lines[0].number} to {lines[-1].number} could be rows or columns: start each row "
        "with ':', or keep columns aligned under a line of their numbers, with '-' for each gap"
    )


def _is_deal_in_rows(counts: list[int]) -> bool:
    return counts in ([6] * 8, [7] * 4 + [6] * 4)


def _grid(lines: Sequence[Line], ruler: Line | None, row_count: int) -> Grid | None:
    top = ruler or lines[0]
    if any(map(is_delimited, lines)) or any(map(_has_written_gap, lines)):
        grid = [[cell.slot for cell in line.cells] for line in lines]
        heads = sorted({slot for slots in grid for slot in slots})
        if ruler and set(heads) <= {cell.slot for cell in ruler.cells}:
            heads = [cell.slot for cell in ruler.cells]
    else:
        heads = _spaced_slots(top.cells)
        grid = []
        for line in lines:
            if len(line.cells) == len(heads):
                grid.append(heads)
                continue
            under = dict(zip(top.cells, heads, strict=True))
            grid.append(
                [under[head] for cell in line.cells for head in under if _is_under(cell, head)]
            )
            if len(set(grid[-1])) != len(line.cells) or len(grid[-1]) != len(line.cells):
                return None
    if len(heads) > row_count:
        return None
    if heads[-1] - heads[0] >= row_count:  # Too far apart for the spaces to be empty rows.
        return [[heads.index(slot) for slot in slots] for slots in grid]
    margin = max(0, heads[-1] + 1 - row_count)
    return [[slot - margin for slot in slots] for slots in grid]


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


def _by_label(lines: Sequence[Line], row_count: int, assumed: list[str]) -> list[Line | None]:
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
        assumed.append(f"assumed that the rows not listed ({', '.join(absent)}) are empty")
    return [numbered.get(number) for number in numbers]


def _with_blanks(lines: Sequence[Line], row_count: int, assumed: list[str]) -> list[Line | None]:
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
    assumed.append(f"took each blank line ({numbers}) for an empty row")
    return sorted(rows + empty)
