"""The one place where a draft becomes a board of a known game, or is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain

from castle.formats.draft import Asked, Draft, Reading
from castle.formats.spelling import CARDS
from castle.formats.text.lines import Kind, Line
from castle.model.board import Board
from castle.model.cards import ACE, SUITS, Card
from castle.model.deals import with_number
from castle.model.errors import BoardError, brief
from castle.model.referee import is_run
from castle.model.rules import PRESETS, Rules
from castle.model.shapes import shape_of
from castle.model.text import UNKNOWN
from castle.model.view import View, some_board

Pile = list[Card | None]


def finish(draft: Draft, rules: Rules, asked: Asked, lines: Sequence[Line]) -> Reading:
    """The model checks the cards. `lines` serve to say where a fault is."""
    rows = [[CARDS[name] for name in row] for row in draft.rows]
    stock, waste = ([CARDS[name] for name in pile] for pile in (draft.stock or (), draft.waste))
    home, cells = _foundations(draft, rules, rows), _cells(draft, rules, asked)
    is_view = None in chain(stock, waste, *rows)
    if is_view and draft.stock is None and not waste:
        stock = _unmentioned_stock(draft, rules, sum(home) + sum(map(len, rows)))
    face_down = _face_down(draft, rules, rows, len(stock) + len(waste))
    try:
        made = (View if is_view else Board)(
            rules,
            rows,
            home,
            stock=stock,  # type: ignore[arg-type]
            waste=waste,  # type: ignore[arg-type]
            face_down=face_down,
            pass_number=draft.pass_number,
            cells=cells,
        )
    except BoardError as error:
        raise BoardError(_with_advice(str(error), draft, rules, home, lines)) from None
    view = made if isinstance(made, View) else None
    board = some_board(made) if isinstance(made, View) else _numbered(made, draft)
    if draft.doubt and board.number is None:
        raise BoardError(draft.doubt)
    if asked.strict and draft.assumed:
        refusals = (f"will not assume that {taken}: {how}" for taken, how in draft.assumed.items())
        raise BoardError("; ".join(refusals))
    return Reading(board, (*draft.notes, *(f"assumed that {x}" for x in draft.assumed)), view)


def _foundations(draft: Draft, rules: Rules, rows: list[Pile]) -> list[int]:
    """The Aces need no mention in a game that starts with them at home."""
    if draft.foundations is not None:
        return draft.foundations
    are_home = all(shape_of(rules).sample.foundations)
    return [ACE * (are_home and not any(card and card.rank == ACE for card in chain(*rows)))] * 4


def _cells(draft: Draft, rules: Rules, asked: Asked) -> list[str | None]:
    """A caller may ask for fewer cells than the text shows, if they hold its cards."""
    if draft.reserve is not None and (draft.cells is not None or not rules.cells):
        raise BoardError(f"{rules.title} has no reserve; its free cells, if any, go after 'Cells:'")
    held = draft.cells or draft.reserve or []
    used: list[str | None] = [name for name in held if name]
    if any(name and CARDS[name] != name for name in used):
        raise BoardError("a card in a cell is face up, so name it without brackets")
    if len(held) <= rules.cells or held == [None]:
        return held[: rules.cells]
    is_meant = "cells" in asked.variations or (asked.rules and PRESETS[rules.name].cells)
    if not is_meant or len(used) > rules.cells:
        raise BoardError(
            f"this board has {len(held)} free cell{'s' * (len(held) > 1)}, "
            f"{len(used) or 'none'} in use, and {rules.title} has {rules.cells or 'none'}"
        )
    if not any(held[rules.cells :]):
        return held[: rules.cells]
    draft.notes.append(f"moved the cards in the cells to the first of the {rules.cells}")
    return used


def _unmentioned_stock(draft: Draft, rules: Rules, shown: int) -> Pile:
    """A player's view need not mention a stock of which no card has been played."""
    sample = shape_of(rules).sample
    if not sample.stock or shown != sum(sample.foundations) + sum(map(len, sample.rows)):
        return []
    draft.assumed["no card has been drawn"] = f"add 'Stock: {len(sample.stock)} cards'"
    return [None] * len(sample.stock)


def _face_down(draft: Draft, rules: Rules, rows: list[Pile], undealt: int) -> list[int]:
    shape = shape_of(rules)
    if draft.face_down is not None:
        return draft.face_down
    counts = [0] * len(rows)
    for at, row in enumerate(draft.rows):
        if "<" in (names := "".join(row)) or UNKNOWN in names:
            hidden = [name[0] in "<?" for name in row]
            counts[at] = count = sum(hidden)
            if not any(shape.sample.face_down):
                raise BoardError(f"row {at + 1}: {rules.title} has no face-down cards")
            if any(hidden[count:]) or count == len(row):
                raise BoardError(
                    f"row {at + 1}: face-down cards come first, and the last is face up"
                )
    if any(counts) or not any(shape.sample.face_down):
        return counts
    if draft.lower_case and any(draft.lower_case):
        return draft.lower_case
    is_dealt = list(map(len, rows)) == shape.lengths and undealt == len(shape.sample.stock)
    if is_dealt and not all(is_run(rules, [card for card in row if card]) for row in rows):
        draft.assumed["the cards are face down as dealt"] = "mark those that are, as in <7H>"
        return list(shape.sample.face_down)
    return counts


def _with_advice(
    fault: str, draft: Draft, rules: Rules, home: list[int], lines: Sequence[Line]
) -> str:
    """The model's complaint, with the lines of a repeated card, or what would mend it."""

    def placed(match: re.Match[str]) -> str:
        piles = (x for x in lines if x.kind is Kind.CARDS or x.label in ("stock", "waste", "cells"))
        places = [x.where for x in piles for card in x.cards if card == match[0]][:4]
        card = Card(match[0])
        places += ["its foundation"] * (len(places) == 1 and any(home))
        return f"{card} ({' and '.join(places)})" if places else card

    if fault.startswith("duplicate: "):
        twice, semicolon, rest = fault.partition(";")
        return re.sub(r"\b[2-9ATJQK][CDHS]\b", placed, twice) + semicolon + rest
    if missing := re.fullmatch("missing: ([^;]*)", fault):
        cards = missing[1].split()
        tops = {card[1]: card for card in cards}
        added = [Card(top).rank - home[Card(top).suit] for top in tops.values()]
        if sum(added) == len(cards) and not any(draft.foundations or ()):
            line = " ".join(tops.get(suit, f"{suit}-{home[at]}") for at, suit in enumerate(SUITS))
            return f"{fault}; if they are home, add the line 'Foundations: {line}'"
        if shape_of(rules).sample.stock and draft.stock is None:
            return f"{fault}; add the stock after 'Stock:', first draw first"
        if len(cards) <= rules.cells and draft.cells is None:
            return f"{fault}; if they are in the cells, add the line 'Freecells: {missing[1]}'"
    if "not a run" in fault:
        return f"{fault} Mark each that is, as in <7H>"
    if "out of sight;" in fault and draft.stock is None:
        return f"{fault}, or count them in a line such as 'Stock: 21 cards'"
    return fault


def _numbered(board: Board, draft: Draft) -> Board:
    """A deal number counts only if it deals these very cards."""
    if draft.number is None:
        return board
    if dealt := with_number(board, draft.number):
        return dealt
    draft.notes.append(f"ignored the number {brief(draft.number)}, which deals other cards")
    return board
