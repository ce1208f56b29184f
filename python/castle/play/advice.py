"""Advice that uses no card which the player has not seen.

It never circles. With two cards unknown or more, cpp/play/advice/choices.hpp has the argument, and
with fewer, routes.py. A caller who forgets the stock at each redeal goes from one to the other, but
makes progress in each pass: a redeal is advised only once a card of the next pass can be played,
and no draw from an unknown stock then passes that card.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from typing import TYPE_CHECKING

from castle.model.board import Board
from castle.model.cards import Card
from castle.model.errors import brief
from castle.model.moves import DRAW, WASTE, Move
from castle.model.public import public
from castle.model.validity import cards_of
from castle.model.view import View, some_board, without
from castle.play.dead_end import is_dead_end
from castle.play.hints import Adviser
from castle.play.progress import Moves, guess, is_progress
from castle.solving.calling import check_cancel
from castle.solving.limits import Limits, require_limits
from castle.solving.players import best_line
from castle.solving.result import StoppedBy, Verdict

if TYPE_CHECKING:
    from threading import Event

# What the core is allowed when a limit has left it no choice at all: a few milliseconds.
GLANCE = Limits(nodes=5_000, seconds=None)
# The chance that goes with a guess.
NO_IDEA = 0.5


@public
@dataclass(frozen=True, slots=True, repr=False)
class Advice:
    """What to play next, for a player who cannot see every card."""

    moves: tuple[Move, ...]
    """Up to the next that shows an unknown card, or to the win. A limit may leave fewer."""
    chance: float
    """An estimate, from 0 to 1, of winning by following the advice from here on."""
    verdict: Verdict = Verdict.unsettled
    """Winnable or lost only if that is proved, wherever the unknown cards lie."""
    stopped_by: StoppedBy | None = None
    """The limit that cut the search short, so that the moves and the chance may be poor."""

    @property
    def move(self) -> Move | None:
        """The move to play; None if the game is won, no hope is left, or a limit left none."""
        return self.moves[0] if self.moves else None

    def __repr__(self) -> str:
        ending = {Verdict.winnable: "won", Verdict.lost: "no hope"}.get(self.verdict, "no move")
        move = self.move or ending
        return f"<Advice: {move}, chance {self.chance:.0%}>"


_NO_HOPE = Advice((), 0.0, Verdict.lost)


def advise(
    view: View | str, limits: Limits | None = None, *, cancel: Event | None = None
) -> Advice:
    """The best moves up to the next new card, within `Limits.HINT` by default.

    Unless a time limit or `cancel` stops it, the same view gets the same advice everywhere.
    """
    if isinstance(view, str):
        view = View.parse(view)
    if not isinstance(view, View):
        raise TypeError(f"expected a View, such as board.view() or game.view, not {brief(view)}")
    check_cancel(cancel)
    limits = require_limits(limits, Limits.HINT)
    if not view.rules.takes and len(set(view.unseen)) > 1:  # As below, without making a board.
        return _by_player(view, limits, cancel)
    board = some_board(view)
    unseen = set(view.unseen).intersection(cards_of(board))  # Without those that were cleared.
    # The last unknown card can only be in one place, and copies of one card are all alike.
    if len(unseen) > 1:
        return _by_player(view, limits, cancel)
    return _by_solver(view, board, unseen, Adviser(limits, cancel))


def _by_player(view: View, limits: Limits, cancel: Event | None) -> Advice:
    moves, chance, stopped_by = best_line(view, limits, cancel)
    is_open = stopped_by
    if is_open and not moves:  # A guess might be undone by the core's next choice, so ask the core.
        moves, chance, is_open = best_line(view, GLANCE, None)
    if moves:
        return Advice(moves, chance, stopped_by=stopped_by)
    if not is_open:
        return _NO_HOPE
    board = some_board(view)
    safe = tuple(move for move in board.legal_moves() if is_progress(board, move))
    return Advice(safe[:1], NO_IDEA, stopped_by=stopped_by)


def _by_solver(view: View, board: Board, unseen: Set[Card], adviser: Adviser) -> Advice:
    if board.is_won:
        return Advice((), 1.0, Verdict.winnable)
    result = adviser.result(board)
    if result.verdict == Verdict.lost:
        return _NO_HOPE
    if board.rules.passes is None and None in view.stock:  # It may have been forgotten.
        for move in (move for move in board.legal_moves() if move.source == WASTE):
            if (rest := adviser.result(board.play(move))).moves:
                return _certain(board, (move, *rest.moves), unseen)
            if rest.stopped_by:
                return Advice((move,), NO_IDEA, stopped_by=rest.stopped_by)
    if win := adviser.routed_win(board):
        return _certain(board, win, unseen)
    if not (moves := guess(board)) and (board.is_stuck or is_dead_end(board)):
        return _NO_HOPE
    stopped_by = result.stopped_by or adviser.interrupted_by or "nodes"
    return Advice(_until_shown(board, moves, unseen), NO_IDEA, stopped_by=stopped_by)


def _certain(board: Board, win: Moves, unseen: Set[Card]) -> Advice:
    return Advice(_until_shown(board, win, unseen), 1.0, Verdict.winnable)


def _until_shown(board: Board, moves: Moves, unseen: Set[Card]) -> Moves:
    """Up to the move that draws or uncovers a copy of an unseen card."""

    def hidden(board: Board) -> int:
        return sum(card in unseen for card in without(board, unseen).unseen)

    for count, move in enumerate(moves if unseen else (), 1):
        after = board.play(move)
        drawn = board.stock[: len(board.stock) - len(after.stock)] if move == DRAW else ()
        if hidden(after) < hidden(board) or not unseen.isdisjoint(drawn):
            return moves[:count]
        board = after
    return moves
