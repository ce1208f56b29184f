"""Why a clicked card cannot move, put together from the referee's own reasons."""

from __future__ import annotations

from castle import Board, Card, Move
from castle.model import clearing, reasons, referee
from castle.model.cards import DECK, KING, RANK_NAMES
from castle.model.layout import Pile
from castle.model.moves import Place


def why_it_stays(board: Board, card: Card, pile: Pile, above: int) -> str:
    """The reason for a card that has no legal move, and so many cards after it in its pile."""
    if board.rules.takes == "pair" and card in clearing.free_cards(board):
        return f"no free card is {_a(KING - card.rank)}, to make 13"
    if board.rules.takes == "neighbour" and pile.slot.area == "waste":
        return f"{card} has been played, and the next card goes on it"
    if board.rules.takes:
        return str(referee.refusal(board, Move.clearing(card)))

    rules, source = board.rules, pile.slot.place
    on_it = pile.cards[len(pile.cards) - above :] if pile.slot.area == "rows" else ()
    if on_it and rules.runs == "none":
        return f"{card} is covered by {on_it[0]}"

    def move(target: Place) -> Move:
        return referee.with_cells_named(board, Move(card, source, target, on_it.count(card)))

    def refusal(target: Place) -> str:
        reason = referee.refusal(board, move(target))
        assert reason, f"{card} can go to {target}"
        return reason

    rows = {number: row for number, row in enumerate(board.rows, 1) if number != source}
    if not referee.lifted(board, move(min(rows))):
        return reasons.not_lifted(board, card, Move(card, source, min(rows)))

    # The places that the player most likely had in mind explain it best.
    ranks = sorted({under.rank for under in DECK if referee.builds_on(rules, card, under)})
    near = [number for number, row in rows.items() if not row or row[-1].rank in ranks]
    fitting = [n for n in near if rows[n] and referee.builds_on(rules, card, rows[n][-1])]
    # Only its length keeps a run from a row that it fits, and an empty row would give it less room.
    # Two cards that it does not fit refuse it for one reason, which is given once.
    whys = {why.rpartition(": ")[2]: why for why in map(refusal, fitting[:1] or near)}
    found = list(whys.values())[:2]
    if not found and ranks:
        other = "other " * (pile.slot.area == "rows")
        found = [f"no {other}row ends in {' or '.join(map(_a, ranks))}"]
    elif not found:
        found = ["a King goes on no card" if rules.empty_row == "none" else "no row is empty"]
    if not on_it and board.cells and pile.slot.area != "cells":
        found.append(refusal("C"))
    if not on_it and source != "F" and len(found) == 1 and not rules.whole_suits:
        found.append(refusal("F"))
    return ", and ".join(found)


def _a(rank: int) -> str:
    name = RANK_NAMES[rank - 1]
    return f"{'an' if name in ('Ace', '8') else 'a'} {name}"
