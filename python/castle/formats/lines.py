"""Says what kind of line each line of board text is, and cuts it into words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from castle.formats.draft import Seen
from castle.formats.spelling import (
    PICTURES,
    UNKNOWN_CARDS,
    foundation_top,
    read_card,
    spelled_card,
)
from castle.model.cards import DECK

LONGEST_LINE = 2000
"""No line of a board is longer, so no more of one is cut into words."""


class Kind(Enum):
    BLANK = auto()
    DECORATION = auto()  # -----
    COMMENT = auto()  # # citadel 617
    PROSE = auto()  # My game from Tuesday
    FIELD = auto()  # Talon: 4H AC
    RULER = auto()  # 1 2 3 4 5 6 7 8
    CARDS = auto()  # Row 1: 7D QD
    DIGITS = auto()  # 031081054
    JSON = auto()  # This and the next are a whole board, on any number of lines.
    PRINTOUT = auto()


class Word(NamedTuple):
    text: str
    start: int
    """Its offset in the line."""
    slot: int
    """Its place in the line, counting the marked gaps."""


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str = ""
    """What follows the label."""
    label: str | None = None
    """A field's name, a printout's name, or a row's number; "" for a bare colon."""
    words: tuple[Word, ...] = ()
    slots: int = 0
    """How many words and marked gaps it has."""
    head: str = ""
    """A field's label as it was written."""

    @property
    def where(self) -> str:
        return f"line {self.number}"

    @property
    def cards(self) -> list[Seen]:
        return [read_card(word.text, self.where) for word in self.words]


_FIELDS = {
    "foundations": "foundations?|founds?|home",
    "deck": "decks?",
    "cells": "free ?cells?|fc|cells",
    "stock": "talon|stock",
    "waste": "waste",
    "game": "game|rules",
    "deal": "deal",
    "pass": "pass(?:[ _]number)?",
}
_FIELD = re.compile(
    r"[\s,;|]*(?:{})\b(?: *(?P<colon>[:=,;|\t]))?".format(
        "|".join(f"(?P<{name}>{spellings})" for name, spellings in _FIELDS.items())
    ),
    re.IGNORECASE,
)
_ROW_WORD = r"(?:row|pile|column|col|stack|tableau|r|\#)"
_ROW_LABEL = re.compile(
    rf"""[\s,;|]* (?: (?:{_ROW_WORD}[ _]?)? (?P<number>[0-9]{{1,2}}) (?:\ *[:.)=]|(?=[\s,;|]|$))
                    | (?P<letter>[a-j]) [:.)]
                    | : )""",
    re.IGNORECASE | re.VERBOSE,
)
_RULER_MARK = re.compile(rf"(?:(?:{_ROW_WORD}|c)[ _]?)?([0-9]{{1,2}})\b:?", re.IGNORECASE)
_DELIMITERS = "\t,;|"
_PIECE = re.compile(rf"[{_DELIMITERS}]|<?[{PICTURES}]>?|[^\s,;|{PICTURES}]+")
_CARD_SHAPE = re.compile(r"<?(?:[0-9]{1,2}|[ATJQK])[^0-9\s]>?|[^-:=][-:=]\w\w?", re.IGNORECASE)
_GAPS = frozenset({"-", "--", "---", ".", "..", "_", "__", "\u2013", "\u2014", "empty", "(empty)"})
_COMMENT = re.compile(r"\s*(#(?![0-9]{1,2}[:.)]|#\s+(##|<?\w\w\w?>?$))|//)")
_SPLIT_CARD = re.compile(r"(?<![♣♦♥♠♧♢♡♤])\b(10|[2-9ATJQK]) ([♣♦♥♠♧♢♡♤])(?![\w:=-])", re.I)
_DIGITS = re.compile(f"(?<![0-9])[0-9]{{{3 * len(DECK)}}}(?![0-9])|[0-9]{{40,}}")
# Quotes become spaces, which keeps columns aligned; what has no width is dropped.
_TIDY = str.maketrans("\"'\u201c\u201d\u2018\u2019", " " * 6, "\ufe0e\ufe0f\u200b\u200e\u200f\x1a")


def scan(number: int, raw: str) -> list[Line]:
    """The line, or two if it has words beside a string of digits: those come first, as a title."""
    if len(raw) > LONGEST_LINE:
        raw = " ".join(raw.split()).rstrip(" ,;|")
    text = raw[:LONGEST_LINE]
    if not text.isascii():
        text = _SPLIT_CARD.sub(r"\1\2", _plain(text))
    text = text.translate(_TIDY).rstrip()
    if not text.strip(" \t,;|"):
        return [Line(number, Kind.BLANK)]
    if _COMMENT.match(text):
        return [Line(number, Kind.COMMENT, text.strip())]
    if re.fullmatch(r"\s*```[a-z]*|(?=.*(---|===))[-=+|:\s]*", text):
        return [Line(number, Kind.DECORATION)]
    if digits := _DIGITS.search(text):
        words = f"{text[: digits.start()]} {text[digits.end() :]}".strip(" \t,;|")
        if re.search("[^0-9 \t,;]", words) or len(digits[0]) == 3 * len(DECK):
            title = [Line(number, Kind.COMMENT, words)] if words else []
            return [*title, Line(number, Kind.DIGITS, digits[0])]
    if re.fullmatch(r"[0-9\s,;]+", text) and len(joined := re.sub("[^0-9]", "", text)) > 20:
        return [Line(number, Kind.DIGITS, joined)]
    return [_ruler(number, text) or _field(number, text) or _cards_or_prose(number, text)]


