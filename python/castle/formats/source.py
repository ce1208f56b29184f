"""Turns text or a file, in any usual encoding and with any line ends, into lines."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO

from castle.model.errors import BoardError

MOST_CHARACTERS = 1_000_000

_LINE_END = re.compile("[\n\x85\u2028\u2029]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ODD_SPACE = re.compile("[\xa0\u2002-\u200a\u202f]")
_QUOTE = re.compile(r" *+(?:> ?)++")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Bytes that are not UTF-8 are taken for Windows-1252, as older editors save it.
_STRAY_BYTES = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}


def check_size(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise BoardError(f"too large: the limit is 1 MB ({MOST_CHARACTERS:,} characters)")


def whole(lines: Iterable[str]) -> list[str]:
    """All the lines, unless they are too many for one board or one solution."""
    taken: list[str] = []
    size, rest = -1, iter(lines)
    for first in rest:
        more = [first, *islice(rest, 63)]
        size += sum(map(len, more)) + len(more)
        check_size(size)
        taken += more
    return taken


def undressed(line: str) -> str:
    """The line without a terminal's colours, a web page's special spaces, or mail's quoting."""
    if not line.isascii():
        line = _ODD_SPACE.sub(" ", line)
    if "\x1b" in line:
        line = _COLOUR.sub("", line)
    quote = _QUOTE.match(line) if ">" in line else None
    return line[quote.end() :] if quote else line


def lines_of_text(text: str | bytes) -> Iterator[str]:
    check_size(len(text))
    return lines_of_file(io.BytesIO(text)) if isinstance(text, bytes) else _lines(iter([text]))


def lines_of_file(file: IO[bytes]) -> Iterator[str]:
    """Lines come as they arrive, so a pipe may carry any number of boards."""
    return _lines(_decoded(file))


def _decoded(file: IO[bytes]) -> Iterator[str]:
    data = file.read(4)
    encoding = _encoding(data)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    read = getattr(file, "read1", file.read)
    while data:
        yield decoder.decode(data).translate(_STRAY_BYTES)
        data = read(2**16)
    yield decoder.decode(b"", final=True).translate(_STRAY_BYTES)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if start[:1] == b"\0" else "utf-8"


def _lines(blocks: Iterator[str]) -> Iterator[str]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for block in blocks:
        *ended, rest = _LINE_END.split(rest + line_ends.decode(block).replace("\ufeff", ""))
        yield from ended
        check_size(len(rest))
    if line_ends.decode("", final=True) or rest:
        yield rest
