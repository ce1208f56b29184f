"""Klondike-Solver's two ways to show a position: 13 numbered piles, and `/O 1` with arrows."""

from __future__ import annotations

import re

from castle.formats.draft import Draft
from castle.formats.printouts.printout import CARD, Peek, Printout, Text, end_of, pile_of
from castle.formats.spelling import read_foundations
from castle.model.presets import SOLVERS_WITH_STOCK
from castle.model.rules import Rules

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
        likely=Rules.named(SOLVERS_WITH_STOCK),
    )


def _talon_length(peek: Peek) -> int:
    talon = 0 if "Talon:" in peek(0) else 1
    return end_of(peek, talon + 1, ":.*") if _TALON.fullmatch(peek(talon)) else 0


def _read_talon(lines: list[Text]) -> Draft:
    """The waste is before the arrows, top card first, and the stock is between them."""
    draft = Draft(likely=Rules.named(SOLVERS_WITH_STOCK))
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
