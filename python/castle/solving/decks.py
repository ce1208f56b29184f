"""Solves an array of decks, with no Python object for a deck or for its answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from castle import _core
from castle.model import foundations
from castle.model.board import Board
from castle.model.cards import Card
from castle.model.deals import base_place
from castle.model.errors import BoardError, brief, import_extra
from castle.model.orders import BY_HAND, order_of
from castle.model.public import public
from castle.model.rules import Rules
from castle.solving.calling import Cancel, check_cancel, check_progress
from castle.solving.limits import Limits
from castle.solving.solver import HAS_THREADS, Strategy, settings, thread_count

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

LINES_CHECKED_AT_ONCE = 512


@public
class Solved(NamedTuple):
    """Arrays with an item for each deck."""

    verdict: NDArray[Any]
    """0 lost, 1 winnable, 2 unsettled."""
    nodes: NDArray[Any]
    length: NDArray[Any]
    """The moves of the solution that `solve` gives; 0 unless winnable."""


def solve_decks(
    rules: Rules | str,
    decks: ArrayLike,
    limits: Limits | None = None,
    *,
    threads: int | None = None,
    strategy: Strategy = "auto",
    progress: Callable[[int], object] | None = None,
    cancel: Cancel | None = None,
) -> Solved:
    """Solve each line of card codes, dealt as by `Board.from_deck`, on all cores.

    The limits apply to each deck. `progress` is called with how many are done. Once `cancel` is
    set, the decks not yet settled come back unsettled.
    """
    np: Any = import_extra("numpy", "numpy", "solve_decks")
    rules, options = Rules.named(rules), settings(limits, strategy, 0)
    threads = thread_count(threads) * HAS_THREADS
    check_progress(progress)
    check_cancel(cancel)
    codes = sorted(card.code for card in foundations.away(rules))
    array = _checked(np, rules, decks, codes)
    size = len(array)
    solved = Solved(np.full(size, 2, np.int8), np.zeros(size, np.int64), np.zeros(size, np.int32))
    _core.solve_decks(dealing_of(rules), array, options, threads, solved, cancel, progress)
    return solved


def _checked(np: Any, rules: Rules, decks: Any, codes: list[int]) -> Any:
    try:
        array = np.asarray(decks)
    except ValueError:  # The lines differ in length.
        array = np.fromiter(decks, object)
    if not array.ndim:
        raise TypeError(f"decks must be an array or a list of decks, not {brief(decks)}")
    if array.shape[1:] != (len(codes),) and array.ndim > 1 and not len(array):
        raise BoardError(f"decks must have the shape (n, {len(codes)}), not {array.shape}")
    if array.dtype.kind in "iu" and array.shape[1:] == (len(codes),):
        for first in range(0, len(array), LINES_CHECKED_AT_ONCE):
            lines = np.sort(array[first : first + LINES_CHECKED_AT_ONCE])
            for at in np.flatnonzero((lines != codes).any(axis=1)):
                _check_line(np, rules, first + at, array[first + at], len(codes))
        return array
    # One stray value changes the type of a whole array, so a list is searched as it was given.
    lines = decks if isinstance(decks, Sequence) else array
    for at, line in enumerate(lines):
        _check_line(np, rules, at, line, len(codes))
    return np.array([*map(list, lines)], np.uint8).reshape(-1, len(codes))


def _check_line(np: Any, rules: Rules, at: int, line: Any, size: int) -> None:
    try:
        if (shape := np.asarray(line, object).shape) != (size,):
            found = f"{shape[0]:,}" if len(shape) == 1 else brief(line)
            raise BoardError(f"each line must be a deck of {size} card codes, not {found}")
        Board.from_deck(rules, map(Card.from_code, line))
    except (TypeError, BoardError) as error:
        raise type(error)(f"line {at} of the decks, counting from 0: {error}") from None


def dealing_of(rules: Rules) -> tuple[object, ...]:
    """The fields of cpp/rules/dealing.hpp."""
    how, order = rules.dealing, order_of(rules, BY_HAND)
    return (
        Board.from_deck(rules, foundations.away(rules)),
        order.piles(order.in_order(range(52 * rules.decks + rules.cells))),
        base_place(rules) if rules.base == "dealt" else None,
        Card(how.hole).code if how.hole else None,
        *(how.aces_home, how.fits_go_home, how.beak, how.kings_down, how.turns_one),
    )
