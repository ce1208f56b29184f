"""Castle's own JSON, which keeps everything about a board."""

from __future__ import annotations

import json
from typing import Any

from castle.formats.draft import Cells, Draft, Seen
from castle.formats.records import list_of
from castle.formats.spelling import read_card
from castle.model.board import Board
from castle.model.cards import KING
from castle.model.errors import BoardError, RulesError, brief
from castle.model.presets import BARE_WITH_ACES, BARE_WITH_TWOS, BARE_WITHOUT_ACES
from castle.model.rules import PRESETS, Rules

FORMAT = "castle-board"
VERSION = 2

_KEYS = ("rules", "rows", "foundations", "stock", "waste", "face_down", "pass_number")
_OPEN_IN_VERSION_1 = [PRESETS[name] for name in (BARE_WITH_ACES, BARE_WITH_TWOS, BARE_WITHOUT_ACES)]


def write(board: Board) -> str:
    return json.dumps(record(board))


def record(board: Board) -> dict[str, object]:
    """In the oldest version that holds the board, so that older releases read all they can."""
    is_old = board.rules.has_stock or board.rules in _OPEN_IN_VERSION_1
    return {
        "format": FORMAT,
        "version": 1 if is_old else VERSION,
        "number": portable_number(board.number),
        **{key: getattr(board, key) for key in _KEYS},
        "rules": str(board.rules),
        **({} if is_old else {"cells": board.cells}),
    }


def portable_number(number: int | str | None) -> int | str | None:
    """JavaScript would round a large number into another deal's, so those go as strings."""
    return str(number) if isinstance(number, int) and number >= 2**53 else number


def read(record: dict[str, Any]) -> Draft:
    _check_version(record)
    keys = _KEYS if record["version"] == 1 else (*_KEYS, "cells")
    if absent := [key for key in keys if key not in record]:
        raise BoardError(f"the JSON has no {', '.join(map(repr, absent))}")
    rows = list_of(list, record["rows"], "'rows'")
    face_down = list_of(int, record["face_down"], "'face_down'")
    foundations = list_of(int, record["foundations"], "'foundations'")
    if len(foundations) != 4 or not all(0 <= rank <= KING for rank in foundations):
        raise BoardError(f"'foundations' are four ranks from 0 to 13, not {brief(foundations)}")
    if len(face_down) != len(rows):
        raise BoardError("'face_down' needs one count for each row")
    number = record.get("number")
    if type(number) not in (int, str, type(None)):
        raise BoardError(f"'number' is a deal number or null, not {brief(number)}")
    return Draft(
        rows=[_pile(row, f"row {n + 1}", face_down[n]) for n, row in enumerate(rows)],
        foundations=foundations,
        cells=_cells(record["cells"]) if "cells" in keys else None,
        stock=_pile(record["stock"], "the stock"),
        waste=_pile(record["waste"], "the waste"),
        named=_rules(record["rules"]),
        pass_number=record["pass_number"],
        number=number,
        marks_face_down=True,
    )


def _check_version(record: dict[str, Any]) -> None:
    if record["format"] != FORMAT:
        raise BoardError(f"the format is {brief(record['format'])}, not {FORMAT!r}")
    version = record.get("version")
    if type(version) is not int or version < 1:
        raise BoardError(f"'version' is a whole number from 1, not {brief(version)}")
    if version > VERSION:
        raise BoardError(
            f"this board is in version {brief(version)} of the format, which is newer than "
            f"version {VERSION}; upgrade castle-solitaire to read it"
        )


def _rules(name: object) -> Rules:
    if not isinstance(name, str):
        raise BoardError(f"'rules' is the name of a game, not {brief(name)}")
    try:
        return Rules.named(name)
    except RulesError as error:
        raise BoardError(str(error)) from None


def _cells(names: object) -> Cells | None:
    cells = list_of(None, names, "'cells'")
    held = [None if name is None else _pile([name], "the cells")[0] for name in cells]
    return Cells(held, "'cells'", are_all_listed=True) if held else None


def _pile(names: object, where: str, face_down: int = 0) -> list[Seen]:
    cards = [read_card(name, where).card for name in list_of(str, names, where)]
    if not 0 <= face_down <= len(cards):
        raise BoardError(f"{where} cannot have {brief(face_down)} face-down cards")
    return [Seen(card, where, at < face_down) for at, card in enumerate(cards)]
