"""Puts the routes that any host answers on the server."""

import datetime as dt
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from castle import Rules
from castle.web.accounts import Account, Accounts
from castle.web.bodies import DailyWin
from castle.web.daily import Dailies
from castle.web.names import fold
from castle.web.players import account_of
from castle.web.routes import Route, routes
from castle.web.searches import Searches
from castle.web.table import games
from castle.web.views import Json

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _Host:
    request: Request

    async def work(self, task: Callable[..., T], *arguments: Any) -> T:
        return await run_in_threadpool(task, *arguments)

    async def search(self, key: Hashable, search: Callable[..., T], *, timed: bool = True) -> T:
        searches: Searches = self.request.app.state.searches
        return await searches.run(self.request, key, search, timed=timed)


def table_routes() -> APIRouter:
    router, offered = APIRouter(), games()

    def endpoint(route: Route) -> Callable[..., Awaitable[Json]]:
        async def answer(request: Request, body: Any) -> Json:
            return await route.answer(_Host(request), body)

        answer.__annotations__["body"] = route.takes  # FastAPI checks the body against it.
        return answer

    for name, route in routes().items():
        router.post(f"/{name}")(endpoint(route))

    @router.get("/games")
    async def listed() -> Json:
        return offered

    return router


def daily_routes(accounts: Accounts, today: Callable[[], dt.date]) -> APIRouter:
    router, dailies, first_game = APIRouter(), Dailies(), Rules.presets()[0].name

    async def signed_in(request: Request) -> Account:
        if (account := await account_of(request, accounts)) is None:
            raise HTTPException(401, "sign in to play the daily board")
        return account

    @router.get("/daily")
    async def daily(
        request: Request, account: Annotated[Account, Depends(signed_in)], game: str = first_game
    ) -> Json:
        return await dailies.deal(_Host(request), account, today(), game)

    @router.post("/daily")
    async def record_win(
        request: Request, account: Annotated[Account, Depends(signed_in)], body: DailyWin
    ) -> Json:
        if body.player is not None and fold(body.player) != fold(account.name):
            raise HTTPException(409, "that win belongs to another player")
        return await dailies.win(_Host(request), account, today(), body)

    return router
