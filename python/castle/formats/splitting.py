"""Cuts a stream of lines into boards.

A blank line cannot be the cut, since it may be an empty row, so the cards are counted instead.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from castle.formats.lines import Kind, Line, card_count
from castle.formats.spelling import spelled_card
from castle.model.cards import ACE, DECK

WHOLE_BOARDS = (Kind.JSON, Kind.PRINTOUT)

_TITLES = (Kind.PROSE, Kind.COMMENT)


@dataclass
class _Block:
    """Lines that surely belong to one board."""

    lines: list[Line] = field(default_factory=list)
    cards: int = 0

    def join(self, other: _Block) -> None:
        self.lines += other.lines
        self.cards += other.cards


def split(lines: Iterator[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """The lines of each board, with those that have been read of the next, which may be changed."""
    for first in lines:
        yield from _boards(_blocks(_through_json(chain([first], lines))))


def _through_json(lines: Iterable[Line]) -> Iterator[Line]:
    """Nothing after a board in JSON belongs to it, so it need not wait for the next."""
    for line in lines:
        yield line
        if line.kind is Kind.JSON:
            return


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    """Cut after a blank or `Game:` line, before a title or a repeated field, and after a deck."""
    block, fields, has_aces = _Block(), set[str | None](), False
    opening = None
    """Where the lines that would open the next block start."""
    for line in lines:
        cards = card_count(line)
        is_repeat = line.kind is Kind.FIELD and line.label in fields
        after_blank = bool(block.lines) and block.lines[-1].kind is Kind.BLANK
        starts = line.kind in _TITLES or is_repeat or (after_blank and line.kind is not Kind.BLANK)
        is_whole = block.cards >= len(DECK) - 4 * (not has_aces and not _shows_aces_alone(line))
        if block.lines and block.lines[-1].label == "game":
            starts |= cards > 0 or line.label == "cells"
        is_cut_off = starts and after_blank and line.kind is not Kind.CARDS
        if is_cut_off and opening is not None and _first_gives_cells(block.lines, opening):
            opening = None  # Free cells that lead to no rows are those of the rows above.
        if (
            opening is None
            and block.cards
            and (starts or cards >= len(DECK) or (cards and is_whole))
        ):
            opening = len(block.lines)
        if cards and opening is not None:
            yield _Block(block.lines[:opening], block.cards)
            block, fields, has_aces, opening = _Block(block.lines[opening:]), set(), False, None
        block.join(_Block([line], cards))
        if line.kind is Kind.FIELD:
            fields.add(line.label)
        has_aces = has_aces or (cards > 0 and _shows_aces(line))
    yield block


def _first_gives_cells(lines: list[Line], at: int) -> bool:
    return lines[at].label == "cells" and all(line.label != "cells" for line in lines[:at])


def _shows_aces(line: Line) -> bool:
    return line.label in ("foundations", "deck") or any(_is_ace(word.text) for word in line.words)


def _shows_aces_alone(line: Line) -> bool:
    """Whether the line could complete a board that has every card but the Aces."""
    return line.kind is Kind.FIELD or all(_is_ace(word.text) for word in line.words)


def _is_ace(name: str) -> bool:
    card = spelled_card(name.strip("<>"))
    return card is not None and card.rank == ACE


def _boards(blocks: Iterable[_Block]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Join blocks into boards. A few stray cards at the end put the last board in doubt."""
    done, board = _Block(), _Block()
    half = len(DECK) // 2
    for block in blocks:
        is_full = board.cards > half and board.cards + block.cards > len(DECK) + _slack(board)
        if is_full or (board.cards and any(line.kind in WHOLE_BOARDS for line in block.lines)):
            if done.lines:
                yield done.lines, board.lines
            done, board = board, _Block()
        board.join(block)
        if done.lines and board.cards > half:
            yield done.lines, board.lines
            done = _Block()
    done.join(board)
    yield done.lines, []


def _slack(board: _Block) -> int:
    """A board still short of cards may end with a few too many; one near its full count may not."""
    return 0 if board.cards >= len(DECK) - 4 else 3
