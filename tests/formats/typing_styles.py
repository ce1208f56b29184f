"""Writes a board as people do: in rows or columns, wrapped, indented, titled."""

import itertools
import re

from castle.model.rules import heading
from castle.model.shapes import across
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
    lines = card_lines(board) + [f"Pass: {board.pass_number}"] * (board.pass_number > 1)
    fields = [line for line in lines if re.match(r"[\w ]+:", line)]
    return fields, [line.strip(":").split() for line in lines if line not in fields]


def as_columns(rows, separator, gap, width=0, ruler=False):
    if ruler:
        rows = [[str(n), *row] for n, row in enumerate(rows, 1)]
    table = itertools.zip_longest(*rows, fillvalue=gap)
    return [separator.join(cell.ljust(width) for cell in line).rstrip(" ") for line in table]


def typed(rng, board):
    """The lines of the board as somebody might type it, with no word of its game."""
    fields, rows = fields_and_rows(board)
    # Bare lines cannot tell the rows of a square deal from its columns.
    is_square = board.rules.shape.rows == across(board.rules) and not any(board.face_down)
    spell = rng.choice(SPELLINGS)
    rows = [[re.sub(r"\w\w", spell, card) for card in row] for row in rows]
    if rng.random() < 0.5 and not board.rules.dealing.peaks:
        style = rng.choice([*COLUMN_STYLES, (" ", "", max(map(len, itertools.chain(*rows))))])
        body = as_columns(rows, *style, ruler=is_square or rng.random() < 0.2)
    else:
        label = rng.choice([""] * 3 * (not is_square) + [": ", "Row {}: "])
        separator = rng.choice([" ", " ", ", ", "\t"])
        body = [label.format(n) + separator.join(row) or ":" for n, row in enumerate(rows, 1)]
    if board.foundations == (1, 1, 1, 1) and board.rules.dealing.aces_home:
        fields[:1] = rng.choice([fields[:1], [], ["AC AD AH AS"], ["AS\tAH\tAD\tAC"]])
    gap = [""] * (bool(fields) and rng.random() < 0.3)
    lines = [*fields, *gap, *body] if rng.random() < 0.8 else [*body, *gap, *fields]
    margin = rng.choice(["", "", "", "  ", "    ", "> "])
    return [margin + line for line in lines]


def titled(rng, board, lines):
    text = "\n".join(lines)
    return rng.choice(
        [
            f"{heading(board.rules)}\n{text}",
            f"# {heading(board.rules)}\n\n{text}",
            f"Game: {board.rules}\n{text}",
            f"From Tuesday\n{text}\nGame: {board.rules}",
        ]
    )


def wrap_one(rng, lines):
    at = rng.randrange(len(lines))
    cuts = [match.end() for match in re.finditer(r"(?<=[^\s:|,;])[\s|,;]+(?=[^\s|,;])", lines[at])]
    cut = rng.choice(cuts or [len(lines[at])])
    pieces = [lines[at][:cut].rstrip(), rng.choice(["", "", "   "]) + lines[at][cut:]]
    return [*lines[:at], *pieces, *lines[at + 1 :]]


def wrap_two(rng, lines):
    return wrap_one(rng, wrap_one(rng, lines))


def join_two(rng, lines):
    at = rng.randrange(len(lines))
    return [*lines[:at], " ".join(lines[at : at + 2]), *lines[at + 2 :]]


def lose_gaps(rng, lines):
    return [" ".join(word for word in line.split() if word != "--") for line in lines]


def lose_a_line(rng, lines):
    at = rng.randrange(len(lines))
    return lines[:at] + lines[at + 1 :]


def lose_the_first_margin(rng, lines):
    return [lines[0].lstrip(), *lines[1:]]


MISHAPS = [wrap_one, wrap_two, join_two, lose_gaps, lose_a_line, lose_the_first_margin]
