"""The daily board, and the streak of whoever wins it."""

from __future__ import annotations

import datetime as dt
from collections.abc import Container, Iterable
from functools import partial
from typing import Protocol

import castle
from castle import BadValue, Board, Move, NoWinnableDeal, Rules
from castle.web.bodies import DailyWin
from castle.web.host import Host
from castle.web.numbers import daily_number
from castle.web.views import Json, deal_view

ONE_DAY = dt.timedelta(days=1)
MOST_DAYS_WAITED = 366


class Record(Protocol):
    """A player's wins, in an account or in their browser."""

    @property
    def name(self) -> str: ...

    async def wins(self) -> dict[dt.date, list[str]]: ...

    async def add(self, game: str, day: dt.date, moves: Iterable[Move]) -> None: ...


class Dailies:
    def __init__(self) -> None:
        self._boards: dict[tuple[str, dt.date], Board | NoWinnableDeal] = {}

    async def deal(self, host: Host, record: Record, today: dt.date, game: str) -> Json:
        return await _view(record, await self._board(host, _game(game), today), today, today)

    async def win(self, host: Host, record: Record, today: dt.date, body: DailyWin) -> Json:
        game = _game(body.game)
        # Yesterday's board still counts, for a game that was begun before midnight.
        days = (today - ago * ONE_DAY for ago in range(MOST_DAYS_WAITED if body.waited else 2))
        if (day := next((day for day in days if day.isoformat() == body.date), None)) is None:
            raise BadValue("a win counts only on the day of its board, or on the next")
        board = await self._board(host, game, day)
        await host.work(castle.verify, board, body.moves)
        await record.add(game, day, map(Move.parse, body.moves))
        return await _view(record, board, day, today)

    async def _board(self, host: Host, game: str, day: dt.date) -> Board:
        if (game, day) not in self._boards:
            try:  # With a time limit, a slow machine would have no board that day.
                search = partial(castle.daily, game, day)
                found = await host.search((game, day), search, timed=False)
                self._boards[game, day] = found.board
            except NoWinnableDeal as error:
                self._boards[game, day] = error
        if isinstance(board := self._boards[game, day], NoWinnableDeal):
            raise NoWinnableDeal(str(board))
        return board


async def standing(record: Record | None, today: dt.date) -> Json:
    wins = await record.wins() if record else {}
    return {
        "name": record and record.name,
        "streak": streak(wins, today),
        "today": today.isoformat(),
        "wins": {day.isoformat(): games for day, games in wins.items()},
    }


def streak(days: Container[dt.date], today: dt.date) -> int:
    """Days in a row with a win. Today does not break it while it lasts."""
    last, length = today if today in days else today - ONE_DAY, 0
    while last - length * ONE_DAY in days:
        length += 1
    return length


async def _view(record: Record, board: Board, day: dt.date, today: dt.date) -> Json:
    wins = await record.wins()
    return deal_view(board, daily_number(day)) | {
        "date": day.isoformat(),
        "player": record.name,
        "won": board.rules.name in wins.get(day, ()),
        "streak": streak(wins, today),
    }


def _game(name: str) -> str:
    rules = Rules.named(name)
    if rules.variations:
        raise BadValue("there is a daily board for each game, but none for a variation")
    return rules.name
