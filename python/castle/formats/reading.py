"""Reads boards: finds the format and the game of each, and never guesses the game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from castle.formats import native, programs, records, suits
from castle.formats.draft import Asked, Draft, Reading
from castle.formats.finishing import finish
from castle.formats.programs import klondike_solver, solvitaire
from castle.formats.scanning import Scanner
from castle.formats.source import whole
from castle.formats.splitting import WHOLE_BOARDS, Part, split
from castle.formats.text import fields, layout, titles
from castle.formats.text.lines import Kind, Line
from castle.model.errors import BadValue, BoardError, brief
from castle.model.presets import DEFAULT_GAME
from castle.model.rules import PRESETS, Rules
from castle.model.shapes import could_be_played, is_dealt
from castle.model.text import UNKNOWN

_READ_WHOLE = (*WHOLE_BOARDS, Kind.DIGITS)
_MOST_NAMED = 8


def asked_for(rules: Rules | str | None, strict: bool = False, is_view: bool = False) -> Asked:
    return Asked(None if rules is None else Rules.named(rules), {}, strict, is_view)


def read_one(texts: Iterable[str], asked: Asked) -> Reading:
    lines = list(Scanner(whole(texts)).lines())
    try:
        return _read(Part(lines, []), asked)
    except BoardError:
        if len(parts := list(islice(split(lines, asked.rules), 2))) > 1:
            more = [line for line in parts[1].lines if line.words or line.kind in _READ_WHOLE]
            if len(more) > 2 or not more[0].words:
                raise BoardError(f"{more[0].where}: expected one board, but more follows") from None
        raise


def read_all(texts: Iterable[str], asked: Asked) -> Iterator[Reading | BadValue]:
    """Each board, or what is wrong with it. Text that is too large or too deep raises."""
    scanner = Scanner(texts)
    parts = split(scanner.lines(), asked.rules)
    for part in chain([next(parts, Part([], []))], parts):
        try:
            yield _read(part, asked)
            scanner.found_a_board()
        except BadValue as error:
            yield error


def _read(part: Part, asked: Asked) -> Reading:
    lines = fields.with_deck_named(part.lines)
    draft, is_text = _draft(lines)
    if not asked.takes_unknown and UNKNOWN in "".join(
        chain(*draft.piles, [UNKNOWN] * any(draft.hidden or ()))
    ):
        raise BoardError(
            "some cards are unknown, but the solver needs every card, the face-down cards too; "
            "for advice without them, use 'castle hint', or castle.View.parse and castle.advise"
        )
    is_named = draft.named or not part.header or any(map(titles.names_a_game, lines))
    try:
        if part.doubt:
            raise BoardError(part.doubt)
        titles.read(
            lines if is_named else [*part.header, *lines], draft, "draw" in asked.variations
        )
    except BoardError:
        if asked.rules is None:
            raise
    if asked.rules:
        draft.doubt = None
    if (game := asked.rules or draft.named) is None:
        return _unnamed(lines, draft, is_text, asked)
    rules = Rules.named(game, **asked.variations)
    if draft.named not in (None, rules):
        draft.notes.append(f"playing it as {rules}, though it names {draft.named}")
    return _as_game(rules, lines, draft, is_text, asked)


def _as_game(rules: Rules, lines: list[Line], draft: Draft, is_text: bool, asked: Asked) -> Reading:
    if (draft.stock or draft.waste) and not (rules.shape.stock or rules.shape.waste):
        raise BoardError(f"{rules.title} has no stock or waste")  # Likelier than a fault of layout.
    if is_text:
        layout.arrange(lines, draft, rules)
    return finish(draft, suits.settle(draft, rules, asked), asked, lines)


def _draft(lines: list[Line]) -> tuple[Draft, bool]:
    """What can be read before the game is known, and whether its rows are still lines of text."""
    body = [line for line in lines if line.kind is Kind.CARDS]
    if wholes := [line for line in lines if line.kind in _READ_WHOLE]:
        return _whole_board(wholes, lines), False
    for line in lines:  # Words among the rows are a mistyped row, not a title.
        if line.kind is Kind.PROSE and body and body[0].number < line.number < body[-1].number:
            raise BoardError(
                f"{line.where}: {brief(line.text)} is not a row of cards such as 7H TS"
            )
    draft = Draft([line.names for line in body])
    fields.read(lines, draft)
    is_cleared = draft.stock is not None and len(body) > 2
    if not (any(draft.piles) or (draft.foundations and draft.foundations.listed) or is_cleared):
        prose = next((line for line in lines if line.kind is Kind.PROSE), None)
        if prose and prose.text.startswith(("<svg", "<?xml")):
            raise BoardError("there are no cards: this is a picture, not a board")
        instead = f"; {prose.where} is {brief(prose.text)}" if prose else ""
        raise BoardError(f"there are no cards, each with its rank and suit as in 7H or TS{instead}")
    return draft, True


def _whole_board(wholes: list[Line], lines: list[Line]) -> Draft:
    """A board that is whole in itself takes only its game, pass and number from other lines."""
    first, own = wholes[0], wholes[:1]
    if first.kind is Kind.DIGITS:  # The end of a wrapped string is too short to be known for one.
        own = [line for line in wholes if line.kind is Kind.DIGITS]
        own += [x for x in lines if x.number == own[-1].number + 1 and x.text.isdecimal()][:1]
    for line in lines:
        is_cards = line.kind in (Kind.CARDS, Kind.FIELD, *_READ_WHOLE)
        if is_cards and line.label not in ("game", "pass", "deal") and line not in own:
            raise BoardError(f"{line.where} is no part of the board at {first.where}")
    if first.kind is Kind.DIGITS:
        draft = klondike_solver.read_digits("".join(line.text for line in own), first.where)
    elif first.kind is Kind.PRINTOUT:
        draft = programs.read(first.label or "", first.text, first.number)
    elif "format" in (record := records.load_object(first.text, first.number)):
        draft = native.read(record)
    elif solvitaire.ROWS in record:
        draft = solvitaire.read(record, first.text)
    else:
        raise BoardError(f"there are no cards: the JSON has no 'format' and no {solvitaire.ROWS!r}")
    fields.read(lines, draft)
    return draft


def _unnamed(lines: list[Line], draft: Draft, is_text: bool, asked: Asked) -> Reading:
    """A new deal of the default game needs no name. Anything else is refused."""
    has_cells = draft.cells is not None or draft.reserve is not None
    faults: dict[Rules, BadValue] = {}
    fitting: dict[Rules, int] = {}
    for game in PRESETS.values():
        try:
            rules = Rules.named(game, **asked.variations)
            found = _as_game(rules, lines, draft.copy(), is_text, asked._replace(strict=False))
        except BadValue as error:
            faults[game] = error
            continue
        board = found.board
        is_new = is_dealt(rules, board.rows)
        if game.name == DEFAULT_GAME and is_new and set(board.foundations) == {1} and not has_cells:
            draft.assumed[f"the game is {rules.title}"] = titles.NAME_IT.format(rules)
            return _as_game(rules, lines, draft, is_text, asked)
        is_likely = could_be_played(rules, board.rows) and (rules.cells or not has_cells)
        fitting[board.rules] = bool(is_likely) * (1 + is_new)
    if fitting:
        likely = [game for game, fit in fitting.items() if fit] or list(fitting)
        likely.sort(key=lambda game: -fitting[game])
        raise BoardError(f"the board does not name its game; {_fits(likely)}")
    nearest = min(faults, key=lambda game: _distance(game, draft))
    raise BoardError(
        f"the board does not name its game, and fits none; as {nearest.title}: {faults[nearest]}"
    )


def _distance(game: Rules, draft: Draft) -> tuple[bool, ...]:
    """How unlike the game the text looks, so that a refusal gives the likeliest cause."""
    names, widest = "".join(chain(*draft.rows)), max(map(len, draft.rows), default=0)
    return (
        bool(game.shape.stock) != (draft.stock is not None),
        (game.decks > 1) != (sum(map(len, draft.piles)) > 78),
        not any(game.shape.face_down) and ("<" in names or "?" in names),
        bool(game.cells or game.shape.reserve)
        != (draft.cells is not None or draft.reserve is not None),
        game.name != DEFAULT_GAME or "A" in names,
        game.rows not in (len(draft.rows), widest),
    )


def _fits(games: Sequence[Rules]) -> str:
    names = [", ".join(titles.readings(game)) for game in games[:_MOST_NAMED]]
    more = f" and {len(games) - len(names)} more" * (len(games) > len(names))
    return f"its shape fits {', '.join(names)}{more}. To say which, {titles.NAME_IT.format('NAME')}"
