"""What the readers of printouts have in common."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from castle.formats.draft import Draft
from castle.formats.spelling import read_card
from castle.model.errors import BoardError, brief

TALLEST = 60
"""More lines than any pile takes, so that a search for its end has a bound."""
CARD = "(?:10|[2-9ATJQK])[CDHS]"

Peek = Callable[[int], str]
"""A line by its distance from the first; empty past the end."""
Text = tuple[str, str]
"""Where a line is, and what it says."""


class Printout(NamedTuple):
    start: re.Pattern[str]
    """Its first line, stripped."""
    length: Callable[[Peek], int]
    """How many lines it has, or 0 if the lines after the first are not as the program prints."""
    read: Callable[[list[Text]], Draft]


def end_of(peek: Peek, start: int, pattern: str) -> int:
    """The first line from `start` on that is blank or not of this pattern."""
    ends = (
        at for at in range(start, start + TALLEST) if not re.fullmatch(pattern, peek(at).strip())
    )
    return next(ends, start + TALLEST)


def pile_of(where: str, names: str) -> list[str]:
    return [read_card(name, where) for name in names.split()]


def standing(line: Text, places: Sequence[int], by_end: bool = True) -> list[str | None]:
    """The word that ends, or starts, at each of these offsets. A full line needs no aligning."""
    where, text = line
    words = {m.end() if by_end else m.start(): m[0] for m in re.finditer(r"\+?[^\s+]+", text)}
    if len(words) == len(places):
        return list(words.values())
    if stray := [word for place, word in words.items() if place not in places]:
        raise BoardError(
            f"{where}: {brief(stray[0])} stands in no column; paste the board with its spacing"
        )
    return list(map(words.get, places))


def hanging(
    lines: Iterable[Text], places: Sequence[int], by_end: bool = True
) -> list[list[tuple[str, str]]]:
    """The words of each column from the top, each with where it is."""
    columns: list[list[tuple[str, str]]] = [[] for _ in places]
    for depth, line in enumerate(lines):
        for column, word in zip(columns, standing(line, places, by_end), strict=True):
            if word and len(column) < depth:
                raise BoardError(f"{line[0]}: {brief(word)} stands under a gap")
            column += [(word, line[0])] if word else []
    return columns


def ends_of(marks: str) -> list[int]:
    return [mark.end() for mark in re.finditer(r"\S+", marks)]
