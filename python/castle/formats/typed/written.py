"""Knows text that a program wrote, one row to a line, from text that a person typed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain

from castle.formats.draft import Asked, Draft
from castle.formats.lines import Kind, Line
from castle.model import presets
from castle.model.cards import ACE
from castle.model.rules import PRESETS
from castle.model.text import suggested_rules

_ROW = re.compile(r"<?(?:10|[2-9ATJQK])[CDHS]>?(?: <?(?:10|[2-9ATJQK])[CDHS]>?)*")
_HOMES = re.compile(r"(?: [CDHS]-(?:10|[02-9ATJQK]))+")
_SAVED = re.compile(
    r"\n*(?:Foundations:(?!.{3}0.{3}0.{3}0.{3}0) H-. C-. D-. S-.\n)?"
    r"(?:[2-9ATJQK][CDHS](?: [2-9ATJQK][CDHS])*\n){8}(?:Game: [a-z-]+\n)?\n*"
)
_FIRST_GAMES = (presets.BARE_WITHOUT_ACES, presets.BARE_WITH_ACES, presets.BARE_WITH_TWOS)


def is_from_a_program(lines: Sequence[Line]) -> bool:
    """Castle, PySolFC and the board makers of fc-solve all write like this."""
    heads = (line.head for line in lines if line.label in ("foundations", "cells"))
    margin = next((len(head) - len(head.lstrip()) for head in heads), 0)
    return all(
        line.label is None and _ROW.fullmatch(line.text.removeprefix(" " * margin))
        if line.kind is Kind.CARDS
        else line.kind is not Kind.RULER
        and (line.label != "foundations" or _HOMES.fullmatch(line.text))
        for line in lines
    )


def is_from_pysolfc(lines: Sequence[Line]) -> bool:
    """Its export has these short labels, and then a line for each row, blank if it is empty."""
    heads = [line.head.strip() for line in lines if line.label in ("foundations", "cells")]
    return heads in (["Founds:"], ["FC:"], ["Founds:", "FC:"]) and is_from_a_program(lines)


def is_saved(lines: Sequence[Line], draft: Draft, asked: Asked) -> bool:
    """Whether it is just what older releases wrote for a board, which never marked its rows."""
    if not _SAVED.fullmatch("".join(f"{line.head}{line.text}\n" for line in lines)):
        return False
    if not draft.foundations and all(seen.card.rank != ACE for seen in chain(*draft.rows)):
        return False
    unnamed = suggested_rules(False, draft.rows, draft.foundations or [0] * 4)
    games = [PRESETS[name] for name in _FIRST_GAMES]
    return draft.named != unnamed and (asked.rules or draft.named or unnamed) in games
