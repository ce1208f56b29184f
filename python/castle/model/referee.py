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
    STOCK,
    WASTE,
    Move,
    Place,
    known_move,
)
from castle.model.rules import Rules

if TYPE_CHECKING:
    from castle.model.board import Board

Run = tuple[Card, ...]
_NO_TARGETS: dict[Place, str] = {WASTE: "waste", RESERVE: "reserve"}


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
    empty = [at for at, row in enumerate(board.rows, 1) if not row]
    beside: list[list[tuple[int, Card]]] = [[] for _ in range(KING)]  # Top cards one rank off.
    for at, row in enumerate(board.rows, 1):
        for step in (-1, 1) if row else ():
            beside[(row[-1].rank + step) % KING].append((at, row[-1]))
    for source, run, copy in _movable_runs(board):
        card = run[0]
        hosts = [at for at, top in beside[card.rank % KING] if builds_on(rules, card, top)]
        is_wanted = not rules.whole_suits and foundation_for(board, card) is not None
        for target in *[FOUNDATION] * is_wanted, *sorted(hosts + empty), *cells:
            if target != source and _landing_refusal(board, run, source, target) is None:
                yield known_move(card, source, target, copy)
    for number in range(1, len(board.rows) + 1) if rules.whole_suits else ():
        if suit := _whole_suit(board, number):
            yield Move(suit[0], number, FOUNDATION)


def require_legal(board: Board, move: Move) -> Move:
    """The move with its cells named. Raises `IllegalMove`, with the reason, if it is not legal."""
    if board.cells:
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


def foundation_for(board: Board, card: Card) -> int | None:
    """The first that would take the card, or the whole suit that it heads."""
    rules, base = board.rules, board.base
    size = 0 if base is None or rules.whole_suits else (card.rank - base) % KING
    for at in foundations.PLACES[rules.suits][rules.decks][card.suit]:
        if board.foundations[at] == size:
            return at
    return None


def foundations_under(board: Board, card: Card) -> list[int]:
    """Those that have the card on top."""
    size = foundations.height(card, board.base or ACE) + 1
    return foundations.holding(board.rules, board.foundations, card.suit, size)


def refusal(board: Board, move: Move) -> str | None:
    """Why the move is illegal, or None if it is legal. Its cells must have been named."""
    card, source, target = move.card, move.source, move.target
    if card is None:
        return _stock_refusal(board, move)
    rules = board.rules
    if rules.takes or source == ANYWHERE:
        return clearing.refusal(board, card, move)
    if source not in rules.shape.places:
        return reasons.no_place(rules, source)
    if target not in rules.shape.places:
        return reasons.no_place(rules, target)
    if target in _NO_TARGETS:
        return f"a card cannot be played to the {_NO_TARGETS[target]}"
    if source == target:
        return "a move must go to another place"
    if not (run := lifted(board, move)):
        return reasons.not_lifted(board, card, move)
    if rules.whole_suits and target == FOUNDATION:
        return None
    return _landing_refusal(board, run, source, target)


def lifted(board: Board, move: Move) -> Run:
    """The cards that the move takes; none if they cannot be lifted."""
    card, source = move.card, move.source
    if card is None:
        return ()
    if board.rules.whole_suits and move.target == FOUNDATION:
        suit = _whole_suit(board, source) if isinstance(source, int) else ()
        return suit if suit[:1] == (card,) and not move.copy else ()
    if not isinstance(source, int):
        return (card,) if card in _offered(board, source) and not move.copy else ()
    if (row := board.rows[source - 1]) and row[-1] is card and not move.copy:
        return (card,)
    copy = 0
    for run in _runs_of(board, source):
        if run[0] is card and (copy := copy + 1) > move.copy:
            return run
    return ()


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


def _offered(board: Board, place: Place) -> Sequence[Card | None]:
    """The cards that may move from a place outside the rows."""
    rules = board.rules
    if place in CELLS:
        return (board.cells[CELLS.index(place)],)
    if place == WASTE:
        return board.waste[-1:]
    if place == RESERVE:
        return board.reserve if rules.reserve == "open" else board.reserve[-1:]
    if place == FOUNDATION and rules.worry_back:
        return foundations.tops(rules, board.foundations, board.base)
    return ()


def _movable_runs(board: Board) -> Iterator[tuple[Place, Run, int]]:
    for number in range(1, len(board.rows) + 1):
        heads: list[Card] = []
        for run in _runs_of(board, number):
            yield number, run, heads.count(run[0])
            heads.append(run[0])
    for place in *CELLS[: len(board.cells)], RESERVE, WASTE, FOUNDATION:
        for card in filter(None, dict.fromkeys(_offered(board, place))):
            yield place, (card,), 0


def _stock_refusal(board: Board, move: Move) -> str | None:
    rules = board.rules
    if rules.stock == "none":
        return f"{rules.title} has no stock"
    if move.source == STOCK:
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
        if not (row := board.rows[target - 1]):
            if not _may_fill(board, run):
                return reasons.not_filled(board)
        elif not builds_on(board.rules, card, row[-1]):
            return reasons.misfit(board.rules, card, row[-1])
        return None if len(run) == 1 else _length_refusal(board, len(run), target)
    if len(run) > 1:
        return f"{card} is covered by {run[1]}"
    if target == FOUNDATION:
        if foundation_for(board, card) is None:
            return reasons.not_wanted(board, card)
    elif source in CELLS:
        return "a card in a cell goes to a row or to its foundation"
    elif target == ANY_CELL:
        return "no cell is free"
    elif held := board.cells[CELLS.index(target)]:
        return f"cell {target} holds {held}"
    return None


def _may_fill(board: Board, run: Run) -> bool:
    """Whether the run may go into an empty row."""
    rule = board.rules.empty_row
    if rule == "any" or (rule == "single" and len(run) == 1):
        return True
    return rule != "none" and foundations.height(run[0], board.base or ACE) == KING - 1


def _length_refusal(board: Board, length: int, target: int) -> str | None:
    if board.rules.runs not in ("none", "space"):
        return None
    if board.rules.runs == "none":
        return "cards move one at a time"
    cells, spare = board.cells.count(None), len(spare_rows(board, target))
    room = (cells + 1) * 2**spare
    return None if length <= room else reasons.too_long(board, length, target, spare, room)
