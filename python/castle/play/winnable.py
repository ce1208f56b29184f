"""Deals that are proved winnable: a fresh one, and the day's."""

from __future__ import annotations

import datetime as dt
import operator
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from castle.model.board import Board
from castle.model.deals import deal_seed
from castle.model.errors import BadValue, NoWinnableDeal, brief
from castle.model.fields import VALUES
from castle.model.moves import Move
from castle.model.presets import DEFAULT_GAME
from castle.model.rules import PRESETS, Rules
from castle.play.levels import LEVELS, Level, level_of
from castle.solving.limits import Limits, require_limits
from castle.solving.players import hardness
from castle.solving.result import Result, Verdict
from castle.solving.solver import solve

if TYPE_CHECKING:
    from threading import Event

MOST_SHUFFLES = 5_000
DAILY_LIMITS = (Limits(seconds=None), Limits(nodes=2_000_000_000, seconds=None, memory=4 * 2**30))
"""Tried in turn on a candidate for the daily board. They decide whether, never which."""


@dataclass(frozen=True, slots=True, repr=False)
class WinnableDeal:
    """A numbered deal, and the moves that win it."""

    board: Board
    moves: tuple[Move, ...]
    shuffles: int
    """How many deals were tried, this one included."""

    def __repr__(self) -> str:
        return (
            f"<WinnableDeal: {self.board.rules.title} {self.board.number}, "
            f"{len(self.moves)} moves, shuffle {self.shuffles}>"
        )


def winnable(
    rules: Rules | str = DEFAULT_GAME,
    seed: int | str | None = None,
    *,
    difficulty: Level | None = None,
    limits: Limits | None = None,
    cancel: Event | None = None,
) -> WinnableDeal:
    """Reshuffle until a win is proved within `Limits.DEALING`. A seed makes it repeatable.

    With a `difficulty`, deals of another level are skipped too. The node and memory limits apply
    to each deal, and a time limit to the whole call. Raises `NoWinnableDeal` if no shuffle gives
    one, if the time runs out, or once `cancel` is set.
    """
    rules, limits = Rules.named(rules), require_limits(limits, Limits.DEALING)
    if difficulty is not None and not (isinstance(difficulty, str) and difficulty in LEVELS):
        raise BadValue(f"difficulty must be easy, medium or hard, not {brief(difficulty)}")
    started, seconds = time.perf_counter(), limits.seconds
    for shuffles, board in _candidates(rules, f"winnable {_spell_seed(seed)}"):
        if seconds is not None:
            if (left := seconds - (time.perf_counter() - started)) <= 0:
                raise _none_found(rules, difficulty, f"{seconds:g} s")
            limits = replace(limits, seconds=left)
        result = _solve(board, limits, cancel)
        if result.verdict == Verdict.winnable and (
            difficulty is None or difficulty == level_of(rules, hardness(board))
        ):
            return WinnableDeal(board, result.moves, shuffles)
    raise _none_found(rules, difficulty)


def daily(
    rules: Rules | str = DEFAULT_GAME, date: dt.date | None = None, *, cancel: Event | None = None
) -> WinnableDeal:
    """The board of a day, today in UTC by default: the same everywhere and in every release.

    It is the first of the day's candidates that can be won. One that cannot be settled raises
    `NoWinnableDeal`: were it skipped, a stronger search would pick another board.
    """
    rules, day = Rules.named(rules), _utc_day(date)
    for shuffles, board in _candidates(rules, f"daily {day.isoformat()} {_spell_rules(rules)}"):
        for limits in DAILY_LIMITS:
            result = _solve(board, limits, cancel)
            if result.verdict != Verdict.unsettled:
                break
        else:
            raise NoWinnableDeal(
                f"the {rules.title} board of {day} is not known: it depends on deal "
                f"{board.number}, which the search could not settle within its {result.stopped_by}"
            )
        if result.verdict == Verdict.winnable:
            return WinnableDeal(board, result.moves, shuffles)
    raise _none_found(rules)


def _candidates(rules: Rules, label: str) -> Iterator[tuple[int, Board]]:
    """The deals that a label names. Frozen: any change here changes every daily board."""
    from hashlib import sha256

    for shuffle in range(1, MOST_SHUFFLES + 1):
        digest = sha256(f"{label} {shuffle}".encode(errors="surrogatepass")).digest()
        seed = 32_000 + int.from_bytes(digest, "big") % (10**12 - 32_000)
        yield shuffle, deal_seed(rules, "", seed)


def _spell_rules(rules: Rules) -> str:
    """Frozen too. Equal rules are spelled alike: as varying the first game that is dealt so."""
    first = next(preset for preset in PRESETS.values() if preset.dealing == rules.dealing)
    words = [first.name, rules.passes or 0, rules.empty_row, rules.draw, int(rules.worry_back)]
    for key in VALUES:
        is_spelled = key in ("passes", "empty_row", "draw", "worry_back")
        if not is_spelled and getattr(rules, key) != getattr(first, key):
            words.append(f"{key}={getattr(rules, key)}")
    return " ".join(map(str, words))


def _spell_seed(seed: int | str | None) -> str:
    if seed is None:
        return f"random {os.urandom(16).hex()}"
    if isinstance(seed, str):
        return f"text {seed}"
    if not hasattr(seed, "__index__"):
        raise TypeError(f"a seed is a whole number, a string or None, not {brief(seed)}")
    return f"number {operator.index(seed):x}"


def _utc_day(date: dt.date | None) -> dt.date:
    if date is None:
        return dt.datetime.now(dt.UTC).date()
    if not isinstance(date, dt.date):
        raise TypeError(f"the date must be a datetime.date or None, not {brief(date)}")
    if not isinstance(date, dt.datetime):
        return date
    if date.utcoffset() is None:
        raise BadValue("a datetime without a time zone names no UTC day; pass its .date()")
    return date.astimezone(dt.UTC).date()


def _solve(board: Board, limits: Limits, cancel: Event | None) -> Result:
    result = solve(board, limits, cancel=cancel)
    if cancel is not None and cancel.is_set():
        raise NoWinnableDeal("the search for a winnable deal was cancelled")
    return result


def _none_found(rules: Rules, level: Level | None = None, within: str = "") -> NoWinnableDeal:
    kind, effort = f"{level} deal" if level else "deal", within or f"{MOST_SHUFFLES:,} shuffles"
    return NoWinnableDeal(f"no {kind} of {rules.title} was proved winnable in {effort}")
