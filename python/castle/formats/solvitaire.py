"""Solvitaire's JSON.

It has no key for the game or the pass, and Solvitaire refuses keys that it does not know. So when
the cards do not tell those, the text format's closing lines go before the last brace as white
space, a space for each 0 bit and a tab for each 1. Every other reader of JSON skips them.
"""

from __future__ import annotations

import json
import re
from typing import Any

from castle.formats import games
from castle.formats.draft import Asked, Cells, Draft, Seen
from castle.formats.lines import scan
from castle.formats.records import list_of
from castle.formats.spelling import read_card
from castle.formats.typed import fields
from castle.model.board import Board
from castle.model.cards import DECK, RANKS, Card
from castle.model.errors import BoardError, brief
from castle.model.text import closing_lines

ROWS = "tableau piles"

_KEYS = (ROWS, "foundations", "foundation", "cells", "stock", "waste")
_TO_BLANKS, _TO_BITS = str.maketrans("01", " \t"), str.maketrans(" \t", "01")


def write(board: Board) -> str:
    record: dict[str, object] = {
        ROWS: [
            [_name(card).lower() if at < hidden else _name(card) for at, card in enumerate(row)]
            for row, hidden in zip(board.rows, board.face_down, strict=True)
        ],
        "foundations": [_name(c) for c in DECK if c.rank <= board.foundations[c.suit]],
    }
    if any(board.cells):  # Solvitaire takes a board without the key for one with every cell free.
        record["cells"] = [_name(card) if card else "" for card in board.cells]
    if board.rules.has_stock:
        record["stock"] = list(map(_name, reversed(board.stock)))
        record["waste"] = list(map(_name, board.waste))
    bits = "".join(f"{byte:08b}" for byte in "\n".join(closing_lines(board)).encode())
    return json.dumps(record)[:-1] + bits.translate(_TO_BLANKS) + "}"


def read(record: dict[str, Any], text: str, asked: Asked) -> Draft:
    for key, value in record.items():
        if key not in _KEYS and value:
            raise BoardError(f"these games have no {brief(key)}")
    draft = Draft()
    fields.read([scan(1, line)[0] for line in _closing_lines(text)], draft)
    if draft.named and asked.rules is None:
        draft.notes.append(f"castle wrote this for {draft.named.title}, so that is the game")
    piles = list_of(None, record[ROWS], repr(ROWS))
    draft.cells = _cells(record.get("cells") or [])
    is_laid_out_for_one = len(piles) == len(games.STOCK_DEAL) and "rows" not in asked.variations
    if record.get("stock") or record.get("waste") or is_laid_out_for_one:
        draft.stock = _pile(record.get("stock", []), "the stock")[::-1]
        draft.waste = _pile(record.get("waste", []), "the waste")
    # As in Solvitaire, letter case means nothing in a game that has no face-down cards.
    by_case = games.has_stock(draft, asked)
    draft.rows = [_pile(pile, f"row {n}", by_case) for n, pile in enumerate(piles, 1)]
    draft.foundations = _foundations(record)
    return draft


def _name(card: Card) -> str:
    return card.replace("T", "10")


def _closing_lines(text: str) -> list[str]:
    body = text.rstrip()[:-1]
    bits = body[len(body.rstrip(" \t")) :].translate(_TO_BITS)
    lines = "".join(chr(int(bits[at : at + 8], 2)) for at in range(0, len(bits), 8))
    return lines.split("\n")[:2] if lines.startswith(("Game: ", "Pass: ")) else []


def _pile(names: object, where: str, by_case: bool = False) -> list[Seen]:
    pile = []
    for name in list_of(str, names or [], where):  # Solvitaire prints an empty pile as "".
        spelled = re.sub("^1([123])(?=.$)", lambda rank: RANKS[9 + int(rank[1])], name)
        pile.append(Seen(read_card(spelled, where).card, where, by_case and name[-1].islower()))
    return pile


def _cells(cells: object) -> Cells | None:
    """Solvitaire parses a card for each cell, but prints a list of one card, or "" for none."""
    cells = list_of(None, cells, "'cells'")
    piles = [
        _pile([cell] if cell and isinstance(cell, str) else cell, "the cells") for cell in cells
    ]
    if any(len(pile) > 1 for pile in piles):
        raise BoardError("a cell holds one card, but 'cells' has a pile of several")
    held = [pile[0] if pile else None for pile in piles]
    return Cells(held, "'cells'", are_all_listed=True) if held else None


def _foundations(record: dict[str, Any]) -> list[int] | None:
    given = [record[key] for key in ("foundations", "foundation") if key in record]
    if not given:
        return None
    if len(given) > 1 or not isinstance(given[0] or [], list):
        raise BoardError("the foundations must be one list of cards")
    listed = list_of(None, given[0] or [], "the foundations")
    piles = (pile if isinstance(pile, list) else [pile] for pile in listed if pile != "")
    home = sorted(
        (s.card for pile in piles for s in _pile(pile, "the foundations")), key=DECK.index
    )
    ranks = [0] * 4
    for card in home:
        ranks[card.suit] += 1
        if ranks[card.suit] != card.rank:
            raise BoardError(
                f"the foundations must list each card that is home once, and {card} is "
                f"{'repeated' if card.rank < ranks[card.suit] else 'there without the one before'}"
            )
    return ranks
