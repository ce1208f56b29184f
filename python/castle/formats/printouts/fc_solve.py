"""fc-solve's two ways to show a position: in columns, and with `-p` in rows."""

from __future__ import annotations

import re

from castle.formats import games
from castle.formats.draft import Cells, Draft
from castle.formats.printouts.printout import (
    CARD,
    Peek,
    Printout,
    Text,
    end_of,
    ends_of,
    hanging,
    pile_of,
    standing,
)
from castle.formats.spelling import read_card, read_foundations

CHATTER = (
    r"-=-=-=|Move(?: a card| [0-9]+ cards) from (?:stack|freecell) [0-9]|Move: \w+$|"
    r"This (?:game is solveable|scan generated)|I could not solve this game|"
    r"Iterations count exceeded|Total number of states|(?:Iteration|Depth|Stored-States|Scan):"
)

_HOMES = r"H-\w\w? C-\w\w? D-\w\w? S-\w\w?"
_HOMES_INDENT = 24
_RULER = re.compile(r"(?:\s+--){4,}\s*|--(?:\s+--){3,}\s*")
_CELL_MARKS = re.compile(r"\s*---(?: ---)*\s*")
_CELLS = re.compile(r"\s*Freecells:((?: [ 1][0-9ATJQK][CDHS]| {4})+) {0,3}")


def _columns_length(peek: Peek) -> int:
    for at in range(1, 8):
        if _RULER.fullmatch(peek(at)):
            return end_of(peek, at + 1, rf"\w{{2,3}}(?:\s+\w{{2,3}})*|{CARD}\b.*")
        if not re.fullmatch(rf"(?:\s|---|{CARD})*", peek(at)):
            break
    return 0


def _read_columns(lines: list[Text]) -> Draft:
    ruler = next(at for at, (_, text) in enumerate(lines) if _RULER.fullmatch(text))
    where, top = lines[0]
    homes = top.index("H-")
    draft = Draft(foundations=read_foundations(top[homes:].split(), where))
    columns = hanging(lines[ruler + 1 :], ends_of(lines[ruler][1]))
    draft.rows = [[read_card(*word) for word in column] for column in columns]
    names: list[str | None] = []
    for at, (_, marks) in enumerate(lines[:ruler]):
        if _CELL_MARKS.fullmatch(marks):
            # A paste may lose the spaces that the first line starts with.
            above = top[:homes].rjust(marks.index("-") + _HOMES_INDENT) if at == 1 else None
            names += standing((where, above) if above else lines[at - 1], ends_of(marks))
    if names:
        held = [read_card(name, where) if name else None for name in names]
        draft.cells = Cells(held, where, are_all_listed=True)
    return draft


def _rows_length(peek: Peek) -> int:
    """Free cells show only as blanks, so those count where the first line has kept its own."""
    cells = _CELLS.fullmatch(peek(1))
    if not cells or not (cells[1].strip() or peek(0).endswith(" ")):
        return 0
    end = end_of(peek, 2, ":.*")
    return end if end > 2 else 0


def _read_rows(lines: list[Text]) -> Draft:
    (top, homes), (where, cells), *rows = lines
    draft = Draft(foundations=read_foundations(homes.split()[1:], top))
    draft.rows = [pile_of(at, text.strip()[1:]) for at, text in rows]
    names = [name.strip() for name in re.findall("....", cells.partition(":")[2])]
    if any(names):
        held = [read_card(name, where) if name else None for name in names]
        draft.cells = Cells(held, where, are_all_listed=not names[-1] or homes.endswith(" "))
    else:
        draft.likely = games.with_cells(len(names), len(rows))
    return draft


COLUMNS = Printout(re.compile(rf"(?:{CARD} +){{0,4}}{_HOMES}"), _columns_length, _read_columns)
ROWS = Printout(re.compile(f"Foundations: {_HOMES}"), _rows_length, _read_rows)
