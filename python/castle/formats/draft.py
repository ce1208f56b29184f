"""What a reader found, and the one place where that becomes a board."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from castle.model.board import Board
from castle.model.cards import ACE, DECK, Card, find_card
from castle.model.deals import deal
from castle.model.errors import BadValue, BoardError, brief
from castle.model.presets import DEFAULT_GAME
from castle.model.referee import is_run
from castle.model.rules import PRESETS, Rules
from castle.model.text import suggested_rules

BEETLE_DEAL = [1, 2, 3, 4, 5, 6, 7]
UNKNOWN_CARDS = frozenset({"?", "??", "???", "X", "XX", "*", "**", "##", "[]", "<>", "🂠"})

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Asked(NamedTuple):
    """The caller's say on the game: whole rules, or variations of whichever game it is."""

    rules: Rules | None = None
    variations: Mapping[str, Any] = {}


class Reading(NamedTuple):
    board: Board
    assumed: tuple[str, ...]
    """What the text left open, and how it was taken."""


class Seen(NamedTuple):
    card: Card
    where: str
    """Such as "line 3"."""
    face_down: bool = False


@dataclass
class Draft:
    """A field is None where the text did not mention it."""

    rows: list[list[Seen]] = field(default_factory=list)
    foundations: list[int] | None = None
    stock: list[Seen] | None = None
    waste: list[Seen] | None = None
    named: Rules | None = None
    pass_number: int = 1
    number: int | str | None = None
    assumed: list[str] = field(default_factory=list)
    doubt: str | None = None
    """Why the rows cannot be trusted. A wrong card may be the cause, so that is told first."""
    marks_face_down: bool = False
    """Whether the format always says which cards are face down."""

    def has_stock(self, asked: Asked) -> bool:
        if rules := asked.rules or self.named:
            return rules.has_stock
        return (
            self.stock is not None
            or self.waste is not None
            or any(seen.face_down for seen in chain(*self.rows))
            or list(map(len, self.rows)) == BEETLE_DEAL
        )


def read_card(name: str, where: str) -> Seen:
    """A card, which is face down if it is written `<7H>`."""
    face_down = len(name) > 2 and name[0] == "<" and name[-1] == ">"
    bare = name[1:-1] if face_down else name
    if card := find_card(bare):
        return Seen(card, where, face_down)
    if bare.upper() in UNKNOWN_CARDS:
        raise BoardError(
            f"{where}: {brief(name)} is an unknown card, but the solver needs every card, "
            "the face-down cards too"
        )
    raise BoardError(f"{where}: {brief(name)} is not a card; cards look like 7H, TS or AD")


def refuse_free_cells(where: str) -> BoardError:
    return BoardError(f"{where}: this board has free cells, and these games have none")


def finish(draft: Draft, asked: Asked) -> Reading:
    has_stock = draft.has_stock(asked)
    if not has_stock and (pile := draft.stock or draft.waste):
        raise BoardError(f"{pile[0].where}: the castle games have no stock or waste")
    row_count = PRESETS["beetle" if has_stock else DEFAULT_GAME].row_count
    foundations = _foundations(draft, has_stock)
    faults = _deck_faults(draft, foundations)
    if len(draft.rows) != row_count and (faults or not draft.doubt):
        faults.insert(0, _wrong_row_count(len(draft.rows), row_count))
    if faults or draft.doubt:
        raise BoardError("; ".join(faults) or draft.doubt)
    rules = _rules(draft, asked, foundations)
    board = Board(
        rules,
        map(_cards, draft.rows),
        foundations,
        stock=_cards(draft.stock),
        waste=_cards(draft.waste),
        face_down=_face_down(draft, rules),
        pass_number=draft.pass_number,
    )
    return Reading(_numbered(board, draft), tuple(draft.assumed))


def _wrong_row_count(found: int, wanted: int) -> str:
    count = _NUMBERS[found] if found < len(_NUMBERS) else found
    advice = "; a lone ':' is an empty row" * (found < wanted)
    return (
        f"{count} row{'s' * (found != 1)} where there should be {_NUMBERS[wanted]} "
        f"(found {found} of {wanted}{advice})"
    )


