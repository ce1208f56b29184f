"""Reads Klondike-Solver strings: three digits a card, in the order dealt."""

from __future__ import annotations

from collections.abc import Sequence

from castle.formats.draft import Draft, Seen
from castle.formats.games import STOCK_DEAL
from castle.formats.lines import Line
from castle.model.cards import ACE, DECK, KING, card_of
from castle.model.errors import BoardError


def read(lines: Sequence[Line], draft: Draft) -> None:
    digits, where = "".join(line.text for line in lines), lines[0].where
    if len(digits) != 3 * len(DECK):
        raise BoardError(
            f"{where}: {len(digits)} digits make {len(digits) // 3} cards "
            "where there should be 52, of three digits each"
        )
    cards = (_card(digits[3 * n : 3 * n + 3], f"card {n + 1} of {where}") for n in range(len(DECK)))
    draft.rows = [[] for _ in STOCK_DEAL]
    for first in range(len(draft.rows)):
        for offset, row in enumerate(draft.rows[first:]):
            row.append(next(cards)._replace(face_down=offset > 0))
    draft.stock = list(cards)


def _card(digits: str, where: str) -> Seen:
    rank, suit = int(digits[:2]), int(digits[2])
    if not (ACE <= rank <= KING and 1 <= suit <= 4):
        raise BoardError(f"{where}: {digits} is not a rank from 01 to 13 and a suit from 1 to 4")
    return Seen(card_of(rank, suit - 1), where)
