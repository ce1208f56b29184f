import json
import random
import re

import pytest

import castle
from formats.samples import BEETLE, CASTLE, DATA, OPEN_GAMES, assumptions, unnamed
from formats.typing_styles import COLUMN_STYLES, as_columns, fields_and_rows

HEADER, *ROWS = unnamed(CASTLE).splitlines()
TEXT = unnamed(CASTLE)


def each_row(pattern):
    return "\n".join(pattern.format(n=n, row=row) for n, row in enumerate(ROWS, 1))


def in_columns(board, separator, gap, width=0, ruler=False):
    """The board's text, with its rows hanging down as on a screen."""
    fields, rows = fields_and_rows(board)
    closing = [f"Game: {board.rules}", f"Pass: {board.pass_number}"]
    return "\n".join(fields + closing + as_columns(rows, separator, gap, width, ruler))


@pytest.mark.parametrize("path", sorted((DATA / "boards/same").iterdir()), ids=lambda p: p.name)
def test_each_sample_reads_as_its_deal(path):
    board = BEETLE if path.name.startswith("beetle") else CASTLE
    assert castle.load(path, board.rules) == board
    assert board is BEETLE or castle.load(path) == board


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "utf-8"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end(encoding, end, tmp_path):
    path = tmp_path / "board.txt"
    text = f"Chloé\u2019s game\n{TEXT}\n".replace(" ", "\xa0").replace("\n", end)
    path.write_bytes(text.encode(encoding))
    assert castle.load(path) == CASTLE


@pytest.mark.parametrize(
    "text",
    [
        *map(each_row, ["{n}. {row}", "{n}) {row}", "{n},{row}", "Pile {n}\t{row}", "R{n}: {row}"]),
        *map(each_row, ["- {row}", "| {row} |", ",,{row}", "{row}\n", "   {row}  # good"]),
        *map(each_row, ["#{n}: {row}", "Row {n} - {row}"]),
        "\n".join(reversed(each_row("Row {n}: {row}").splitlines())),
        "\n".join(f"{letter}: {row}" for letter, row in zip("ABCDEFGH", ROWS, strict=True)),
        *(TEXT.replace("Foundations", name) for name in ["Foundation", "Found", "Decks", "Deck"]),
        *(f"{name}:\n{CASTLE}" for name in ["Freecells", "Freecell", "FC"]),
        TEXT.replace("-A", "-1"),
        re.sub(r"\b(\w)(\w)\b", r"\2\1", TEXT),
        re.sub(r"\b(\w)(\w)\b", r"\2\1", TEXT).replace(" H", " ♥").replace("T", "10"),
        "".join(f">> {line}\n" for line in [HEADER, "", *ROWS]),
        "\n".join(as_columns(CASTLE.rows, "\t", "")).replace("\n", "\n\t\t\n", 1),
        f"St Ives\n{TEXT}",
        TEXT.replace(" ", ","),
        TEXT.replace(" ", "\t\t"),
        TEXT.replace(HEADER, "Foundations,A♠,A♥,A♦,A♣"),
        TEXT.replace("D", " ♦"),
        "\n".join([*ROWS, "", HEADER]),
        "Card 1,Card 2,Card 3,Card 4,Card 5,Card 6\n" + "\n".join(ROWS).replace(" ", ","),
        f"```\n{TEXT}\n```",
        f"// mine\n```json\n{castle.dumps(CASTLE, 'solvitaire')}\n```",
        f"The luck of the draw\n{TEXT}",
        *(f"{title}\n{TEXT}" for title in ["Same as before", "Game 617", "Game: 617", "617"]),
        *(f"{title}\n{TEXT}" for title in ["Found on the web", "2024-05-01", "Title\n====="]),
    ],
)
def test_ways_of_typing_a_board(text):
    assert castle.parse(text) == CASTLE


