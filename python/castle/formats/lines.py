"""Says what kind of line each line of board text is, and cuts it into cells."""

from __future__ import annotations

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from castle.formats.draft import UNKNOWN_CARDS
from castle.model.cards import find_card


class Kind(Enum):
    BLANK = auto()
    DECORATION = auto()  # -----
    COMMENT = auto()  # # citadel 617
    PROSE = auto()  # My game from Tuesday
    FIELD = auto()  # Talon: 4H AC
    RULER = auto()  # 1 2 3 4 5 6 7 8
    CARDS = auto()  # Row 1: 7D QD
    DIGITS = auto()  # 031081054


class Cell(NamedTuple):
    text: str
    start: int
    """Its offset in the line."""
    slot: int
    """Its place among the line's cells, counting the empty ones."""


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str = ""
    """What follows the label."""
    label: str | None = None
    """A field's name or a row's number; "" for a bare colon."""
    cells: tuple[Cell, ...] = ()

    @property
    def where(self) -> str:
        return f"line {self.number}"


_FIELDS = {
    "foundations": "foundations?|founds?|decks?|home",
    "cells": "free ?cells?|fc|cells",
    "stock": "talon|stock",
    "waste": "waste",
    "game": "game|rules",
    "pass": "pass(?:[ _]number)?",
}
_FIELD = re.compile(
    r"[\s,;|]*(?:{})\b(?: *(?P<colon>[:=,;|\t]))?".format(
        "|".join(f"(?P<{name}>{spellings})" for name, spellings in _FIELDS.items())
    ),
    re.IGNORECASE,
)
_PILES = ("stock", "waste", "cells")
_ROW_WORD = r"(?:row|pile|column|col|stack|tableau|r|\#)"
_ROW_LABEL = re.compile(
    rf"""[\s,;|]* (?: (?:{_ROW_WORD}[ _]?)? (?P<number>[0-9]{{1,2}}) (?:\ *[:.)=]|(?=[\s,;|]|$))
                    | (?P<letter>[a-h]) [:.)]
                    | : )""",
    re.IGNORECASE | re.VERBOSE,
)
_RULER_CELL = re.compile(rf"(?:{_ROW_WORD}[ _]?)?([0-9]{{1,2}})\b:?", re.IGNORECASE)
_DELIMITER = "[\t,;|]"
_PIECE = re.compile(rf"{_DELIMITER}|[^\s,;|]+")
_CARD_SHAPE = re.compile(r"<?(?:[0-9]{1,2}|[ATJQK])[^0-9\s]>?", re.IGNORECASE)
_HOME = re.compile(r"([^-:=])[-:=](\w{1,2})")
_GAPS = frozenset({"-", "--", "---", ".", "..", "_", "__", "\u2013", "\u2014", "empty", "(empty)"})
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SPLIT_CARD = re.compile(r"\b(10|[2-9ATJQK]) ([♣♦♥♠♧♢♡♤])(?!\S*[-:=])", re.IGNORECASE)
# Quotes become spaces, which keeps columns aligned; what has no width is dropped.
_TIDY = str.maketrans("\"'\u201c\u201d\u2018\u2019", " " * 6, "\ufe0e\ufe0f\u200b\u200e\u200f\x1a")


def scan(number: int, raw: str) -> Line:
    if not raw.strip():
        return Line(number, Kind.BLANK)
    text = unicodedata.normalize("NFKC", COLOUR.sub("", raw)).translate(_TIDY).rstrip()
    text = _SPLIT_CARD.sub(r"\1\2", text)
    if re.match(r"\s*(#(?![0-9][:.)]|#\s+(##|<?\w\w\w?>?$))|//)", text):
        return Line(number, Kind.COMMENT, text.strip())
    if re.fullmatch(r"[\s,;|]*", text):
        return Line(number, Kind.BLANK)
    if re.fullmatch(r"\s*```[a-z]*", text) or (
        re.fullmatch(r"[-=+|:\s]*", text) and re.search("---|===", text)
    ):
        return Line(number, Kind.DECORATION)
    if re.fullmatch(r"[0-9\s,;]+", text) and len(digits := re.sub("[^0-9]", "", text)) > 20:
        return Line(number, Kind.DIGITS, digits)
    return _ruler(number, text) or _field(number, text) or _cards_or_prose(number, text)


