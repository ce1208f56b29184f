"""Boards, cards and verdicts as a person reads them in a terminal."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from castle.cli import output
from castle.formats import dumps
from castle.model import layout
from castle.model.board import Board
from castle.model.cards import DECK, RANKS, SUIT_SYMBOLS, Card
from castle.model.layout import Area, Pile
from castle.model.rules import heading
from castle.model.text import is_said_face_up
from castle.solving.result import Verdict

BOLD, DIM, RED, GREEN, YELLOW = "bold", "dim", "red", "green", "yellow"
_TIER_COLUMN = 6
_VERDICT_COLOURS = {Verdict.winnable: GREEN, Verdict.lost: RED, Verdict.unsettled: YELLOW}


class Style(NamedTuple):
    """What standard output can show."""

    colour: bool = False
    symbols: bool = False

    @staticmethod
    def detect() -> Style:
        if not sys.stdout.isatty():
            return Style()
        from rich.console import Console  # Slow to load, so only for a terminal.

        console = Console()
        if console.is_dumb_terminal:
            return Style()
        # An old Windows console prints escape codes as they are.
        is_plain = console.no_color or console.legacy_windows or not console.color_system
        return Style(colour=not is_plain, symbols=_can_show(SUIT_SYMBOLS))

    def paint(self, text: str, *styles: str) -> str:
        if not (self.colour and styles):
            return text
        import rich.style

        return rich.style.Style.parse(" ".join(styles)).render(text)

    def card(self, card: Card | None, face_down: bool = False) -> str:
        if card is None:
            return self.paint("--", DIM)
        name = card[0] + SUIT_SYMBOLS[card.suit] if self.symbols else str(card)
        styles = [DIM] * face_down + [RED] * card.is_red
        return self.paint(f"<{name}>" if face_down else name, *styles)

    def verdict(self, verdict: Verdict) -> str:
        return self.paint(verdict, BOLD, _VERDICT_COLOURS[verdict])

    def title(self, board: Board) -> str:
        deal = "" if board.number is None else f", deal {board.number}"
        return self.paint(heading(board.rules) + deal, BOLD)

    def board(self, board: Board) -> str:
        """The cards with numbered rows. Under its title, this reads back as the same board."""
        piles, rules = layout.piles(board), board.rules
        lines = [
            line
            for area, own in groupby(piles, lambda pile: pile.slot.area)
            for line in self._area(board, area, list(own))
        ]
        notes = [self._line("Pass:", str(board.pass_number))] * (board.pass_number > 1)
        if board.base and rules.base != "ace":
            notes.append(self._line("Base:", RANKS[board.base - 1]))
        notes += [self._line("Face down:", "none")] * is_said_face_up(board)
        first_row = len(lines) - len(board.rows)
        return "\n".join([*lines[:first_row], *notes, *lines[first_row:]])

    def _area(self, board: Board, area: Area, piles: list[Pile]) -> Iterator[str]:
        label = f"{area.capitalize()}:"
        if area in ("foundations", "cells"):
            tops = (pile.cards[-1] if pile.cards else None for pile in piles)
            yield self._line(label, *map(self.card, tops))
        elif area == "stock":  # First draw first.
            yield self._line(label, *map(self.card, board.stock), gap=" ")
        elif piles[0].slot.fan == "tier":
            yield from self._tiers(piles)
        elif area == "rows":
            yield from self._rows(piles)
        elif area == "reserve" or board.waste:
            yield self._line(label, *self._cards(piles[0]), gap=" ")

    def _rows(self, piles: list[Pile]) -> Iterator[str]:
        has_brackets = any(pile.face_down for pile in piles)
        for pile in piles:
            cards, hidden = self._cards(pile), pile.face_down
            if has_brackets:  # Line the face-up cards up with the bracketed ones.
                cards[hidden:] = (f" {card} " for card in cards[hidden:])
            label = f"Row {pile.slot.place}:"
            pad = " " * (len(str(len(piles))) - len(str(pile.slot.place)))
            yield self._line(label + pad, *cards, gap=" " if has_brackets else "  ")

    def _tiers(self, piles: list[Pile]) -> Iterator[str]:
        """Each card lies between the two that overlap it."""
        for place, tier in groupby(piles, lambda pile: pile.slot.place):
            text, end = "", 0
            for pile in tier:
                start = round(_TIER_COLUMN * pile.slot.column) + (not pile.face_down)
                text += " " * (start - end) + (self._cards(pile) or [self.card(None)])[0]
                end = start + len("<7H>" if pile.face_down else "7H")
            yield self._line(f"Row {place}:", text)

    def _cards(self, pile: Pile) -> list[str]:
        (up, down), cards, hidden = _faces(self), pile.cards, pile.face_down
        return [*map(down.__getitem__, cards[:hidden]), *map(up.__getitem__, cards[hidden:])]

    def _line(self, label: str, *cards: str, gap: str = "  ") -> str:
        return f"{self.paint(label, DIM)} {' ' * (6 - len(label))}{gap.join(cards)}".rstrip()


@cache
def _faces(style: Style) -> list[dict[Card | None, str]]:
    """Every card face up, and face down."""
    return [{card: style.card(card, down) for card in (*DECK, None)} for down in (False, True)]


def print_board(board: Board, args: argparse.Namespace, **extra: object) -> None:
    """Print a board as `options.add_format` was asked to. `extra` keys go into castle's JSON."""
    if args.json or args.format == "json":
        from castle.formats import native

        output.print_json(native.record(board) | extra)
    elif is_laid_out(args):
        style = Style.detect()
        print(style.title(board), style.board(board), sep="\n")
    else:
        print(dumps(board, args.format or "text"))


def is_laid_out(args: argparse.Namespace) -> bool:
    """Whether `print_board` prints for a person, with a title, rather than for a program."""
    return args.format is None and not args.json and sys.stdout.isatty()


def print_row(widths: Sequence[int], cells: Sequence[str], is_heading: bool = False) -> None:
    """A line of a table whose lines come slowly: a name, then figures. In a pipe, with tabs."""
    if not sys.stdout.isatty():
        print(*cells, sep="\t", flush=True)
        return
    from rich.console import Console
    from rich.table import Table

    table = Table.grid(padding=(0, 1))
    for at, width in enumerate(widths):
        table.add_column(justify="right" if at else "left", width=width, overflow="fold")
    table.add_row(*cells, style=BOLD if is_heading else None)
    Console().print(table)


def _can_show(text: str) -> bool:
    # Python writes UTF-8 in the C locale, though that locale promises only ASCII.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True
