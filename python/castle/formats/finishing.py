"""The one place where a draft becomes a board, or is refused."""

from __future__ import annotations

from collections import defaultdict
from itertools import chain

from castle.formats import games
from castle.formats.draft import Asked, Draft, Guess, Reading, cards_in
from castle.model.board import Board
from castle.model.cards import ACE, DECK, Card
from castle.model.deals import with_number
from castle.model.errors import BoardError, brief
from castle.model.referee import is_run
from castle.model.rules import PRESETS, Rules

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def finish(draft: Draft, asked: Asked) -> Reading:
    has_stock, row_counts = games.has_stock(draft, asked), games.row_counts(draft, asked)
    if not has_stock and (pile := draft.stock or draft.waste):
        raise BoardError(f"{pile[0].where}: {asked.rules or draft.named} has no stock or waste")
    foundations = _foundations(draft, asked, has_stock)
    faults = _deck_faults(draft, foundations)
    if len(draft.rows) not in row_counts and (faults or not draft.doubt):
        faults.insert(0, _wrong_row_count(len(draft.rows), row_counts[0]))
    if faults or draft.doubt:
        raise BoardError("; ".join(faults) or draft.doubt)
    rules = games.choose(draft, asked, foundations)
    board = Board(
        rules,
        map(cards_in, draft.rows),
        foundations,
        cells=_cells(draft, asked, rules),
        stock=cards_in(draft.stock),
        waste=cards_in(draft.waste),
        face_down=_face_down(draft, rules),
        pass_number=draft.pass_number,
    )
    board = _numbered(board, draft)
    if asked.strict and draft.guesses:
        raise BoardError(
            "; ".join(f"will not assume that {taken}: {remedy}" for taken, remedy in draft.guesses)
        )
    notes = (*draft.notes, *(f"assumed that {guess.taken}" for guess in draft.guesses))
    return Reading(board, notes, draft.is_game_assumed)


def _wrong_row_count(found: int, wanted: int) -> str:
    count = _NUMBERS[found] if found < len(_NUMBERS) else found
    advice = "; a lone ':' is an empty row" * (found < wanted)
    return (
        f"{count} row{'s' * (found != 1)} where there should be {_NUMBERS[wanted]} "
        f"(found {found} of {wanted}{advice})"
    )


def _foundations(draft: Draft, asked: Asked, has_stock: bool) -> list[int]:
    if draft.foundations is not None and any(draft.foundations):
        return draft.foundations
    if has_stock or any(seen.card.rank == ACE for seen in chain(draft.in_cells, *draft.rows)):
        return [0] * 4
    if draft.foundations is not None:  # They are said to be empty, so the Aces are missing.
        return draft.foundations
    if not ((rules := asked.rules or draft.named) and rules.dealing.aces_home):
        draft.guesses.append(Guess("the Aces are on the foundations", "add a 'Foundations:' line"))
    return [ACE] * 4


def _deck_faults(draft: Draft, foundations: list[int]) -> list[str]:
    places = defaultdict(list)
    for card in DECK:
        if card.rank <= foundations[card.suit]:
            places[card].append("on its foundation")
    for seen in chain(*draft.rows):
        is_home = seen.card.rank <= foundations[seen.card.suit]
        places[seen.card].append(f"in a row ({seen.where})" if is_home else seen.where)
    for seen in chain(draft.in_cells, draft.stock or (), draft.waste or ()):
        places[seen.card].append(seen.where)
    faults = [_repeated(card, places[card]) for card in DECK if len(places[card]) > 1]
    if missing := [card for card in DECK if not places[card]]:
        faults.append(f"missing: {' '.join(missing)}")
    return faults


def _repeated(card: Card, places: list[str]) -> str:
    times = "twice" if len(places) == 2 else f"{len(places)} times"
    return f"duplicate: {card} appears {times}, {' and '.join(places[:4])}"


def _cells(draft: Draft, asked: Asked, rules: Rules) -> list[Card | None]:
    """A caller may ask for fewer cells than the text shows, if they hold its cards."""
    if draft.cells is None:
        return []
    held, where = [seen and seen.card for seen in draft.cells.held], draft.cells.where
    if len(held) <= rules.cells:
        return held
    is_meant = "cells" in asked.variations or (asked.rules and PRESETS[rules.name].cells)
    if not is_meant or len(draft.in_cells) > rules.cells:
        raise BoardError(
            f"{where}: this board has {len(held)} free cell{'s' * (len(held) > 1)}, "
            f"{len(draft.in_cells) or 'none'} in use, and {rules.title} has {rules.cells or 'none'}"
        )
    if not any(held[rules.cells :]):
        return held[: rules.cells]
    draft.notes.append(f"moved the cards in the cells to the first of the {rules.cells}")
    return [*cards_in(draft.in_cells)]


def _face_down(draft: Draft, rules: Rules) -> list[int]:
    counts = [sum(seen.face_down for seen in row) for row in draft.rows]
    if not rules.has_stock:
        if hidden := next((seen for seen in chain(*draft.rows) if seen.face_down), None):
            raise BoardError(f"{hidden.where}: {rules.title} has no face-down cards")
        return counts
    if not any(counts) and _is_unmarked_deal(draft, rules):
        taken = "only the top card of each row is face up, as dealt"
        draft.guesses.append(Guess(taken, "mark the others, as in <7H>"))
        return [length - 1 for length in games.STOCK_DEAL]
    for row, count in zip(draft.rows, counts, strict=True):
        face_up = row[count:]
        if count and (not face_up or any(seen.face_down for seen in face_up)):
            raise BoardError(
                f"{row[-1].where}: face-down cards come first in a row, and its top card is face up"
            )
        if not is_run(rules, cards_in(face_up)):
            raise BoardError(
                f"{face_up[0].where}: the face-up cards {' '.join(cards_in(face_up))} are not a "
                "run; mark those that are face down, as in <7H>"
            )
    return counts


def _is_unmarked_deal(draft: Draft, rules: Rules) -> bool:
    return (
        not draft.marks_face_down
        and list(map(len, draft.rows)) == games.STOCK_DEAL
        and len(cards_in(draft.stock) + cards_in(draft.waste)) == rules.dealing.stock
        and not all(is_run(rules, cards_in(row)) for row in draft.rows)
    )


def _numbered(board: Board, draft: Draft) -> Board:
    """A deal number counts only if it deals these very cards."""
    if draft.number is None:
        return board
    if dealt := with_number(board, draft.number):
        return dealt
    draft.notes.append(f"ignored the number {brief(draft.number)}, which deals other cards")
    if draft.if_misnumbered:
        draft.assume_game(draft.if_misnumbered)
    return board
