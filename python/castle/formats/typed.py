"""Reads board text: as fc-solve and PySolFC write it, and as people type it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from castle.formats import digits, games, layout, titles
from castle.formats.draft import Asked, Cells, Draft, read_card
from castle.formats.lines import Kind, Line, cell_names, foundation_top
from castle.model.cards import SUIT_NAMES
from castle.model.errors import BoardError, RulesError, brief
from castle.model.rules import Rules


def read(lines: Sequence[Line], asked: Asked) -> Draft:
    draft = Draft()
    read_fields(lines, draft)
    rows = [line for line in lines if line.kind is Kind.CARDS]
    strings = [line for line in lines if line.kind is Kind.DIGITS]
    if strings:
        if rows or draft.stock or draft.waste:
            raise BoardError(f"{strings[0].where}: a string of digits among cards")
        # The end of a wrapped string is too short to have been known for one.
        strings += [x for x in lines if x.number == strings[-1].number + 1 and x.text.isdecimal()]
        lines = [line for line in lines if line.number != strings[-1].number]
        digits.read(strings, draft)
    elif rows:
        _refuse_prose_among(rows, lines)
        draft.rows = [layout.cards_of(line) for line in rows]
    elif not any(draft.foundations or ()) and not draft.stock and not draft.cells:
        raise _no_cards(lines)
    titles.read_titles([x for x in lines if x.kind in (Kind.PROSE, Kind.COMMENT)], draft, asked)
    if not strings:
        counts = games.row_counts(draft, asked)
        layout.arrange(lines, len(rows) if len(rows) in counts else counts[0], draft)
    return draft


def read_fields(lines: Sequence[Line], draft: Draft) -> None:
    """Read the lines that start with a name, such as `Talon:`."""
    seen: dict[str | None, Line] = {}
    for line in lines:
        if line.kind is not Kind.FIELD:
            continue
        if (first := seen.setdefault(line.label, line)) is not line:
            raise BoardError(f"{line.where}: {first.where} already gives the {line.label}")
        value = line.text.strip(" \t,;|")
        match line.label:
            case "foundations":
                draft.foundations = _foundations(line)
            case "stock":
                draft.stock = layout.cards_of(line)
            case "waste":
                draft.waste = layout.cards_of(line)
            case "cells" if value:
                held = [(name and read_card(name, line.where)) or None for name in cell_names(line)]
                draft.cells = Cells(held, line.where, are_all_listed=held[-1] is None)
            case "game":
                try:
                    draft.named = Rules.named(re.sub(r"[(),;|]", " ", value).strip())
                except RulesError as error:
                    raise BoardError(f"{line.where}: {error}") from None
            case "pass":
                if not re.fullmatch("[0-9]{1,10}", value):
                    raise BoardError(f"{line.where}: the pass is a number, not {brief(value)}")
                draft.pass_number = int(value)


def _foundations(line: Line) -> list[int]:
    ranks: list[list[int]] = [[], [], [], []]
    for cell in line.cells:
        top = foundation_top(cell.text)
        if top is None:
            raise BoardError(
                f"{line.where}: {brief(cell.text)} is not a foundation; those look like H-2 or 2H"
            )
        ranks[top[0]].append(top[1])
    for suit, listed in zip(SUIT_NAMES, ranks, strict=True):
        if len(listed) > 1 and sorted(listed) != list(range(1, len(listed) + 1)):
            raise BoardError(f"{line.where}: the foundation of {suit} is given more than once")
    return [max(listed, default=0) for listed in ranks]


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
