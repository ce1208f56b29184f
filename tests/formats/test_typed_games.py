"""Spider, Yukon, Canfield and the games that clear cards, as people and programs write them."""

import json
import random
import re
from contextlib import suppress

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

import castle
from castle import Board, BoardError, Rules, View
from castle.model import foundations
from formats.samples import assumptions, far_on, read_all, unnamed
from formats.typing_styles import as_columns, fields_and_rows

SPIDER = castle.deal("spider", 617)
CANFIELD = castle.deal("canfield", 617)
GOLF, PYRAMID, PEAKS = (castle.deal(game, 617) for game in ("golf", "pyramid", "tripeaks"))


def lines(*parts):
    return "\n".join(x if isinstance(x, str) else "\n".join(x) for x in parts)


def spaced(piles):
    return [" ".join(pile) for pile in piles]


def marked(board, mark):
    pairs = zip(board.rows, board.face_down, strict=True)
    return [[*map(mark.format, row[:down]), *row[down:]] for row, down in pairs]


def stock_of(board):
    return ["Stock: " + " ".join(board.stock)] * bool(board.stock)


def from_the_left(board):
    """Spider as most programs deal it, with its four longer rows first."""
    rows = sorted(board.rows, key=len, reverse=True)
    return Board(board.rules, rows, stock=board.stock, face_down=[len(row) - 1 for row in rows])


def finished(game, suits):
    """A game of whole suits with so many of them home, and no stock left."""
    rules = Rules.named(game)
    sizes = [13 * (at in suits) for at in range(4 * rules.decks)]
    cards = list(foundations.away(rules, sizes))
    random.Random(1).shuffle(cards)
    down = [int(any(rules.shape.face_down))] * rules.rows
    return Board(rules, [cards[at::10] for at in range(10)], sizes, face_down=down)


@pytest.mark.parametrize("mark", ["{}", "<{}>", "({})", "??", "x"])
@pytest.mark.parametrize("style", [("\t", ""), (" ", "", 4), (" ", "--")])
def test_a_deal_in_columns(mark, style):
    others = (castle.deal(game, 617) for game in ("yukon", "gypsy", "easthaven"))
    for board in SPIDER, from_the_left(SPIDER), *others:
        text = lines(as_columns(marked(board, mark), *style), stock_of(board))
        if "{" in mark:
            assert castle.parse(text, board.rules) == board
        else:
            assert View.parse(text, board.rules) == board.view(stock_seen=True)


@pytest.mark.parametrize("board", [SPIDER, castle.deal("yukon", 617)], ids=["spider", "yukon"])
def test_hidden_cards_may_be_counted_in_each_row_or_over_the_columns(board):
    counts = [f"({down} hidden)" for down in board.face_down]
    shown = [row[down:] for row, down in zip(board.rows, board.face_down, strict=True)]
    in_rows = [f"{count} {row}" for count, row in zip(counts, spaced(shown), strict=True)]
    for body in in_rows, ["\t".join(counts), *as_columns(shown, "\t", "")]:
        assert View.parse(lines(body), board.rules) == board.view()


def test_a_game_under_way_must_say_which_cards_are_face_down():
    board = SPIDER.play("draw")
    text = re.sub("[<>]", "", str(board))
    with pytest.raises(BoardError, match="mark each card that is face down"):
        castle.parse(text)
    assert castle.parse(f"{text}\nFace down: 5 4 4 5 4 4 5 4 4 5") == board
    assert castle.parse(f"{text}\nFace down: none").face_down == (0,) * 10


@pytest.mark.parametrize("in_columns", [False, True])
@pytest.mark.parametrize("board", [SPIDER, SPIDER.play("draw"), castle.deal("easthaven", 7)])
def test_a_stock_in_blocks(board, in_columns):
    rows, size = marked(board, "<{}>"), board.rules.rows
    body = as_columns(rows, "\t", "", ruler=True) if in_columns else spaced(rows)
    blocks = spaced(board.stock[at : at + size] for at in range(0, len(board.stock), size))
    for stock in (
        lines("Stock:", blocks),
        "Stock: " + "\n\n".join(blocks),
        "Stock: " + " / ".join(blocks),
        "Stock: " + " | ".join(blocks),
        lines(f"Deal {n}: {block}" for n, block in enumerate(blocks, 1)),
    ):
        for text in lines(stock, "", body), lines(body, stock):
            assert castle.parse(text, board.rules) == board, text
            assert read_all(f"{text}\n\n{text}", board.rules) == [board, board], text


def test_blocks_out_of_order_are_refused():
    with pytest.raises(BoardError, match="in order"):
        castle.parse(str(SPIDER).replace("Talon:", "Deal 2:"))


@pytest.mark.parametrize(
    "line",
    [
        "",
        "Foundations: KS KS KH",
        "Foundations: AS AH AS",
        "Finished suits: spades, hearts and spades",
        "Completed: 3",
    ],
)
def test_finished_suits_are_listed_counted_or_left_out(line):
    board = finished("spider", (2, 3, 7))
    assert castle.parse(line + "\n" + str(board).partition("\n")[2]) == board


