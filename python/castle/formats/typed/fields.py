"""Reads the lines that start with a name, such as `Talon:`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from castle.formats.draft import Cells, Draft
from castle.formats.lines import Kind, Line
from castle.formats.spelling import read_foundations
from castle.formats.typed.titles import game_of
from castle.model.errors import BadValue, BoardError, brief
from castle.model.shuffles import join_number, split_number


def read(lines: Sequence[Line], draft: Draft) -> None:
    fields = [line for line in lines if line.kind is Kind.FIELD]
    deck = "stock" if any(line.label == "foundations" for line in fields) else "foundations"
    seen: dict[str | None, Line] = {}
    for line in fields:
        name = deck if line.label == "deck" else line.label
        if (first := seen.setdefault(name, line)) is not line and name != "deal":
            raise BoardError(f"{line.where}: {first.where} already gives the {name}")
        match name:
            case "foundations":
                draft.foundations = read_foundations([w.text for w in line.words], line.where)
            case "stock":
                draft.stock = line.cards
            case "waste":
                draft.waste = line.cards
            case "cells" if line.slots:
                draft.cells = _cells(line)
            case "game":
                named = game_of(line)
                if draft.named not in (None, named):
                    raise BoardError(f"{line.where}: the board itself says it is {draft.named}")
                draft.named = named
            case "deal":
                with suppress(BadValue):
                    draft.number = join_number(*split_number(line.text))
            case "pass":
                value = line.text.strip(" \t,;|")
                if not re.fullmatch("[0-9]{1,10}", value):
                    raise BoardError(f"{line.where}: the pass is a number, not {brief(value)}")
                draft.pass_number = int(value)


def read_beside(board: Line, lines: Sequence[Line], draft: Draft) -> None:
    """A board that is whole in itself takes only its game, pass and number from other lines."""
    for line in lines:
        is_about = line.label in ("game", "pass", "deal")
        if line.kind in (Kind.CARDS, Kind.DIGITS, Kind.FIELD) and not is_about:
            raise BoardError(f"{line.where} is no part of the board at {board.where}")
    read(lines, draft)


def _cells(line: Line) -> Cells:
    held = {word.slot: seen for word, seen in zip(line.words, line.cards, strict=True)}
    if hidden := next((seen for seen in held.values() if seen.face_down), None):
        raise BoardError(f"{line.where}: {hidden.card} is in a cell, so it cannot be face down")
    is_closed = line.slots - 1 not in held
    return Cells(list(map(held.get, range(line.slots))), line.where, are_all_listed=is_closed)
