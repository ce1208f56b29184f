"""Finds the game, its variations and the deal number in the words around a board.

Words that hint at rules are read or refused, never skipped.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from castle.formats import games
from castle.formats.draft import Asked, Draft, Guess
from castle.formats.lines import Kind, Line
from castle.formats.typed.fields import game_of
from castle.model.errors import BadValue, BoardError, RulesError, brief
from castle.model.rules import PRESETS, STOCK_VARIATIONS, Rules, check_values
from castle.model.shuffles import SERIES, join_number, split_number

_VALUES: dict[str, Any] = {
    **{word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)},
    **{"single": 1, "threes": 3, "unlimited": None, "none": None, "true": True, "false": False},
}
_COUNT = "[0-9]|one|two|three|four|five|six"
_GAME = re.compile(rf"\b(?:{'|'.join('[-_ ]?'.join(n.replace('-', '')) for n in PRESETS)})\b")
_SPELLED = re.compile(
    r"\b(rows|cells|build|passes|empty[-_ ]row|runs|draw|worry[-_ ]back) ?[ =:-] ?"
    r"([0-9]{1,10}|none|king|single|any|true|false|colou?r|suit|space)\b(?: cards?\b)?"
)
# Everyday words mean rules only in a title that has nothing else to say: not in "3 cards left".
_EVERYDAY = [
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
    r"solitaire|solver|klondikesolver|the|this|with)\b|(?<!\S)/d\b|[\W_]"
)
_OTHER_GAMES = "spider|yukon|canfield|whitehead|thumb and pouch|fortress|penguin|bakers dozen"
_STOCK_HINTS = re.compile(
    rf"\b(?:{_OTHER_GAMES}|draws?|turn[- ]?(?:[13]|one|three)|flip[- ]?[13]|pass(?:es)?|redeals?|"
    r"worry|vegas|casino)\b"
)
_OPEN_HINTS = re.compile(
    rf"\b(?:{_OTHER_GAMES}|(?:free ?)?cells?|kings? only|by suit|worry.back)\b"
)
_ANY_PATIENCE = re.compile(r"\b(?<!castle-)(?:solitaire|patience)\b")
_VARIANT = re.compile(r"\b(?:relaxed|double)\b")
_FILE_NAME = re.compile(r"^\S+\.\w{1,10}: ")


class _Title(NamedTuple):
    text: str
    names: list[str]
    spelled: list[tuple[str, Any]]
    everyday: list[tuple[str, Any]]
    numbers: list[str]
    rest: str
    """What is left when the others are taken out."""

    @property
    def says_more(self) -> bool:
        return bool(_FILLER.sub("", self.rest))


def names_a_game(line: Line) -> bool:
    return line.label == "game" or bool(_title(line).names)


def mentions_rules(line: Line) -> bool:
    title = _title(line)
    hints = _STOCK_HINTS, _OPEN_HINTS, _ANY_PATIENCE
    has_hint = any(pattern.search(title.rest) for pattern in hints)
    return names_a_game(line) or bool(title.spelled or title.everyday or has_hint)


def is_about_one_deal(line: Line) -> bool:
    return bool(_title(line).names and _title(line).numbers)


def read(lines: Sequence[Line], header: Sequence[Line], draft: Draft, asked: Asked) -> None:
    """Set what the titles say in `draft`. The header counts where the board names no game."""
    try:
        if header and draft.named is None:
            _inherit(header, draft, asked)
        _read(lines, draft, asked)
    except BoardError:
        if asked.rules is None:
            raise


def _inherit(header: Sequence[Line], draft: Draft, asked: Asked) -> None:
    said = Draft(rows=draft.rows, stock=draft.stock, waste=draft.waste)
    said.named = next((game_of(line) for line in header if line.label == "game"), None)
    _read(header, said, asked)
    needs_stock = said.named.has_stock if said.named else said.variations.keys() & STOCK_VARIATIONS
    if (said.named or said.variations) and bool(needs_stock) == games.shows_stock(draft):
        draft.named, draft.variations = said.named, said.variations
        draft.is_game_assumed = said.is_game_assumed
        draft.guesses += said.guesses
        draft.notes.append(f"took the rules from {header[0].where}, for each board that names none")


def _read(lines: Sequence[Line], draft: Draft, asked: Asked) -> None:
    titles = [(line, _title(line)) for line in lines if line.kind in (Kind.PROSE, Kind.COMMENT)]
    named = {Rules.named(name) for _, title in titles for name in set(title.names)}
    is_named = bool(draft.named or named)
    has_stock = games.has_stock(draft, asked)
    is_clear = is_named or any(dict(t.spelled + t.everyday).get("draw") for _, t in titles)
    variations: dict[str, Any] = {}
    where = ""
    for line, title in titles:
        everyday = [(k, v) for k, v in title.everyday if (k in STOCK_VARIATIONS) == has_stock]
        if asked.rules is None:
            _refuse_hints(line, title, has_stock, is_clear, bool(everyday))
        for field, value in title.spelled + everyday:
            if variations.setdefault(field, value) != value:
                raise BoardError(f"{line.where}: {field} is given twice, in different ways")
        if title.names or title.spelled or everyday:
            where = line.where
            _take_number(line, title, draft, asked, has_stock and "draw" not in variations)
            if title.says_more and asked.rules is None and draft.named is None:
                draft.is_game_assumed = True
                taken = f"{line.where}, {brief(line.text)}, says no more about the rules"
                draft.guesses.append(Guess(taken, games.NAME_THE_GAME))
        elif line.kind is Kind.PROSE:
            draft.notes.append(f"skipped {line.where}, {brief(line.text)}")
    try:
        _take_rules(named, variations, draft)
    except RulesError as error:
        raise BoardError(f"{where}: {error}") from None


def _take_rules(named: set[Rules], variations: dict[str, Any], draft: Draft) -> None:
    if draft.named is None and len(named) > 1:
        raise RulesError(f"more than one game is named: {', '.join(sorted(map(str, named)))}")
    if draft.named and (others := {rules.name for rules in named} - {draft.named.name}):
        draft.notes.append(f"the game is {draft.named}, though a title names {min(others)}")
    if base := draft.named or next(iter(named), None):
        draft.named = Rules.named(base, **variations)
    else:
        check_values(variations)
        draft.variations |= variations


def _take_number(line: Line, title: _Title, draft: Draft, asked: Asked, needs_draw: bool) -> None:
    if len(title.numbers) != 1 or title.says_more:
        return
    is_bare = not re.search(r"#|\b(?:deal|game|number|no|seed)\b", title.text)
    if needs_draw and is_bare and title.numbers == ["1"] and asked.rules is None:
        raise _unreadable(line, "1")  # "Klondike 1" is as likely to give the draw as the deal.
    with suppress(BadValue):
        draft.number = join_number(*split_number(title.numbers[0]))


def _refuse_hints(line: Line, title: _Title, has_stock: bool, is_clear: bool, loose: bool) -> None:
    hint = (_STOCK_HINTS if has_stock else _OPEN_HINTS).search(title.rest)
    if title.names:
        hint = hint or _VARIANT.search(title.rest)
    if has_stock and not is_clear:
        hint = hint or _ANY_PATIENCE.search(title.rest)
    if loose and title.says_more:
        hint = hint or next(filter(None, (x.search(title.text) for _, x in _EVERYDAY)), None)
    if hint:
        raise _unreadable(line, hint[0])


def _unreadable(line: Line, hint: str) -> BoardError:
    return BoardError(
        f"{line.where}: {brief(hint)} suggests rules that cannot be read from {brief(line.text)}; "
        "give the rules, or put a line like 'Game: klondike draw=1' in its place"
    )


def _title(line: Line) -> _Title:
    return _taken_apart(line.text if line.kind in (Kind.PROSE, Kind.COMMENT) else "")


@lru_cache(maxsize=64)
def _taken_apart(words: str) -> _Title:
    text = " ".join(_FILE_NAME.sub("", words).lower().replace("&", "and").split())
    text = rest = re.sub(r"(?<=\w) s\b", "s", text.lstrip("/") if text[:2] == "//" else text)
    spelled = [
        (re.sub("[- ]", "_", key), _value(key, word)) for key, word in _SPELLED.findall(rest)
    ]
    rest, everyday = _SPELLED.sub(" ", rest), []
    for field, pattern in _EVERYDAY:
        everyday += [(field, _value(field, m[m.lastindex or 0])) for m in pattern.finditer(rest)]
        rest = pattern.sub(" ", rest)
    numbers, rest = _NUMBER.findall(rest), _NUMBER.sub(" ", rest)
    return _Title(text, _GAME.findall(rest), spelled, everyday, numbers, _GAME.sub(" ", rest))


def _value(field: str, word: str) -> Any:
    if word.isdecimal():
        return int(word)
    if field in ("runs", "build") or field.startswith("empty"):
        return word.replace("color", "colour")
    return _VALUES.get(word, word)
