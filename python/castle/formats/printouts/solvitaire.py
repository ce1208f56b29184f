"""Solvitaire's printed position: titled sections, in which each pile hangs from its bottom card."""

from __future__ import annotations

import re
from itertools import pairwise

from castle.formats.draft import Cells, Draft, Seen
from castle.formats.printouts.printout import Peek, Printout, Text, end_of, hanging
from castle.formats.spelling import read_card, read_foundations
from castle.model.errors import BoardError, brief
from castle.model.presets import USUAL_WITH_STOCK
from castle.model.rules import PRESETS

CHATTER = (
    r"(?:Solution|Deal):$|\[info\] |Solution Type: |(?:Unique )?States (?:Searched|Removed)|"
    r"Backtracks: |Dominance Moves: |Final (?:States|Buckets) In Cache|"
    r"(?:Maximum|Final) Search Depth: |Time Taken \(milliseconds\)"
)

_HEADER = re.compile(r"\s*--- ([\w |()]+) -+\s*")
_EMPTY, _TAB = "[]", 8


def _length(peek: Peek) -> int:
    end = end_of(peek, 1, r"--- .*|.*\t.*|(?:\s*(?:\w{2,3}|##|\[\])(?!\S))+")
    return end + peek(end).strip().startswith("===")


def _read(lines: list[Text]) -> Draft:
    draft = Draft()
    lines = [line for line in lines if "===" not in line[1]]
    starts = [at for at, (_, text) in enumerate(lines) if text.strip().startswith("---")]
    for start, end in pairwise([*starts, len(lines)]):
        where, header = lines[start]
        piles = _piles(lines[start + 1 : end])
        match _HEADER.sub(r"\1", header):
            case "Foundations":
                tops: list[str] = [seen.card for pile in piles for seen in pile]
                draft.foundations = read_foundations(tops, where)
            case "Cells" if piles and all(len(pile) < 2 for pile in piles):
                draft.cells = Cells([pile[0] if pile else None for pile in piles], where, True)
            case "Tableau Piles":
                draft.rows = piles
            case "Stock | Waste" if len(piles) == 2:
                draft.stock, draft.waste = piles[0][::-1], piles[1]
                draft.likely = PRESETS[USUAL_WITH_STOCK]
            case name:
                raise BoardError(f"{where}: no game here has a section {brief(name)} like this")
    return draft


def _piles(lines: list[Text]) -> list[list[Seen]]:
    """Tabs part the piles, or the spaces that a terminal shows for them."""
    if not lines:
        return []
    margin = len(lines[0][1]) - len(lines[0][1].lstrip())
    shown = [(where, text[margin:].expandtabs(_TAB)) for where, text in lines]
    places = range(0, _TAB * len(shown[0][1].split()), _TAB)
    columns = hanging(shown, places, by_end=False)
    return [[read_card(*word) for word in column if word[0] != _EMPTY] for column in columns]


SECTIONS = Printout(re.compile("--- Foundations -+"), _length, _read)
