"""Solutions in and out: in castle's notation, and in those of other solvers."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice

from castle.formats.programs import fc_solve, klondike_solver, minimal_klondike
from castle.formats.source import undressed, whole
from castle.formats.steps import Step, Texts, Unreadable, bare
from castle.model.errors import IllegalMove, brief
from castle.model.moves import ANYWHERE, Move
from castle.model.rules import Rules

MOST_STEPS = 50_000
"""Other solvers write a move in as little as one character, so the size limit is not enough."""

_MOVE = re.compile(
    r"(?:[0-9]{1,9}[.):]\s*)?"
    r"([^\s,;+]{1,11}(?:\s+\w\w? ?- ?\w\w?| ?\+ ?[^\s,;]{1,4})?)(?:[\s,;]+|$)"
)
_parse = lru_cache(maxsize=4096)(Move.parse)


def read_solution(lines: Iterable[str], rules: Rules) -> list[Move | Step]:
    """The moves in the first notation that can read them all. `steps.replay` plays them."""
    texts = _texts(whole(lines))
    own = partial(_own, only_clears=bool(rules.takes))
    notations: list[Callable[[Texts], Iterator[Move | Step]]] = [own]
    if rules.is_classic and rules.shape.stock:  # Moves such as 7H are spelled alike for others.
        notations += [klondike_solver.read_moves, minimal_klondike.read_moves]
    elif not (rules.takes or rules.shape.stock):
        notations.append(fc_solve.read_moves)
    faults = []
    for notation in notations:
        found: list[Move | Step] = []
        try:
            found += notation(texts) if notation is own else _bounded(notation(texts))
        except Unreadable as fault:
            faults.append((len(found), fault))
        else:
            return found
    raise IllegalMove(str(max(faults, key=lambda tried: (tried[0], tried[1].line))[1]))


def _bounded(steps: Iterator[Move | Step]) -> Iterator[Move | Step]:
    yield from islice(steps, MOST_STEPS)
    if next(steps, None):
        raise IllegalMove(f"too long: the limit is {MOST_STEPS:,} moves in this notation")


def _texts(lines: list[str]) -> Texts:
    """The lines that may hold moves: those of a JSON list, or those after castle's verdict."""
    texts = [
        (n, text) for n, line in enumerate(lines, 1) if line and (text := undressed(line).strip())
    ]
    texts = [line for line in texts if not line[1].startswith(("```", "//"))]
    if texts and texts[0][1].startswith(("{", "[")):
        return [(texts[0][0], move) for move in _from_json("\n".join(text for _, text in texts))]
    verdicts = [at for at, (_, text) in enumerate(texts) if text.startswith("Verdict: ")]
    if len(verdicts) > 1:
        raise IllegalMove(f"expected one solution, but there are {len(verdicts)}")
    return texts[verdicts[0] + 1 :] if verdicts else texts


def _from_json(text: str) -> list[str]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise IllegalMove(f"expected one JSON value: {error}") from None
    moves = value.get("moves") if isinstance(value, dict) else value
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise IllegalMove(f"'moves' must be a list such as [\"7H 3-5\"], not {brief(moves)}")
    return moves


def _own(texts: Texts, only_clears: bool) -> Iterator[Move]:
    """Such as `7H 3-5`: bare, numbered, or as `castle solve` prints it."""
    examples = "7H, 7H+6S" if only_clears else "7H 3-5, 2C 4-F, 9D 6-C1, TS W-2"
    for number, text in bare(texts):
        at = 0
        while at < len(text):
            match = _MOVE.match(text, at)
            try:
                move = _parse(match[1]) if match else None
            except IllegalMove:
                move = None
            # Where cards are built, a bare 7H is another solver's move.
            if not (match and move) or (move.source == ANYWHERE and not only_clears):
                raise Unreadable(number, text[at:], f"{examples}, draw or redeal")
            yield move
            at = match.end()
