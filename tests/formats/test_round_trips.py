import json
import re
import shutil
import subprocess

import pytest

import castle
from boards import CASTLE_GAMES
from castle import Board, Rules
from castle.cli.display import Style
from formats.samples import (
    BEETLE_RULES,
    DATA,
    READABLE_FORMATS,
    open_boards,
    random_boards,
    read_all,
    unnamed,
)

BOARDS = [*open_boards(seed=1), *random_boards(240, seed=1)]
WON = [
    Board(rules, [[]] * Rules.named(rules).rows, [13] * 4)
    for rules in ("beleaguered-castle", "citadel", "beetle", "klondike")
]


@pytest.mark.parametrize("format", READABLE_FORMATS)
def test_any_board_comes_back_equal(format):
    for board in BOARDS + WON + [castle.deal(rules, 1) for rules in BEETLE_RULES]:
        rules = board.rules if format == "solvitaire" else None
        assert castle.parse(castle.dumps(board, format), rules, strict=True) == board


def test_with_its_rules_given_nothing_about_a_written_board_is_assumed():
    for board in BOARDS + WON:
        format = "text" if board.rules.has_stock else "fc-solve"
        assert castle.parse(castle.dumps(board, format), board.rules, strict=True) == board


def test_the_fc_solve_format_has_only_lines_that_pysolfc_imports():
    card = "[A2-9TJQK][CDHS]"
    line = (
        rf"Foundations:( [CDHS]-[0A2-9TJQK]){{4}}|Freecells:( {card}| -)+|:|(: )?{card}( {card})*"
    )
    for board in (board for board in BOARDS if not board.rules.has_stock):
        assert all(re.fullmatch(line, x) for x in castle.dumps(board, "fc-solve").split("\n"))
    with pytest.raises(castle.BadValue, match="Klondike has a stock"):
        castle.dumps(castle.deal("klondike", 1), "fc-solve")


def test_the_samples_reach_later_passes_wastes_and_empty_rows():
    assert any(board.pass_number > 1 for board in BOARDS)
    assert any(board.waste and not board.stock for board in BOARDS)
    assert any(not board.rows[0] and not any(board.foundations) for board in BOARDS)


@pytest.mark.parametrize("style", [Style(), Style(colour=True, symbols=True)])
def test_a_board_copied_from_the_terminal_comes_back_equal(style):
    for board in BOARDS + WON:
        assert castle.parse(f"{style.title(board)}\n{style.board(board)}") == board


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n\r\n"])
def test_a_stream_of_boards_comes_back_in_order(format, gap):
    boards = BOARDS[::4] + WON
    assert read_all(gap.join(castle.dumps(board, format) for board in boards)) == boards


def test_deals_need_no_gap_between_them():
    games = ["citadel", "klondike", "streets-and-alleys", "beetle", "beleaguered-castle"]
    boards = [castle.deal(game, n) for n, game in enumerate(games * 2, 1)]
    assert read_all("\n".join(map(str, boards))) == boards


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_stream_may_leave_the_aces_out(gap):
    boards = [castle.deal(number=n) for n in range(1, 5)]
    assert read_all(gap.join(unnamed(board).partition("\n")[2] for board in boards)) == boards


@pytest.mark.parametrize("format", READABLE_FORMATS)
@pytest.mark.parametrize("damage", [lambda text: text[:-9], lambda text: text.replace("7D", "7X")])
def test_a_bad_board_in_a_stream_spoils_no_other(format, damage):
    first, bad, last = (castle.deal(number=n) for n in (1, 2, 3))
    texts = [castle.dumps(board, format) for board in (first, bad, last)]
    texts[1] = damage(texts[1])
    assert read_all("\n\n".join(texts)) == [first, None, last]


def test_the_reference_deals_read_with_their_numbers_and_write_the_same_text():
    text = (DATA / "deals.txt").read_text()
    boards = read_all(text)
    assert len(boards) == text.count("# ")
    assert "\n\n".join(f"# {b.rules} {b.number}\n{b}" for b in boards) == text.strip()


@pytest.mark.parametrize("number", [7, "ms7", "solvitaire:7", 2**53 + 1, 10**20])
def test_json_keeps_the_number_even_through_floating_point(number):
    text = castle.dumps(castle.deal("klondike", number), "json")
    as_javascript = json.loads(text, parse_int=lambda digits: int(float(digits)))
    assert castle.parse(json.dumps(as_javascript, indent=2)).number == number


def test_json_may_have_a_point_in_every_number():
    board = castle.deal("klondike", 7)
    text = json.dumps(json.loads(castle.dumps(board, "json"), parse_int=float))
    assert (castle.parse(text), castle.parse(text).number) == (board, 7)


def test_solvitaire_json_has_only_what_solvitaire_allows():
    board = castle.deal("klondike", 617).play("draw")
    record = json.loads(castle.dumps(board, "solvitaire"))
    assert castle.dumps(board, "solvitaire") == json.dumps(record)
    assert record.keys() == {"tableau piles", "foundations", "stock", "waste"}
    assert record["tableau piles"][4] == ["5c", "10d", "8h", "qc", "10C"]
    assert (record["stock"][-1], record["waste"]) == ("JS", ["8S", "7H", "4D"])
    assert castle.parse(json.dumps(record), "klondike") == board


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
def test_fc_solve_reads_the_text_of_castle_boards():
    boards = [board for board in BOARDS if board.rules.name in CASTLE_GAMES and not board.is_won]
    boards = [board for board in boards if not board.rules.variations]
    boards = [board for board in boards if max(map(len, board.rows)) <= 19][:40]
    for board in boards:
        command = ["fc-solve", "--game", "streets_and_alleys", "-mi", "2", "-s", "-i", "-p", "-t"]
        shown = subprocess.run(command, input=str(board), capture_output=True, text=True).stdout
        rows = [line[1:].split() for line in shown.splitlines() if line.startswith(":")]
        assert sorted(rows[:8]) == sorted(map(list, board.rows)), str(board)
