"""Finds the game, its variations and the deal number in the words around a board.

Words that hint at rules are read or refused, never skipped.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from castle.formats import games
from castle.formats.draft import Asked, Draft, Guess
from castle.formats.lines import Kind, Line
from castle.formats.typed import wording
from castle.formats.typed.wording import Title, taken_apart
from castle.model.errors import BadValue, BoardError, RulesError, brief
from castle.model.rules import MOST_CELLS, STOCK_VARIATIONS, Rules, check_values
from castle.model.shuffles import join_number, split_number


def game_of(line: Line) -> Rules:
    """The rules on a `Game:` line: as castle writes them, or as a title that says nothing else."""
    try:
        return Rules.named(re.sub(r"[(),;|]", " ", line.text).strip())
    except RulesError as error:
        fault = error
    title = taken_apart(line.text)
    variations = dict(said := title.spelled + title.everyday)
    is_plain = len(title.names) == 1 and not title.says_more and not title.numbers
    if is_plain and len(variations) == len(said):
        try:
            return Rules.named(title.names[0], **variations)
        except RulesError as error:
            fault = error
    raise BoardError(f"{line.where}: {fault}")


def names_a_game(line: Line) -> bool:
    return line.label == "game" or bool(_title(line).names)


def mentions_rules(line: Line) -> bool:
    title = _title(line)
    hints = wording.STOCK_HINTS, wording.OPEN_HINTS, wording.ANY_PATIENCE
    has_hint = any(pattern.search(title.unread) for pattern in hints)
    return names_a_game(line) or bool(title.spelled or title.everyday or has_hint)


def is_about_one_deal(line: Line) -> bool:
    return bool(_title(line).names and _title(line).numbers)


def read(lines: Sequence[Line], header: Sequence[Line], draft: Draft, asked: Asked) -> None:
    """Set what the titles say in `draft`. The header counts where the board names no game."""
    try:
        is_open = bool(header) and draft.named is None
        is_titled = any(map(names_a_game, lines))
        if is_open and not is_titled:
            _inherit(header, draft, asked)
        stated = _read(lines, draft, asked)
        if is_open and is_titled and asked.rules is None:
            _doubt_if_unlike(header, stated, draft, asked)
    except BoardError:
        if asked.rules is None:
            raise


def _said_in(header: Sequence[Line], draft: Draft, asked: Asked) -> Draft:
    said = Draft(rows=draft.rows, stock=draft.stock, waste=draft.waste)
    said.named = next((game_of(line) for line in header if line.label == "game"), None)
    _read(header, said, asked)
    return said


def _doubt_if_unlike(header: Sequence[Line], stated: set[str], draft: Draft, asked: Asked) -> None:
    """A plain "Klondike #2" under a header's "Draw 1" may or may not draw one."""
    with suppress(BoardError):  # The board right under the header is refused for that.
        said, own = _said_in(header, draft, asked), draft.named
        if own and (said.named or own).name == own.name:
            varied = said.named.variations if said.named else said.variations
            if any(getattr(own, key) != varied[key] for key in varied.keys() - stated):
                taken = f"the rules in {header[0].where} are not for a board that names its game"
                draft.assume_game(Guess(taken, games.NAME_THE_GAME))


def _inherit(header: Sequence[Line], draft: Draft, asked: Asked) -> None:
    said = _said_in(header, draft, asked)
    needs_stock = said.named.has_stock if said.named else said.variations.keys() & STOCK_VARIATIONS
    if (said.named or said.variations) and bool(needs_stock) == games.shows_stock(draft):
        draft.named, draft.variations = said.named, said.variations
        draft.is_game_assumed = said.is_game_assumed
        draft.guesses += said.guesses
        draft.notes.append(f"took the rules from {header[0].where}, for each board that names none")


