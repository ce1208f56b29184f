"""Finds the game, and the deal number, that a title mentions."""

from __future__ import annotations

import re
from collections.abc import Iterable

from castle.errors import BoardError, RulesError, brief
from castle.formats.draft import Asked, Draft
from castle.formats.lines import Kind, Line
from castle.rules import PRESETS, Rules

_GAME = re.compile(
    r"\b(?:{})\b".format("|".join(name.replace("-", "[-_ ]?") for name in PRESETS)),
)
_VARIATION = re.compile(
    r"\b(passes|empty[-_ ]row|draw|worry[-_ ]back) ?[ =:-] ?"
    r"([0-9]+|none|king|single|any|true|false)\b"
)
_OTHER_RULES = re.compile(
    r"\b(draws?|turn[- ]?(?:[13]|one|three)|pass(?:es)?|redeals?|worry|free ?cells?)\b"
)
_NUMBER = re.compile(r"[\s#/(),:]*(?:deal|game)?[\s#:]*((?:ms|solvitaire:)?[0-9]{1,21})[\s,;]*")


def read_titles(lines: Iterable[Line], draft: Draft, asked: Asked) -> None:
    """Set `draft.named` and `draft.number`. Words that hint at other rules are never skipped."""
    variations, last = [], None
    games = {str(draft.named): draft.named} if draft.named else {}
    for line in lines:
        text = " ".join(line.text.lower().replace("&", "and").split())
        names, spelled = _GAME.findall(text), _VARIATION.findall(text)
        rest = _VARIATION.sub("", _GAME.sub("", text))
        if (hint := _OTHER_RULES.search(rest)) and asked.rules is None:
            raise BoardError(
                f"{line.where}: {brief(hint[0])} suggests rules that cannot be read from "
                f"{brief(line.text)}; write a line such as 'Game: klondike draw=1', or name the game"
            )
        if draft.named is None:
            games |= {str(rules): rules for rules in map(Rules.named, names)}
        variations += [f"{field.replace(' ', '_')}={value}" for field, value in spelled]
        if names or spelled:
            last = line
        number = _NUMBER.fullmatch(rest)
        if names and number:
            draft.number = number[1]
        elif names and draft.named is None and asked.rules is None and rest.strip("#/(),:; "):
            draft.assumed.append(f"took the game from {line.where}, {brief(line.text)}")
        elif line.kind is Kind.PROSE and not names and not spelled:
            draft.assumed.append(f"skipped {line.where}, {brief(line.text)}")
    if last is None:
        return
    try:
        if len(games) > 1:
            raise RulesError(f"more than one game is named: {', '.join(games)}")
        draft.named = Rules.named(" ".join([next(iter(games), "beetle"), *variations]))
    except RulesError as error:
        if asked.rules is None:
            raise BoardError(f"{last.where}: {error}") from None