def test_finished_suits_that_are_left_out():
    for board in finished("spider suits=1", (0, 1)), finished("simple-simon", (1,)):
        text = str(board).partition("\n")[2]
        assert castle.parse(text) == board
        assert View.parse(str(board.view()).partition("\n")[2]) == board.view()
        with pytest.raises(BoardError, match="will not assume that the suits"):
            castle.parse(text, strict=True)
        with pytest.raises(BoardError, match="missing"):
            castle.parse("Completed: 3\n" + text)


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Spider (2 suits)", "spider suits=2"),
        ("One-suit Spider", "spider suits=1"),
        ("Spider Solitaire, four suits", "spider"),
        ("Spider Solitaire", "spider"),
        ("Spider", "spider suits=2"),
        ("Game: Spider", "spider suits=1"),
        ("Russian Solitaire", "russian"),
        ("Forty Thieves (2 decks)", "forty-thieves"),
        ("40 Thieves", "forty-thieves"),
        ("Mrs. Mop", "mrs-mop"),
        ("Will o' the Wisp", "will-o-the-wisp"),
        ("Baker's Dozen", "bakers-dozen"),
        ("Canfield", "canfield"),
        ("Tri-Peaks Solitaire", "tripeaks"),
    ],
)
def test_titles(title, rules):
    board = castle.deal(rules, 617)
    assert castle.parse(f"{title}\n{unnamed(board)}") == board


def test_two_suits_are_not_taken_for_four():
    board = castle.deal("spider suits=2", 617)
    with pytest.raises(BoardError, match="the game is 'spider suits=2'"):
        castle.parse(unnamed(board), "spider")
    text = unnamed(board.view())
    for title, rules in ("Spider", None), ("Game: spider", None), ("", "spider"):
        with pytest.raises(BoardError, match=r"spider suits=2.*Game: spider suits=4"):
            View.parse(f"{title}\n{text}", rules)
    view = View.parse(f"Game: spider suits=4\n{text}")
    assert (view.rules.suits, View.parse(str(view))) == (4, view)


@pytest.mark.parametrize(("suits", "theirs"), [(2, "SH"), (2, "SD"), (2, "CS"), (1, "SH")])
def test_other_suits_become_those_of_the_game(suits, theirs):
    board = finished(f"spider suits={suits}", (0,))
    body = str(board).partition("\n")[2].translate(str.maketrans("CH", theirs))
    text = f"Foundations: K{theirs[0]}\n{body}"
    assert castle.parse(text) == board
    assert "are written as" in assumptions(text)[0]


def test_canfield_s_reserve_and_base():
    top = foundations.tops(CANFIELD.rules, CANFIELD.foundations, CANFIELD.base)
    (card,), rows = filter(None, top), spaced(CANFIELD.rows)
    reserve = "Reserve: " + " ".join(CANFIELD.reserve)
    for home in f"Base: {card}", f"Foundation: {card}", f"Base rank: {card[0]}\nHome: {card}":
        for body in rows, [" ".join(rows)]:
            text = lines("Canfield", home, reserve, stock_of(CANFIELD), body)
            assert castle.parse(text) == CANFIELD
    text = lines(f"Base: {card}", f"Reserve: (12 hidden) {CANFIELD.reserve[-1]}", rows)
    assert View.parse(text, "canfield") == CANFIELD.view()
    with pytest.raises(BoardError, match="top card comes last"):
        View.parse(re.sub(r"(\(.*\)) (..)", r"\2 \1", text), "canfield")


def test_the_cards_show_the_base_in_mid_game():
    rng = random.Random(1)
    boards = [far_on(rng, rng.choice(["canfield", "penguin", "chessboard"])) for _ in range(60)]
    texts = [re.sub("Base: .\n", "", str(board)) for board in boards]
    assert sum(text != str(board) for text, board in zip(texts, boards, strict=True)) > 5
    assert read_all("\n\n".join(texts)) == boards


@pytest.mark.parametrize("form", ["{1}\n", "{0}\n{1}\n", "{0}\n{1}", "{1}\nGame: {0}"])
@pytest.mark.parametrize(
    "game", ["spider", "spider suits=1", "forty-thieves", "mrs-mop", "pyramid", "golf", "canfield"]
)
def test_several_boards_in_one_file(game, form):
    rng = random.Random(game)
    boards = [far_on(rng, game) for _ in range(12)]
    text = "\n".join(form.format(game, unnamed(board)) for board in boards)
    assert read_all(text, game) == boards


