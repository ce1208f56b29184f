"""Our text and our JSON hold any board or view of any rules."""

import json
import random
from functools import cache

import pytest

import castle
from castle import Board, Rules, View
from castle.cli.display import Style
from castle.formats import verbatim
from castle.model import foundations
from castle.model.cards import DECK
from castle.model.view import without
from formats.samples import far_on, mixed_rules, read_all


def late(rng, rules):
    """Most cards are home, from any base that the game allows, and none is face down."""
    base = 1 if rules.base == "ace" else rng.randint(1, 13)
    sizes = [rng.choice([0, 13, 13] if rules.whole_suits else [0, 1, 9, 13]) for _ in range(8)]
    sizes = sizes[: 4 * rules.decks]
    cards = list(foundations.away(rules, sizes, base))
    rng.shuffle(cards)
    return Board(rules, [cards[at :: rules.rows] for at in range(rules.rows)], sizes, base=base)


@cache
def boards():
    rng = random.Random(23)
    found = [far_on(rng, rules) for rules in Rules.presets()]
    found += [far_on(rng, mixed_rules(rng)) for _ in range(200)]
    found += [castle.deal("siegecraft decks=2 base=dealt", number) for number in (1, 2, 3)]
    games = ["spider", "spider suits=2", "spider suits=1", "yukon", "gypsy", "penguin", "mrs-mop"]
    return found + [late(rng, Rules.named(game)) for game in [*games, "chessboard decks=2"] * 5]


@pytest.mark.parametrize("format", ["text", "json"])
def test_boards_and_views_come_back_equal(format):
    rng = random.Random(format)
    for board in boards():
        text = castle.dumps(board, format)
        # A blank line first takes it past the short cut, to the readers.
        assert castle.parse(text, strict=True) == castle.parse("\n" + text, strict=True) == board
        for view in board.view(), board.view(True), without(board, rng.sample(DECK, 20)):
            assert View.parse(castle.dumps(view, format)) == view


def test_the_terminal_s_boards_come_back_equal():
    style = Style(symbols=True)
    for board in boards():
        assert castle.parse(f"{style.title(board)}\n{style.board(board)}") == board


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_file_of_boards_of_all_games(gap):
    assert read_all(gap.join(map(str, boards()))) == boards()


def test_the_short_cut_takes_only_what_castle_writes():
    for rules in Rules.presets():
        board = castle.deal(rules, 617)
        assert verbatim.read(str(board)) == board or rules.base == "dealt"
        assert verbatim.read(str(board).replace("\n", " ", 1)) is None


def test_a_base_is_kept_with_no_card_home():
    dealt = castle.deal("chessboard", 1)
    board = Board(dealt.rules, dealt.rows, base=7)
    assert str(board).startswith("Base: 7\n")
    assert [castle.parse(str(each)).base for each in (board, dealt)] == [7, None]


def test_a_base_line_belongs_to_the_board_below_a_game_line():
    rows = castle.deal("chessboard", 1).rows
    last = Board("chessboard cells=1", [rows[0][1:], *rows[1:]], cells=rows[0][:1], base=7)
    both = [castle.deal("citadel", 617), last]
    assert read_all("\n".join(map(str, both))) == both


def test_a_pyramid_with_no_card_left():
    board = Board("pyramid", [[None] * size for size in range(1, 8)])
    assert castle.parse(str(board)) == board


@pytest.mark.parametrize(
    ("game", "version"),
    [("klondike", 2), ("yukon", 2), ("canfield", 3), ("spider", 3), ("pyramid", 3)],
)
def test_json_has_version_3_only_where_it_is_needed(game, version):
    record = json.loads(castle.dumps(castle.deal(game, 1), "json"))
    assert (record["version"], "reserve" in record) == (version, version == 3)