def _plain(text: str) -> str:
    """Without wide or other special forms of letters, some of which unfold into many."""
    return unicodedata.normalize("NFKC", text)[:LONGEST_LINE].translate(_TIDY)


def of_cards(lines: Iterable[Line]) -> list[Line]:
    """The lines that are rows, or parts of columns."""
    return [line for line in lines if line.kind is Kind.CARDS]


def is_delimited(line: Line) -> bool:
    return any(delimiter in line.text for delimiter in _DELIMITERS)


def card_count(line: Line) -> int:
    """About how many of the 52 cards the line accounts for."""
    if line.kind is Kind.CARDS or line.label in ("stock", "waste", "cells"):
        return len(line.words)
    if line.kind in (Kind.JSON, Kind.PRINTOUT):
        return len(DECK)
    if line.label in ("foundations", "deck"):
        tops = sorted(filter(None, (foundation_top(word.text) for word in line.words)))
        return sum(dict(tops).values())
    return len(line.text) // 3 if line.kind is Kind.DIGITS else 0


def _ruler(number: int, text: str) -> Line | None:
    marks = list(map(int, _RULER_MARK.findall(text)))
    counts_up = len(marks) > 2 and marks[0] < 2 and marks == [*range(marks[0], marks[-1] + 1)]
    if not counts_up or _RULER_MARK.sub("", text).strip(" \t,;|"):
        return None
    text = _RULER_MARK.sub(lambda match: "#" * len(match[0]), text)
    return Line(number, Kind.RULER, text, None, *_words(text))


def _field(number: int, text: str) -> Line | None:
    match = _FIELD.match(text)
    if not match:
        return None
    name = next(name for name in _FIELDS if match[name])
    rest = text[match.end() :].partition(" #")[0]
    words, slots = _words(rest)
    if name == "game":  # "Game: 617" and "Game of the day" are titles.
        is_field = bool(match["colon"]) and not re.fullmatch(r"[\s#0-9-]*", rest)
    elif name == "deal":  # So are "Deal 7" and "Deal: Klondike 7".
        is_field = match["colon"] == ":" and bool(re.fullmatch(r"\s*[a-z:-]*[0-9]+\s*", rest))
    elif name == "pass":
        is_field = bool(match["colon"]) or rest.strip().isdecimal()
    elif name == "cells":  # So are "FreeCell", "FreeCell, deal 617" and "Cells: 2".
        is_field = _are_cards(words) and bool(match["colon"] in (":", "=") or slots)
    else:
        is_field = bool(match["colon"]) or _are_cards(words)
    if name == "deck" and _is_a_stock(words):
        name = "stock"
    return Line(number, Kind.FIELD, rest, name, words, slots, match[0]) if is_field else None


def _is_a_stock(words: tuple[Word, ...]) -> bool:
    """`Deck:` is fc-solve's old name for the foundations, and many people's for the stock."""
    cards = {card for word in words if (card := spelled_card(word.text))}
    tops = {card.suit: card.rank for card in sorted(cards, key=DECK.index)}
    return len(tops) < len(cards) != sum(tops.values())


def _cards_or_prose(number: int, text: str) -> Line:
    rest, label = re.sub(r"\s#(?!#).*", "", text), None
    if match := _ROW_LABEL.match(rest):
        letter = match["letter"]
        label = str(ord(letter.lower()[0]) - ord("a") + 1) if letter else match["number"] or ""
        rest = " " * match.end() + rest[match.end() :]
    words, slots = _words(rest)
    is_bare_number = label is not None and not words and text.strip(" \t,;|").isdecimal()
    if _are_cards(words) and not (is_bare_number and int(label or 0) > 8):
        return Line(number, Kind.CARDS, rest, label, words, slots)
    return Line(number, Kind.PROSE, text.strip())


def _are_cards(words: tuple[Word, ...]) -> bool:
    """Whether half the words look like cards, so that a mistyped one is reported, not skipped."""
    return 2 * sum(_likeness(word.text) for word in words) >= len(words)


@lru_cache(maxsize=1024)
def _likeness(text: str) -> float:
    if _CARD_SHAPE.fullmatch(text) and (text[1] not in "-:=" or foundation_top(text)):
        return 1
    if text.strip("<>").upper() in UNKNOWN_CARDS:
        return 1
    return 0.9 if spelled_card(text.strip("<>")) else 0  # Less, as "St" and "da" are words too.


def _words(text: str) -> tuple[tuple[Word, ...], int]:
    """The words, and the slots up to the last word or written gap."""
    words, slot, slots, is_filled = [], 0, 0, False
    for piece in _PIECE.finditer(text):
        if piece[0] in _DELIMITERS:
            slot, is_filled = slot + (not is_filled), False
            continue
        if piece[0].lower() not in _GAPS:
            words.append(Word(piece[0], piece.start(), slot))
        slots = slot = slot + 1
        is_filled = True
    return tuple(words), slots