@pytest.mark.parametrize(
    "game", ["golf", "black_hole", "yukon", "gypsy", "simple_simon", "fan", "bakers_dozen"]
)
def test_pysolfc_s_board_maker(game):
    numbers = [1, 2, 617, 100001]
    texts = [
        Game(game, n, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(n % 2))
        for n in numbers
    ]
    boards = [castle.deal(game, f"pysol:{n}") for n in numbers]
    assert [castle.parse(text, game) for text in texts] == boards
    assert read_all("".join(texts), game) == read_all("\n".join(texts), game) == boards
    with pytest.raises(BoardError, match=f"fits .*{game.replace('_', '-')}"):
        castle.parse(texts[0])


def as_solitaire_player(board):
    tiers = [
        " " * 2 * (7 - at) + "  ".join(c or "??" for c in row) for at, row in enumerate(board.rows)
    ]
    text = lines(tiers, *board.waste, " ".join(board.stock))
    return re.sub("[CDHS]", lambda suit: suit[0].lower(), text)


def test_triangles_and_peaks():
    for board in PYRAMID, PEAKS:
        text = as_solitaire_player(board)
        assert castle.parse(text, board.rules) == board
        assert read_all(f"{text}\n\n{text}", board.rules) == [board, board]
    view = PEAKS.view(stock_seen=True)
    assert View.parse(as_solitaire_player(view), "tripeaks") == view


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        (as_solitaire_player(PYRAMID)[:-3], "pyramid", "23 cards follow the tiers"),
        (as_solitaire_player(PYRAMID).rpartition("\n")[0], "pyramid", "add the stock"),
        (str(PYRAMID).replace(f" {PYRAMID.rows[6][3]}", ""), None, "line 8 has 6 places"),
        (str(PYRAMID).replace(PYRAMID.rows[2][1], "-"), None, "gone, but is still covered"),
        (
            str(PYRAMID).replace(f" {PYRAMID.stock[1]}", "", 1),
            None,
            "cannot all have left in pairs",
        ),
        (str(PEAKS.view()).replace(PEAKS.rows[3][0], "??"), None, "is face up"),
        (str(GOLF).replace(f" {GOLF.stock[1]}", ""), None, "list them after 'Waste:'"),
        (unnamed(castle.deal("klondike", 1)), "pyramid", "marked as face down"),
        (f"{SPIDER}\nFace down: none", None, "marked as face down"),
        (str(GOLF).replace("Waste:", "Foundations: KS"), None, "one card"),
    ],
)
def test_a_wrong_count_or_an_unreachable_position(text, game, cause):
    with pytest.raises(BoardError, match=cause):
        View.parse(text, game)


def test_solvitaire_s_json_holds_a_board_or_refuses_it():
    rng, refused = random.Random(5), set()
    for rules in Rules.presets():
        dealt = castle.deal(rules, 617)
        try:
            assert castle.parse(castle.dumps(dealt, "solvitaire"), rules, strict=True) == dealt
        except castle.BadValue as error:
            refused.add((rules.name, "cannot hold" in str(error)))
        for board in (far_on(rng, rules) for _ in range(3)):
            text = None
            with suppress(castle.BadValue):
                text = castle.dumps(board, "solvitaire")
            assert text is None or castle.parse(text, rules) == board
    assert refused == {("chessboard", True), ("tripeaks", True), ("pyramid", True)}


def test_solvitaire_s_printout_of_golf():
    text = lines(
        "--- Tableau Piles --------------",
        as_columns(GOLF.rows, "\t", ""),
        "--- Stock ----------------------",
        GOLF.stock[::-1],
        "--- Hole Card ------------------",
        GOLF.waste,
        "=" * 35,
    )
    assert castle.parse(text, "golf") == GOLF


def test_solvitaire_s_keys():
    golf, canfield = (json.loads(castle.dumps(board, "solvitaire")) for board in (GOLF, CANFIELD))
    assert (golf.keys(), golf["hole"]) == (
        {"tableau piles", "stock", "hole"},
        GOLF.waste[0].replace("T", "10"),
    )
    assert canfield["reserve"] == [card.replace("T", "10") for card in CANFIELD.reserve]
    canfield["reserve"] = [canfield["reserve"]]  # As it prints them.
    assert castle.parse(json.dumps(canfield), "canfield") == CANFIELD


@pytest.mark.parametrize(
    ("game", "cause"),
    [("yukon", "face-down"), ("raglan", "reserve"), ("black-hole", "waste"), ("penguin", "base")],
)
def test_fc_solve_s_text_refuses_what_it_cannot_hold(game, cause):
    with pytest.raises(castle.BadValue, match=cause):
        castle.dumps(castle.deal(game, 1), "fc-solve")


def test_no_other_game_s_deal_passes_for_the_default_game():
    for rules in Rules.presets()[1:]:
        for number in [617]:
            board = castle.deal(rules, number)
            with pytest.raises(BoardError):
                castle.parse(unnamed(board))
            if rules.name != "siegecraft":  # Without its cell, its rows are that very deal.
                with pytest.raises(BoardError):
                    castle.parse(lines(spaced(fields_and_rows(board)[1])))
