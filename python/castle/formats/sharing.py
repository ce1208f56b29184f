"""Says which of several boards a line that names the rules is meant for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from castle.formats.lines import Kind, Line, card_count
from castle.formats.typed.titles import is_about_one_deal, mentions_rules, names_a_game

_BREAKS = (Kind.BLANK, Kind.DECORATION)


class Part(NamedTuple):
    """One board's share of a text."""

    lines: list[Line]
    header: list[Line]
    """Lines above an earlier board that name the rules of those after it too."""
    notes: list[str]


def share(boards: Iterable[tuple[list[Line], list[Line]]]) -> Iterator[Part]:
    header: list[Line] = []
    next_notes: list[str] = []
    for lines, following in boards:
        if all(
            x.kind in _BREAKS or (x.kind is Kind.COMMENT and not mentions_rules(x)) for x in lines
        ):
            continue
        notes, next_notes = next_notes, []
        if following:
            _divide(lines, following, notes, next_notes)
        yield Part(lines, header, notes)
        first = min(_with_cards(lines), default=0)
        own = [x for x in lines if x.number < first and mentions_rules(x)]
        if own := list(takewhile(lambda line: not is_about_one_deal(line), own)):
            header = own if any(map(names_a_game, own)) else [*filter(names_a_game, header), *own]


def _with_cards(lines: list[Line]) -> list[int]:
    return [line.number for line in lines if card_count(line) or line.kind is Kind.CARDS]


def _divide(above: list[Line], below: list[Line], notes: list[str], next_notes: list[str]) -> None:
    """Give each such line between two boards to the one it touches, and tell of any doubt."""
    cells = [line.number for line in above if line.label == "cells"]
    end, start = max(_with_cards(above) + cells, default=0), min(_with_cards(below), default=0)
    between = [line for line in above + below if end < line.number < start]
    breaks = [line.number for line in between if line.kind in _BREAKS]
    is_titled = any(mentions_rules(line) for line in above if line.number <= end)
    for line in filter(mentions_rules, between):
        touches_above = all(number > line.number for number in breaks)
        touches_below = all(number < line.number for number in breaks)
        if line.kind is Kind.FIELD:  # castle writes `Game:` under the rows, with no gap after it.
            has_one = any(x.label == "game" for x in above if x.number < line.number)
            goes_up = touches_above and not has_one
            is_in_doubt = touches_above == touches_below and not has_one
        else:
            goes_up = touches_above and not touches_below and not is_titled
            is_in_doubt = touches_above == touches_below and not is_titled
        giver, taker = (below, above) if goes_up else (above, below)
        if line in giver:
            giver.remove(line)
            taker.insert(sum(x.number < line.number for x in taker), line)
        if is_in_doubt:
            (notes if goes_up else next_notes).append(
                f"{line.where} could name the game of the board above it or below it, and went to "
                f"the one {'above' if goes_up else 'below'}; put a blank line on one side only"
            )
