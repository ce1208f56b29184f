"""The routes for dealing, playing and hints. The page holds the game; these replay it."""

from __future__ import annotations

from threading import Event, Lock

from fastapi import APIRouter

import castle
from castle import BadValue, Board, Game, Hint, Rules
from castle.web.bodies import MOST_MOVES, NewDeal, Position, Turn
from castle.web.searches import Searches
from castle.web.views import GAMES, Json, board_view, deal_view, move_view, rules_view

MOST_KEPT_GAMES = 32
MOST_USES = 300


def table_routes(searches: Searches) -> APIRouter:
    router, plans = APIRouter(), _Plans()

    @router.get("/games")
    async def games() -> Json:
        return {"games": [rules_view(Rules.named(name)) for name in GAMES]}

    @router.post("/deal")
    async def deal(body: NewDeal) -> Json:
        rules = Rules.named(body.rules)
        if rules.cells or "rows" in rules.variations:
            raise BadValue(f"the table has no layout for {rules.title}")
        if body.number is not None or not body.winnable:
            return deal_view(castle.deal(rules, body.number))
        found = await searches.run(lambda cancel: castle.winnable(rules, cancel=cancel))
        return deal_view(found.board)

    @router.post("/board")
    def board(body: Position) -> Json:
        return board_view(body.replay().board)

    @router.post("/play")
    def play(body: Turn) -> Json:
        game = body.replay()
        game.auto_complete, board = body.auto_complete, game.board
        if body.move is not None and body.click is None:
            game.play(body.move)
        elif body.click is not None and body.move is None:
            game.click(body.click)
        else:
            raise BadValue("give either a move or a card to click")
        if len(game.history) > MOST_MOVES:
            raise BadValue(f"a game may have at most {MOST_MOVES:,} moves; undo some, or restart")
        steps = []
        for move in game.history[len(body.moves) :]:
            board = board.play(move)
            steps.append({"move": move_view(move), "board": board_view(board)})
        return {"steps": steps}

    @router.post("/hint")
    async def hint(body: Position) -> Json:
        found = await searches.run(lambda cancel: plans.hint(body, cancel))
        return {"verdict": found.verdict, "move": found.move and move_view(found.move)}

    @router.post("/solution")
    async def solution(body: Position) -> Json:
        found = await searches.run(lambda cancel: plans.hint(body, cancel))
        return {"verdict": found.verdict, "moves": list(map(str, found.moves))}

    @router.post("/rewind")
    async def rewind(body: Position) -> Json:
        def moves_kept(cancel: Event) -> int | None:
            game = body.replay()
            return len(game.history) if game.rewind(cancel=cancel) else None

        return {"moves_kept": await searches.run(moves_kept)}

    return router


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
