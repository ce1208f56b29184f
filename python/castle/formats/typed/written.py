"""Knows text that a program wrote, one row to a line, from text that a person typed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from castle.formats.lines import Kind, Line

_ROW = re.compile(r"<?(?:10|[2-9ATJQK])[CDHS]>?(?: <?(?:10|[2-9ATJQK])[CDHS]>?)*")
_HOMES = re.compile(r"(?: [CDHS]-(?:10|[02-9ATJQK]))+")


def is_from_a_program(lines: Sequence[Line]) -> bool:
    """Castle, PySolFC and the board makers of fc-solve all write like this."""
    heads = (line.head for line in lines if line.label in ("foundations", "cells"))
    margin = next((len(head) - len(head.lstrip()) for head in heads), 0)
    return all(
        line.label is None and _ROW.fullmatch(line.text.removeprefix(" " * margin))
        if line.kind is Kind.CARDS
        else line.label != "foundations" or _HOMES.fullmatch(line.text)
        for line in lines
    )


def is_from_pysolfc(lines: Sequence[Line]) -> bool:
    """Its export has these short labels, and then a line for each row, blank if it is empty."""
    heads = [line.head.strip() for line in lines if line.label in ("foundations", "cells")]
    return heads in (["Founds:"], ["FC:"], ["Founds:", "FC:"]) and is_from_a_program(lines)
