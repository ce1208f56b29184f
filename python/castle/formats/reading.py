"""Hands each board of a text to the reader of its format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from castle.formats import native, records, solvitaire, typed
from castle.formats.draft import Asked, Reading
from castle.formats.finishing import finish
from castle.formats.lines import Line
from castle.formats.source import check_size
from castle.formats.splitting import Json, split
from castle.model.errors import BadValue, BoardError
from castle.model.rules import Rules


def asked_for(rules: Rules | str | None) -> Asked:
    return Asked(None if rules is None else Rules.named(rules))


def read_one(lines: Iterable[str], asked: Asked) -> Reading:
    first, *others = list(islice(split(whole(lines)), 2)) or [[]]
    reading = _read(first, asked)
    if others:
        line = others[0].first_line if isinstance(others[0], Json) else others[0][0].number
        raise BoardError(f"line {line}: expected one board, but more follows the first")
    return reading


def read_all(lines: Iterable[str], asked: Asked) -> Iterator[Reading | BadValue]:
    """Each board, or what is wrong with it. Text that is too large or too deep raises."""
    parts = split(lines)
    part: Json | list[Line] | None = next(parts, [])
    while part is not None:
        try:
            yield _read(part, asked)
        except BadValue as error:
            yield error
        part = next(parts, None)


def whole(lines: Iterable[str]) -> list[str]:
    """All the lines, unless they are too many for one board."""
    taken, size = [], -1
    for line in lines:
        size += len(line) + 1
        check_size(size)
        taken.append(line)
    return taken


def _read(part: Json | list[Line], asked: Asked) -> Reading:
    if not isinstance(part, Json):
        return finish(typed.read(part, asked), asked)
    record = records.load_object(part.text, part.first_line)
    if "format" in record:
        return finish(native.read(record), asked)
    if solvitaire.ROWS in record:
        return finish(solvitaire.read(record, part.text, asked), asked)
    raise BoardError(
        f"there are no cards: the JSON has neither castle's 'format' nor {solvitaire.ROWS!r}"
    )
