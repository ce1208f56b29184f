"""Makes the lines of cards into the rows of a known game, or says what would settle them."""

from collections.abc import Sequence
from itertools import accumulate, takewhile

from castle.formats import older
from castle.formats.draft import Draft
from castle.formats.spelling import CARDS
from castle.formats.text import columns, tiers
from castle.formats.text.fields import is_reversed
from castle.formats.text.lines import Kind, Line, slots_of
from castle.model.cards import DECK
from castle.model.errors import BoardError
from castle.model.referee import is_run
from castle.model.rules import Rules
from castle.model.shapes import (
    across,
    can_only_be_rows,
    could_be_columns,
    could_be_played,
    is_dealt,
)
from castle.model.text import UNKNOWN

Rows = list[list[str]]

_AS_ROWS = "start each row with ':', and write an empty row as a lone ':'"
_AS_COLUMNS = "put the numbers '1 2 3 ...' over the columns, and a '-' in each gap"


def arrange(lines: Sequence[Line], draft: Draft, rules: Rules) -> None:
    body = _without_aces([line for line in lines if line.kind is Kind.CARDS], draft, rules)
    if rules.dealing.peaks:
        tiers.arrange(body, draft, rules)
        return
    ruler = next((line for line in lines if line.kind is Kind.RULER), None)
    if rules.stock in ("rows", "full-rows"):
        body = _without_blocks(lines, body, draft, rules)
    if len(body) > rules.rows and not ruler:
        body = _without_wrapped(lines, body, draft, rules)
    are_columns = ruler or draft.hidden or columns.show_holes(body)
    rows = None if are_columns else _as_rows(lines, body, draft, rules)
    if rows is None and body:
        rows = _as_columns(body, ruler, draft, rules)
    if rows is None and older.wrote_rows(lines, rules):
        rows = [line.names for line in body]
        draft.assumed["each line is a row"] = _AS_ROWS
    if rows is None:
        raise _unsettled(body, draft, rules)
    draft.rows = rows


def _without_aces(body: list[Line], draft: Draft, rules: Rules) -> list[Line]:
    """Where the Aces start at home, a first or last line of just those is the foundations."""
    if draft.home is None and rules.dealing.aces_home:
        for line in body[:1] + body[-1:]:
            if line.label is None and len(line.words) == 4 and set(line.cards) == set(DECK[:4]):
                draft.home = line.names
                return [other for other in body if other is not line]
    return body


def _without_blocks(
    lines: Sequence[Line], body: list[Line], draft: Draft, rules: Rules
) -> list[Line]:
    """A stock that is dealt onto the rows may have a line for each deal, apart from the rows."""
    start = next((at for at, line in enumerate(lines) if line.label == "stock"), len(lines))
    blocks: list[Line] = []
    taken, left = 0, rules.shape.stock - len(draft.piles.get("stock", ()))
    for line in [*lines[start + 1 :], Line(0, Kind.BLANK)]:
        if _could_go_on(line) and 0 < len(line.words) <= min(rules.rows, left):
            blocks.append(line)
            left -= len(line.words)
            continue
        if line.kind is not Kind.CARDS and len(blocks) < len(body):
            are_full = sum(len(block.words) != rules.rows for block in blocks) <= 1
            taken = len(blocks) if are_full and not left % rules.rows else taken
        if line.kind is not Kind.BLANK:
            break
    for line in blocks[:taken]:
        _go_on(lines[start], line, draft)
    return [line for line in body if line not in blocks[:taken]]


def _go_on(field: Line, line: Line, draft: Draft) -> None:
    pile = draft.piles[label := field.label or ""]
    draft.piles[label] = line.names[::-1] + pile if is_reversed(field) else pile + line.names
    draft.assumed[f"the {label} goes on in {line.where}"] = "put it on one line"


