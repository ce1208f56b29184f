"""However a deal is typed, it is read as itself or refused."""

import random
import re
import time

import pytest

import castle
from castle import Board, BoardError
from castle.model.rules import PRESETS
from cli.running import run
from formats.samples import BEETLE, BROUGHT, CASTLE, assumptions, read_all
from formats.typing_styles import as_columns, fields_and_rows, titled, typed


def cards_of(board):
    return board.rows, board.foundations, board.cells, board.stock, board.waste, board.face_down


def is_undetectable(board, found):
    """Ten columns, with every line wrapped in the middle, are ten rows of five."""
    return board.rules.rows == 10 and found.rows[0] == tuple(row[0] for row in board.rows[:5])


@pytest.mark.parametrize("game", PRESETS)
def test_a_typed_deal(game):
    rng, read = random.Random(game), 0
    for _ in range(90):
        board, how = castle.deal(game, f"pysol:{rng.randrange(1, 10**9)}"), rng.randrange(3)
        text = titled(rng, board, typed(rng, board)) if how == 0 else typed(rng, board)
        try:
            found = castle.parse(text + "\n" * rng.randrange(4), game if how == 1 else None)
        except BoardError:
            continue
        read += 1
        assert cards_of(found) == cards_of(board) or is_undetectable(board, found), text
        assert found.rules == board.rules or how == 2, text
    assert read > 18


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n-----\n\n"])
def test_typed_deals_among_others(gap):
    rng, read = random.Random(gap), 0
    for _ in range(40):
        boards = [
            castle.deal(rng.choice([*PRESETS]), f"pysol:{rng.randrange(1, 10**9)}")
            for _ in range(3)
        ]
        title = rng.choice(
            ["Game: {0.rules}\n{1}", "# {0.rules} {0.number}\n{1}", "{1}\nGame: {0.rules}"]
        )
        text = gap.join(title.format(board, typed(rng, board)) for board in boards)
        for found in filter(None, read_all(text)):
            read += 1
            assert found in boards or any(is_undetectable(board, found) for board in boards), text
    assert read > 25


@pytest.mark.parametrize("game", ["beleaguered-castle", "streets-and-alleys", "freecell"])
def test_columns_wrapped_into_as_many_lines_as_there_are_rows(game):
    lines = as_columns(castle.deal(game, 5).rows, " ", "")
    for at in range(len(lines)):
        for cut in range(3, len(lines[at]), 3):
            wrapped = [*lines[:at], lines[at][:cut].strip(), lines[at][cut:], *lines[at + 1 :]]
            with pytest.raises(BoardError, match=r"rows or columns: .* start with ':'"):
                castle.parse("\n".join(wrapped) + "\n\n", game)


@pytest.mark.parametrize("columns", [False, True])
@pytest.mark.parametrize("pattern", ["{aces}\n{body}", "{aces}\n\n{body}\n\n", "{body}\n{aces}"])
def test_a_line_of_aces_is_the_foundations(pattern, columns):
    lines = as_columns(CASTLE.rows, " ", "") if columns else map(" ".join, CASTLE.rows)
    text = pattern.format(aces="AS AH AD AC", body="\n".join(lines))
    assert castle.parse(text) == CASTLE
    assert any("is the foundations" in note for note in assumptions(text))


def read_or_refused(text, rules=None):
    try:
        return cards_of(castle.parse(text, rules))
    except BoardError as error:
        return str(error)


def played_a_little(rng, game):
    board = castle.deal(game, f"pysol:{rng.randrange(1, 10**9)}")
    for _ in range(rng.randrange(12)):
        if moves := board.legal_moves():
            board = board.play(rng.choice(moves))
    return board


@pytest.mark.parametrize("style", [("\t", ""), (",", ""), (" ", "", 2), (" | ", "", 2)])
def test_columns_in_a_bulleted_list(style):
    for number in range(1, 25):
        board = castle.deal("citadel", number)
        fields, rows = fields_and_rows(board)
        text = "\n".join([*fields, *(f"- {line}" for line in as_columns(rows, *style))])
        found = read_or_refused(text)
        assert found == cards_of(board) or "rows" in found, text


