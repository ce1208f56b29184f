"""The method "waits": a list of lemmas, a line each. Lines are numbered from 1.

A lemma says that the proof's claim holds for every real game that obeys certain waits. The last
line must be a lemma with no waits, which leaves no game out.

clash 7H 7D 8C?   Every game obeys one of its waits, which on line 3 are called 3a, 3b...
stuck 3a 5b /90c  A lemma: under these waits the easy game stays within the claim. The digits, in
                  base 25, say how many cards to cut from the talon at each position in turn
cases 3 4 7       A lemma: games that obey 3a come under lemma 4, and those that obey 3b under
                  lemma 7. So it needs only the other waits of those two
"""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import TypeVar

from castle.model.board import Board
from castle.model.errors import BadProof, brief
from castle.proofs.reach import Audit
from castle.proofs.stock.clash import clash_waits
from castle.proofs.stock.easy import EasyGame, Wait

MOST_LINES = 200_000
MOST_WORDS = 130  # On a line, and waits in a lemma.
_DIGITS = {digit: value for value, digit in enumerate("0123456789abcdefghijklmno")}
_T = TypeVar("_T")


def check_waits(board: Board, body: str, audit: Audit) -> None:
    if body.count("\n") >= MOST_LINES:
        raise BadProof(f"the proof has more than {MOST_LINES:,} lines")
    game = EasyGame(board, audit)
    clashes: dict[str, dict[str, Wait]] = {}
    lemmas: dict[str, tuple[Wait, ...]] = {}

    def check(number: str, kind: str, words: list[str]) -> None:
        if kind == "clash":
            waits = clash_waits(game, words)
            clashes[number] = dict(zip(ascii_lowercase, waits, strict=False))
            if len(clashes[number]) < len(waits):
                raise BadProof("the clash has too many moves")
            audit.step(len(waits) * 4)
        elif kind == "stuck":
            cuts = words.pop()[1:] if words and words[-1].startswith("/") else ""
            lemmas[number] = tuple(
                _find(_find(clashes, word[:-1], "clash"), word[-1:], "wait") for word in words
            )
            game.play(lemmas[number], (_find(_DIGITS, digit, "cut") for digit in cuts))
        elif kind == "cases" and words:
            cases = _find(clashes, words[0], "clash").values()
            if len(words) - 1 != len(cases):
                raise BadProof(f"the clash has {len(cases)} cases, not {len(words) - 1}")
            others: set[Wait] = set()
            for wait, word in zip(cases, words[1:], strict=True):
                others |= set(_find(lemmas, word, "lemma")) - {wait}
            if len(others) > MOST_WORDS:
                raise BadProof("the lemma has too many waits")
            audit.step(len(cases))
            lemmas[number] = tuple(others)
        else:
            raise BadProof("this is no clash, stuck game or list of cases")

    for number, line in enumerate(body.split("\n"), 1):
        kind, *words = line.split(" ", MOST_WORDS)  # The rest of a longer line is no word.
        try:
            audit.step()
            check(str(number), kind, words)
        except BadProof as error:
            raise BadProof(f"{error} (line {number})") from None
    if lemmas.get(str(number)) != ():
        raise BadProof("the proof ends before it has covered every game")


def _find(known: Mapping[str, _T], name: str, kind: str) -> _T:
    if name not in known:
        raise BadProof(f"there is no {kind} {brief(name)}")
    return known[name]
