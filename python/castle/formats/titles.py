"""Finds the game, and the deal number, that a title mentions."""

from __future__ import annotations

import re
from collections.abc import Sequence

from castle.formats import games as choosing
from castle.formats.draft import Asked, Draft
from castle.formats.lines import Kind, Line
from castle.model.errors import BoardError, RulesError, brief
from castle.model.presets import BARE_WITH_STOCK
from castle.model.rules import PRESETS, Rules

_GAME = re.compile(
    r"\b(?:{})\b".format("|".join("[-_ ]?".join(name.replace("-", "")) for name in PRESETS)),
)
_VARIATION = re.compile(
    r"\b(passes|empty[-_ ]row|draw|worry[-_ ]back|rows|cells|build|runs) ?[ =:-] ?"
    r"([0-9]+|none|king|single|any|true|false|colou?r|suit|space)\b"
)
_FREE_CELLS = re.compile(r"\bfree ?cells?\b")
_STOCK_RULES = re.compile(r"\b(draws?|turn[- ]?([13]|one|three)|pass(es)?|redeals?|worry)\b")
_NUMBER = re.compile(r"(?:deal|game)?[ #:]*((?:ms|solvitaire:)?[0-9]{1,21})")


def mentions_rules(line: Line) -> bool:
    return any(pattern.search(_tidy(line)) for pattern in (_GAME, _VARIATION, _STOCK_RULES))


def read_titles(lines: Sequence[Line], draft: Draft, asked: Asked) -> None:
    """Set `draft.named` and `draft.number`. Words that hint at other rules are never skipped."""
    games = {draft.named} if draft.named else set()
    variations, where = [], None
    for line in lines:
        names, spelled = _GAME.findall(_tidy(line)), _VARIATION.findall(_tidy(line))
        rest = _VARIATION.sub("", _GAME.sub("", _tidy(line))).strip("#/(),:; ")
        if asked.rules is None:
            _refuse_hints(line, rest, choosing.has_stock(draft, asked))
        if draft.named is None:
            games.update(map(Rules.named, set(names)))
        variations += [f"{field.replace(' ', '_')}={value}" for field, value in spelled]
        if names or spelled:
            where = line.where
            if number := _NUMBER.fullmatch(rest):
                draft.number = number[1]
            elif rest and asked.rules is None:
                draft.assumed.append(f"looked for the game in {where}, {brief(line.text)}")
        elif line.kind is Kind.PROSE:
            draft.assumed.append(f"skipped {line.where}, {brief(line.text)}")
    try:
        if where:
            draft.named = _one_game(games, variations)
    except RulesError as error:
        if asked.rules is None:
            raise BoardError(f"{where}: {error}") from None


def _tidy(line: Line) -> str:
    return " ".join(line.text.lower().replace("&", "and").replace("baker s", "bakers").split())


def _refuse_hints(line: Line, words: str, has_stock: bool) -> None:
    if hint := (_STOCK_RULES if has_stock else _FREE_CELLS).search(words):
        raise BoardError(
            f"{line.where}: {brief(hint[0])} suggests rules that cannot be read from "
            f"{brief(line.text)}; put a line like 'Game: klondike draw=1' in its place"
        )


def _one_game(games: set[Rules], variations: list[str]) -> Rules:
    if len(games) > 1:
        raise RulesError(f"more than one game is named: {', '.join(sorted(map(str, games)))}")
    return Rules.named(" ".join([str(games.pop()) if games else BARE_WITH_STOCK, *variations]))
