"""Klondike-Solver: deals as digits, positions as 13 piles or with arrows, and its moves.

`DR2` draws twice, `NEW` redeals, `W5`, `57-2` and `3C` move cards, and `F3` flips one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from castle.formats.draft import Draft
from castle.formats.programs.printout import CARD, Peek, Printout, Text, end_of, pile_of
from castle.formats.spelling import read_foundations
from castle.formats.steps import Step, Texts, Unreadable, words
from castle.model.cards import ACE, DECK, KING, SUITS, Card, card_of
from castle.model.errors import BoardError
from castle.model.moves import DRAW, FOUNDATION, REDEAL, WASTE, Move, Place

CHATTER = (
    r"Minimum Moves Needed: |(?:Minimal solution|Solved) in [0-9]+ moves\.|"
    r"(?:Impossible|Unknown)\. Max cards|(?:Draw [0-9]+ times? and m|M)ove .* on to |"
    r"(?=.*\bDR[0-9])(?:(?:DR[0-9]+|NEW|[1-7FWCDSH][1-7CDSH](?:-[0-9]+)?)(?: |$))+$"
)

_PILE_COUNT = 13
_TALON = re.compile(r"\s*Talon:([^=<>]*)==>([^=<>]*)<==\s*")


def _piles_length(peek: Peek) -> int:
    numbered = (peek(at).strip().startswith(f"{at}:") for at in range(_PILE_COUNT))
    return _PILE_COUNT if all(numbered) else 0


def _read_piles(lines: list[Text]) -> Draft:
    """The waste, seven rows, the stock and four foundations: top card first, `-` if face down."""
    waste, *rows, stock = (
        pile_of(where, re.sub(r"-(\w+)", r" <\1>", text.partition(":")[2]))
        for where, text in lines[:9]
    )
    home = [name for _, text in lines[9:] for name in text.partition(":")[2].split()]
    return Draft(
        rows=[row[::-1] for row in rows],
        foundations=read_foundations(home, lines[9][0]),
        stock=stock,
        waste=waste[::-1],
    )


def _talon_length(peek: Peek) -> int:
    talon = 0 if "Talon:" in peek(0) else 1
    return end_of(peek, talon + 1, ":.*") if _TALON.fullmatch(peek(talon)) else 0


def _read_talon(lines: list[Text]) -> Draft:
    """The waste is before the arrows, top card first, and the stock is between them."""
    draft = Draft()
    for where, text in lines:
        if talon := _TALON.fullmatch(text):
            draft.waste, draft.stock = pile_of(where, talon[1])[::-1], pile_of(where, talon[2])
        elif text.strip().startswith(":"):
            draft.rows.append(pile_of(where, text.strip()[1:]))
        else:
            draft.foundations = read_foundations(text.split()[1:], where)
    return draft


PILES = Printout(re.compile(rf"0:(?: {CARD})*"), _piles_length, _read_piles)
TALON = Printout(
    re.compile(r"Foundations:(?: [CDHS]-\w){4}|Talon:.*<=="), _talon_length, _read_talon
)


def read_digits(digits: str, where: str) -> Draft:
    """Three digits a card, in the order dealt: each round starts one row further right."""
    if len(digits) != 3 * len(DECK):
        raise BoardError(
            f"{where}: {len(digits)} digits make {len(digits) // 3} cards "
            "where there should be 52, of three digits each"
        )
    cards = (_card(digits[3 * n : 3 * n + 3], f"card {n + 1} of {where}") for n in range(len(DECK)))
    rows: list[list[str]] = [[] for _ in range(7)]
    for first in range(len(rows)):
        for row in rows[first:]:
            row.append(next(cards))
    return Draft(rows, stock=list(cards), face_down=list(range(len(rows))))


def _card(digits: str, where: str) -> Card:
    rank, suit = int(digits[:2]), int(digits[2])
    if not (ACE <= rank <= KING and 1 <= suit <= 4):
        raise BoardError(f"{where}: {digits} is not a rank from 01 to 13 and a suit from 1 to 4")
    return card_of(rank, suit - 1)


_WORD = re.compile(r"DR([12]?[0-9])|([1-7WCDSH])([1-7CDSH])(?:-([1-9]|1[0-3]))?|NEW|F[1-7]")
_BEFORE_THE_MOVES = re.compile(r"(?:Minimal solution|Solved) in [0-9]+ moves\.|-{10}")


def read_moves(texts: Texts) -> Iterator[Move | Step]:
    starts = [at + 1 for at, (_, text) in enumerate(texts) if _BEFORE_THE_MOVES.match(text)]
    for number, word in words(texts[max(starts, default=0) :]):
        if (steps := _steps(word.upper())) is None:
            raise Unreadable(number, word, "DR2, NEW, W5, 57-2, 3C or F3")
        yield from steps


@lru_cache(maxsize=1024)
def _steps(word: str) -> tuple[Move | Step, ...] | None:
    match = _WORD.fullmatch(word)
    if not match:
        return None
    draws, source, target, length = match.groups()
    if source:
        suit = next((SUITS.index(mark) for mark in (source, target) if mark in SUITS), None)
        return (Step(word, _place(source), _place(target), int(length or 1), suit),)
    return (REDEAL,) if word == "NEW" else (DRAW,) * int(draws or 0)  # Our cards flip themselves.


def _place(mark: str) -> Place:
    return int(mark) if mark.isdecimal() else WASTE if mark == "W" else FOUNDATION
