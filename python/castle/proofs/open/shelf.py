"""Bounds the memory that boxes take. A box is dropped only if an equal one has been passed on."""

from __future__ import annotations

from castle.model.errors import BadProof
from castle.proofs.open.boxes import Box, Seatings

MOST_BOXES = 2_000_000
MOST_SETS = 50_000


class Shelf:
    """The boxes that have been met, with one copy of each set of seatings."""

    def __init__(self) -> None:
        self._met: set[object] = set()
        self._sets: dict[Seatings, Seatings] = {}

    def if_new(self, box: Box, is_level: bool) -> list[Box]:
        """The box, unless it has come this way before."""
        shared = {rank: self._sets.setdefault(ways, ways) for rank, ways in box.seatings.items()}
        key = (is_level, *box[:4], *shared, *shared.values())
        if key in self._met:
            return []
        self._met.add(key)
        if len(self._met) > MOST_BOXES:
            raise BadProof(f"the proof needs more than {MOST_BOXES:,} boxes")
        if len(self._sets) > MOST_SETS:
            raise BadProof(f"the proof needs more than {MOST_SETS:,} sets of seatings")
        return [box._replace(seatings=shared)]
