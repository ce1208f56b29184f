"""Lists the few ways to read bare lines of cards, each with how well it fits the game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from castle.formats.draft import Guess, Seen, cards_in
from castle.formats.games import STOCK_DEAL
from castle.formats.lines import Kind, Line, of_cards
from castle.formats.typed import columns, rows
from castle.model import shapes
from castle.model.shapes import Fit

_AS_COLUMNS = Guess(
    "the rows hang down as columns, each with its buried card at the top",
    "put a line of their numbers over them",
)


class Reading(NamedTuple):
    fit: Fit
    layout: rows.Layout | None = None
    """None if it supposes damage. Such a reading is never taken, but may stand in another's way."""
    is_columns: bool = False
    aces: Line | None = None
    """A line that it takes for the foundations."""


class Readings:
    """Those of a board with `count` rows."""

    def __init__(self, lines: Sequence[Line], count: int, has_stock: bool) -> None:
        self._count, self._has_stock, self._lines = count, has_stock, of_cards(lines)
        self._listed = rows.read(lines, count)
        self._seen = [line.cards for line in self._lines]
        self._cards = list(map(cards_in, self._seen))
        self._ruler = next((x for x in lines if x.kind is Kind.RULER and x.slots == count), None)
        longest = max(map(len, self._cards))
        # Over rows as long as they are many, the numbers may count the cards instead.
        self._is_ruled = self._ruler is not None and not len(self._cards) == longest == count
        self._has_gaps = columns.show_gaps(self._lines)

    def __iter__(self) -> Iterator[Reading]:
        yield from self._as_rows()
        yield from self._as_columns()

    def _as_rows(self) -> Iterator[Reading]:
        """Numbers over the lines and gaps in them speak against rows. A new deal outweighs one."""
        listed, against = self._listed, self._is_ruled + self._has_gaps
        fit = fit_of(listed.rows, self._has_stock) if len(listed.rows) == self._count else Fit.NONE
        if fit and against <= is_even_deal(listed.rows):
            yield Reading(fit, listed)
        elif fit >= Fit.PLAY and not self._is_ruled:
            yield Reading(Fit.MADE_UP, listed)
        if not against and not self._has_stock:
            rebroken = shapes.as_rebroken_rows(self._cards, self._count, fit is Fit.MADE_UP)
            yield Reading(rebroken)

    def _as_columns(self) -> Iterator[Reading]:
        """Columns that show no gap may have lost theirs, unless numbers or a new deal say not."""
        grid = columns.grid_of(self._lines, self._ruler, self._count)
        hanging = columns.rows_of(self._seen, grid or [], self._count)
        fit = fit_of(hanging, self._has_stock) if grid else Fit.NONE
        is_sure = grid and (self._is_ruled or columns.has_gap(grid) or is_even_deal(hanging))
        if grid and is_sure:
            if not self._has_stock and not is_even_deal(hanging):
                fit = min(fit, Fit.PLAY)  # Citadel's deal is ragged, and still is when damaged.
                yield Reading(self._as_damaged(grid), None, True)
            yield Reading(fit, rows.Layout(hanging, None if self._ruler else _AS_COLUMNS), True)
            return
        if not self._has_stock:
            gapless = shapes.as_gapless_columns(self._cards, self._count)
            wrapped = shapes.as_wrapped_columns(self._cards, self._count)
            fit = max(gapless, wrapped, Fit.MADE_UP if grid and self._has_gaps else Fit.NONE)
        if fit > Fit.MADE_UP or self._ruler or self._has_gaps:
            yield Reading(fit, None, True)

    def _as_damaged(self, grid: columns.Grid) -> Fit:
        """The best fit of columns that look whole, if a line was wrapped or indented after all."""
        spans = columns.spans(self._lines, grid)
        fits = [shapes.as_wrapped_columns(self._cards, self._count, spans)]
        for other in columns.unindented(self._lines, grid):
            fits.append(fit_of(columns.rows_of(self._seen, other, self._count), False).mended)
        return max(fits)


def fit_of(found: list[list[Seen]], has_stock: bool) -> Fit:
    if not has_stock:
        return shapes.fit_of(list(map(cards_in, found)))
    if is_even_deal(found):
        return Fit.DEAL
    pairs = (pair for row in found for pair in pairwise(row))
    builds = (a.face_down or (not b.face_down and a.card.rank == b.card.rank + 1) for a, b in pairs)
    return Fit.PLAY if all(builds) else Fit.MADE_UP


def is_even_deal(found: list[list[Seen]]) -> bool:
    """Whether the rows have just the lengths that a new game gives them."""
    lengths = list(map(len, found))
    return lengths == STOCK_DEAL or shapes.is_even_deal(lengths, list(map(cards_in, found)))
