"""Boards, cards and verdicts as a person reads them in a terminal."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from castle.cli import output
from castle.formats import dumps
from castle.model.board import Board
from castle.model.cards import SUIT_SYMBOLS, Card, card_of
from castle.model.rules import heading
from castle.solving.result import Verdict

BOLD, DIM, RED, GREEN, YELLOW = "bold", "dim", "red", "green", "yellow"
_VERDICT_COLOURS = {Verdict.winnable: GREEN, Verdict.lost: RED, Verdict.unsettled: YELLOW}


@dataclass(frozen=True, slots=True)
class Style:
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

    def card(self, card: Card, face_down: bool = False) -> str:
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
        tops = (
            self.card(card_of(rank, suit)) if rank else self.paint("--", DIM)
            for suit, rank in enumerate(board.foundations)
        )
        lines = [self._line("Foundations:", *tops)]
        if board.cells:
            held = (self.card(card) if card else self.paint("--", DIM) for card in board.cells)
            lines.append(self._line("Cells:", *held))
        if board.rules.has_stock:
            lines.append(self._line("Stock:", *map(self.card, board.stock), gap=" "))
        if board.waste:
            lines.append(self._line("Waste:", *map(self.card, board.waste), gap=" "))
        if board.pass_number > 1:
            lines.append(self._line("Pass:", str(board.pass_number)))
        for number, (row, hidden) in enumerate(zip(board.rows, board.face_down, strict=True), 1):
            cards = [self.card(card, at < hidden) for at, card in enumerate(row)]
            if any(board.face_down):  # Line the face-up cards up with the bracketed ones.
                cards[hidden:] = (f" {card} " for card in cards[hidden:])
            gap = " " if any(board.face_down) else "  "
            lines.append(self._line(f"Row {number}:", *cards, gap=gap))
        return "\n".join(lines)

    def _line(self, label: str, *cards: str, gap: str = "  ") -> str:
        return f"{self.paint(label, DIM)} {' ' * (6 - len(label))}{gap.join(cards)}".rstrip()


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
