"""The routes that ask the solver about a position."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from threading import Event, Lock
from typing import TypeVar

from fastapi import APIRouter, Request

import castle
from castle import BadValue, Board, Game, Hint, Limits, Verdict
from castle.web.bodies import Position
from castle.web.searches import Searches
from castle.web.views import Json, move_view

T = TypeVar("T")

MOST_KEPT_GAMES = 128
MOST_USES = 300
WARNING_LIMITS = replace(Limits.HINT, seconds=1.0)  # The player's move is waiting on it.


def advice_routes(searches: Searches) -> APIRouter:
    router, plans = APIRouter(), _Plans()

    async def ask(request: Request, body: Position, question: Callable[[Position, Event], T]) -> T:
        key = question, body.rules, body.number, *body.moves
        return await searches.run(request, key, lambda cancel: question(body, cancel))

    @router.post("/hint")
    async def hint(request: Request, body: Position) -> Json:
        found = await ask(request, body, plans.hint)
        return {"verdict": found.verdict, "move": found.move and move_view(found.move)}

    @router.post("/solution")
    async def solution(request: Request, body: Position) -> Json:
        found = await ask(request, body, plans.hint)
        return {"verdict": found.verdict, "moves": list(map(str, found.moves))}

    @router.post("/rewind")
    async def rewind(request: Request, body: Position) -> Json:
        return {"moves_kept": await ask(request, body, _moves_kept)}

    @router.post("/review")
    async def review(request: Request, body: Position) -> Json:
        return await ask(request, body, _review)

    @router.post("/warning")
    async def warning(request: Request, body: Position) -> Json:
        return {"loses": await ask(request, body, _last_move_loses)}

    return router


def _moves_kept(position: Position, cancel: Event) -> int | None:
    game = position.replay()
    return len(game.history) if game.rewind(cancel=cancel) else None


def _review(position: Position, cancel: Event) -> Json:
    """Whether the deal could be won, and which move threw that away."""
    game = position.replay()
    start = castle.deal(position.rules, position.number)
    verdict = castle.solve(start, Limits.HINT, cancel=cancel).verdict
    index = None if verdict == Verdict.lost else game.losing_move(cancel=cancel)
    if index is None:
        return {"deal_verdict": verdict, "moves_kept": None, "losing_move": None}
    move = move_view(game.history[index])
    return {"deal_verdict": Verdict.winnable, "moves_kept": index, "losing_move": move}


def _last_move_loses(position: Position, cancel: Event) -> bool | None:
    """Whether it turned a winnable position into a lost one; None if that is not settled."""
    game = position.replay()
    after = game.board
    if not game.undo():
        raise BadValue("there is no move to warn of")
    for board, harmless in ((after, Verdict.winnable), (game.board, Verdict.lost)):
        verdict = castle.solve(board, WARNING_LIMITS, cancel=cancel).verdict
        if verdict == harmless:
            return False
        if verdict == Verdict.unsettled:
            return None
    return True


class _Plans:
    """Keeps the games last asked about, so that a run of hints follows one plan, with no search."""

    def __init__(self) -> None:
        self._games: dict[Board, tuple[Game, int]] = {}
        self._lock = Lock()

    def hint(self, position: Position, cancel: Event) -> Hint:
        start = castle.deal(position.rules, position.number)
        with self._lock:  # A game is taken out while in use, so no two threads share it.
            game, uses = self._games.pop(start, (Game(start), 0))
        hint = position.replay(game).hint(cancel=cancel)
        game.restart()
        with self._lock:
            if uses < MOST_USES:  # Each hint may add to what a game remembers.
                self._games[start] = game, uses + 1
            if len(self._games) > MOST_KEPT_GAMES:
                del self._games[next(iter(self._games))]
        return hint
