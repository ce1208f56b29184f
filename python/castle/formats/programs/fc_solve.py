"""fc-solve: its positions, in columns or with `-p` in rows, and its two notations for moves."""

import re
from collections.abc import Iterable, Iterator

from castle.formats.programs.printout import (
    CARD,
    Printout,
    Text,
    ends_of,
    hanging,
    many,
    one,
    standing,
)
from castle.formats.steps import Marks, Notation, Texts, bare
from castle.formats.text.lines import Line, field, row, scan
from castle.model.board import Board
from castle.model.errors import BadValue, IllegalMove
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
_RULER = r"--(?:\s+--){3,}"


def _read_columns(lines: list[Text]) -> Iterator[Line]:
    """The cells stand over their marks, four to a line, and the first four beside the homes."""
    ruler = next(at for at, (_, text) in enumerate(lines) if re.search(_RULER, text))
    number, top = lines[0]
    homes = top.index("H-")
    yield field(number, "foundations", top[homes:].split())
    cells = []
    for at, (_, marks) in enumerate(lines[:ruler]):
        if "---" in marks:
            # A paste may lose the spaces that the first line starts with.
            first = (number, top[:homes].rjust(marks.index("-") + _HOMES_INDENT))
            cells += standing(first if at == 1 else lines[at - 1], ends_of(marks))
    if cells:
        yield field(number, "cells", cells)
    for column in hanging(lines[ruler + 1 :], ends_of(lines[ruler][1])):
        yield row(lines[ruler][0], column)


def _read_rows(lines: list[Text]) -> list[Line]:
    """Our own text, but each cell has four characters, and a free one is blank."""
    homes, (number, text), *rows = lines
    cells = [name.strip() or GONE for name in re.findall("....", text.partition(":")[2])]
    return [scan(*homes), field(number, "cells", cells), *(scan(*line) for line in rows)]


COLUMNS = Printout(
    [
        one(rf"(?:{CARD} +){{0,4}}{_HOMES}"),
        many(rf"(?:\s|---|{CARD})*+"),
        one(_RULER),
        many(rf"\w{{2,3}}(?:\s+\w{{2,3}})*|{CARD}\b.*"),
    ],
    _read_columns,
)
IN_ROWS = Printout(
    [
        one(f"Foundations: {_HOMES}"),
        one("Freecells:(?: [ 1][0-9ATJQK][CDHS]| {4})++"),
        one(":.*"),
        many(":.*"),
    ],
    _read_rows,
)


def _listed(texts: Texts) -> Texts:
    """Where lines start with `Move`, the rest are the boards that fc-solve prints between them."""
    moves = [(number, text) for number, text in texts if text.startswith("Move")]
    if not moves and any(re.fullmatch(f"(?:Foundations: )?{_HOMES}", text) for _, text in texts):
        raise IllegalMove("this lists boards but no moves; run fc-solve with -m to list them")
    return moves or [line for line in bare(texts) if not re.match(f"{CHATTER}|====", line[1])]


# The eighth cell is k, since h is home.
_PLACES: dict[str, Place] = {
    **{str(place): place for place in ROWS},
    **dict(zip("abcdefgk", CELLS, strict=True)),
    "h": FOUNDATION,
}
_LETTERS = {place: letter for letter, place in _PLACES.items()}
_PILES: dict[str, Place] = {
    **{f"stack {at}": place for at, place in enumerate(ROWS)},
    **{f"freecell {at}": place for at, place in enumerate(CELLS)},
    "the foundations": FOUNDATION,
}
STANDARD = Notation(
    r"(?ai)(?:Move: *)?(?P<source>10|[1-9a-gk])(?P<target>10|[1-9a-hk])(?:v(?P<hex>[1-9a-d]))?\b",
    Marks(_PLACES, may_skip_homes=True).read,
    "3a, 7h or 37v2",
    _listed,
)
SENTENCES = Notation(
    r"Move (?:a card|(?P<length>[1-9][0-9]?) cards?) from (?P<source>stack [0-9]|freecell [0-7]) "
    r"to (?P<target>stack [0-9]|freecell [0-7]|the foundations)$",
    Marks(_PILES, length=1).read,
    "'Move a card from stack 4 to freecell 0'",
    _listed,
)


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
