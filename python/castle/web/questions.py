"""What the solver is asked about a position. Each question pickles, to go to a worker."""

from __future__ import annotations

from dataclasses import replace
from threading import Event

import castle
from castle import BadValue, Hint, Limits, Verdict, View
from castle.play.dead_end import MOST_BOARDS, dead_end_within
from castle.solving.explaining import why_lost
from castle.web.bodies import Position, Sight
from castle.web.piles import unseen_in
from castle.web.views import Json, move_view

GLANCE_NODES = 50_000  # A loss that can be seen leaves few moves; more would only pick the best.


def hint(position: Position, cancel: Event) -> Hint:
    return position.replay().hint(cancel=cancel)


def advice(position: Sight, cancel: Event) -> Json:
    found = castle.advise(position.view(position.replay()), cancel=cancel)
    move = found.move and move_view(found.move)
    told = {"verdict": found.verdict, "chance": found.chance, "reason": found.reason}
    return told | {"move": move, "moves": list(map(str, found.moves))}


def par(position: Position, limits: Limits, cancel: Event) -> Json:
    best = castle.shortest(position.start(), limits, cancel=cancel)
    return {"par": len(best.moves) or None, "is_optimal": best.is_optimal}


def best(position: Position, limits: Limits, cancel: Event) -> Json:
    found = castle.best(position.start(), limits, cancel=cancel)
    return {"cards": found.cards, "is_optimal": found.is_optimal}


def dead_end(position: Position, cancel: Event) -> Json:
    return {"is_dead_end": bool(dead_end_within(position.replay().board, MOST_BOARDS, cancel))}


def moves_kept(position: Position, cancel: Event) -> int | None:
    game = position.replay()
    return len(game.history) if game.rewind(cancel=cancel) else None


def review(position: Position, cancel: Event) -> Json:
    """Why the deal could not be won, or which move threw the win away."""
    game = position.replay()
    start = position.start()
    result = castle.solve(start, Limits.HINT, cancel=cancel)
    verdict = result.verdict
    found: Json = {"deal_verdict": verdict, "reason": None, "moves_kept": None, "losing_move": None}
    if verdict == Verdict.lost:
        return found | {"reason": why_lost(start, Limits.HINT, cancel, spent=result.nodes)}
    if (index := game.losing_move(cancel=cancel)) is None:
        return found
    move = move_view(game.history[index])
    return found | {"deal_verdict": Verdict.winnable, "moves_kept": index, "losing_move": move}


def last_move_loses(position: Sight, limits: Limits, cancel: Event) -> bool | None:
    """Whether it turned a winnable position into a lost one; None if that is not settled."""
    game = position.replay()
    after, seen_after = game.board, position.view(game)
    if not game.undo():
        raise BadValue("there is no move to warn of")
    if position.unseen or position.has_unknown:
        return _is_seen_to_lose(position.view(game), seen_after, limits, cancel)
    for board, harmless in ((after, Verdict.winnable), (game.board, Verdict.lost)):
        verdict = castle.solve(board, limits, cancel=cancel).verdict
        if verdict == harmless:
            return False
        if verdict == Verdict.unsettled:
            return None
    return True


def _is_seen_to_lose(before: View, after: View, limits: Limits, cancel: Event) -> bool:
    def is_lost(view: View) -> bool:
        glance = replace(limits, nodes=GLANCE_NODES)
        return castle.advise(view, glance, cancel=cancel).verdict == Verdict.lost

    # To judge a move that turns a card up would be to look at that card.
    return unseen_in(before) == unseen_in(after) and is_lost(after) and not is_lost(before)