def is_delimited(line: Line) -> bool:
    return re.search(_DELIMITER, line.text) is not None


def cell_names(line: Line) -> list[str]:
    """The card in each free cell of the line, or "" where it shows an empty one."""
    names = {cell.slot: cell.text for cell in line.cells}
    count = len(_cells(line.text.strip(" \t,;|"), keep_gaps=True))
    return [names.get(slot, "") for slot in range(max(count, max(names, default=-1) + 1))]


def foundation_top(text: str) -> tuple[int, int] | None:
    """The suit and rank that `H-2`, `H-0` or `2H` puts on top of a foundation."""
    if match := _HOME.fullmatch(text):
        suit, rank = match.groups()
        if rank == "0" and (ace := find_card(f"A{suit}")):
            return ace.suit, 0
        text = rank + suit
    card = find_card(text)
    return (card.suit, card.rank) if card else None


def card_count(line: Line) -> int:
    """About how many of the 52 cards the line accounts for."""
    if line.kind is Kind.DIGITS:
        return len(line.text) // 3
    if line.kind is Kind.FIELD and line.label == "foundations":
        tops = sorted(filter(None, (foundation_top(cell.text) for cell in line.cells)))
        return sum(dict(tops).values())
    return len(line.cells) if line.kind is Kind.CARDS or line.label in _PILES else 0


def _ruler(number: int, text: str) -> Line | None:
    marks = _RULER_CELL.findall(text)
    counts_up = len(marks) > 2 and marks in (_counting(0, len(marks)), _counting(1, len(marks)))
    if not counts_up or _RULER_CELL.sub("", text).strip(" \t,;|"):
        return None
    text = _RULER_CELL.sub(lambda match: "#" * len(match[0]), text)
    return Line(number, Kind.RULER, text, cells=_cells(text))


def _counting(first: int, length: int) -> list[str]:
    return [str(n) for n in range(first, first + length)]


def _field(number: int, text: str) -> Line | None:
    match = _FIELD.match(text)
    if not match:
        return None
    name = next(name for name in _FIELDS if match[name])
    rest = text[match.end() :].partition(" #")[0]
    cells = _cells(rest)
    if name == "game":  # "Game: 617" and "Game of the day" are titles.
        is_field = bool(match["colon"]) and not re.fullmatch(r"[\s#0-9]*", rest)
    elif name == "cells":  # "FreeCell, deal 617" is a title.
        is_field = _are_cards(cells) and bool(match["colon"] or rest)
    elif name == "pass":
        is_field = bool(match["colon"]) or rest.strip().isdecimal()
    else:
        is_field = bool(match["colon"]) or _are_cards(cells)
    return Line(number, Kind.FIELD, rest, name, cells) if is_field else None


def _cards_or_prose(number: int, text: str) -> Line:
    rest, label = re.sub(r"\s#(?!#).*", "", text), None
    if match := _ROW_LABEL.match(rest):
        letter = match["letter"]
        label = str("abcdefgh".find(letter.lower()) + 1) if letter else match["number"] or ""
        rest = " " * match.end() + rest[match.end() :]
    cells = _cells(rest)
    is_bare_number = label is not None and not cells and text.strip(" \t,;|").isdecimal()
    if _are_cards(cells) and not (is_bare_number and int(label or 0) > 8):
        return Line(number, Kind.CARDS, rest, label, cells)
    return Line(number, Kind.PROSE, text.strip())


def _are_cards(cells: tuple[Cell, ...]) -> bool:
    """Whether half the cells look like cards, so that a mistyped one is reported, not skipped."""
    alike = sum(
        bool(_CARD_SHAPE.fullmatch(text) or foundation_top(text))
        or text.strip("<>").upper() in UNKNOWN_CARDS
        for text, _, _ in cells
    )
    return 2 * alike >= len(cells)


def _cells(text: str, keep_gaps: bool = False) -> tuple[Cell, ...]:
    cells, slot, filled = [], 0, False
    for piece in _PIECE.finditer(text):
        if re.fullmatch(_DELIMITER, piece[0]):
            slot, filled = slot + (not filled), False
            continue
        if keep_gaps or piece[0].lower() not in _GAPS:
            cells.append(Cell(piece[0], piece.start(), slot))
        slot, filled = slot + 1, True
    return tuple(cells)
