"""The page knows a board by its number. A daily board that is built has none, so it gets one."""

from __future__ import annotations

import datetime as dt
from contextlib import suppress
from functools import lru_cache

import castle
from castle import Board, Rules
from castle.play.winnable import is_searched

_DAILY = "daily:"


def daily_number(day: dt.date) -> str:
    return f"{_DAILY}{day}"


@lru_cache(maxsize=256)  # Each move asks again.
def board_numbered(rules: str, number: str) -> Board:
    day = None
    if number.startswith(_DAILY) and not is_searched(Rules.named(rules)):
        with suppress(ValueError):  # Then it is refused as a deal number.
            day = dt.date.fromisoformat(number.removeprefix(_DAILY))
    return castle.daily(rules, day).board if day else castle.deal(rules, number)
