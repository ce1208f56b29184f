"""An easy game that can do all that the real one can, and needs little search.

Only first times count in it. A card is *built* if its first move is onto a parent or into an empty
row; for a row's bottom card to change rows is no move. A card that has been face up stays a parent
for ever, and built cards take up no room and cover nothing. So no move spoils another, and the
best play is to make each as soon as it can be made: by induction, that has done by each draw all
that a real game has. Waits keep this true, because a wait that is over stays over.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from castle.model.board import Board
from castle.model.errors import BadProof
from castle.proofs.reach import Audit
from castle.proofs.stock import sets
from castle.proofs.stock.sets import ALL, KINGS, ROWS, a_child, each, next_home, twins
from castle.proofs.stock.talon import Talon, regroups, talon_of, tops


class Wait(NamedTuple):
    """One card is not built, or does not go home for the first time, until a relief has come."""

    build: int
    go_home: int
    until_seen: int  # Any of these has been face up in a row, or home.
    until_home: int  # Any of these has been home.
    until_rows: int  # Fewer rows than this still hold a card that has not moved.


Progress = tuple[int, int, int]
"""The cards that have ever been face up in a row or home, have moved, and have been home."""


class EasyGame:
    def __init__(self, board: Board, audit: Audit) -> None:
        self.rules, self.audit, self.witness = board.rules, audit, sets.Witness(audit)
        self.layout = layout = sets.Layout(board)
        self.talon = talon_of(board)
        self.to_floor = (KINGS if board.rules.empty_row == "king" else ALL) & ~layout.bottoms

    def play(self, waits: Collection[Wait], cuts: Iterator[int]) -> None:
        """Tells the audit how far any real game can get that obeys the waits.

        The cards that have left the talon are in hand, and can be played at any time. The hand
        decides how far the rows get, so the talon alone tells one position from another.
        """
        met: set[Talon] = set()
        draw, steps = self.rules.draw, 1 + len(waits) // 16

        def visit(progress: Progress, hand: int, talon: Talon) -> None:
            met.add(talon)
            self.audit.step(steps)
            if len(met) > sets.MOST_POSITIONS:
                raise BadProof(f"the proof needs more than {sets.MOST_POSITIONS:,} positions")
            cards, waste, redeals = talon
            if cut := next(cuts, 0):
                # The proof gives the player the last cards for nothing. That loses no game: the
                # others are drawn in the same groups, and a draw that would run past them can lead
                # back only to the last of them, which now ends the pass.
                if cut > len(cards):
                    raise BadProof(f"the proof cuts {cut} cards from a talon of {len(cards)}")
                kept = cards[:-cut]
                if (rest := (kept, min(waste, len(kept)), redeals)) not in met:
                    visit(progress, hand | sum(cards[-cut:]), rest)
                return
            progress, wanted = self._settle(progress, hand, waits)
            for at, left in tops(len(cards), waste, redeals, draw):
                if cards[at] & wanted:
                    if (rest := (cards[:at] + cards[at + 1 :], at, left)) not in met:
                        visit(progress, hand | cards[at], rest)
                    if not regroups(redeals, draw):
                        return  # To take it now is at least as good as to draw on.

        moved = self.layout.built | self.layout.home
        visit((moved | self.layout.heads, moved, self.layout.home), 0, self.talon)
        met.clear()  # Or it would last until `visit` is collected.
        if next(cuts, None) is not None:
            raise BadProof("the proof has more cuts than the game has positions")

    def _settle(self, now: Progress, hand: int, waits: Collection[Wait]) -> tuple[Progress, int]:
        """Makes every move of the rows and the hand. Also gives the other cards that could move."""
        seen, moved, home = now
        while True:
            rows = (seen & ~moved).bit_count()
            build = (a_child(seen | twins(seen)) | (self.to_floor if rows < ROWS else 0)) & ~moved
            go_home = next_home(home)
            for no_build, no_home, until_seen, until_home, until_rows in waits:
                if not (seen & until_seen or home & until_home or rows < until_rows):
                    build &= ~no_build
                    go_home &= ~no_home
            if not (moving := (build | go_home) & (seen | hand)):
                self.witness.tell(seen, home)
                return (seen, moved, home), build | go_home
            for card in each(moving & ~moved):
                seen |= card | self.layout.under.get(card, 0)
            moved |= moving
            home |= moving & go_home