@pytest.mark.parametrize("style", COLUMN_STYLES)
@pytest.mark.parametrize("game", ["beleaguered-castle", "streets-and-alleys", "citadel", "beetle"])
def test_deals_in_columns(style, game):
    board = castle.deal(game, 617)
    assert castle.parse(in_columns(board, *style)) == board
    assert any("columns" in note for note in assumptions(in_columns(board, *style)))


def test_the_callers_rules_overrule_the_texts():
    assert castle.parse(f"{BEETLE} draw=2", "klondike").rules.draw == 3
    assert castle.parse(TEXT, "citadel").rules.name == "citadel"


def test_a_number_counts_only_if_it_deals_these_cards():
    assert castle.parse(f"# beleaguered-castle 617\n{TEXT}").number == 617
    assert castle.parse(f"# beleaguered-castle 618\n{TEXT}").number is None
    edited = json.loads(castle.dumps(CASTLE, "json")) | {"number": 618}
    assert castle.parse(json.dumps(edited)).number is None
    assert "618" in assumptions(json.dumps(edited))[0]


def test_nothing_is_assumed_of_a_board_that_says_it_all():
    assert assumptions(f"{TEXT}\nGame: beleaguered-castle") == ()
    assert assumptions(castle.dumps(BEETLE, "json")) == ()


@pytest.mark.parametrize(
    "home",
    [
        {"foundations": [["AC"], ["AH"], ["AS"], ["AD"]]},
        {"foundation": [["AC"], ["AH"], ["AS"], ["AD"]]},
        {"foundations": ["1c", "1h", "1s", "1d"], "stock": [], "waste": "", "cells": []},
        {},
    ],
)
def test_solvitaire_foundations_in_each_spelling(home):
    piles = [[card.lower().replace("k", "13") for card in row] for row in CASTLE.rows]
    assert castle.parse(json.dumps({"tableau piles": piles, **home})) == CASTLE


@pytest.mark.parametrize("stock", ["KS", "KS QS", "QS KS JS"])
def test_deck_is_the_stock_beside_the_foundations(stock):
    home = (13, 13, 13, 13 - len(stock.split()))
    board = castle.Board("beetle", [""] * 7, home, stock=stock)
    assert castle.parse(str(board).replace("Talon", "Deck")) == board


def test_every_export_of_a_game_in_pysolfc_is_read_with_nothing_assumed():
    rng = random.Random(1)
    for game in OPEN_GAMES:
        board = castle.deal(game, 3)
        for turn in range(120):
            if not (moves := board.legal_moves()):
                break
            board = board.play(next((m for m in moves if m.target == "F"), rng.choice(moves)))
            tops = [
                f"{s}-{'0A23456789TJQK'[n]}"
                for s, n in zip("CDHS", board.foundations, strict=True)
                if n
            ]
            lines = [" ".join(["Founds:", *tops])] * bool(tops)
            lines += [" ".join(["FC:", *(card or "-" for card in board.cells)])] * bool(board.cells)
            if lines and turn % 6 == 0:
                text = "".join(f"{line}\n" for line in [*lines, *map(" ".join, board.rows)])
                assert castle.parse(text, game, strict=True) == board, text


def test_a_digit_string_may_be_wrapped_or_spaced():
    digits = (DATA / "boards/same/beetle-digits.txt").read_text().strip()
    assert castle.parse(f"{digits[:75]}\n{digits[75:150]}\n{digits[150:]}", "beetle") == BEETLE
    assert castle.parse(" ".join(re.findall("...", digits)), "klondike").rows == BEETLE.rows
    assert castle.parse(re.sub("...", r'"\g<0>",', digits), "beetle") == BEETLE
    with pytest.raises(castle.BoardError, match="each deal on a line of its own"):
        castle.parse(f"{digits[:80]}\n{digits[80:]}\n" * 2, "beetle")


def test_the_board_in_the_docs_is_as_castle_writes_it():
    page = (DATA.parent.parent / "docs/formats.md").read_text(encoding="utf-8")
    text = re.search(r"```\n(Foundations:.*?)\n```", page, re.DOTALL)[1]
    assert str(castle.parse(text)) == text
