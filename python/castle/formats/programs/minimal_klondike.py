"""MinimalKlondike: its diagram, whose piles are lettered A to L, and its moves.

A move is two piles, after an `@` for each draw. Redeals are implied.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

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
from castle.formats.steps import Step, Texts, Unreadable, words
from castle.model.cards import SUITS
from castle.model.moves import FOUNDATION, STOCK, WASTE, Place

CHATTER = r"Moves:(?: [@A-L]+)*$|\(Deal Result: |Done [0-9:.]+$"

_TOP = re.compile(r"\s*A +B +C +D +E\s*")
_RULER = re.compile(r"\s*F +G +H +I +J +K +L\s*")
_CARDS = rf"[ +]*{CARD}\b.*"
"""Whatever follows the first card, so that a mistyped one is named."""


def _length(peek: Peek) -> int:
    """The deal above a diagram is the same game before any moves, not another board."""
    top = next((at for at in (0, 1, 2) if _TOP.fullmatch(peek(at))), None)
    if top is None or (top == 2 and peek(1).strip()):
        return 0
    ruler = next((at for at in (top + 1, top + 2) if _RULER.fullmatch(peek(at))), None)
    if ruler is None:
        return 0
    gap = end_of(peek, ruler + 1, _CARDS)
    return gap if peek(gap).strip() else end_of(peek, gap + 1, _CARDS)


def _read(lines: list[Text]) -> Draft:
    """`+` is on a face-up card of a row, and on the waste under its top card, listed last."""
    ruler = next(at for at, (_, text) in enumerate(lines) if _RULER.fullmatch(text))
    gap = next((at for at in range(ruler, len(lines)) if not lines[at][1].strip()), len(lines))
    places = ends_of(lines[ruler][1])
    where, tops = lines[ruler - 1]
    top, *homes = standing((where, _TOP.sub("", tops)), [places[0], *places[3:]])
    draft = Draft()
    draft.foundations = read_foundations([name for name in homes if name], where)
    draft.rows = [
        [read_card(name[1:] if name[0] == "+" else f"<{name}>", at) for name, at in column]
        for column in hanging(lines[ruler + 1 : gap], places)
    ]
    draft.stock, waste = [], pile_of(where, top or "")
    for at, text in lines[gap:]:
        pile = waste if "+" in text else draft.stock
        pile += pile_of(at, text.replace("+", " "))
    draft.waste = waste[::-1]
    return draft


DIAGRAM = Printout(re.compile(rf"Deal: [0-9]{{156}}|{_TOP.pattern}"), _length, _read)


_PLACES: dict[str, Place] = {
    "A": WASTE,
    **dict.fromkeys("BCDE", FOUNDATION),
    **{letter: row for row, letter in enumerate("FGHIJKL", 1)},
}
_SUITS = dict(zip("BCDE", map(SUITS.index, "CDSH"), strict=True))
_WORD = re.compile("(?:@{0,99}+[A-L][B-L])++|@{1,99}")


def read_moves(texts: Texts) -> Iterator[Step]:
    """A line that starts with `Moves:` has them all, and the rest is the board."""
    listed = [(n, text[len("Moves:") :]) for n, text in texts if text.startswith("Moves:")]
    for number, word in words(listed or texts):
        if not _WORD.fullmatch(word):
            raise Unreadable(number, word, "FK, LD or @@AB")
        yield from map(_step, re.findall("@|..", word))


@cache
def _step(letters: str) -> Step:
    if letters == "@":
        return Step(letters, STOCK, WASTE)
    source, target = letters[0], letters[1]
    suit = _SUITS.get(source, _SUITS.get(target))
    return Step(letters, _PLACES[source], _PLACES[target], suit=suit)
