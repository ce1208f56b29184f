"""The one lenient reader: for the text format, and for boards as people type them."""

from __future__ import annotations

from collections.abc import Sequence

from castle.formats.draft import Asked, Draft
from castle.formats.lines import Kind, Line
from castle.formats.printouts import digits
from castle.formats.typed import fields, layout, titles
from castle.model.errors import BoardError, brief


def read(lines: Sequence[Line], header: Sequence[Line], asked: Asked) -> Draft:
    draft = Draft()
    fields.read(lines, draft)
    rows = [line for line in lines if line.kind is Kind.CARDS]
    if strings := [line for line in lines if line.kind is Kind.DIGITS]:
        if rows or draft.stock or draft.waste:
            raise BoardError(f"{strings[0].where}: a string of digits among cards")
        # The end of a wrapped string is too short to have been known for one.
        tail = [x for x in lines if x.number == strings[-1].number + 1 and x.text.isdecimal()]
        digits.read(strings + tail, draft)
        titles.read([line for line in lines if line not in tail], header, draft, asked)
        return draft
    if rows:
        _refuse_prose_among(rows, lines)
    elif not (any(draft.foundations or ()) or draft.stock or draft.in_cells):
        raise _no_cards(lines)
    draft.rows = [line.cards for line in rows]
    titles.read(lines, header, draft, asked)
    layout.arrange(lines, draft, asked)
    return draft


def _refuse_prose_among(rows: Sequence[Line], lines: Sequence[Line]) -> None:
    """Words among the rows are a mistyped row, not a title."""
    for line in lines:
        if line.kind is Kind.PROSE and rows[0].number < line.number < rows[-1].number:
            raise BoardError(
                f"{line.where}: {brief(line.text)} is not a row of cards such as 7H TS AD"
            )


def _no_cards(lines: Sequence[Line]) -> BoardError:
    prose = next((line for line in lines if line.kind is Kind.PROSE), None)
    if prose is None:
        return BoardError("there are no cards")
    if prose.text.startswith(("<svg", "<?xml")):
        return BoardError("there are no cards: this is a picture, not a board")
    return BoardError(f"there are no cards such as 7H or TS; {prose.where} is {brief(prose.text)}")
