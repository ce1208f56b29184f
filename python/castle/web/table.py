"""The routes for dealing and playing. The page holds the game; these replay it."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, partial

import castle
from castle import BadValue, BoardError, Card, Game, Limits, Rules
from castle.play.dead_end import dead_end_within
from castle.play.game import preferred
from castle.web import own
from castle.web.bodies import MOST_MOVES, NewDeal, Position, Turn, TypedBoard
from castle.web.host import Host
from castle.web.numbers import board_numbered
from castle.web.piles import grips, piles_of, shown
from castle.web.refusals import why_it_stays
from castle.web.safe import safe_move
from castle.web.views import Json, board_view, deal_view, game_view, move_view

# Some variations are hardly ever won. The player is then offered a deal that may be lost.
DEALING_LIMITS = replace(Limits.DEALING, seconds=30)
GLANCE_BOARDS = 100  # No move waits for a wider circle to be followed: the page asks `dead_end`.


@cache
def games() -> Json:
    return {"games": list(map(game_view, Rules.presets()))}


async def deal(host: Host, body: NewDeal) -> Json:
    rules = Rules.named(body.rules)
    if body.number is not None:
        board = await host.work(board_numbered, body.rules, body.number)
        return deal_view(board, body.number)
    if not (body.winnable or body.difficulty):
        return deal_view(castle.deal(rules))
    unshared = object()  # Each player gets a deal of their own.
    search = partial(castle.winnable, rules, difficulty=body.difficulty, limits=DEALING_LIMITS)
    return deal_view((await host.search(unshared, search)).board)


def read(body: TypedBoard) -> Json:
    rules, number = own.read(body.text, body.rules)
    return {"rules": rules, "number": number}


def board(body: Position) -> Json:
    game = body.replay()
    return board_view(game.board, body.view(game), dead_end_within(game.board, GLANCE_BOARDS))


def play(body: Turn) -> Json:
    game = body.replay()
    game.auto_complete, board = body.auto_complete, game.board
    if game.is_won:
        raise BadValue("the game is won, so no move is left to play")
    if body.move is not None and body.click is None:
        game.play(body.move)
    elif body.click is not None and body.move is None:
        if reason := _click(game, Card(body.click), body):
            return {"steps": [], "reason": reason}
    else:
        raise BadValue("give either a move or a card to click")
    if body.safe_up and game.history[-1].source != "F" and not body.has_unknown:
        while safe := safe_move(game.board):
            game.play(safe)
    if len(game.history) > MOST_MOVES:
        raise BadValue(f"a game may have at most {MOST_MOVES:,} moves; undo some, or restart")
    try:
        view = body.view(game)
    except BoardError:
        return {"steps": [], "turned_up": body.text(game)}
    steps, is_dead_end = [], dead_end_within(game.board, GLANCE_BOARDS)
    for move in game.history[len(body.moves) :]:
        board = board.play(move)
        seen = view if board == game.board else board.view()
        steps.append({"move": move_view(move), "board": board_view(board, seen, is_dead_end)})
    return {"steps": steps}


def _click(game: Game, card: Card, body: Turn) -> str | None:
    """Play the card, or say why not."""
    board, piles = game.board, piles_of(game.board)
    copies = [
        (name, depth)
        for name, pile in piles.items()
        for depth, each in enumerate(shown(pile))
        if each == card and body.pile in (None, name) and body.depth in (None, depth)
    ]
    if not copies:
        if body.pile is None and card in board.stock and game.click(card):
            return None
        return f"{card} is not in sight there"
    moves = [
        move
        for move in board.legal_moves()
        if any(grip[:2] in copies for grip in grips(board, piles, move))
    ]
    if moves:
        game.play(preferred(board, moves))
        return None
    name, depth = copies[-1]
    return why_it_stays(board, card, piles[name], len(shown(piles[name])) - 1 - depth)