def _cards(pile: list[Seen] | None) -> list[Card]:
    return [seen.card for seen in pile or ()]


def _foundations(draft: Draft, has_stock: bool) -> list[int]:
    if draft.foundations is not None and any(draft.foundations):
        return draft.foundations
    if has_stock or any(seen.card.rank == ACE for seen in chain(*draft.rows)):
        return [0] * 4
    if draft.foundations is not None:  # They are said to be empty, so the Aces are missing.
        return draft.foundations
    draft.assumed.append("assumed that the Aces are on the foundations")
    return [ACE] * 4


def _deck_faults(draft: Draft, foundations: list[int]) -> list[str]:
    places = defaultdict(list)
    for card in DECK:
        if card.rank <= foundations[card.suit]:
            places[card].append("on its foundation")
    for seen in chain(*draft.rows):
        is_home = seen.card.rank <= foundations[seen.card.suit]
        places[seen.card].append(f"in a row ({seen.where})" if is_home else seen.where)
    for seen in chain(draft.stock or (), draft.waste or ()):
        places[seen.card].append(seen.where)
    faults = [_repeated(card, places[card]) for card in DECK if len(places[card]) > 1]
    if missing := [card for card in DECK if not places[card]]:
        faults.append(f"missing: {' '.join(missing)}")
    return faults


def _repeated(card: Card, places: list[str]) -> str:
    times = "twice" if len(places) == 2 else f"{len(places)} times"
    return f"duplicate: {card} appears {times}, {' and '.join(places[:4])}"


def _rules(draft: Draft, asked: Asked, foundations: list[int]) -> Rules:
    base = asked.rules or draft.named
    base = base or suggested_rules(draft.has_stock(asked), draft.rows, foundations)
    if base is None:
        row = max(draft.rows, key=len)
        raise BoardError(
            f"{row[0].where}: no castle game reaches a row of {len(row)} cards; "
            "if it is the stock, put 'Stock:' before it"
        )
    rules = Rules.named(base, **asked.variations)
    if draft.named is None and asked.rules is None:
        draft.assumed.append(f"assumed that the game is {rules.title}")
    elif draft.named not in (None, rules):
        draft.assumed.append(f"playing it as {rules}, though it names {draft.named}")
    return rules


def _face_down(draft: Draft, rules: Rules) -> list[int]:
    counts = [sum(seen.face_down for seen in row) for row in draft.rows]
    if not rules.has_stock:
        if hidden := next((seen for seen in chain(*draft.rows) if seen.face_down), None):
            raise BoardError(f"{hidden.where}: {rules.title} has no face-down cards")
        return counts
    if not any(counts) and _is_unmarked_deal(draft, rules):
        draft.assumed.append("assumed that only the top card of each row is face up, as dealt")
        return [length - 1 for length in BEETLE_DEAL]
    for row, count in zip(draft.rows, counts, strict=True):
        face_up = row[count:]
        if count and (not face_up or any(seen.face_down for seen in face_up)):
            raise BoardError(
                f"{row[-1].where}: face-down cards come first in a row, and its top card is face up"
            )
        if not is_run(rules, _cards(face_up)):
            raise BoardError(
                f"{face_up[0].where}: the face-up cards {' '.join(_cards(face_up))} are not a "
                "run; mark those that are face down, as in <7H>"
            )
    return counts


def _is_unmarked_deal(draft: Draft, rules: Rules) -> bool:
    return (
        not draft.marks_face_down
        and list(map(len, draft.rows)) == BEETLE_DEAL
        and len(_cards(draft.stock) + _cards(draft.waste)) == rules.dealing.stock
        and not all(is_run(rules, _cards(row)) for row in draft.rows)
    )


def _numbered(board: Board, draft: Draft) -> Board:
    """A deal number counts only if it deals these very cards."""
    if draft.number is None:
        return board
    try:
        if (dealt := deal(board.rules, draft.number)) == board:
            return dealt
    except BadValue:
        pass
    draft.assumed.append(f"ignored the number {brief(draft.number)}, which deals other cards")
    return board
