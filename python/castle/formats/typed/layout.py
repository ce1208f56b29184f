"""Decides whether lines of cards are the rows, or show the rows as columns.

Marks settle it: labels on the rows, or numbers over the columns. Without them, a reading is taken
only if the other one could not have come from a deal.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise

from castle.formats import games
from castle.formats.draft import Asked, Draft, Guess, Seen, cards_in
from castle.formats.lines import Kind, Line
from castle.formats.typed import columns, piles, rows, written
from castle.formats.typed.rows import Layout
from castle.model import shapes
from castle.model.cards import ACE, DECK

_AS_COLUMNS = Guess(
    "the rows hang down as columns, each with its buried card at the top",
    "put a line of their numbers over them",
)
_AS_ROWS = Guess("each line is a row, though they could be columns", "start each row with ':'")


def arrange(lines: Sequence[Line], draft: Draft, asked: Asked) -> None:
    """Set `draft.rows` from the lines of one board."""
    has_stock, counts = games.has_stock(draft, asked), games.row_counts(draft, asked)
    count = counts[0] if len(counts) == 1 else _likeliest_count(lines, counts)
    layout = _read(lines, count, has_stock)
    if has_stock and not _is_sound(layout, count):
        layout = _read(piles.without_wrapped(lines, draft, count), count, has_stock)
    elif not has_stock and (aces := piles.line_of_aces(lines, draft)):
        rest = _read([line for line in lines if line is not aces], count, has_stock)
        rules = asked.rules or draft.named
        is_dealt_so = _is_sound(layout, count) and rules and not rules.dealing.aces_home
        if not is_dealt_so and not rest.doubt and _is_new_deal(rest.rows, count):
            layout, draft.foundations = rest, [ACE] * 4
            guess = Guess(f"{aces.where} is the foundations", "start it with 'Foundations:'")
            draft.guesses.append(guess)
        elif not is_dealt_so and layout.guess is _AS_COLUMNS:
            layout = layout._replace(doubt=rest.doubt)
    draft.rows, draft.doubt = layout.rows, layout.doubt
    draft.guesses += [layout.guess] if layout.guess else []
    if len(counts) > 1 and len(layout.rows) in counts and not _is_sure(lines, layout, count):
        draft.doubt = layout.doubt or (
            f"no deal of {' or '.join(map(str, counts))} rows leads to these lines, so some may be "
            "wrapped, or be columns: name the game, or start each row with ':'"
        )


def _likeliest_count(lines: Sequence[Line], counts: list[int]) -> int:
    for count in counts:
        layout = _read(lines, count, False)
        is_padded = layout.guess is _AS_COLUMNS and not any(layout.rows[counts[0] :])
        if _is_sure(lines, layout, count) and (count == counts[0] or not is_padded):
            return count
    return counts[0]


def _is_sure(lines: Sequence[Line], layout: Layout, count: int) -> bool:
    """Where the game leaves the number of rows open, it takes marks or a possible position."""
    is_ruled = any(line.kind is Kind.RULER and len(line.words) == count for line in lines)
    is_marked = is_ruled or rows.are_marked(_filled(lines), count)
    return _is_sound(layout, count) and (is_marked or _is_plausible(layout.rows, False))


def _read(lines: Sequence[Line], count: int, has_stock: bool) -> Layout:
    filled, listed = _filled(lines), rows.read(lines, count)
    if not filled:
        return listed
    if rows.are_marked(filled, count):
        is_table = _are_numbered_columns(filled, listed, count, has_stock)
        return listed._replace(doubt=_doubt(filled, count)) if is_table else listed
    ruler = next((x for x in lines if x.kind is Kind.RULER and len(x.words) == count), None)
    lengths = [len(line.words) for line in filled]
    if len(filled) == count:
        is_written = not ruler and written.is_from_a_program(lines)
        if is_written and not shapes.are_in_doubt(list(map(cards_in, listed.rows))):
            return listed
        if lengths[0] != count and _is_new_deal(listed.rows, count):
            return listed
    refused = listed._replace(doubt=_doubt(filled, count))
    # Over rows as long as they are many, the numbers may count the cards instead.
    is_ruled = ruler is not None and not len(filled) == max(lengths) == count
    if grid := columns.grid_of(filled, ruler, count):
        hanging, has_gap = columns.rows_of(filled, grid, count), columns.has_gap(grid)
        is_shown = is_ruled or has_gap or _is_new_deal(hanging, count)
        is_unrivalled = len(filled) != count or (
            _is_plausible(hanging, has_stock) and not _is_plausible(listed.rows, has_stock)
        )
        if is_shown and (is_unrivalled or columns.has_inner_gap(grid) or (ruler and has_gap)):
            is_damaged = not has_stock and columns.may_be_damaged(filled, grid, count)
            return refused if is_damaged else Layout(hanging, None if ruler else _AS_COLUMNS)
    is_spaced = max(lengths) <= count and columns.has_wide_space(filled, count in lengths)
    if is_ruled or columns.has_holes(filled) or is_spaced:
        return refused
    return _as_bare_rows(lines, listed, count, has_stock) or refused


def _are_numbered_columns(
    filled: Sequence[Line], listed: Layout, count: int, has_stock: bool
) -> bool:
    """Numbers before the lines may be a spreadsheet's. Then the gaps give the columns away."""
    if not all(line.label and 0 < len(line.words) <= count for line in filled):
        return False
    grid = columns.grid_of(filled, None, count)
    if grid and columns.has_inner_gap(grid):
        return True
    has_gap = columns.has_gap(grid) if grid else columns.has_wide_space(filled)
    return has_gap and not _is_plausible(listed.rows, has_stock)


