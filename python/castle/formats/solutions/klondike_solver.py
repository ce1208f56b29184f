"""Klondike-Solver's moves: `DR2` draws twice, `NEW` redeals, `W5`, `57-2`, `3C`, and `F3` flips."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from castle.formats.solutions.steps import Step, Texts, Unreadable, bare
from castle.model.cards import SUITS
from castle.model.moves import DRAW, FOUNDATION, REDEAL, WASTE, Move, Place

_WORD = re.compile(r"DR([12]?[0-9])|([1-7WCDSH])([1-7CDSH])(?:-([1-9]|1[0-3]))?|NEW|F[1-7]")
_BEFORE_THE_MOVES = re.compile(r"(?:Minimal solution|Solved) in [0-9]+ moves\.|-{10}")


def read(texts: Texts) -> Iterator[Move | Step]:
    starts = [at + 1 for at, (_, text) in enumerate(texts) if _BEFORE_THE_MOVES.match(text)]
    for number, text in bare(texts[max(starts, default=0) :]):
        for word in re.findall(r"[^\s,;]+", text):
            if (steps := _steps(word.upper())) is None:
                raise Unreadable(number, word, "DR2, NEW, W5, 57-2, 3C or F3")
            yield from steps


@lru_cache(maxsize=1024)
def _steps(word: str) -> tuple[Move | Step, ...] | None:
    match = _WORD.fullmatch(word)
    if not match:
        return None
    draws, source, target, length = match.groups()
    if source:
        suit = next((SUITS.index(mark) for mark in (source, target) if mark in SUITS), None)
        return (Step(word, _place(source), _place(target), int(length or 1), suit),)
    return (REDEAL,) if word == "NEW" else (DRAW,) * int(draws or 0)  # Our cards flip themselves.


def _place(mark: str) -> Place:
    return int(mark) if mark.isdecimal() else WASTE if mark == "W" else FOUNDATION
