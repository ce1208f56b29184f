"""The routes for the daily board."""

import asyncio
import datetime as dt
from collections import defaultdict
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

import castle
from castle import BadValue, Board, Move, NoWinnableDeal, Rules
from castle.web.accounts import ONE_DAY, Accounts, Player
from castle.web.bodies import DailyWin
from castle.web.players import player_of
from castle.web.searches import Searches
from castle.web.views import GAMES, Json, deal_view


def daily_routes(accounts: Accounts, searches: Searches, today: Callable[[], dt.date]) -> APIRouter:
    router = APIRouter()
    boards: dict[tuple[str, dt.date], Board | NoWinnableDeal] = {}
    finding: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def signed_in(request: Request) -> Player:
        if (player := player_of(request, accounts)) is None:
            raise HTTPException(401, "sign in to play the daily board")
        return player

    async def board_of(game: str, day: dt.date) -> Board:
        async with finding[game]:  # However many ask, it is searched for once.
            if (game, day) not in boards:
                try:  # With a time limit, a slow machine would have no board that day.
                    boards[game, day] = await searches.run(
                        lambda cancel: castle.daily(game, day, cancel=cancel).board, timed=False
                    )
                except NoWinnableDeal as error:
                    boards[game, day] = error
        if isinstance(board := boards[game, day], NoWinnableDeal):
            raise HTTPException(503, str(board))
        return board

    def view(player: Player, board: Board, day: dt.date) -> Json:
        return deal_view(board) | {
            "date": day.isoformat(),
            "won": accounts.has_won(player, board.rules.name, day),
            "streak": accounts.streak(player, today()),
        }

    @router.get("/daily")
    async def daily(player: Annotated[Player, Depends(signed_in)], game: str = GAMES[0]) -> Json:
        day = today()
        return await run_in_threadpool(view, player, await board_of(_game(game), day), day)

    @router.post("/daily")
    async def record_win(player: Annotated[Player, Depends(signed_in)], body: DailyWin) -> Json:
        # Yesterday's board still counts, for a game that was begun before midnight.
        now, game = today(), _game(body.game)
        day = {day.isoformat(): day for day in (now, now - ONE_DAY)}.get(body.date)
        if day is None:
            raise BadValue("only a win of today's or yesterday's board is recorded")
        board = await board_of(game, day)

        def record() -> Json:
            castle.verify(board, body.moves)
            accounts.record_win(player, game, day, map(Move.parse, body.moves))
            return view(player, board, day)

        return await run_in_threadpool(record)

    return router


def _game(name: str) -> str:
    game = str(Rules.named(name))
    if game not in GAMES:
        raise BadValue("there is a daily board for each game, but none for a variation")
    return game
