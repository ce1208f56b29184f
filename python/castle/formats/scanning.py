"""Turns raw lines into `Line`s, each board in JSON or in a program's printout into one."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from castle.formats import programs
from castle.formats.source import check_size, undressed
from castle.formats.spelling import NAMES
from castle.formats.text.lines import LONGEST_LINE, Kind, Line, scan
from castle.model.errors import BoardError
from castle.model.presets import MOST_ROWS

DEEPEST_JSON = 16
MOST_FRUITLESS = 80_000
"""Characters to scan in search of a board, each line counted 20 more. It keeps junk cheap."""

_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|\[|$))')
_JSON_PIECE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]')


class Scanner:
    """Reads no further ahead than it must, so that a pipe is answered board by board."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = iter(texts)
        self._ahead: deque[str] = deque()
        self._number = self._size = self._fruitless = 0

    def found_a_board(self) -> None:
        self._size = self._fruitless = 0

    def lines(self) -> Iterator[Line]:
        blanks = 0
        while (text := self._take()) is not None:
            if not (words := text.split()):
                self._spend(2)
                if (blanks := blanks + 1) <= MOST_ROWS:  # More cannot all be empty rows.
                    yield Line(self._number, Kind.BLANK)
                continue
            blanks = 0
            self._spend(20 + min(len(text), LONGEST_LINE))
            if len(text) <= LONGEST_LINE and NAMES.issuperset(words):  # Most lines are just cards.
                yield Line(self._number, Kind.CARDS, text, None, words)
            else:
                yield from self._starting_with(text)

    def _starting_with(self, text: str) -> list[Line]:
        number = self._number
        if _JSON_START.match(text):
            return [Line(number, Kind.JSON, self._json(text))]
        if len(text) <= LONGEST_LINE:
            if found := programs.find(lambda at: self._peek(at - 1) if at else text):
                name, length = found
                rest = list(islice(iter(self._take, None), length - 1))
                self._spend(len(rest))
                return [Line(number, Kind.PRINTOUT, "\n".join([text, *rest]), name)]
            if programs.is_chatter(text):
                return [Line(number, Kind.DECORATION)]
        return scan(number, text)

    def _json(self, text: str) -> str:
        held, depth = [text], self._depth_after(text, 0)
        while depth > 0 and (more := self._take()) is not None:
            if more.startswith('{"'):  # This board was cut short, and the next begins.
                self._ahead.appendleft(more)
                self._number -= 1
                break
            held.append(more)
            self._spend(2)
            depth = self._depth_after(more, depth)
        return "\n".join(held)

    def _depth_after(self, text: str, depth: int) -> int:
        for piece in _JSON_PIECE.findall(text):
            depth += (piece in "[{") - (piece in "]}")
            if depth > DEEPEST_JSON:
                raise BoardError(f"line {self._number}: JSON nested more than {DEEPEST_JSON} deep")
        return depth

    def _take(self) -> str | None:
        text = self._ahead.popleft() if self._ahead else next(self._texts, None)
        if text is None:
            return None
        self._number += 1
        self._size += len(text) + 1
        check_size(self._size - 1)
        return text and undressed(text)

    def _peek(self, at: int) -> str:
        """A line after the last one taken; empty past the end, or if no printout is so wide."""
        self._ahead.extend(islice(self._texts, max(0, at + 1 - len(self._ahead))))
        text = self._ahead[at] if at < len(self._ahead) else ""
        self._spend(1)
        return undressed(text) if len(text) <= LONGEST_LINE else ""

    def _spend(self, characters: int) -> None:
        self._fruitless += characters
        if self._fruitless > MOST_FRUITLESS:
            raise BoardError(
                f"line {self._number}: gave up, after too much text with no readable board in it"
            )
