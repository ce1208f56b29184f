"""What is legal. The search core and `quick_moves` are tested against this file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from castle.model import clearing, foundations, reasons
from castle.model.cards import ACE, KING, Card, card_of
from castle.model.errors import IllegalMove
from castle.model.moves import (
    ANY_CELL,
    ANYWHERE,
    CELLS,
    DRAW,
    FOUNDATION,
    REDEAL,
    RESERVE,
    WASTE,
    Move,
    Place,
)
from castle.model.rules import Rules

if TYPE_CHECKING:
    from castle.model.board import Board

Run = tuple[Card, ...]


def builds_on(rules: Rules, card: Card, under: Card) -> bool:
    step = under.rank - card.rank
    if step != 1:
        if rules.wrap and abs(step) == KING - ACE:
            step //= ACE - KING
        if step != 1 and not (rules.both_ways and step == -1):
            return False
    if rules.build == "colour":
        return card.is_red != under.is_red
    return rules.build == "any" or card.suit == under.suit


def is_run(rules: Rules, cards: Sequence[Card]) -> bool:
    return all(builds_on(rules, card, under) for under, card in pairwise(cards))


def holds_to(rules: Rules, card: Card, under: Card) -> bool:
    """Whether a card comes along when the one under it is lifted."""
    if rules.runs == "loose":
        return True
    return builds_on(rules, card, under) and (rules.runs != "suit" or card.suit == under.suit)


def legal_moves(board: Board) -> Iterator[Move]:
    yield from clearing.legal_moves(board) if board.rules.takes else _building_moves(board)
    if board.rules.has_stock:
        yield from (move for move in (DRAW, REDEAL) if _stock_refusal(board, move) is None)


def _building_moves(board: Board) -> Iterator[Move]:
    rules, cells = board.rules, free_cells(board)
    for source, run, copy in _movable_runs(board):
        rows = enumerate(board.rows, 1)
        hosts = [at for at, row in rows if not row or builds_on(rules, run[0], row[-1])]
        targets: list[Place] = [FOUNDATION] * (len(run) == 1 and not rules.whole_suits)
        for target in *targets, *hosts, *cells:
            if target != source and _landing_refusal(board, run, source, target) is None:
                yield Move(run[0], source, target, copy)
    for number in range(1, len(board.rows) + 1) if rules.whole_suits else ():
        if suit := _whole_suit(board, number):
            yield Move(suit[0], number, FOUNDATION)


def require_legal(board: Board, move: Move) -> Move:
    """The move with its cells named. Raises `IllegalMove`, with the reason, if it is not legal."""
    move = with_cells_named(board, move)
    if reason := refusal(board, move):
        raise IllegalMove(f"{move}: {reason}")
    return move


def with_cells_named(board: Board, move: Move) -> Move:
    """The move with a bare "C" replaced by the cell that it stands for, if there is one."""
    if move.source == ANY_CELL and move.card in board.cells:
        move = replace(move, source=CELLS[board.cells.index(move.card)])
    if move.target == ANY_CELL and None in board.cells:
        move = replace(move, target=CELLS[board.cells.index(None)])
    return move


def free_cells(board: Board) -> list[Place]:
    return [CELLS[at] for at, card in enumerate(board.cells) if card is None]


def spare_rows(board: Board, target: int) -> list[int]:
    """The empty rows that can help a run on its way to the target."""
    if board.rules.empty_row != "any":
        return []
    return [number for number, row in enumerate(board.rows, 1) if not row and number != target]


def foundations_for(board: Board, card: Card) -> list[int]:
    """Those that would take the card, or the whole suit that it heads."""
    rules, base = board.rules, board.base
    size = 0 if base is None or rules.whole_suits else foundations.height(card, base)
    return foundations.holding(rules, board.foundations, card.suit, size)


def foundations_under(board: Board, card: Card) -> list[int]:
    """Those that have the card on top."""
    size = foundations.height(card, board.base or ACE) + 1
    return foundations.holding(board.rules, board.foundations, card.suit, size)


def refusal(board: Board, move: Move) -> str | None:
    """Why the move is illegal, or None if it is legal. Its cells must have been named."""
    card, source, target = move.card, move.source, move.target
    if card is None:
        return _stock_refusal(board, move)
    if board.rules.takes or source == ANYWHERE:
        return clearing.refusal(board, card, move)
    for place in (source, target):
        if isinstance(place, int):
            if place > len(board.rows):
                return f"there is no row {place}"
        elif _is_cell(place) and not board.cells:
            return f"{board.rules.title} has no cells"
        elif place in CELLS[len(board.cells) :]:
            return f"there is no cell {place}"
    if target in (WASTE, RESERVE):
        return f"a card cannot be played to the {'waste' if target == WASTE else 'reserve'}"
    if source == target:
        return "a move must go to another place"
    if not (run := lifted(board, move)):
        return reasons.not_lifted(board, card, move)
    if target == FOUNDATION and board.rules.whole_suits:
        return None
    return _landing_refusal(board, run, source, target)


def lifted(board: Board, move: Move) -> Run:
    """The cards that the move takes; none if they cannot be lifted."""
    card, source = move.card, move.source
    if card is None:
        return ()
    if move.target == FOUNDATION and board.rules.whole_suits:
        suit = _whole_suit(board, source) if isinstance(source, int) else ()
        return suit if suit[:1] == (card,) and not move.copy else ()
    if not isinstance(source, int):
        return (card,) if (source, card) in _lone_cards(board) and not move.copy else ()
    copy = 0
    for run in _runs_of(board, source):
        if run[0] is card and (copy := copy + 1) > move.copy:
            return run
    return ()


def _is_cell(place: Place) -> bool:
    return place == ANY_CELL or place in CELLS


def _runs_of(board: Board, number: int) -> Iterator[Run]:
    """What can be lifted from a row, shortest first."""
    rules, row, face_down = board.rules, board.rows[number - 1], board.face_down[number - 1]
    for start in range(len(row) - 1, face_down - 1, -1):
        if rules.runs != "row" or start in (face_down, len(row) - 1):
            yield row[start:]
        if not holds_to(rules, row[start], row[start - 1]):
            break


def _whole_suit(board: Board, number: int) -> Run:
    run = board.rows[number - 1][board.face_down[number - 1] :][-KING:]
    if len(run) < KING or run[-1].rank != ACE:
        return ()
    return run if run == tuple(card_of(r, run[-1].suit) for r in range(KING, 0, -1)) else ()


def _lone_cards(board: Board) -> Iterator[tuple[Place, Card]]:
    """The cards outside the rows that may move."""
    rules = board.rules
    yield from ((cell, card) for cell, card in zip(CELLS, board.cells, strict=False) if card)
    for card in dict.fromkeys(board.reserve if rules.reserve == "open" else board.reserve[-1:]):
        yield RESERVE, card
    if board.waste:
        yield WASTE, board.waste[-1]
    if rules.worry_back:
        tops = foundations.tops(rules, board.foundations, board.base)
        yield from ((FOUNDATION, card) for card in dict.fromkeys(tops) if card)


def _movable_runs(board: Board) -> Iterator[tuple[Place, Run, int]]:
    for number in range(1, len(board.rows) + 1):
        heads: list[Card] = []
        for run in _runs_of(board, number):
            yield number, run, heads.count(run[0])
            heads.append(run[0])
    yield from ((place, (card,), 0) for place, card in _lone_cards(board))


def _stock_refusal(board: Board, move: Move) -> str | None:
    rules = board.rules
    if not rules.has_stock:
        return f"{rules.title} has no stock"
    if move == DRAW:
        if not board.stock:
            return "the stock is empty"
        if rules.stock == "full-rows" and () in board.rows:
            return f"row {board.rows.index(()) + 1} must be filled before the stock is dealt"
        return None
    if rules.stock != "waste":
        return f"{rules.title} has no waste"
    if board.stock:
        return "the stock must be empty before a redeal"
    if not board.waste:
        return "the waste is empty"
    if board.pass_number == rules.passes:
        return "no pass through the stock is left"
    return None


def _landing_refusal(board: Board, run: Run, source: Place, target: Place) -> str | None:
    card = run[0]
    if isinstance(target, int):
        return _row_refusal(board, run, target) or _length_refusal(board, len(run), target)
    if len(run) > 1:
        return f"{card} is covered by {run[1]}"
    if target == FOUNDATION:
        if not foundations_for(board, card):
            return reasons.not_wanted(board, card)
    elif _is_cell(source):
        return "a card in a cell goes to a row or to its foundation"
    elif target == ANY_CELL:
        return "no cell is free"
    elif held := board.cells[CELLS.index(target)]:
        return f"cell {target} holds {held}"
    return None


def _row_refusal(board: Board, run: Run, target: int) -> str | None:
    card, rules, row = run[0], board.rules, board.rows[target - 1]
    if row:
        return None if builds_on(rules, card, row[-1]) else reasons.misfit(rules, card, row[-1])
    if rules.empty_row == "any" or (rules.empty_row == "single" and len(run) == 1):
        return None
    if rules.empty_row != "none" and foundations.height(card, board.base or ACE) == KING - 1:
        return None
    return reasons.not_filled(board)


def _length_refusal(board: Board, length: int, target: int) -> str | None:
    if length == 1 or board.rules.runs not in ("none", "space"):
        return None
    if board.rules.runs == "none":
        return "cards move one at a time"
    cells, spare = board.cells.count(None), len(spare_rows(board, target))
    room = (cells + 1) * 2**spare
    return None if length <= room else reasons.too_long(board, length, target, spare, room)
