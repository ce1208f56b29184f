"""MinimalKlondike's moves: two lettered piles, after an `@` for each draw. Redeals are implied."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from castle.formats.solutions.steps import Step, Texts, Unreadable, bare
from castle.model.cards import SUITS
from castle.model.moves import FOUNDATION, STOCK, WASTE, Place

_PLACES: dict[str, Place] = {
    "A": WASTE,
    **dict.fromkeys("BCDE", FOUNDATION),
    **{letter: row for row, letter in enumerate("FGHIJKL", 1)},
}
_SUITS = dict(zip("BCDE", map(SUITS.index, "CDSH"), strict=True))
_WORD = re.compile("(?:@{0,99}+[A-L][B-L])++|@{1,99}")


def read(texts: Texts) -> Iterator[Step]:
    """A line that starts with `Moves:` has them all, and the rest is the board."""
    listed = [(n, text[len("Moves:") :]) for n, text in texts if text.startswith("Moves:")]
    for number, text in bare(listed or texts):
        for word in re.findall(r"[^\s,;]+", text):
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
