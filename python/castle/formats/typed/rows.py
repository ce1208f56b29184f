"""Takes each line of cards for a row, and finds the rows that are empty."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from castle.formats.draft import Guess, Seen
from castle.formats.lines import Kind, Line, of_cards
from castle.formats.typed import columns
from castle.model.errors import BoardError

_MARK_THEM = "write an empty row as a lone ':'"


class Layout(NamedTuple):
    """One way to read the lines of cards."""

    rows: list[list[Seen]]
    guess: Guess | None = None


def are_marked(lines: Sequence[Line], count: int) -> bool:
    """Numbered lines may be those of columns, if they are fewer than the rows or have gaps."""
    labels = [line.label for line in lines]
    if None in labels:
        return any(line.label == "" and not line.words for line in lines)
    if "" in labels:
        return True
    grid = columns.grid_of(lines, None, count)
    return len(lines) == count and not (columns.has_gap(grid) if grid else columns.show_gaps(lines))


def read(lines: Sequence[Line], count: int) -> Layout:
    filled = of_cards(lines)
    if layout := _by_label(filled, count):
        return layout
    blanks = empty_rows(lines, count)
    rows = [line.cards for line in sorted(filled + blanks, key=lambda line: line.number)]
    numbers = ", ".join(str(line.number) for line in blanks)
    guess = Guess(f"each blank line ({numbers}) is an empty row", _MARK_THEM)
    return Layout(rows, guess if blanks else None)


def empty_rows(lines: Sequence[Line], count: int) -> list[Line]:
    """PySolFC writes an empty row as a blank line, so those count as far as rows are missing."""
    rows = of_cards(lines)
    first, last = (rows[0].number, rows[-1].number) if rows else (0, 0)
    above = [line for line in lines if line.kind is not Kind.BLANK and line.number < first]
    start = above[-1].number if above else 0
    after_title = bool(above) and above[-1].kind is not Kind.FIELD

    def doubt(blank: Line) -> int:
        if blank.number > last:
            return 2
        return 0 if blank.number > first else 3 if after_title else 1

    blanks = [line for line in lines if line.kind is Kind.BLANK and line.number > start]
    if not 0 < count - len(rows) <= len(blanks):
        return []
    return sorted(sorted(blanks, key=doubt)[: count - len(rows)], key=lambda line: line.number)


def _by_label(lines: Sequence[Line], count: int) -> Layout | None:
    """Rows that all carry numbers go where those say."""
    if len(lines) > count or not all(line.label for line in lines):
        return None
    numbered: dict[int, Line] = {}
    for line in lines:
        number = int(line.label or 0)
        if (first := numbered.setdefault(number, line)) is not line:
            raise BoardError(f"{line.where}: row {number} is already on {first.where}")
    numbers = range(count) if 0 in numbered else range(1, count + 1)
    if not numbered.keys() <= set(numbers):  # The line numbers of an editor or a spreadsheet.
        return None
    absent = ", ".join(str(number) for number in numbers if number not in numbered)
    rows = [numbered[number].cards if number in numbered else [] for number in numbers]
    guess = Guess(f"the rows not listed ({absent}) are empty", _MARK_THEM)
    return Layout(rows, guess if absent else None)
