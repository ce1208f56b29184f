"""Takes a title apart: the games it names, their variations, deal numbers, and the rest."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from castle.model.rules import PRESETS
from castle.model.shuffles import SERIES

_VALUES: dict[str, Any] = {
    **{word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)},
    **{"single": 1, "threes": 3, "unlimited": None, "none": None, "true": True, "false": False},
}
_COUNT = "[0-9]|one|two|three|four|five|six"
_GAME = re.compile(rf"\b(?:{'|'.join('[- ]?'.join(n.replace('-', '')) for n in PRESETS)})(?![a-z])")
_SPELLED = re.compile(
    r"\b(rows|cells|build|passes|empty[- ]row|runs|draw|worry[- ]back) ?[ =:-] ?"
    r"([0-9]{1,10}|none|king|single|any|true|false|colou?r|suit|space)\b(?: cards?\b)?"
)
# Everyday words mean rules only in a title that has nothing else to say: not in "3 cards left".
EVERYDAY = [
    (field, re.compile(pattern))
    for field, pattern in (
        ("draw", rf"(?:\bdraw(?: ?count)?|(?<!\S)[-/](?:dc|d))[ =:-]*({_COUNT})\b(?: cards?\b)?"),
        ("draw", rf"\b({_COUNT}|single)[- ]cards?(?: draw)?\b|\bby (threes)\b"),
        ("passes", rf"\b({_COUNT}|single|unlimited)[- ]pass(?:es)?\b"),
        ("cells", rf"\b({_COUNT})[- ](?:free ?cells|free cell|cells?)\b"),
    )
]
_NUMBER = re.compile(
    rf"(?:#|(?<![\w:]))(?:{'|'.join(SERIES)[1:]})?[0-9]{{1,21}}(?:-[0-9]{{4,5}})*\b(?![-.:/][0-9])"
)
_FILLER = re.compile(
    r"\b(?:a|an|and|boards?|deals?|deck|exe|for|games?|in|is|my|no|number|of|patience|seed|"
    r"solitaire|solver|klondikesolver|the|this|with)\b|(?<!\S)/d\b|\W"
)
_OTHER_GAMES = "spider|yukon|canfield|whitehead|thumb and pouch|fortress|penguin|bakers dozen"
STOCK_HINTS = re.compile(
    rf"\b(?:{_OTHER_GAMES}|draw(?:s|ing)?|pass(?:es)?|redeals?|worry|vegas|casino|at a time|"
    r"(?:turn|flip)(?: over| up)?[ =:-]*(?:[13]|one|three)|deal[ -](?:one|three)|by ones)\b"
)
OPEN_HINTS = re.compile(
    rf"\b(?:{_OTHER_GAMES}|(?:free ?)?cells?|reserves?|kings? only|"
    r"(?:by|in|same).suit|worry.back)\b"
)
ANY_PATIENCE = re.compile(r"\b(?<!castle-)(?:solitaire|patience)\b")
VARIANT = re.compile(r"\b(?:relaxed|double)\b")
_FILE_NAME = re.compile(r"^\S+\.\w{1,10}: ")


class Title(NamedTuple):
    text: str
    names: list[str]
    spelled: list[tuple[str, Any]]
    everyday: list[tuple[str, Any]]
    numbers: list[str]
    rest: str
    """What is left when the others are taken out."""
    unread: str
    """The rest with its numbers, which a hint such as "turn 1" needs."""

    @property
    def says_more(self) -> bool:
        return bool(_FILLER.sub("", self.rest))


@lru_cache(maxsize=64)
def taken_apart(words: str) -> Title:
    text = " ".join(_FILE_NAME.sub("", words).lower().replace("_", " ").split())
    text = text.replace("&", "and")
    text = rest = re.sub(r"(?<=\w) s\b", "s", text.lstrip("/") if text[:2] == "//" else text)
    spelled = [
        (re.sub("[- ]", "_", key), _value(key, word)) for key, word in _SPELLED.findall(rest)
    ]
    rest, everyday = _SPELLED.sub(" ", rest), []
    for field, pattern in EVERYDAY:
        everyday += [(field, _value(field, m[m.lastindex or 0])) for m in pattern.finditer(rest)]
        rest = pattern.sub(" ", rest)
    numbers, unread, rest = _NUMBER.findall(rest), _GAME.sub(" ", rest), _NUMBER.sub(" ", rest)
    names, rest = _GAME.findall(rest), _GAME.sub(" ", rest)
    return Title(text, names, spelled, everyday, numbers, rest, unread)


def _value(field: str, word: str) -> Any:
    if word.isdecimal():
        return int(word)
    if field in ("runs", "build") or field.startswith("empty"):
        return word.replace("color", "colour")
    return _VALUES.get(word, word)
