"""What a proof claims about how far play can get, and the audit that holds a checker to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from castle.model.board import Board
from castle.model.cards import DECK, KING, Card, card_of
from castle.model.errors import BadProof

MOST_STEPS = 5_000_000


@dataclass(frozen=True, slots=True)
class Reach:
    """No play gets further than this, which is short of a win."""

    foundations: tuple[int, ...]
    """For each suit, a rank that its foundation never passes."""
    most_home: int
    """How many cards can be home at once."""
    buried: tuple[Card, ...]
    """Cards of the rows that are never uncovered."""

    def __post_init__(self) -> None:
        ranks = self.foundations
        if len(ranks) != 4 or not all(type(rank) is int and 0 <= rank <= KING for rank in ranks):
            raise BadProof("the proof's foundations must be four ranks from 0 to 13")
        if type(self.most_home) is not int or not 0 <= self.most_home < len(DECK):
            raise BadProof("the proof must claim that from 0 to 51 cards go home")


class Audit:
    """Raises `BadProof` when a checker meets what the proof denies, or has worked too long."""

    def __init__(self, board: Board, claim: Reach) -> None:
        self._claim = claim
        self._steps_left = MOST_STEPS
        self.buried = frozenset(claim.buried)
        for card in self.buried.difference(*(row[:-1] for row in board.rows)):
            raise _not_so(f"it says that the {card.words} is buried, and nothing lies on it")
        self.reach(board.foundations)

    def step(self, count: int = 1) -> None:
        """Counts work, at about one step for each position tried."""
        self._steps_left -= count
        if self._steps_left < 0:
            raise BadProof(f"the proof takes more than {MOST_STEPS:,} steps to check")

    def reach(self, foundations: Sequence[int]) -> None:
        """Play may come to have these foundations."""
        for suit, (rank, most) in enumerate(zip(foundations, self._claim.foundations, strict=True)):
            if rank > most:
                card = card_of(most + 1, suit)
                raise _not_so(f"it does not rule out the {card.words} going home")
        if sum(foundations) > self._claim.most_home:
            raise _not_so(f"it does not rule out {sum(foundations)} cards going home")

    def uncover(self, card: Card) -> None:
        """Play may come to have nothing on this card."""
        if card in self.buried:
            raise _not_so(f"it does not rule out the {card.words} being uncovered")


Checker = Callable[[Board, str, Audit], None]
"""Takes a proof's body. It must tell the audit of all that play can do, or raise `BadProof`."""


def _not_so(cause: str) -> BadProof:
    return BadProof(f"the proof does not hold for this board: {cause}")