def _read(lines: Sequence[Line], draft: Draft, asked: Asked) -> set[str]:
    """Returns the fields of the rules that the titles give."""
    titles = [(line, _title(line)) for line in lines if line.kind in (Kind.PROSE, Kind.COMMENT)]
    named = {Rules.named(name) for _, title in titles for name in set(title.names)}
    is_named = bool(draft.named or named)
    has_stock = games.has_stock(draft, asked)
    is_clear = is_named or any(dict(t.spelled + t.everyday).get("draw") for _, t in titles)
    variations: dict[str, Any] = {}
    where = ""
    for line, title in titles:
        everyday = [(k, v) for k, v in title.everyday if (k in STOCK_VARIATIONS) == has_stock]
        if asked.rules is None:
            _refuse_hints(line, title, has_stock, is_clear, bool(everyday))
        for field, value in title.spelled + everyday:
            if variations.setdefault(field, value) != value:
                raise BoardError(f"{line.where}: {field} is given twice, in different ways")
        if title.names or title.spelled or everyday:
            where = line.where
            _take_number(line, title, draft, asked, has_stock and "draw" not in variations)
            if title.says_more and asked.rules is None and draft.named is None:
                taken = f"{line.where}, {brief(line.text)}, says no more about the rules"
                draft.assume_game(Guess(taken, games.NAME_THE_GAME))
        elif line.kind is Kind.PROSE:
            draft.notes.append(f"skipped {line.where}, {brief(line.text)}")
    try:
        _take_rules(named, variations, draft)
    except RulesError as error:
        raise BoardError(f"{where}: {error}") from None
    return set(variations)


def _take_rules(named: set[Rules], variations: dict[str, Any], draft: Draft) -> None:
    if draft.named is None and len(named) > 1:
        raise RulesError(f"more than one game is named: {', '.join(sorted(map(str, named)))}")
    if draft.named and (others := {rules.name for rules in named} - {draft.named.name}):
        draft.notes.append(f"the game is {draft.named}, though a title names {min(others)}")
    if base := draft.named or next(iter(named), None):
        draft.named = Rules.named(base, **variations)
    else:
        check_values(variations)
        draft.variations |= variations


def _take_number(line: Line, title: Title, draft: Draft, asked: Asked, needs_draw: bool) -> None:
    if len(title.numbers) != 1 or title.says_more:
        return
    is_bare = not re.search(r"#|\b(?:deal|game|number|no|seed)\b", title.text)
    if needs_draw and is_bare and title.numbers == ["1"] and asked.rules is None:
        raise _unreadable(line, "1")  # "Klondike 1" is as likely to give the draw as the deal.
    with suppress(BadValue):
        draft.number = join_number(*split_number(title.numbers[0]))
    may_be_the_draw = needs_draw and draft.number == 1
    may_be_the_cells = is_bare and draft.number in range(MOST_CELLS + 1) and "cell" in title.text
    if (may_be_the_draw or may_be_the_cells) and asked.rules is None and draft.named is None:
        taken = f"the {draft.number} in {line.where}, {brief(line.text)}, is no part of the rules"
        draft.if_misnumbered = Guess(taken, games.NAME_THE_GAME)


def _refuse_hints(line: Line, title: Title, has_stock: bool, is_clear: bool, loose: bool) -> None:
    hint = (wording.STOCK_HINTS if has_stock else wording.OPEN_HINTS).search(title.unread)
    if title.names:
        hint = hint or wording.VARIANT.search(title.rest)
    if has_stock and not is_clear:
        hint = hint or wording.ANY_PATIENCE.search(title.rest)
    if loose and title.says_more:
        hint = hint or next(filter(None, (x.search(title.text) for _, x in wording.EVERYDAY)), None)
    if hint:
        raise _unreadable(line, hint[0])


def _unreadable(line: Line, hint: str) -> BoardError:
    return BoardError(
        f"{line.where}: {brief(hint)} suggests rules that cannot be read from {brief(line.text)}; "
        "give the rules, or put a line like 'Game: klondike draw=1' in its place"
    )


def _title(line: Line) -> Title:
    return taken_apart(line.text if line.kind in (Kind.PROSE, Kind.COMMENT) else "")
