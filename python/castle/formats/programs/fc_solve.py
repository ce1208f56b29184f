"""fc-solve: its positions, in columns or with `-p` in rows, and its two notations for moves."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from castle.formats.draft import Draft
from castle.formats.programs.printout import (
    CARD,
    Peek,
    Printout,
    Text,
    end_of,
    ends_of,
    hanging,
    pile_of,
    standing,
)
from castle.formats.spelling import read_card, read_foundations
from castle.formats.steps import Step, Texts, Unreadable, bare
from castle.model.board import Board
from castle.model.errors import BadValue
from castle.model.moves import CELLS, FOUNDATION, ROWS, Move, Place
from castle.model.referee import lifted
from castle.model.rules import Rules
from castle.model.text import GONE

CHATTER = (
    r"-=-=-=|Move(?: a card| [0-9]+ cards) from (?:stack|freecell) [0-9]|Move: \w+$|"
    r"This (?:game is solveable|scan generated)|I could not solve this game|"
    r"Iterations count exceeded|Total number of states|(?:Iteration|Depth|Stored-States|Scan):"
)

_HOMES = r"H-\w\w? C-\w\w? D-\w\w? S-\w\w?"
_HOMES_INDENT = 24
_RULER = re.compile(r"(?:\s+--){4,}\s*|--(?:\s+--){3,}\s*")
_CELL_MARKS = re.compile(r"\s*---(?: ---)*\s*")
_CELLS = re.compile(r"\s*Freecells:((?: [ 1][0-9ATJQK][CDHS]| {4})+) {0,3}")


def _columns_length(peek: Peek) -> int:
    for at in range(1, 8):
        if _RULER.fullmatch(peek(at)):
            return end_of(peek, at + 1, rf"\w{{2,3}}(?:\s+\w{{2,3}})*|{CARD}\b.*")
        if not re.fullmatch(rf"(?:\s|---|{CARD})*", peek(at)):
            break
    return 0


def _read_columns(lines: list[Text]) -> Draft:
    ruler = next(at for at, (_, text) in enumerate(lines) if _RULER.fullmatch(text))
    where, top = lines[0]
    homes = top.index("H-")
    draft = Draft(foundations=read_foundations(top[homes:].split(), where))
    columns = hanging(lines[ruler + 1 :], ends_of(lines[ruler][1]))
    draft.rows = [[read_card(*word) for word in column] for column in columns]
    names: list[str | None] = []
    for at, (_, marks) in enumerate(lines[:ruler]):
        if _CELL_MARKS.fullmatch(marks):
            # A paste may lose the spaces that the first line starts with.
            above = top[:homes].rjust(marks.index("-") + _HOMES_INDENT) if at == 1 else None
            names += standing((where, above) if above else lines[at - 1], ends_of(marks))
    if names:
        draft.cells = [read_card(name, where) if name else GONE for name in names]
    return draft


def _rows_length(peek: Peek) -> int:
    """Free cells show only as blanks, so those count where the first line has kept its own."""
    cells = _CELLS.fullmatch(peek(1))
    if not cells or not (cells[1].strip() or peek(0).endswith(" ")):
        return 0
    end = end_of(peek, 2, ":.*")
    return end if end > 2 else 0


def _read_rows(lines: list[Text]) -> Draft:
    (top, homes), (where, cells), *rows = lines
    draft = Draft(foundations=read_foundations(homes.split()[1:], top))
    draft.rows = [pile_of(at, text.strip()[1:]) for at, text in rows]
    names = [name.strip() for name in re.findall("....", cells.partition(":")[2])]
    draft.cells = [read_card(name, where) if name else GONE for name in names]
    return draft


COLUMNS = Printout(re.compile(rf"(?:{CARD} +){{0,4}}{_HOMES}"), _columns_length, _read_columns)
IN_ROWS = Printout(re.compile(f"Foundations: {_HOMES}"), _rows_length, _read_rows)


# The eighth cell is k, since h is home.
_PLACES: dict[str, Place] = {
    **{str(row): row for row in ROWS},
    **dict(zip("abcdefgk", CELLS, strict=True)),
    "h": FOUNDATION,
}
_LETTERS = {place: letter for letter, place in _PLACES.items()}
_STANDARD = re.compile(r"(10|[1-9a-gk])(10|[1-9a-hk])(?:v([1-9a-d]))?")
_PILE = "stack [0-9]|freecell [0-7]"
_SENTENCE = re.compile(
    rf"Move (?:a card|([1-9][0-9]?) cards?) from ({_PILE}) to ({_PILE}|the foundations)"
)
_CHATTER = re.compile(f"{CHATTER}|====")


def read_moves(texts: Texts) -> Iterator[Step]:
    """Where lines start with `Move`, the rest are the boards that fc-solve prints between them."""
    moves = [(number, text) for number, text in texts if text[:4] == "Move"]
    for number, text in moves or (line for line in bare(texts) if not _CHATTER.match(line[1])):
        is_sentence = text.startswith("Move ")
        for word in [text] if is_sentence else re.findall(r"[^\s,;]+", text.removeprefix("Move:")):
            step = _from_sentence(word) if is_sentence else _from_standard(word)
            if step is None:
                raise Unreadable(number, word, "3a, 7h, 37v2 or 'Move a card from stack 4 to ...'")
            yield step


def check_standard(rules: Rules) -> None:
    lacks = {
        "a draw": rules.shape.stock,
        "a card that is cleared": rules.takes,
        "a card from the reserve": rules.shape.reserve,
        "a run of more than 13 cards": rules.runs == "loose"
        or (rules.runs != "none" and (rules.wrap or rules.both_ways)),
        "a card that leaves its foundation": rules.worry_back,
        "a row past the tenth": rules.rows > 10,
    }
    if move := next((move for move, is_needed in lacks.items() if is_needed), None):
        raise BadValue(f"the standard notation cannot write {move}, so not {rules.title}")


def write_standard(board: Board, moves: Iterable[Move]) -> Iterator[str]:
    """A run that goes into an empty row has its length after a `v`, in hexadecimal."""
    for move in moves:
        length = len(lifted(board, move)) if move.card else 1
        is_open = length > 1 and isinstance(move.target, int) and not board.rows[move.target - 1]
        yield _LETTERS[move.source] + _LETTERS[move.target] + f"v{length:x}" * is_open
        board = board.play(move)


@lru_cache(maxsize=1024)
def _from_standard(word: str) -> Step | None:
    match = _STANDARD.fullmatch(word.lower())
    length = int(match[3], 16) if match and match[3] else None
    return Step(word, _PLACES[match[1]], _PLACES[match[2]], length, None, True) if match else None


def _from_sentence(text: str) -> Step | None:
    match = _SENTENCE.fullmatch(text)
    return Step(text, _pile(match[2]), _pile(match[3]), int(match[1] or 1)) if match else None


def _pile(words: str) -> Place:
    """The sentences count stacks and cells from 0."""
    kind, number = words.split()
    return FOUNDATION if kind == "the" else (ROWS if kind == "stack" else CELLS)[int(number)]
