"""Hands each board of a text to the reader of its format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from castle.formats import native, printouts, records, solvitaire, typed
from castle.formats.draft import Asked, Draft, Reading
from castle.formats.finishing import finish
from castle.formats.lines import Kind, Line
from castle.formats.scanning import Scanner
from castle.formats.sharing import Part, share
from castle.formats.source import whole
from castle.formats.splitting import WHOLE_BOARDS, split
from castle.formats.typed import fields, titles
from castle.model.errors import BadValue, BoardError
from castle.model.rules import Rules

_NOTHING = Part([], [], [])


def asked_for(rules: Rules | str | None, strict: bool = False) -> Asked:
    return Asked(None if rules is None else Rules.named(rules), strict=strict)


def read_one(lines: Iterable[str], asked: Asked) -> Reading:
    parts = share(split(Scanner(whole(lines)).lines()))
    reading = _read(next(parts, _NOTHING), asked)
    if other := next(parts, None):
        first = next(line for line in other.lines if line.kind is not Kind.BLANK)
        raise BoardError(f"{first.where}: expected one board, but more follows the first")
    return reading


def read_all(lines: Iterable[str], asked: Asked) -> Iterator[Reading | BadValue]:
    """Each board, or what is wrong with it. Text that is too large or too deep raises."""
    scanner = Scanner(lines)
    parts = share(split(scanner.lines()))
    part: Part | None = next(parts, _NOTHING)
    while part is not None:
        try:
            yield _read(part, asked)
            scanner.found_a_board()
        except BadValue as error:
            yield error
        part = next(parts, None)


def _read(part: Part, asked: Asked) -> Reading:
    board = next((line for line in part.lines if line.kind in WHOLE_BOARDS), None)
    if board is None:
        draft = typed.read(part.lines, part.header, asked)
    else:
        draft = _read_whole(board, asked)
        around = [line for line in part.lines if line is not board]
        fields.read_beside(board, around, draft)
        titles.read(around, part.header, draft, asked)
    draft.notes += part.notes
    return finish(draft, asked)


def _read_whole(board: Line, asked: Asked) -> Draft:
    if board.kind is Kind.PRINTOUT:
        return printouts.read(board)
    record = records.load_object(board.text, board.number)
    if "format" in record:
        return native.read(record)
    if solvitaire.ROWS in record:
        return solvitaire.read(record, board.text, asked)
    raise BoardError(
        f"there are no cards: the JSON has neither castle's 'format' nor {solvitaire.ROWS!r}"
    )
