"""Cuts a stream of lines into boards.

A blank line cannot be the cut, since it may be an empty row, so the cards are counted instead.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from castle.formats.lines import Kind, Line, card_count, scan
from castle.formats.source import check_size
from castle.formats.titles import mentions_rules
from castle.model.cards import DECK
from castle.model.errors import BoardError

DEEPEST_JSON = 16

_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|\[|$))')
_JSON_PIECE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]')
_TITLES = (Kind.PROSE, Kind.COMMENT)


class Json(NamedTuple):
    first_line: int
    text: str


@dataclass
class _Block:
    """Lines that surely belong to one board."""

    lines: list[Line] = field(default_factory=list)
    cards: int = 0

    def join(self, other: _Block) -> None:
        self.lines += other.lines
        self.cards += other.cards


def split(lines: Iterable[str]) -> Iterator[Json | list[Line]]:
    for is_json, items in groupby(_scanned(lines), lambda item: isinstance(item, Json)):
        if is_json:
            yield from (item for item in items if isinstance(item, Json))
        else:
            yield from _boards(_blocks(item for item in items if isinstance(item, Line)))


def _scanned(lines: Iterable[str]) -> Iterator[Json | Line]:
    held: list[str] = []
    depth = size = cards = number = 0
    for number, text in enumerate(lines, 1):
        size += len(text) + 1
        check_size(size - 1)
        if held and text.startswith('{"'):  # The one before was cut short.
            yield Json(number - len(held), "\n".join(held))
            held, depth = [], 0
        if held or _JSON_START.match(text):
            held.append(text)
            depth = _depth_after(text, depth, number)
            if depth <= 0:
                yield Json(number + 1 - len(held), "\n".join(held))
                held, depth, size = [], 0, 0
        else:
            line = scan(number, text)
            cards += card_count(line)
            if cards >= len(DECK):
                size = cards = 0
            yield line
    if held:
        yield Json(number + 1 - len(held), "\n".join(held))


def _depth_after(text: str, depth: int, number: int) -> int:
    for piece in _JSON_PIECE.finditer(text):
        depth += (piece[0] in ("[", "{")) - (piece[0] in ("]", "}"))
        if depth > DEEPEST_JSON:
            raise BoardError(f"line {number}: JSON nested more than {DEEPEST_JSON} deep")
    return depth


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    """Cut after a blank line, before a title or a repeated field, and after a whole deck."""
    block, fields, has_aces = _Block(), set[str | None](), False
    opening = None
    """Where the lines that would open the next block start."""
    for line in lines:
        cards = card_count(line)
        is_repeat = line.kind is Kind.FIELD and line.label in fields
        after_blank = bool(block.lines) and block.lines[-1].kind is Kind.BLANK
        starts = line.kind in _TITLES or is_repeat or (after_blank and line.kind is not Kind.BLANK)
        whole = len(DECK) - 4 * (not has_aces and line.kind is Kind.CARDS)
        if opening is None and block.cards and (starts or (cards and block.cards >= whole)):
            opening = len(block.lines)
        if cards and opening is not None:
            yield _Block(block.lines[:opening], block.cards)
            block, fields, has_aces, opening = _Block(block.lines[opening:]), set(), False, None
        block.join(_Block([line], cards))
        if line.kind is Kind.FIELD:
            fields.add(line.label)
        has_aces = has_aces or (cards > 0 and _shows_aces(line))
    yield block


def _shows_aces(line: Line) -> bool:
    return line.label == "foundations" or any(cell.text[0] in "Aa" for cell in line.cells)


def _boards(blocks: Iterable[_Block]) -> Iterator[list[Line]]:
    """Join blocks into boards. A few stray cards at the end put the last board in doubt."""
    done, board = _Block(), _Block()
    half = len(DECK) // 2
    for block in blocks:
        if board.cards > half and board.cards + block.cards > len(DECK) + _slack(board):
            done, board = board, _Block()
        board.join(block)
        if done.lines and board.cards > half:
            yield done.lines
            done = _Block()
    done.join(board)
    if not all(map(_is_filler, done.lines)):
        yield done.lines


def _is_filler(line: Line) -> bool:
    if line.kind is Kind.COMMENT:
        return not mentions_rules(line)
    return line.kind in (Kind.BLANK, Kind.DECORATION)


def _slack(board: _Block) -> int:
    """A board still short of cards may end with a few too many; one near its full count may not."""
    return 0 if board.cards >= len(DECK) - 4 else 3
