"""Answers the page from a worker in the player's own browser, one question at a time."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from castle import Move
from castle.web.bodies import DailyWin
from castle.web.daily import Dailies, standing
from castle.web.host import STATUSES, detail
from castle.web.routes import routes
from castle.web.table import games
from castle.web.views import Json

T = TypeVar("T")

_ROUTES, _DAILIES = routes(), Dailies()


class _Stopped(Exception):
    pass


@dataclass(slots=True)
class _Host:
    is_set: Callable[[], bool]
    """Whether the page wants the search stopped. Once true, it stays so."""

    async def work(self, task: Callable[..., T], *arguments: Any) -> T:
        return task(*arguments)

    async def search(self, key: Hashable, search: Callable[..., T], *, timed: bool = True) -> T:
        try:
            return search(cancel=self)
        finally:
            if self.is_set():  # Whatever it gave or raised says nothing of the board.
                raise _Stopped


@dataclass(slots=True)
class _Record:
    """The wins that the page keeps, each a `game` and a `date`."""

    won: list[Json]
    name = "you"

    async def wins(self) -> dict[dt.date, list[str]]:
        wins: dict[dt.date, list[str]] = {}
        for win in self.won:
            wins.setdefault(dt.date.fromisoformat(win["date"]), []).append(win["game"])
        return wins

    async def add(self, game: str, day: dt.date, moves: Iterable[Move]) -> None:
        self.won.append({"game": game, "date": day.isoformat()})


def answer(question: str, is_stopped: Callable[[], bool]) -> str:
    """JSON with the `status` and the `answer` that the server would give; `null` if stopped."""
    try:
        _answer(_Host(is_stopped), **json.loads(question)).send(None)
    except StopIteration as done:  # Nothing here waits, so one step ends the coroutine.
        return json.dumps({"status": 200, "answer": done.value})
    except _Stopped:
        return "null"
    except MemoryError:
        return _refusal(503, "the solver ran out of memory")
    except tuple(STATUSES) as error:
        status = next(n for kind, n in STATUSES.items() if isinstance(error, kind))
        return _refusal(status, detail(error))
    raise AssertionError("a route waited for something other than its host")


async def _answer(
    host: _Host, route: str, query: Json, body: Json | None, today: str, won: list[Json]
) -> Json:
    record, day = _Record(won), dt.date.fromisoformat(today)
    if body and "moves" in body:  # A damaged save may hold anything, and no pydantic checks it.
        body["moves"] = list(map(str, body["moves"]))
    match route:
        case "games":
            return games()
        case "wins":
            return await standing(record, day)
        case "daily" if body:
            return await _DAILIES.win(host, record, day, DailyWin(**body))
        case "daily":
            return await _DAILIES.deal(host, record, day, **query)
    return await _ROUTES[route].answer(host, _ROUTES[route].takes(**body or {}))


def _refusal(status: int, reason: str) -> str:
    return json.dumps({"status": status, "answer": {"detail": reason}})
