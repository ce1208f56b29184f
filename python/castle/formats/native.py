"""Castle's own JSON, which keeps everything about a board."""

from __future__ import annotations

import json
from typing import Any

from castle.formats import older
from castle.formats.draft import Draft
from castle.formats.records import list_of
from castle.formats.spelling import read_card
from castle.model.board import Board
from castle.model.errors import BoardError, RulesError, brief
from castle.model.rules import Rules

FORMAT = "castle-board"
VERSION = 2

_KEYS = ("rules", "rows", "foundations", "stock", "waste", "face_down", "pass_number", "cells")


def write(board: Board) -> str:
    return json.dumps(record(board))


def record(board: Board) -> dict[str, object]:
    head = {"format": FORMAT, "version": VERSION, "number": portable_number(board.number)}
    return head | {key: getattr(board, key) for key in _KEYS} | {"rules": str(board.rules)}


def portable_number(number: int | str | None) -> int | str | None:
    """JavaScript would round a large number into another deal's, so those go as strings."""
    return str(number) if isinstance(number, int) and number >= 2**53 else number


def read(record: dict[str, Any]) -> Draft:
    _check_version(record)
    record = older.board_record(record)
    if absent := [key for key in _KEYS if key not in record]:
        raise BoardError(f"the JSON has no {', '.join(map(repr, absent))}")
    if type(number := record.get("number")) not in (int, str, type(None)):
        raise BoardError(f"'number' is a deal number or null, not {brief(number)}")
    rows, cells = list_of(list, record["rows"], "'rows'"), list_of(None, record["cells"], "'cells'")
    return Draft(
        rows=[_pile(row, f"row {n}") for n, row in enumerate(rows, 1)],
        face_down=list_of(int, record["face_down"], "'face_down'"),
        foundations=list_of(int, record["foundations"], "'foundations'"),
        cells=[None if name is None else _pile([name], "the cells")[0] for name in cells],
        stock=_pile(record["stock"], "the stock"),
        waste=_pile(record["waste"], "the waste"),
        named=_rules(record["rules"]),
        pass_number=record["pass_number"],
        number=number,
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


def _pile(names: object, where: str) -> list[str]:
    return [read_card(name, where) for name in list_of(str, names, where)]
