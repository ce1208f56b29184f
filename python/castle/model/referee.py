"""What is legal. The search core and `quick_moves` are tested against this file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from castle.model.cards import KING, Card, card_of
from castle.model.errors import IllegalMove
from castle.model.moves import ANY_CELL, CELLS, DRAW, FOUNDATION, REDEAL, WASTE, Move, Place
from castle.model.rules import Rules

if TYPE_CHECKING:
    from castle.model.board import Board

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
_BUILT = {"any": "", "colour": " and of the other colour", "suit": " and of the same suit"}


def builds_on(rules: Rules, card: Card, under: Card) -> bool:
    if card.rank + 1 != under.rank:
        return False
    if rules.build == "colour":
        return card.is_red != under.is_red
    return rules.build == "any" or card.suit == under.suit


def is_run(rules: Rules, cards: Sequence[Card]) -> bool:
    return all(builds_on(rules, card, under) for under, card in pairwise(cards))


def legal_moves(board: Board) -> Iterator[Move]:
    targets: list[Place] = [FOUNDATION, *range(1, len(board.rows) + 1), *free_cells(board)]
    for source, run in _movable_runs(board):
        for target in targets:
            if target != source and _landing_refusal(board, run, source, target) is None:
                yield Move(run[0], source, target)
    if board.rules.has_stock:
        yield from (move for move in (DRAW, REDEAL) if _stock_refusal(board, move) is None)


def require_legal(board: Board, move: Move) -> Move:
    """The move with its cells named. Raises `IllegalMove`, with the reason, if it is not legal."""
    move = with_cells_named(board, move)
    if reason := refusal(board, move):
        raise IllegalMove(f"{move}: {reason}")
    return move


def with_cells_named(board: Board, move: Move) -> Move:
    """The move with a bare "C" replaced by the cell that it stands for, if there is one."""
    if move.source == ANY_CELL and move.card in board.cells:
        move = Move(move.card, CELLS[board.cells.index(move.card)], move.target)
    if move.target == ANY_CELL and None in board.cells:
        move = Move(move.card, move.source, CELLS[board.cells.index(None)])
    return move


def free_cells(board: Board) -> list[Place]:
    return [CELLS[at] for at, card in enumerate(board.cells) if card is None]


def spare_rows(board: Board, target: int) -> list[int]:
    """The empty rows that can help a run on its way to the target."""
    if board.rules.empty_row == "king":
        return []
    return [number for number, row in enumerate(board.rows, 1) if not row and number != target]


def refusal(board: Board, move: Move) -> str | None:
    """Why the move is illegal, or None if it is legal. Its cells must have been named."""
    card, source, target = move.card, move.source, move.target
    if card is None:
        return _stock_refusal(board, move)
    for place in (source, target):
        if isinstance(place, int) and place > len(board.rows):
            return f"there is no row {place}"
        if _is_cell(place) and not board.cells:
            return f"{board.rules.title} has no cells"
        if place in CELLS[len(board.cells) :]:
            return f"there is no cell {place}"
    if target == WASTE:
        return "a card cannot be played to the waste"
    if source == target:
        return "a move must go to another place"
    return _lifting_refusal(board, card, source) or _landing_refusal(
        board, lifted(board, card, source), source, target
    )


def lifted(board: Board, card: Card, source: Place) -> tuple[Card, ...]:
    """The card and those that lie on it."""
    if not isinstance(source, int):
        return (card,)
    row = board.rows[source - 1]
    return row[row.index(card) :]


def _is_cell(place: Place) -> bool:
    return place == ANY_CELL or place in CELLS


def _movable_runs(board: Board) -> Iterator[tuple[Place, tuple[Card, ...]]]:
    for number, (row, face_down) in enumerate(zip(board.rows, board.face_down, strict=True), 1):
        for start in reversed(range(face_down, len(row))):
            if not is_run(board.rules, row[start : start + 2]):
                break
            yield number, row[start:]
    for cell, card in zip(CELLS, board.cells, strict=False):
        if card:
            yield cell, (card,)
    if board.waste:
        yield WASTE, board.waste[-1:]
    if board.rules.worry_back:
        for suit, rank in enumerate(board.foundations):
            if rank:
                yield FOUNDATION, (card_of(rank, suit),)


def _stock_refusal(board: Board, move: Move) -> str | None:
    if not board.rules.has_stock:
        return f"{board.rules.title} has no stock"
    if move == DRAW:
        return None if board.stock else "the stock is empty"
    if board.stock:
        return "the stock must be empty before a redeal"
    if not board.waste:
        return "the waste is empty"
    if board.pass_number == board.rules.passes:
        return "no pass through the stock is left"
    return None


def _lifting_refusal(board: Board, card: Card, source: Place) -> str | None:
    if isinstance(source, int):
        row = board.rows[source - 1]
        if card not in row:
            return f"{card} is not in row {source}"
        if row.index(card) < board.face_down[source - 1]:
            return f"{card} is face down"
        if not is_run(board.rules, lifted(board, card, source)):
            return f"{card} and the cards on it are not a run"
    elif source == WASTE:
        if board.waste[-1:] != (card,):
            return f"{card} is not on top of the waste"
    elif source == ANY_CELL:
        return f"{card} is not in a cell"
    elif source in CELLS:
        if board.cells[CELLS.index(source)] != card:
            return f"{card} is not in cell {source}"
    elif not board.rules.worry_back:
        return "a card on a foundation never comes back"
    elif board.foundations[card.suit] != card.rank:
        return f"{card} is not on top of its foundation"
    return None


def _landing_refusal(
    board: Board, run: tuple[Card, ...], source: Place, target: Place
) -> str | None:
    card = run[0]
    if isinstance(target, int):
        return _row_refusal(board, run, target) or _length_refusal(board, len(run), target)
    if len(run) > 1:
        return f"{card} is covered by {run[1]}"
    if target == FOUNDATION:
        if (needed := board.foundations[card.suit] + 1) != card.rank:
            return f"the foundation needs {card_of(needed, card.suit)} before {card}"
    elif _is_cell(source):
        return "a card in a cell goes to a row or to its foundation"
    elif target == ANY_CELL:
        return "no cell is free"
    elif held := board.cells[CELLS.index(target)]:
        return f"cell {target} holds {held}"
    return None


def _row_refusal(board: Board, run: tuple[Card, ...], target: int) -> str | None:
    card, rules, row = run[0], board.rules, board.rows[target - 1]
    if row:
        if builds_on(rules, card, row[-1]):
            return None
        return (
            f"{card} cannot go on {row[-1]}: it needs a card one rank higher{_BUILT[rules.build]}"
        )
    if card.rank == KING or rules.empty_row == "any":
        return None
    if rules.empty_row == "king":
        return "only a King fills an empty row"
    return None if len(run) == 1 else "only one card, or a run headed by a King, fills an empty row"


def _length_refusal(board: Board, length: int, target: int) -> str | None:
    rules = board.rules
    if length == 1 or rules.runs == "any":
        return None
    if rules.runs == "none":
        return "cards move one at a time"
    cells, spare = board.cells.count(None), len(spare_rows(board, target))
    if length <= (room := (cells + 1) * 2**spare):
        return None
    words = _NUMBERS.split()
    if rules.cells or rules.empty_row == "king":
        helpers = [f"{words[cells]} free cell{'s' * (cells != 1)}"] * (rules.cells > 0)
        helpers += [f"{words[spare]} spare row{'s' * (spare != 1)}"] * (rules.empty_row != "king")
        return (
            f"a run of {words[length]} is too long: with {' and '.join(helpers) or 'no cells'}, "
            f"only {words[room]} card{'s move' if room > 1 else ' moves'} at once"
        )
    needed = (length - 1).bit_length()
    return (
        f"a run of {words[length]} needs {words[needed]} empty row{'s' * (needed > 1)}"
        f"{' besides the one it moves into' * (not board.rows[target - 1])}, "
        f"and there {'is' if spare == 1 else 'are'} {words[spare] if spare else 'none'}"
    )
