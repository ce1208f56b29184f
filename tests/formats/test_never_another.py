"""However a board is typed, it is read as itself or refused, and few are refused."""

import random
import re

import pytest

import castle
from castle import Board, BoardError, Rules
from castle.model.rules import heading
from formats.samples import BEETLE, BROUGHT, CASTLE, read_all
from formats.typing_styles import MISHAPS, as_columns, fields_and_rows, titled, typed

GAMES = pytest.mark.parametrize("rules", Rules.presets(), ids=str)


def dealt(rng, rules):
    return castle.deal(rules, rng.randrange(1, 32000))


def under_way(rng, rules):
    board = dealt(rng, rules)
    for _ in range(rng.randrange(1, 30)):
        if moves := board.legal_moves():
            board = board.play(rng.choice(moves))
    return board


def is_read(rng, board, lines):
    """Fails if the lines give another board, whether they or the caller name the game."""
    text, rules = rng.choice([(titled(rng, board, lines), None), ("\n".join(lines), board.rules)])
    try:
        found = castle.parse(text + "\n" * rng.randrange(4), rules)
    except BoardError:
        return False
    assert found == board, text
    return True


@GAMES
def test_a_typed_deal_is_read(rules):
    rng = random.Random(str(rules))
    boards = [dealt(rng, rules) for _ in range(20)]
    assert sum(is_read(rng, board, typed(rng, board)) for board in boards) >= 19


@GAMES
def test_a_typed_game_under_way_is_nearly_always_read(rules):
    rng = random.Random(str(rules))
    boards = [under_way(rng, rules) for _ in range(20)]
    assert sum(is_read(rng, board, typed(rng, board)) for board in boards) >= 15


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_damaged_deal_is_never_another_board(mishap):
    rng = random.Random(mishap.__name__)
    for rules in Rules.presets():
        for _ in range(8):
            board = dealt(rng, rules)
            is_read(rng, board, mishap(rng, typed(rng, board)))


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n-----\n\n"])
@pytest.mark.parametrize("form", ["Game: {0}\n{1}", "# {2}\n{1}", "{1}\nGame: {0}"])
def test_typed_deals_among_others(gap, form):
    rng, read = random.Random(gap + form), 0
    for _ in range(20):
        boards = [dealt(rng, rng.choice(Rules.presets())) for _ in range(3)]
        texts = [form.format(b.rules, "\n".join(typed(rng, b)), heading(b.rules)) for b in boards]
        found = read_all(gap.join(texts))
        assert all(x in (None, b) for x, b in zip(found, boards, strict=True)), gap.join(texts)
        read += sum(map(bool, found))
    assert read >= 57


@pytest.mark.parametrize("game", ["beleaguered-castle", "streets-and-alleys", "freecell"])
def test_columns_wrapped_into_as_many_lines_as_there_are_rows(game):
    lines = as_columns(castle.deal(game, 5).rows, " ", "")
    for at in range(len(lines)):
        for cut in range(3, len(lines[at]), 3):
            wrapped = [*lines[:at], lines[at][:cut].strip(), lines[at][cut:], *lines[at + 1 :]]
            with pytest.raises(BoardError, match="over the columns"):
                castle.parse("\n".join(wrapped) + "\n\n", game)


@pytest.mark.parametrize("columns", [False, True])
@pytest.mark.parametrize("pattern", ["{aces}\n{body}", "{aces}\n\n{body}\n\n", "{body}\n{aces}"])
def test_a_line_of_aces_is_the_foundations(pattern, columns):
    lines = as_columns(CASTLE.rows, " ", "") if columns else map(" ".join, CASTLE.rows)
    text = pattern.format(aces="AS AH AD AC", body="\n".join(lines))
    assert castle.parse(text) == CASTLE


@pytest.mark.parametrize("style", [("\t", ""), (",", ""), (" ", "", 2), (" | ", "", 2)])
def test_columns_in_a_bulleted_list(style):
    for number in range(1, 25):
        board = castle.deal("citadel", number)
        fields, rows = fields_and_rows(board)
        text = "\n".join([*fields, *(f"- {line}" for line in as_columns(rows, *style))])
        is_read(random.Random(number), board, text.split("\n"))


def test_eight_numbered_lines_with_gaps_are_not_eight_rows():
    rng, tried = random.Random(8), 0
    while tried < 10:
        fields, rows = fields_and_rows(board := under_way(rng, "freecell"))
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
    assert castle.parse(text, "citadel").rows[3][-1] == "TS"
    with pytest.raises(BoardError, match="over the columns"):
        castle.parse(text.replace(",TS", ",\nTS"), "citadel")


def test_columns_whose_first_line_lost_its_margin():
    board = castle.deal("streets-and-alleys", 5)
    assert castle.parse("\n      ".join(as_columns(board.rows, " ", "")), board.rules) == board


def test_rows_that_lost_a_line_break_do_not_take_a_blank_line_for_a_row():
    with pytest.raises(BoardError, match="7 lines"):
        castle.parse(str(CASTLE).replace("\n5C", " 5C") + "\n\n")


@pytest.mark.parametrize("indent", ["", "   "])
def test_a_deal_in_columns_whose_last_card_is_wrapped_onto_one_that_it_fits(indent):
    deals = (castle.deal(number=number) for number in range(1, 200))
    board = next(b for b in deals if b.rows[0][-1].rank == b.rows[7][-1].rank + 1)
    *lines, last = as_columns(board.rows, " ", "")
    with pytest.raises(BoardError, match="over the columns"):
        castle.parse("\n".join([*lines, indent + last[:-3], indent + last[-2:]]))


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
        with pytest.raises(BoardError, match="over the columns"):
            castle.parse(re.sub("(?m)^: ", "", str(board)) + "\n")


@pytest.mark.parametrize("width", [16, 30, 45, 70])
@pytest.mark.parametrize("is_last", [False, True])
def test_a_wrapped_stock(width, is_last):
    (talon,), rows = fields_and_rows(BEETLE)
    pieces = re.findall(rf"\S.{{0,{width}}}(?= |$)", talon)
    rows = list(map(" ".join, rows))
    assert castle.parse("\n".join(rows + pieces if is_last else pieces + rows), "beetle") == BEETLE


def test_a_wrapped_stock_in_mid_game():
    board = BEETLE.play("draw")
    talon, waste, *rows = str(board).splitlines()
    assert castle.parse("\n".join([waste, talon[:39], talon[40:], *rows])) == board


def test_a_wrapped_row_in_mid_game_does_not_push_the_first_into_the_stock():
    board = Board(
        "beetle", ["KC", "KD QS JD", "KH", "KS", "", "", ""], (12, 10, 12, 11), stock="QD"
    )
    with pytest.raises(BoardError, match="8 lines"):
        castle.parse(str(board).replace("QS JD", "QS\nJD"))


def test_a_line_with_a_gap_is_not_full_for_having_the_next_joined_to_it():
    lines = as_columns(CASTLE.rows, ",", "")
    *start, last = lines[-1].split(",")
    lines[-1] = ",".join([*start[:2], "", *start[2:], "", last])
    with pytest.raises(BoardError, match="over the columns"):
        castle.parse("\n".join(lines), CASTLE.rules)