def _without_wrapped(
    lines: Sequence[Line], body: list[Line], draft: Draft, rules: Rules
) -> list[Line]:
    """Give the lines that are too many for the rows to the stock or the waste that they follow."""
    piles = [
        (field, list(takewhile(_could_go_on, lines[at + 1 :])))
        for at, field in enumerate(lines)
        if field.label in ("stock", "waste")
    ]
    spare, taken = len(body) - rules.rows, list[tuple[Line, Line]]()
    for field, following in sorted(piles, key=lambda pile: len(pile[1])):
        taken += [(field, line) for line in following[: spare - len(taken)]]
    rest = [line for line in body if all(line is not other for _, other in taken)]
    if len(taken) < spare or could_be_columns(rules, [line.cards for line in rest]):
        return body
    last = max(line for _, line in taken)
    is_plain = is_dealt(rules, [line.words for line in rest])
    if rules.takes and not is_plain:  # Any card of a row could have gone to the waste.
        return body
    is_plain = is_plain or last.number > rest[-1].number or all(line.head for line in rest)
    if not is_plain and is_run(rules, [card for card in last.cards if card]):
        return body  # It may be the first row, and another row may be what was wrapped.
    for field, line in taken:
        _go_on(field, line, draft)
    return rest


def _could_go_on(line: Line) -> bool:
    is_bare = line.kind is Kind.CARDS and line.label is None
    return is_bare and not any(name[0] == "<" for name in line.names)


def _as_rows(lines: Sequence[Line], body: list[Line], draft: Draft, rules: Rules) -> Rows | None:
    count, labels = rules.rows, [line.label for line in body]
    # A bare number may be a spreadsheet's, before a line of columns.
    is_marked = all(line.head.strip(" \t,;|0123456789") for line in body)
    is_marked |= any(line.label == "" and not line.words for line in body)
    if body and all(labels):
        numbered = {int(line.label or 0): line for line in reversed(body)}
        if again := next((x for x in body if numbered[int(x.label or 0)] is not x), None):
            first = numbered[int(again.label or 0)]
            raise BoardError(f"{again.where}: row {again.label} is already on {first.where}")
        numbers = range(count) if 0 in numbered else range(1, count + 1)
        if numbered.keys() <= set(numbers) and (is_marked or len(body) == count):
            body = [numbered[number] for number in numbers if number in numbered]
            if len(body) < count and not could_be_columns(rules, [line.cards for line in body]):
                draft.assumed["the rows that are not listed are empty"] = _AS_ROWS
                return [numbered[n].names if n in numbered else [] for n in numbers]
    if len(body) < count and not any(labels):
        return _with_blank_rows(lines, body, draft, rules)
    if len(body) != count:
        return None
    rows = [line.names for line in body]
    is_sure = is_marked or can_only_be_rows(rules, [line.cards for line in body])
    return rows if is_sure or _is_covered_as_dealt(rules, rows) else None


def _is_covered_as_dealt(rules: Rules, rows: Rows) -> bool:
    """The marks tell the rows of a square deal, such as Scorpion's, from its columns."""
    down = tuple(sum(name[0] in "<?" for name in row) for row in rows)
    return any(down) and down == rules.shape.face_down and is_dealt(rules, rows)


def _with_blank_rows(
    lines: Sequence[Line], body: list[Line], draft: Draft, rules: Rules
) -> Rows | None:
    """PySolFC writes `Founds:` and `FC:`, and then a line for each row, blank if it is empty."""
    heads = [line for line in lines if line.label in ("foundations", "cells")]
    is_export = bool(heads) and all(line.head.strip() in ("Founds:", "FC:") for line in heads)
    if not body:
        return [[] for _ in range(rules.rows)] if heads else None
    is_export = is_export and heads[-1].number < body[0].number
    start = heads[-1].number + 1 if is_export else body[0].number
    blanks = {line.number for line in lines if line.kind is Kind.BLANK}
    filled = {line.number: line for line in body}
    span = range(start, start + rules.rows)
    is_whole = all(number in filled or number in blanks for number in span)
    if body[-1].number not in span or not (is_export or (is_whole and span[-1] in filled)):
        return None
    cards = [filled[number].cards if number in filled else [] for number in span]
    if not (is_export and is_whole):
        if could_be_columns(rules, cards):
            return None
        draft.assumed["each blank line is an empty row"] = _AS_ROWS
    rows = [filled[number].names if number in filled else [] for number in span]
    return rows if could_be_played(rules, cards) else None


