"""Cuts a stream of lines into boards, and says which lines name the game of each.

A blank line cannot be the cut, since it may be an empty row, so the cards are counted instead.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from castle.formats.spelling import CARDS, foundation_top, spelled
from castle.formats.text.lines import Kind, Line
from castle.formats.text.titles import is_title, mentions_rules, names_a_game, taken_apart
from castle.model.cards import DECK, card_of

Cards = list[str | None]
WHOLE_BOARDS = (Kind.JSON, Kind.PRINTOUT)

_BREAKS = (Kind.BLANK, Kind.DECORATION)
_PILES = ("foundations", "deck", "stock", "waste", "cells", "reserve")


class Part(NamedTuple):
    """One board's share of a text."""

    lines: list[Line]
    header: list[Line]
    """Lines above an earlier board, which name the game of this one if it names none."""
    doubt: str | None = None


def split(lines: Iterable[Line]) -> Iterator[Part]:
    header: list[Line] = []
    board: list[Line] = []
    between: list[Line] = []
    cards: Cards = []
    doubt = None
    for line in lines:
        if not (more := _cards_of(line)):
            between.append(line)
            continue
        if cards and _starts_another(board, cards, between, line):
            cut = _cut(board, between)
            above, below = _doubts(Part(board, header, doubt), between, cut)
            yield Part(board + between[:cut], header, doubt or above)
            header, doubt = _header_after(board, header), below
            board, between, cards = [], between[cut:], []
        board += [*between, line]
        between, cards = [], cards + more
        if line.kind is Kind.JSON and '"castle-board"' in line.text:  # It needs nothing after it.
            yield Part(board, header, doubt)
            header, board, cards, doubt = _header_after(board, header), [], [], None
    if board or any(x.kind not in (*_BREAKS, Kind.COMMENT) for x in between):
        yield Part(board + between, header, doubt)


def _cards_of(line: Line) -> Cards:
    """The cards that the line accounts for, with None for those that cannot be told."""
    if line.kind in WHOLE_BOARDS:
        return list(DECK)
    if line.kind is Kind.DIGITS:
        return [None] * (len(line.text) // 3)
    if line.label == "foundations" or (line.label == "deck" and len(line.words) <= 4):
        tops = dict(sorted(filter(None, map(foundation_top, line.words))))
        return [card_of(rank + 1, suit) for suit, top in tops.items() for rank in range(top)]
    is_pile = line.kind is Kind.CARDS or line.label in _PILES
    return [CARDS.get(spelled(word) or "") for word in line.words] if is_pile else []


def _starts_another(board: list[Line], cards: Cards, between: list[Line], line: Line) -> bool:
    if line.kind in WHOLE_BOARDS or board[-1].kind in WHOLE_BOARDS:
        return True
    if len(cards) <= len(DECK) // 2:
        return False
    known, more = [card for card in cards if card], _cards_of(line)
    size = len(DECK) * (2 if len(known) - len(set(known)) > 6 else 1)  # Two decks repeat early.
    if line.kind is Kind.FIELD and any(x.label == line.label for x in board):
        return True
    if set(known) == set(DECK[4:]) and len(cards) < size:  # The Aces may be left out.
        return set(more) != set(DECK[:4]) or any(map(names_a_game, between))
    is_apart = any(x.kind is not Kind.CARDS for x in between)
    return len(cards) + len(more) > size and (is_apart or len(cards) >= size)


def _cut(board: list[Line], between: list[Line]) -> int:
    """How many of the lines between two boards are the upper one's: those that touch it."""
    is_named, is_parted = any(map(names_a_game, board)), any(x.kind in _BREAKS for x in between)
    labels = {line.label for line in board if line.kind is Kind.FIELD}
    is_closed = False
    for at, line in enumerate(between):
        if line.kind in _BREAKS:
            # Blank lines may be its last rows. Its cells may stand apart, above the next name.
            rest = [x for x in between[at:] if x.kind not in _BREAKS]
            if rest and (is_closed or rest[0].label != "cells" or not any(map(names_a_game, rest))):
                return between.index(rest[0])
        elif is_title(line):
            if is_named or is_closed or not is_parted:
                return at
        elif line.label == "game":
            if "game" in labels and not is_parted:
                return at
        elif line.kind is Kind.RULER or line.label in labels:
            return at
        if is_closed and line.kind not in _BREAKS and line.label not in ("game", "pass", "deal"):
            return at  # Our own text ends with those three.
        is_closed |= line.label == "game"
        labels |= {line.label} if line.kind is Kind.FIELD else set()
    return len(between)


def _doubts(upper: Part, between: list[Line], cut: int) -> tuple[str | None, str | None]:
    """For the upper and the lower board, if a line between them may name the game of either."""
    at = next((at for at, line in enumerate(between) if names_a_game(line)), None)
    if at is None:
        return None, None
    doubt = f"{between[at].where} may name the board above or below; put a blank line on one side"
    is_clear_of_lower = any(line.kind in _BREAKS for line in between[at:])
    if at < cut:  # As castle writes it, but other games of this file are named above their boards.
        is_odd = upper.header or any(line.kind in _BREAKS for line in between[:at])
        return (doubt, doubt) if is_odd and not is_clear_of_lower else (None, None)
    is_named = not upper.doubt and (upper.header or any(map(names_a_game, upper.lines)))
    return None, doubt if is_clear_of_lower and not is_named else None


def _header_after(board: list[Line], header: list[Line]) -> list[Line]:
    """A title with a deal number is about its own board alone."""
    first = next(at for at, line in enumerate(board) if _cards_of(line))
    own = [line for line in board[:first] if mentions_rules(line)]
    if any(is_title(line) and taken_apart(line.text).numbers for line in own):
        return []
    if own and not any(map(names_a_game, own)):
        return [*filter(names_a_game, header), *own]
    return own or header
