"""Decides whether lines of cards are the rows, or show the rows as columns.

Marks on the rows settle it. Otherwise each way to read the lines has a `Fit`, and so has each way
that they could have been damaged. A reading is taken only if it alone fits best.

Say eight lines hold 8, 8, 7, 1, 8, 8, 8 and 4 cards. As rows they are a made-up position. With the
7 and the 1 joined they are a new deal in columns, which fits better, so they are refused.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from castle.formats import games
from castle.formats.draft import Asked, Draft, Guess
from castle.formats.lines import Kind, Line, of_cards
from castle.formats.typed import piles, rows, written
from castle.formats.typed.readings import Reading, Readings, fit_of, is_even_deal
from castle.model.cards import ACE
from castle.model.shapes import Fit

_AS_ROWS = Guess("each line is a row, though they have another reading", "start each row with ':'")


def arrange(lines: Sequence[Line], draft: Draft, asked: Asked) -> None:
    """Set `draft.rows` from the lines of one board, or `draft.doubt`."""
    counts = games.row_counts(draft, asked)
    counts = [count for count in counts if _is_counted_out(lines, count)][:1] or counts
    best = _best(lines, counts, draft, asked)
    if not _taken(best) and games.has_stock(draft, asked):
        lines = piles.without_wrapped(lines, draft, counts[0])
        best = _best(lines, counts, draft, asked)
    if layout := _taken(best):
        draft.rows = layout.rows
        draft.guesses += [layout.guess] if layout.guess else []
        if aces := best[0].aces:
            draft.foundations = [ACE] * 4
            remedy = "start it with 'Foundations:'"
            draft.guesses.append(Guess(f"{aces.where} is the foundations", remedy))
        return
    filled = of_cards(lines)
    draft.rows = [line.cards for line in filled]
    if len(filled) in counts or any(reading.is_columns for reading in best):
        draft.doubt = (
            f"lines {filled[0].number} to {filled[-1].number} could be rows or columns: "
            f"{'name the game, or ' * (len(counts) > 1)}give {' or '.join(map(str, counts))} rows "
            "that each start with ':', or columns under a line of their numbers, with '-' in each "
            "gap and no line wrapped"
        )


def _taken(best: list[Reading]) -> rows.Layout | None:
    return best[0].layout if len(best) == 1 else None


def _best(lines: Sequence[Line], counts: list[int], draft: Draft, asked: Asked) -> list[Reading]:
    has_stock, filled = games.has_stock(draft, asked), of_cards(lines)
    listed = rows.read(lines, counts[0])
    is_whole = len(listed.rows) == counts[0]
    if not filled or (rows.are_marked(filled, counts[0]) and len(filled) not in counts[1:]):
        return [Reading(Fit.DEAL, listed)] * is_whole
    found = [*Readings(lines, counts[0], has_stock)]
    for count in counts[1:]:
        found += _with_more_rows(lines, count, counts[0])
    if not has_stock and (aces := piles.line_of_aces(lines, draft)):
        found = _with_aces_home(found, aces, lines, counts[0], draft, asked)
    top = max((reading.fit for reading in found), default=Fit.NONE)
    best = [reading for reading in found if reading.fit == top]
    if is_whole and _taken(best) != listed:
        draft.rows, fit = listed.rows, fit_of(listed.rows, has_stock)
        if fit >= Fit.PLAY and written.is_from_pysolfc(lines):
            return [Reading(fit, listed)]
        if _prevails(lines, fit, best, draft, asked):
            return [Reading(fit, listed._replace(guess=listed.guess or _AS_ROWS))]
    return best


def _prevails(
    lines: Sequence[Line], fit: Fit, rivals: list[Reading], draft: Draft, asked: Asked
) -> bool:
    """Programs write rows. Whether that outweighs rivals that fit as well as these, or better."""
    filled, count = of_cards(lines), len(draft.rows)
    top, is_columns = max((x.fit for x in rivals), default=fit), any(x.is_columns for x in rivals)
    if written.is_saved(lines, draft, asked):
        return fit >= Fit.PLAY or top < Fit.MENDED_DEAL or not is_columns
    if not written.is_from_a_program(lines) or piles.line_of_aces(lines, draft):
        return False
    if fit == top == Fit.PLAY:  # Short columns have a full first line, and blank lines below.
        return not len(filled) < filled[0].slots == count
    has_empty_row = len(filled) <= filled[-1].number - filled[0].number < count
    return not draft.cells and (has_empty_row or (top < Fit.PLAY and not is_columns))


def _is_counted_out(lines: Sequence[Line], count: int) -> bool:
    """Whether the text says that there are so many rows, by a label for each."""
    labels = [line.label for line in of_cards(lines)]
    is_ruled = any(line.kind is Kind.RULER and line.slots == count for line in lines)
    return len(labels) == count if None not in labels else is_ruled


def _with_more_rows(lines: Sequence[Line], count: int, usual: int) -> Iterator[Reading]:
    """A game with more rows than usual is no likelier than damage, unless it is a new deal."""
    for reading in Readings(lines, count, False):
        found = reading.layout.rows if reading.layout else None
        if found and len(of_cards(lines)) < count:
            used = [at for at, row in enumerate(found) if row]
            if used[-1] - used[0] < usual:  # The usual game, with blanks around it.
                continue
        if reading.fit > Fit.MADE_UP:
            is_clear = found and (reading.is_columns or is_even_deal(found))
            yield reading if is_clear else reading._replace(fit=Fit.MENDED_PLAY)


def _with_aces_home(
    found: list[Reading], aces: Line, lines: Sequence[Line], count: int, draft: Draft, asked: Asked
) -> list[Reading]:
    """The line of Aces is the foundations if the others are a new deal, and may be if not."""
    rules = asked.rules or draft.named
    found = [reading for reading in found if reading.fit > Fit.MADE_UP]
    if not rules or rules.dealing.aces_home:  # No deal of this game has Aces in its rows.
        found = [reading._replace(fit=min(reading.fit, Fit.PLAY)) for reading in found]
    return found + [
        reading._replace(aces=aces) if reading.fit is Fit.DEAL else reading._replace(layout=None)
        for reading in Readings([line for line in lines if line is not aces], count, False)
        if reading.fit > Fit.MADE_UP
    ]
