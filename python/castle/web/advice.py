"""The routes that ask the solver about a position."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from castle import BadValue, Hint, Limits, Move, Verdict
from castle.web import questions
from castle.web.bodies import Position, Sight
from castle.web.host import Host
from castle.web.views import Json, move_view

T = TypeVar("T")

MOST_PLANS = 256
WARNING_LIMITS = replace(Limits.HINT, seconds=1.0)  # The player's move is waiting on it.
PAR_LIMITS = Limits(nodes=300_000, seconds=None)  # No clock, so that everyone gets the same par.


def advice_routes() -> list[Callable[..., Any]]:
    plans = _Plans()

    async def ask(host: Host, body: Position, question: Callable[..., T], *more: object) -> T:
        if not isinstance(body, Sight) and await host.work(lambda: body.has_unknown):
            raise BadValue("a board with unknown cards gets only advice")
        key = question, repr(body)
        return await host.search(key, partial(question, body, *more))

    async def planned(host: Host, body: Position) -> Hint:
        if (found := plans.along(body)) is None:
            found = await ask(host, body, questions.hint)
            plans.keep(body, found.moves)
        return found

    async def hint(host: Host, body: Position) -> Json:
        found = await planned(host, body)
        move = found.move and move_view(found.move)
        return {"verdict": found.verdict, "move": move, "reason": found.reason}

    async def solution(host: Host, body: Position) -> Json:
        found = await planned(host, body)
        moves = list(map(str, found.moves))
        return {"verdict": found.verdict, "moves": moves, "reason": found.reason}

    async def advice(host: Host, body: Sight) -> Json:
        return await ask(host, body, questions.advice)

    async def par(host: Host, body: Position) -> Json:
        start = Position(rules=body.rules, number=body.number)
        return await ask(host, start, questions.par, PAR_LIMITS)

    async def best(host: Host, body: Position) -> Json:
        start = Position(rules=body.rules, number=body.number)
        return await ask(host, start, questions.best, PAR_LIMITS)

    async def rewind(host: Host, body: Position) -> Json:
        return {"moves_kept": await ask(host, body, questions.moves_kept)}

    async def review(host: Host, body: Position) -> Json:
        return await ask(host, body, questions.review)

    async def warning(host: Host, body: Sight) -> Json:
        return {"loses": await ask(host, body, questions.last_move_loses, WARNING_LIMITS)}

    async def dead_end(host: Host, body: Position) -> Json:
        return await host.search(("dead_end", repr(body)), partial(questions.dead_end, body))

    return [hint, solution, advice, par, best, rewind, review, warning, dead_end]


class _Plans:
    """Keeps the wins last found, so that a run of hints follows one plan, with no search."""

    def __init__(self) -> None:
        self._plans: deque[tuple[Position, tuple[Move, ...]]] = deque(maxlen=MOST_PLANS)

    def keep(self, position: Position, moves: tuple[Move, ...]) -> None:
        if moves:
            self._plans.append((position, moves))

    def along(self, position: Position) -> Hint | None:
        """The rest of a plan that the player has followed so far."""
        for start, moves in self._plans:
            done = len(position.moves) - len(start.moves)
            is_same_deal = (start.rules, start.number) == (position.rules, position.number)
            if is_same_deal and position.moves == [*start.moves, *map(str, moves[: max(done, 0)])]:
                return Hint(Verdict.winnable, moves[done:])
        return None
