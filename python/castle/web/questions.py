"""What the solver is asked about a position. A worker imports this, so it leaves FastAPI out."""

from __future__ import annotations

from threading import Event

import castle
from castle import BadValue, Hint, Limits, Verdict
from castle.web.bodies import Position
from castle.web.views import Json, move_view


def hint(position: Position, cancel: Event) -> Hint:
    return position.replay().hint(cancel=cancel)


def moves_kept(position: Position, cancel: Event) -> int | None:
    game = position.replay()
    return len(game.history) if game.rewind(cancel=cancel) else None


def review(position: Position, cancel: Event) -> Json:
    """Whether the deal could be won, and which move threw that away."""
    game = position.replay()
    start = castle.deal(position.rules, position.number)
    verdict = castle.solve(start, Limits.HINT, cancel=cancel).verdict
    index = None if verdict == Verdict.lost else game.losing_move(cancel=cancel)
    if index is None:
        return {"deal_verdict": verdict, "moves_kept": None, "losing_move": None}
    move = move_view(game.history[index])
    return {"deal_verdict": Verdict.winnable, "moves_kept": index, "losing_move": move}


def last_move_loses(position: Position, limits: Limits, cancel: Event) -> bool | None:
    """Whether it turned a winnable position into a lost one; None if that is not settled."""
    game = position.replay()
    after = game.board
    if not game.undo():
        raise BadValue("there is no move to warn of")
    for board, harmless in ((after, Verdict.winnable), (game.board, Verdict.lost)):
        verdict = castle.solve(board, limits, cancel=cancel).verdict
        if verdict == harmless:
            return False
        if verdict == Verdict.unsettled:
            return None
    return True
