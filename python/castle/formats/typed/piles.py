"""Finds the bare lines that are no rows: the rest of a wrapped stock, or the Aces at home."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from castle.formats.draft import Draft, Guess, cards_in
from castle.formats.games import STOCK_DEAL
from castle.formats.lines import Kind, Line, of_cards
from castle.formats.typed.readings import fit_of
from castle.model.cards import DECK
from castle.model.shapes import Fit, are_the_aces


def without_wrapped(lines: Sequence[Line], draft: Draft, count: int) -> Sequence[Line]:
    """Give the lines that are too many for the rows to the stock or the waste that they follow."""
    filled = of_cards(lines)
    piles = [(line, _following(line, lines)) for line in lines if line.label in ("stock", "waste")]
    spare = len(filled) - count
    taken: list[tuple[Line, Line]] = []
    for field, following in sorted(piles, key=lambda pile: len(pile[1])):
        taken += [(field, line) for line in following[: max(0, spare - len(taken))]]
    if not taken or len(taken) < spare:
        return lines
    rows = [line for line in filled if all(line is not other for _, other in taken)]
    is_dealt = [len(row.words) for row in rows] == STOCK_DEAL
    is_dealt &= sum(len(line.words) for line in lines if line.kind is not Kind.RULER) == len(DECK)
    are_marked = all(row.label is not None for row in rows)
    last = max((line for _, line in taken), key=lambda line: line.number)
    # If it could be the first row, it may be another row that was wrapped.
    may_be_a_row = last.number < rows[-1].number and fit_of([last.cards], True) >= Fit.PLAY
    if may_be_a_row and not (is_dealt or are_marked):
        return lines
    for field, line in taken:
        pile = draft.stock if field.label == "stock" else draft.waste
        assert pile is not None
        pile += line.cards
        guess = Guess(f"the {field.label} goes on in {line.where}", "put it on one line")
        draft.guesses.append(guess)
    return [line for line in lines if line.kind is not Kind.CARDS or line in rows]


def line_of_aces(lines: Sequence[Line], draft: Draft) -> Line | None:
    """The first or last line of cards, if it is the four Aces and no foundations are given."""
    filled = of_cards(lines)
    if draft.foundations is not None or len(filled) < 2:
        return None
    ends = (line for line in (filled[0], filled[-1]) if line.label is None)
    return next((line for line in ends if are_the_aces(cards_in(line.cards))), None)


def _following(field: Line, lines: Sequence[Line]) -> list[Line]:
    def could_go_on(line: Line) -> bool:
        is_bare = line.kind is Kind.CARDS and line.label is None
        return is_bare and not any(seen.face_down for seen in line.cards)

    return list(takewhile(could_go_on, lines[lines.index(field) + 1 :]))
