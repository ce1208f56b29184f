"""The fields of a game's rules: their values, and which go together."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, get_args

from castle.model.errors import RulesError, brief
from castle.model.presets import (
    MOST_ROWS,
    TABLE,
    Base,
    Build,
    Clear,
    EmptyRow,
    Reserve,
    Runs,
    Stock,
)

if TYPE_CHECKING:
    from castle.model.rules import Rules

MOST_CELLS, MOST_PASSES = 8, 10**9
_FLAG = (False, True)

# In the order in which rules are spelled. Stored data has that spelling, so new fields go last.
VALUES: dict[str, range | tuple[Any, ...]] = {
    "rows": range(3, MOST_ROWS + 1),
    "cells": range(MOST_CELLS + 1),
    "build": get_args(Build),
    "passes": range(1, MOST_PASSES + 1),
    "empty_row": get_args(EmptyRow),
    "runs": get_args(Runs),
    "draw": range(1, 8),
    "worry_back": _FLAG,
    "decks": (1, 2),
    "suits": (4, 2, 1),
    "both_ways": _FLAG,
    "wrap": _FLAG,
    "base": get_args(Base),
    "reserve": get_args(Reserve),
    "stock": get_args(Stock),
    "whole_suits": _FLAG,
    "clear": get_args(Clear),
}
OF_THE_WASTE = ("passes", "draw")
# All that may be varied in a game that only clears cards, by what a move takes.
_OF_CLEARING = {
    "neighbour": ("rows", "passes", "wrap"),
    "pair": ("rows", "passes", "draw", "clear"),
}


def check_values(values: dict[str, Any]) -> None:
    """Refuse a value that no game has."""
    for key, value in values.items():
        allowed = VALUES[key]
        if (type(value) is type(allowed[0]) and value in allowed) or (
            value is None and key == "passes"
        ):
            continue
        if isinstance(allowed, range):
            expected = f"from {allowed[0]} to {allowed[-1]:,}"
            expected += ", or None for no limit" * (key == "passes")
        elif allowed is _FLAG:
            expected = "True or False"
        else:
            expected = f"{', '.join(map(str, allowed[:-1]))} or {allowed[-1]}"
        raise RulesError(f"{key} must be {expected}, not {brief(value)}")


def check_together(rules: Rules) -> None:
    """Refuse values that make no game together, or that the game's deal does not allow."""
    for fault in _faults(rules):
        raise RulesError(fault)


def needs_a_waste(key: str, name: str, stock: Stock) -> str:
    reason = "has no stock" if stock == "none" else "deals its stock onto the rows"
    return f"{key} does not apply to {name}, which {reason}"


def _faults(rules: Rules) -> Iterator[str]:
    name, dealing, shape = rules.name, rules.dealing, rules.shape
    for key in OF_THE_WASTE:
        if rules.stock != "waste" and getattr(rules, key) != 1:
            yield needs_a_waste(key, name, rules.stock)
    if rules.takes:
        yield from _clearing_faults(rules, _OF_CLEARING[rules.takes])
        return
    if rules.clear != "rows":
        yield f"clear does not apply to {name}, which is won when every card is home"
    if rules.empty_row == "single" and rules.runs in ("none", "space"):
        yield f"empty_row=single does not apply to {name} with runs={rules.runs}: use empty_row=any"
    if rules.build == "colour" and rules.suits == 1:
        yield "build=colour needs two colours, and suits=1 has one"
    if rules.base == "chosen" and rules.empty_row in ("king", "single"):
        yield f"empty_row={rules.empty_row} needs to know the base, which base=chosen leaves open"
    if rules.whole_suits:
        if rules.build == "colour":
            yield "whole_suits needs runs in one suit, which build=colour cannot build"
        if rules.worry_back:
            yield "worry_back does not go with whole_suits: a finished suit stays home"
        if rules.base != "ace":
            yield f"base={rules.base} does not go with whole_suits, which run from King to Ace"
        if dealing.aces_home:
            yield f"whole_suits does not apply to {name}, which deals its Aces home"
    if (dealing.aces_home and rules.base == "chosen") or (dealing.beak and rules.base != "dealt"):
        yield f"base={rules.base} does not apply to {name}, whose deal starts the foundations"
    if rules.cells < (dealt := len(dealing.cells)):
        yield (
            f"cells must be {dealt} or more in {name}, which deals {dealt} cards to them, "
            f"not {rules.cells}"
        )
    if rules.reserve != "none" and not dealing.reserve:
        yield f"reserve={rules.reserve} does not apply to {name}, which deals no reserve"
    if rules.stock != "none" and not (dealing.rounds and shape.stock):
        yield (
            f"stock={rules.stock} would be empty: with rows={rules.rows} and decks={rules.decks}, "
            f"{name} deals every card"
        )
    if 0 in shape.rows:
        empty = shape.rows.index(0) + 1
        yield f"rows={rules.rows} is too many for {name}: row {empty} gets no card"


def _clearing_faults(rules: Rules, free: tuple[str, ...]) -> Iterator[str]:
    free = tuple(key for key in free if TABLE[rules.name].stock == "waste" or key != "passes")
    for key in rules.variations:
        if key not in free:
            yield f"{key} does not apply to {rules.name}, whose fields are {', '.join(free)}"
    if rules.has_stock and rules.shape.stock < 1:
        yield f"rows={rules.rows} is too many for {rules.name}: no card is left for the stock"