def _as_columns(body: list[Line], ruler: Line | None, draft: Draft, rules: Rules) -> Rows | None:
    lengths, hidden = [len(line.words) for line in body], draft.hidden or [0] * rules.rows
    if any(line.label == "" for line in body) or (ruler and len(ruler.words) != rules.rows):
        return None
    if len(hidden) != rules.rows or not (grid := columns.grid_of(body, ruler, rules.rows)):
        return None
    rows: Rows = [[UNKNOWN] * count for count in hidden]
    for line, places in zip(body, grid, strict=True):
        for name, place in zip(line.names, places, strict=True):
            rows[place].append(name)
    is_padded = columns.are_padded(body) and len(slots_of(body[0].text)) >= rules.rows
    if ruler and is_padded:
        return rows
    if not could_be_played(rules, [[CARDS[name] for name in row] for row in rows], in_order=True):
        return None
    has_gap = any(places != list(range(len(places))) for places in grid)
    is_deal = not rules.dealing.fits_go_home and is_dealt(rules, rows)
    is_wrapped_deal = set(accumulate(across(rules))) < set(accumulate(lengths)) and not is_padded
    could_be_rows = len(body) == rules.rows and not (ruler or _is_covered_as_dealt(rules, rows))
    could_be_rows &= could_be_played(rules, [line.cards for line in body])
    # With no gap to show, a short line may have lost its gaps, or be the end of the line above.
    if is_wrapped_deal or not (has_gap or ((is_deal or is_padded) and not could_be_rows)):
        return None
    if not ruler:
        draft.assumed["the rows hang down as columns"] = _AS_COLUMNS
    return rows


def _unsettled(body: list[Line], draft: Draft, rules: Rules) -> BoardError:
    advice = f"if they are rows, {_AS_ROWS}; if not, {_AS_COLUMNS}"
    if not body:
        return BoardError(f"there are no rows; {_AS_ROWS}")
    if len(body) > 1 and body[0].number == body[-1].number:  # From JSON or a diagram.
        return BoardError(f"{len(body)} rows where {rules.title} has {rules.rows}")
    longest, shortest = (pick(body, key=lambda line: len(line.words)) for pick in (max, min))
    if len(body) == 1 and len(longest.words) > rules.rows:
        return BoardError(
            f"{longest.where} has all the cards, which does not show how they are dealt; "
            "write each row on a line of its own (in Python, Board.from_deck deals a deck)"
        )
    if len(body) > rules.rows and rules.shape.stock and "stock" not in draft.piles:
        advice = (
            f"if {longest.where} is the stock, start it with 'Stock:' if its first card is drawn "
            "first, or with 'Stock (first draw last):' if its last card is"
        )
    elif len(body) == rules.rows + 1 and rules.cells and "cells" not in draft.piles:
        advice = f"if {shortest.where} is the cells, start it with 'Freecells:'"
    elif len(body) > rules.rows:
        advice = f"join any line that was wrapped; if they are columns, {_AS_COLUMNS}"
    if len(body) == 1:
        return BoardError(
            f"{longest.where} is the only row, and {rules.title} has {rules.rows}; {_AS_ROWS}"
        )
    fault = f"could be rows or columns of {rules.title}"
    if len(body) != rules.rows:
        fault = f"have {len(body)} lines of cards, and {rules.title} has {rules.rows} rows"
    return BoardError(f"lines {body[0].number} to {body[-1].number} {fault}; {advice}")
