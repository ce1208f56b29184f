"""Castle's own notation, such as `7H 3-5`: bare, numbered, or as `castle solve` prints it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from castle.formats.solutions.steps import Texts, Unreadable, bare
from castle.model.errors import IllegalMove
from castle.model.moves import Move

_MOVE = re.compile(
    r"(?:[0-9]{1,9}[.):]\s*)?(draw|redeal|[^\s,;]{1,4}\s+\w\w? ?- ?\w\w?)(?:[\s,;]+|$)", re.I
)
_EXAMPLES = "7H 3-5, 2C 4-F, 9D 6-C1, TS W-2, draw or redeal"
_parse = lru_cache(maxsize=4096)(Move.parse)


def read(texts: Texts) -> Iterator[Move]:
    for number, text in bare(texts):
        at = 0
        while at < len(text):
            match = _MOVE.match(text, at)
            written = match[1] if match else text[at:]
            try:
                yield _parse(written)
            except IllegalMove:
                raise Unreadable(number, written, _EXAMPLES) from None
            at = match.end() if match else len(text)
