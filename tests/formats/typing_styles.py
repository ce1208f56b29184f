"""Writes a board as people do: in rows or columns, wrapped, indented, titled."""

import itertools
import re
import textwrap

from castle.model.rules import heading
from castle.model.text import card_lines

COLUMN_STYLES = [("\t", ""), (",", ""), (" ", "", 4), (" ", "--"), (" | ", "", 4), (";", "-")]
SPELLINGS = [
    lambda card: card[0],
    lambda card: card[0].replace("T", "10"),
    lambda card: card[0].lower(),
    lambda card: card[0][::-1],
    lambda card: card[0].translate(str.maketrans("CDHS", "♣♦♥♠")),
]


def fields_and_rows(board):
    lines = card_lines(board)
    fields = [line for line in lines if re.match(r"\w+:", line)]
    return fields, [line.strip(":").split() for line in lines if line not in fields]


def as_columns(rows, separator, gap, width=0, ruler=False):
    if ruler:
        rows = [[str(n), *row] for n, row in enumerate(rows, 1)]
    table = itertools.zip_longest(*rows, fillvalue=gap)
    return [separator.join(cell.ljust(width) for cell in line).rstrip(" ") for line in table]


def typed(rng, board, mishaps=(0, 1, 1, 2, 2, 3)):
    """The board's cards, with no word of its game, after one of these numbers of mishaps."""
    fields, rows = fields_and_rows(board)
    spell = rng.choice(SPELLINGS)
    rows = [[re.sub(r"\w\w", spell, card) for card in row] for row in rows]
    if rng.random() < 0.5:
        style = rng.choice([*COLUMN_STYLES, (" ", "", 2), (" ", "", 3)])
        body = as_columns(rows, *style, ruler=rng.random() < 0.15)
    else:
        label = rng.choice(["", "", "", ": ", "Row {}: "])
        separator = rng.choice([" ", " ", ", ", "\t"])
        body = [label.format(n) + separator.join(row) or ":" for n, row in enumerate(rows, 1)]
    if board.foundations == (1, 1, 1, 1):
        fields[:1] = rng.choice([fields[:1], [], ["AC AD AH AS"], ["AS\tAH\tAD\tAC"]])
    gap = [""] * (bool(fields) and rng.random() < 0.3)
    lines = [*fields, *gap, *body] if rng.random() < 0.8 else [*body, *gap, *fields]
    for mishap in rng.choices(_MISHAPS, k=rng.choice(mishaps)):
        lines = mishap(rng, lines)
    margin = rng.choice(["", "", "", "  ", "    ", "> "])
    return "\n".join(margin + line for line in lines)


def titled(rng, board, text):
    return rng.choice(
        [
            f"{heading(board.rules)}\n{text}",
            f"# {board.rules} {board.number}\n\n{text}",
            f"Game: {board.rules}\n{text}",
            f"From Tuesday\n{text}\nGame: {board.rules}",
        ]
    )


def _wrap_one(rng, lines):
    at = rng.randrange(len(lines))
    cuts = [match.end() for match in re.finditer(r"(?<=[^\s:|,;])[\s|,;]+(?=[^\s|,;])", lines[at])]
    if not cuts:
        return lines
    cut = rng.choice(cuts)
    pieces = [lines[at][:cut].rstrip(), rng.choice(["", "", "   "]) + lines[at][cut:]]
    return [*lines[:at], *pieces, *lines[at + 1 :]]


def _wrap_all(rng, lines):
    width = rng.randint(14, 72)
    wrapped = (textwrap.wrap(line, width, break_on_hyphens=False) for line in lines)
    return [piece for pieces in wrapped for piece in pieces or [""]]


def _indent(rng, lines):
    """Some lines, as when a paste loses the margin of the first."""
    start, width = rng.choice([1, rng.randrange(len(lines))]), rng.choice([1, 2, 3, 4, 8])
    end = rng.choice([len(lines), len(lines), start + 1])
    return [" " * width * (start <= at < end) + line for at, line in enumerate(lines)]


def _join(rng, lines):
    at = rng.randrange(len(lines))
    return [*lines[:at], " ".join(lines[at : at + 2]), *lines[at + 2 :]]


_MISHAPS = [_wrap_one, _wrap_one, _wrap_one, _wrap_one, _wrap_all, _indent, _indent, _join]
