"""Solvitaire: its JSON, and its printed position, in which each pile hangs from its bottom card."""

from __future__ import annotations

import json
import re
from itertools import pairwise, zip_longest
from typing import Any

from castle.formats import older
from castle.formats.draft import Draft
from castle.formats.programs.printout import Peek, Printout, Text, end_of, hanging
from castle.formats.records import list_of
from castle.formats.spelling import Home, read_card, read_foundations
from castle.model import layout
from castle.model.board import Board
from castle.model.cards import RANKS, Card
from castle.model.errors import BadValue, BoardError, brief
from castle.model.text import GONE, areas_of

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
                tops = [name for pile in piles for name in pile]
                draft.foundations = read_foundations(tops, where)
            case "Cells" if piles and all(len(pile) < 2 for pile in piles):
                draft.cells = [pile[0] if pile else GONE for pile in piles]
            case "Reserve" | "Reserve (Stacked)":
                draft.reserve = [name for pile in piles for name in pile]
            case "Tableau Piles":
                draft.rows = piles
            case "Stock" if len(piles) == 1:
                draft.stock = piles[0][::-1]
            case "Hole Card" if len(piles) == 1:
                draft.waste = piles[0]
            case "Stock | Waste" if len(piles) == 2:
                draft.stock, draft.waste = piles[0][::-1], piles[1]
            case name:
                raise BoardError(f"{where}: no game here has a section {brief(name)} like this")
    return draft


def _piles(lines: list[Text]) -> list[list[str]]:
    """Tabs part the piles, or the spaces that a terminal shows for them."""
    if not lines:
        return []
    margin = len(lines[0][1]) - len(lines[0][1].lstrip())
    shown = [(where, text[margin:].expandtabs(_TAB)) for where, text in lines]
    places = range(0, _TAB * len(shown[0][1].split()), _TAB)
    columns = hanging(shown, places, by_end=False)
    return [[read_card(*word) for word in column if word[0] != _EMPTY] for column in columns]


SECTIONS = Printout(re.compile("--- (?:Foundations|Tableau Piles) -+"), _length, _read)


ROWS = "tableau piles"

_KEYS = (ROWS, "foundations", "foundation", "cells", "stock", "waste", "pass", "reserve", "hole")


def write(board: Board) -> str:
    rules, areas = board.rules, areas_of(board.rules)
    lacks = {
        "cards that overlap in tiers": rules.dealing.peaks,
        "fewer than four suits": rules.suits < 4,
        "a base that is chosen": rules.base == "chosen",
        "a base with no card home": rules.base == "dealt" and not any(board.foundations),
        "a second foundation of a suit": any(board.foundations[4:]),
        "the cards under the top of this waste": rules.takes and len(board.waste) != 1,
    }
    for what in filter(lacks.get, lacks):
        raise BadValue(
            f"Solvitaire's JSON cannot hold {what}; use the text format or castle's JSON"
        )
    record: dict[str, object] = {
        ROWS: [
            [_name(card).lower() if at < hidden else _name(card) for at, card in enumerate(row)]
            for row, hidden in zip(board.rows, board.face_down, strict=True)
        ],
    }
    if "foundations" in areas:
        homes = [pile.cards for pile in layout.piles(board) if pile.slot.area == "foundations"]
        record["foundations"] = [
            _name(card) for cards in zip_longest(*homes) for card in cards if card
        ]
    if "reserve" in areas:
        record["reserve"] = list(map(_name, board.reserve))
    if any(board.cells):  # Solvitaire takes a board without the key for one with every cell free.
        record["cells"] = [_name(card) if card else "" for card in board.cells]
    if "stock" in areas:
        record["stock"] = list(map(_name, reversed(board.stock)))
    if rules.takes:
        record["hole"] = _name(board.waste[0])
    elif "waste" in areas:
        record["waste"] = list(map(_name, board.waste))
    if board.pass_number > 1:  # Solvitaire has no such key, and could not play this board rightly.
        record["pass"] = board.pass_number
    return json.dumps(record)


def read(record: dict[str, Any], text: str) -> Draft:
    for key, value in record.items():
        if key not in _KEYS and value:
            raise BoardError(f"these games have no {brief(key)}")
    draft = older.in_white_space(text)
    piles = list_of(None, record[ROWS], repr(ROWS))
    draft.rows = [_pile(pile, f"row {n}") for n, pile in enumerate(piles, 1)]
    draft.lower_case = [sum(name[-1].islower() for name in pile or ()) for pile in piles]
    if any(piles[n][at][-1].isupper() for n, c in enumerate(draft.lower_case) for at in range(c)):
        draft.lower_case = list(map(len, draft.rows))  # Out of order, so refused if case counts.
    draft.cells = _cells(record.get("cells") or []) or None
    draft.stock = _pile(record.get("stock"), "the stock")[::-1] or None
    draft.waste = _pile(record.get("waste"), "the waste")
    draft.waste += _flat([record.get("hole") or ""], "the hole")
    draft.reserve = _flat(record.get("reserve"), "the reserve") or None
    draft.foundations = _foundations(record)
    draft.pass_number = record.get("pass", draft.pass_number)
    return draft


def _name(card: Card) -> str:
    return card.replace("T", "10")


def _pile(names: object, where: str) -> list[str]:
    """Solvitaire prints an empty pile as "", and takes 11 to 13 for the court cards."""
    return [
        read_card(re.sub("^1([123])(?=.$)", lambda rank: RANKS[9 + int(rank[1])], name), where)
        for name in list_of(str, names or [], where)
    ]


def _cells(cells: object) -> list[str]:
    """Solvitaire parses a card for each cell, but prints a list of one card, or "" for none."""
    piles = [_flat([cell or ""], "the cells") for cell in list_of(None, cells, "'cells'")]
    if any(len(pile) > 1 for pile in piles):
        raise BoardError("a cell holds one card, but 'cells' has a pile of several")
    return [pile[0] if pile else GONE for pile in piles]


def _foundations(record: dict[str, Any]) -> Home | None:
    given = [record[key] for key in ("foundations", "foundation") if key in record]
    if not given:
        return None
    if len(given) > 1:
        raise BoardError("the foundations must be one list of cards")
    home = read_foundations(_flat(given[0], "the foundations"), "the foundations")
    return home._replace(is_every_card=True)


def _flat(piles: object, where: str) -> list[str]:
    """Solvitaire parses a list of cards, but prints a list of piles."""
    listed = (
        x if isinstance(x, list) else [x] for x in list_of(None, piles or [], where) if x != ""
    )
    return [name for pile in listed for name in _pile(pile, where)]