def test_eight_numbered_lines_with_gaps_are_not_eight_rows():
    rng, tried = random.Random(8), 0
    while tried < 10:
        fields, rows = fields_and_rows(board := played_a_little(rng, "freecell"))
        lines = as_columns(rows, ",", "")
        if len(lines) == 8 and any(re.search(r"\w,,+\w", line) for line in lines):
            tried += 1
            text = "\n".join([*fields, *(f"{n},{line}" for n, line in enumerate(lines, 1))])
            assert castle.parse(text, "freecell") == board, text


def test_a_broken_line_of_a_spreadsheet():
    text = (
        "Foundations: H-2 C-5 D-5 S-2/6D,4H,7H,8C,9D,7C,QS,9S/7S,TD,8S,3S,3H,JD,KH,KD/"
        "KC,TC,TH,4S,QC,KS,,9C/JS,JC,5H,7D,6H,5S,,QD/9H,6C,JH,QH,6S,,,8D/8H,,,TS,,,,"
    ).replace("/", "\n")
    assert castle.parse(text).rows[3][-1] == "TS"
    with pytest.raises(BoardError, match="rows or columns"):
        castle.parse(text.replace(",TS", ",\nTS"))


def test_eight_columns_are_not_ten_with_two_empty():
    text = (
        "Foundations: H-3/Freecells: 9S KD 9C KS JD 8H KC 7H/4S,TS,QD,8C,8D,KH,5C,5H/"
        "4D,AS,JS,AD,AC,9H,TC,4H/6D,TD,QC,9D,3D,JH,QH,7C/2S,2D,7D,,2C,6S,4C,6C/"
        "5D,JC,QS,,3C,3S,6H/,TH,5S,,,8S/,,,,,7S"
    ).replace("/", "\n")
    found = read_or_refused(text)
    assert "rows or columns" in found or len(found[0]) == 8


def test_columns_whose_first_line_lost_its_margin():
    board = castle.deal("streets-and-alleys", 5)
    assert castle.parse("\n      ".join(as_columns(board.rows, " ", ""))) == board


def test_rows_that_lost_a_line_break_do_not_take_a_blank_line_for_a_row():
    with pytest.raises(BoardError, match="seven rows"):
        castle.parse(str(CASTLE).replace("\n5C", " 5C") + "\n\n")


def test_a_ragged_deal_whose_last_line_may_be_indented_needs_its_gaps_marked():
    text = (
        "Foundations: H-2 C-3 D-2 S-3/KC TD 4S TC 6S 9C 9S 3H/3D 8C JC KS 9H 5H 8H TS/"
        "4C 7C 7H 4D 7D 6C KD 4H/QD 5S 5D 6D KH 7S TH QC/JS 5C -- JH JD 8S QS 6H/"
        "-- -- -- -- 8D QH -- 9D"
    ).replace("/", "\n")
    assert castle.parse(text).rows[4][-1] == "8D"
    with pytest.raises(BoardError, match="'-' in each gap"):
        castle.parse(text.replace("--", "  "))


@pytest.mark.parametrize("indent", ["", "   "])
def test_a_deal_in_columns_whose_last_card_is_wrapped_onto_one_that_it_fits(indent):
    deals = (castle.deal(number=number) for number in range(1, 200))
    board = next(b for b in deals if b.rows[0][-1].rank == b.rows[7][-1].rank + 1)
    *lines, last = as_columns(board.rows, " ", "")
    with pytest.raises(BoardError, match="rows or columns"):
        castle.parse("\n".join([*lines, indent + last[:-3], indent + last[-2:]]))


def test_rows_wrapped_twice_are_not_a_game_of_ten_rows():
    board = Board(
        "freecell",
        ["KC QD JC", "KD QC", "KH", "KS", "QH", "QS JD", "JH", "JS"],
        (10, 10, 10, 10),
    )
    text = "\n".join([*fields_and_rows(board)[0], *map(" ".join, board.rows)])
    assert castle.parse(text) == board
    wrapped = text.replace("QD JC", "QD\nJC").replace("QS JD", "QS\nJD")
    with pytest.raises(BoardError, match="name the game"):
        castle.parse(wrapped)
    assert len(castle.parse(wrapped, "seahaven-towers").rows) == 10