def _as_bare_rows(
    lines: Sequence[Line], listed: Layout, count: int, has_stock: bool
) -> Layout | None:
    """The lines show no gaps, but columns may have lost theirs. None if they may have."""
    cards = [cards_in(line.cards) for line in _filled(lines)]
    lengths, is_written = list(map(len, cards)), written.is_from_a_program(lines)
    is_plausible = len(listed.rows) == count and _is_plausible(listed.rows, has_stock)
    if is_plausible and written.is_from_pysolfc(lines):
        return Layout(listed.rows)
    if not is_plausible and not has_stock:
        is_narrow = max(lengths) <= count == len(listed.rows)
        if shapes.could_be_broken_columns(cards, count) or (is_narrow and not is_written):
            return None
        if _are_joined_rows(lines, count):
            return Layout([line.cards for line in _filled(lines)])
    if any(above < below for above, below in pairwise([count, *lengths])):
        return listed  # Columns hang from the top, so no line outgrows the one above it.
    is_ruled = any(line.kind is Kind.RULER for line in lines)
    is_early = is_plausible and len(cards) == count and sum(lengths) >= len(DECK) - 16
    if is_early and not is_ruled and not shapes.could_be_columns(cards, count):
        return listed
    # Other lines that only get shorter are taken for rows only as a program writes them.
    if is_ruled or not is_written or len(cards) != count == lengths[0]:
        return None
    if has_stock or not shapes.could_be_columns(cards, count):
        return listed
    if len(listed.rows) == count and (not is_plausible or _is_new_deal(listed.rows, count)):
        return None
    return listed._replace(guess=listed.guess or _AS_ROWS)


def _are_joined_rows(lines: Sequence[Line], count: int) -> bool:
    """Whether a new deal has lost line breaks, which blank lines around it must not make up for."""
    filled = _filled(lines)
    ends = list(accumulate(len(line.words) for line in filled))
    dealt = accumulate(len(range(row, ends[-1], count)) for row in range(count))
    is_gapless = filled[-1].number - filled[0].number < len(filled)
    is_gapless &= 2 * len(filled) > count
    return is_gapless and ends[-1] >= len(DECK) - 4 and set(ends) < set(dealt)


def _is_new_deal(found: list[list[Seen]], count: int) -> bool:
    lengths = list(map(len, found))
    aces = sum(seen.card.rank == ACE for row in found for seen in row)
    is_whole = len(DECK) - sum(lengths) in (0, len(DECK) % count, 0 if aces else 4)
    is_even = is_whole and shapes.is_even_deal(lengths)
    return len(found) == count and (is_even or lengths == games.STOCK_DEAL)


def _is_plausible(found: list[list[Seen]], has_stock: bool) -> bool:
    if not has_stock:
        return shapes.could_be_dealt(list(map(cards_in, found)))
    return list(map(len, found)) == games.STOCK_DEAL or all(
        under.face_down or (not seen.face_down and seen.card.rank + 1 == under.card.rank)
        for row in found
        for under, seen in pairwise(row)
    )


def _is_sound(layout: Layout, count: int) -> bool:
    return len(layout.rows) == count and not layout.doubt


def _filled(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.kind is Kind.CARDS]


def _doubt(lines: Sequence[Line], count: int) -> str:
    return (
        f"lines {lines[0].number} to {lines[-1].number} could be rows or columns: give "
        f"{count} rows that each start with ':', or columns under a line of their "
        "numbers, with '-' in each gap and no line wrapped"
    )
