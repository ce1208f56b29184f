"""Chooses the game of a board: the caller's, the one its text names, or the likeliest."""

from __future__ import annotations

from itertools import chain

from castle.formats.draft import Asked, Cells, Draft
from castle.model.errors import BoardError
from castle.model.presets import BARE_WITH_ACES, BARE_WITH_CELLS, BARE_WITH_STOCK
from castle.model.rules import MOST_CELLS, PRESETS, Rules
from castle.model.text import suggested_rules

STOCK_DEAL = list(range(1, PRESETS[BARE_WITH_STOCK].rows + 1))
"""The lengths of the rows that a game with a stock starts with."""


def has_stock(draft: Draft, asked: Asked) -> bool:
    if rules := asked.rules or draft.named:
        return rules.has_stock
    return (
        draft.stock is not None
        or draft.waste is not None
        or any(seen.face_down for seen in chain(*draft.rows))
        or list(map(len, draft.rows)) == STOCK_DEAL
    )


def row_counts(draft: Draft, asked: Asked) -> list[int]:
    """How many rows the board may have, likeliest first."""
    if "rows" in asked.variations:
        return [asked.variations["rows"]]
    if rules := asked.rules or draft.named:
        return [rules.rows]
    if has_stock(draft, asked):
        return [PRESETS[BARE_WITH_STOCK].rows]
    if draft.cells:
        return list(dict.fromkeys(rules.rows for rules in PRESETS.values() if rules.cells))
    return [PRESETS[BARE_WITH_ACES].rows]


def choose(draft: Draft, asked: Asked, foundations: list[int]) -> Rules:
    base = asked.rules or draft.named or _likeliest(draft, asked, foundations)
    rules = Rules.named(base, **asked.variations)
    if draft.named is None and asked.rules is None:
        draft.assumed.append(f"assumed that the game is {rules.title}")
    elif draft.named not in (None, rules):
        draft.assumed.append(f"playing it as {rules}, though it names {draft.named}")
    return rules


def _likeliest(draft: Draft, asked: Asked, foundations: list[int]) -> Rules:
    if draft.cells and not has_stock(draft, asked):
        return _with_cells(draft.cells, len(draft.rows))
    if rules := suggested_rules(has_stock(draft, asked), draft.rows, foundations):
        return rules
    row = max(draft.rows, key=len)
    raise BoardError(
        f"{row[0].where}: no castle game reaches a row of {len(row)} cards; "
        "if it is the stock, put 'Stock:' before it"
    )


def _with_cells(cells: Cells, rows: int) -> Rules:
    """The first game that has this layout, or else the usual one varied to fit."""
    usual = PRESETS[BARE_WITH_CELLS]
    count = min(max(len(cells.held), 0 if cells.are_all_listed else usual.cells), MOST_CELLS)
    alike = (rules for rules in PRESETS.values() if (rules.rows, rules.cells) == (rows, count))
    return next(alike, None) or Rules.named(usual, rows=rows, cells=count)
