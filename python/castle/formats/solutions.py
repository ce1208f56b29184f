"""Reads a list of moves: bare, in JSON, or among the other things that `castle solve` prints."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator

from castle.formats.lines import COLOUR
from castle.formats.reading import whole
from castle.model.errors import IllegalMove, brief
from castle.model.moves import Move

_MOVE = re.compile(
    r"(?:[0-9]{1,9}[.):]\s*)?(draw|redeal|[^\s,;]{1,4}\s+\w\w? ?- ?\w\w?)(?:[\s,;]+|$)", re.I
)
_REPORTED_MOVE = re.compile(r"[0-9]+\. (\S+(?: \S+)?)(?:  .*)?")
_REPORTED_BOARD = re.compile("(Foundations|Cells|Stock|Waste|Pass|Row [0-9]+):")


def read_moves(lines: Iterable[str]) -> list[Move]:
    texts = [COLOUR.sub("", line).strip() for line in whole(lines)]
    joined = "\n".join(texts)
    if joined.lstrip().startswith(("{", "[")):
        return _from_json(joined)
    verdicts = [at for at, text in enumerate(texts) if text.startswith("Verdict: ")]
    if len(verdicts) > 1:
        raise IllegalMove(f"expected one solution, but there are {len(verdicts)}")
    start = verdicts[0] + 1 if verdicts else 0
    moves: list[Move] = []
    for number, text in enumerate(texts[start:], start + 1):
        try:
            moves += _on_line(text)
        except IllegalMove as error:
            raise IllegalMove(f"line {number}: {error}") from None
    return moves


def _on_line(text: str) -> Iterator[Move]:
    if _REPORTED_BOARD.match(text):
        return
    text = text.partition("#")[0]
    reported = _REPORTED_MOVE.fullmatch(text)
    if reported and re.search(" from |turn ", text):  # The words after the move only repeat it.
        text = reported[1].strip()
    at = 0
    while at < len(text):
        match = _MOVE.match(text, at)
        yield Move.parse(match[1] if match else text[at:])
        at = match.end() if match else len(text)


def _from_json(text: str) -> list[Move]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise IllegalMove(f"expected one JSON value: {error}") from None
    moves = value.get("moves") if isinstance(value, dict) else value
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise IllegalMove(f"'moves' must be a list such as [\"7H 3-5\"], not {brief(moves)}")
    return list(map(Move.parse, moves))
