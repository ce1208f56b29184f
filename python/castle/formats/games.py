"""Chooses the game of a board: the caller's, the one its text names, or the likeliest."""

from __future__ import annotations

from itertools import chain

from castle.formats.draft import Asked, Draft, Guess
from castle.model import presets
from castle.model.errors import BoardError, RulesError
from castle.model.rules import MOST_CELLS, PRESETS, Rules
from castle.model.text import suggested_rules

STOCK_DEAL = list(range(1, PRESETS[presets.BARE_WITH_STOCK].rows + 1))
"""The lengths of the rows that a game with a stock starts with."""
NAME_THE_GAME = "give the rules, or add a line like 'Game: klondike draw=1' or 'Game: freecell'"


def has_stock(draft: Draft, asked: Asked) -> bool:
    rules = asked.rules or draft.named
    return rules.has_stock if rules else shows_stock(draft)


def shows_stock(draft: Draft) -> bool:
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
    if rules := asked.rules or draft.named or draft.likely:
        return [rules.rows]
    if "rows" in draft.variations:
        return [draft.variations["rows"]]
    if shows_stock(draft):
        return [len(STOCK_DEAL)]
    if draft.cells:
        return list(dict.fromkeys(rules.rows for rules in PRESETS.values() if rules.cells))
    return [PRESETS[presets.BARE_WITH_ACES].rows]


def choose(draft: Draft, asked: Asked, foundations: list[int]) -> Rules:
    base = asked.rules or draft.named or _likeliest(draft, foundations)
    rules = Rules.named(base, **asked.variations)
    if draft.named is None and asked.rules is None:
        draft.assume_game(Guess(f"the game is {rules.title}", NAME_THE_GAME))
    elif draft.named not in (None, rules):
        draft.notes.append(f"playing it as {rules}, though it names {draft.named}")
    if others := [
        f"{k}={v}".lower() for k, v in draft.variations.items() if getattr(rules, k) != v
    ]:
        draft.notes.append(f"playing it as {rules}, though it says {' '.join(others)}")
    return rules


def with_cells(cells: int, rows: int) -> Rules:
    """The first game that has this layout, or else the usual one varied to fit."""
    alike = (rules for rules in PRESETS.values() if (rules.rows, rules.cells) == (rows, cells))
    try:
        return next(alike, None) or Rules.named(presets.BARE_WITH_CELLS, rows=rows, cells=cells)
    except RulesError as error:
        raise BoardError(str(error)) from None


def _likeliest(draft: Draft, foundations: list[int]) -> Rules:
    try:
        return Rules.named(draft.likely or _suggested(draft, foundations), **draft.variations)
    except RulesError as error:
        raise BoardError(f"the title does not suit these cards: {error}") from None


def _suggested(draft: Draft, foundations: list[int]) -> Rules:
    if shows_stock(draft):
        if "draw" in draft.variations and "passes" not in draft.variations:
            return PRESETS[presets.USUAL_WITH_STOCK]
    elif draft.variations.get("cells"):
        return PRESETS[presets.BARE_WITH_CELLS]
    elif draft.cells:
        fewest = 0 if draft.cells.are_all_listed else PRESETS[presets.BARE_WITH_CELLS].cells
        return with_cells(min(max(len(draft.cells.held), fewest), MOST_CELLS), len(draft.rows))
    if rules := suggested_rules(shows_stock(draft), draft.rows, foundations):
        return rules
    row = max(draft.rows, key=len)
    raise BoardError(
        f"{row[0].where}: no castle game reaches a row of {len(row)} cards; "
        "if it is the stock, put 'Stock:' before it"
    )
