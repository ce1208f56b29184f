"""Reads the boxes that a proof lists, as docs/proofs.md describes. No argument rests on this."""

from __future__ import annotations

import re
from collections.abc import Iterator

from castle.model.board import Board
from castle.model.cards import RANKS
from castle.model.errors import BadProof, BoardError
from castle.model.referee import is_run
from castle.proofs.open import boxes
from castle.proofs.open.boxes import Box
from castle.proofs.open.deal import Deal
from castle.proofs.reach import Audit

_CARDS = "(?:[A2-9TJQK][CDHS]){0,52}"
_ROW = f"[0-9]{{1,2}}:{_CARDS}"
_POSITION = re.compile(f"([-A2-9TJQK]{{4}})((?: {_ROW}){{1,10}}) /({_CARDS})")
_SEATINGS = re.compile("[A2-9TJQK](?:[-c0-9]{4}){1,24}")
_LONGEST_LINE = 1400
_STEPS_TO_A_LINE = 4


def read_boxes(deal: Deal, body: str, audit: Audit) -> Iterator[Box]:
    """A line is a position, or, after a "+", the seatings of one box with the last position."""
    position = None
    for number, found in enumerate(re.finditer(r"(.*)\n|(.+)", body), 1):
        audit.step(_STEPS_TO_A_LINE)
        line = found[1] or found[2] or ""
        try:
            if len(line) > _LONGEST_LINE:
                raise BadProof("it is too long")
            if not line.startswith("+"):
                position = _position(deal, line)
            elif position is None:
                raise BadProof("no position comes before it")
            else:
                yield from boxes.settled(deal, position._replace(seatings=_seatings(line)))
        except (BadProof, BoardError) as error:
            raise BadProof(
                f"line {number:,} of the proof does not fit this board: {error}"
            ) from None


def _position(deal: Deal, line: str) -> Box:
    if not (found := _POSITION.fullmatch(line)):
        raise BadProof("it is not a position")
    home, rows = [RANKS.find(top) + 1 for top in found[1]], found[2].split()
    if len(rows) != len(deal.rows):
        raise BadProof(f"it has {len(rows)} rows")
    heights, piles = [], []
    for number, (text, dealt) in enumerate(zip(rows, deal.rows, strict=True)):
        height, loose = text.split(":")
        heights.append(int(height))
        if heights[-1] > len(dealt) or deal.height(number, heights[-1]) != heights[-1]:
            raise BadProof(f"row {number + 1} has no fixed card at height {height}")
        piles.append([*dealt[: heights[-1]], *re.findall("..", loose)])
    board = Board(deal.rules, piles, home, cells=re.findall("..", found[3]))
    for number, (row, fixed) in enumerate(zip(board.rows, heights, strict=True), 1):
        lacks_floor = row and not fixed and not deal.fills_a_row(deal.kin[row[0]])
        if lacks_floor or not is_run(deal.rules, row[max(fixed - 1, 0) :]):
            raise BadProof(f"row {number} cannot have been built so")
    return boxes.of_board(deal, board, heights)


def _seatings(line: str) -> dict[int, boxes.Seatings]:
    words = line[1:].split()
    if not all(map(_SEATINGS.fullmatch, words)):
        raise BadProof("its seatings are damaged")
    return {RANKS.index(word[0]) + 1: frozenset(re.findall("....", word[1:])) for word in words}