def test_ten_rows_that_cannot_be_eight_need_no_name():
    board = castle.deal("seahaven-towers", 617)
    board = board.play(next(move for move in board.legal_moves() if move.target == "C1"))
    assert castle.parse(castle.dumps(board, "fc-solve")) == board


@pytest.mark.parametrize("text", ["Game: {0}\n{1}\n{2}\n", "{2}\n\n{1}\nGame: {0}\n\n-----\n"])
def test_free_cells_and_the_game_stay_with_their_own_board(text):
    boards = [castle.deal(game, 5) for game in ("streets-and-alleys", "freecell", "stronghold")]
    parts = ((board.rules, *map("\n".join, _cells_and_rows(board))) for board in boards)
    assert read_all("".join(text.format(*part).replace("\n\n\n", "\n") for part in parts)) == boards


def _cells_and_rows(board):
    fields, rows = fields_and_rows(board)
    return fields, map(" ".join, rows)


def test_castle_marks_the_rows_of_a_board_that_could_be_taken_for_columns():
    lines = (BROUGHT / "columns-wrapped.txt").read_text().splitlines()
    for board in Board("streets-and-alleys", lines), castle.deal("beleaguered-castle rows=7", 1):
        assert str(board).count("\n: ") >= board.rules.rows - 1
        assert castle.parse(str(board), board.rules, strict=True) == board
        with pytest.raises(BoardError, match="rows or columns"):
            castle.parse(re.sub("(?m)^: ", "", str(board)) + "\n")


@pytest.mark.parametrize("width", [16, 30, 45, 70])
@pytest.mark.parametrize("is_last", [False, True])
def test_a_wrapped_stock(width, is_last):
    (talon,), rows = fields_and_rows(BEETLE)
    pieces = re.findall(rf"\S.{{0,{width}}}(?= |$)", talon)
    rows = list(map(" ".join, rows))
    assert castle.parse("\n".join(rows + pieces if is_last else pieces + rows)) == BEETLE


def test_a_wrapped_stock_in_mid_game():
    board = BEETLE.play("draw")
    talon, waste, *rows = str(board).splitlines()
    assert castle.parse("\n".join([waste, talon[:39], talon[40:], *rows])) == board


def test_a_wrapped_row_in_mid_game_does_not_push_the_first_into_the_stock():
    board = Board(
        "beetle", ["KC", "KD QS JD", "KH", "KS", "", "", ""], (12, 10, 12, 11), stock="QD"
    )
    with pytest.raises(BoardError, match="eight rows"):
        castle.parse(str(board).replace("QS JD", "QS\nJD"))


JUNK = [
    *[
        "x",
        "x ",
        "x\n",
        "\n",
        " \n",
        "7H ",
        "7H\n",
        "7H 8S\n\n",
        "1",
        "1 ",
        "1\n",
        ",",
        ",\n",
        "-\n",
    ],
    *[
        "#\n",
        "klondike ",
        "draw 3\n",
        "Talon: AS\n",
        "0:\n",
        "> ",
        "{}\n",
        "[]",
        "ﷺ",
        "🃋",
        "\x1b[0m",
    ],
    *['{"a":\n', "Game: klondike\n", "Foundations: H-0 C-0 D-0 S-0\n", "- " * 900 + "\n"],
]


@pytest.mark.parametrize("unit", JUNK, ids=lambda unit: ascii(unit[:12]))
def test_junk_just_under_the_size_limit_is_refused_within_a_second(unit):
    text, started = unit * (999_000 // len(unit)), time.process_time()
    with pytest.raises(BoardError):
        castle.parse(text)
    assert time.process_time() - started < 1


@pytest.mark.parametrize("unit", ["7H\n", "{}\n"])
def test_a_stream_of_junk_is_given_up(unit):
    done = run("solve", "-", stdin=unit * 300_000)
    assert (done.status, done.out) == (2, "")
    assert "gave up, after too much text with no readable board" in done.err.splitlines()[-1]
