"""fc-solve's two notations: its sentences, and the standard one of FreeCell players."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from castle.formats.printouts.fc_solve import CHATTER
from castle.formats.solutions.steps import Step, Texts, Unreadable, bare
from castle.model.board import Board
from castle.model.errors import BadValue
from castle.model.moves import CELLS, FOUNDATION, ROWS, Move, Place
from castle.model.referee import lifted
from castle.model.rules import Rules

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


def read(texts: Texts) -> Iterator[Step]:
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
    if rules.has_stock or rules.worry_back:
        move = "a draw" if rules.has_stock else "a card that leaves its foundation"
        raise BadValue(f"the standard notation cannot write {move}, so not {rules.title}")


def write_standard(board: Board, moves: Iterable[Move]) -> Iterator[str]:
    """A run that goes into an empty row has its length after a `v`, in hexadecimal."""
    for move in moves:
        length = len(lifted(board, move.card, move.source)) if move.card else 1
        is_open = length > 1 and isinstance(move.target, int) and not board.rows[move.target - 1]
        yield _LETTERS[move.source] + _LETTERS[move.target] + f"v{length:x}" * is_open
        board = board.play(move)


@lru_cache(maxsize=1024)
def _from_standard(word: str) -> Step | None:
    match = _STANDARD.fullmatch(word.lower())
    length = int(match[3], 16) if match and match[3] else None
    return Step(word, _PLACES[match[1]], _PLACES[match[2]], length) if match else None


def _from_sentence(text: str) -> Step | None:
    match = _SENTENCE.fullmatch(text)
    return Step(text, _pile(match[2]), _pile(match[3]), int(match[1] or 1)) if match else None


def _pile(words: str) -> Place:
    """The sentences count stacks and cells from 0."""
    kind, number = words.split()
    return FOUNDATION if kind == "the" else (ROWS if kind == "stack" else CELLS)[int(number)]
