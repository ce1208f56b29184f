"""Golf, Black Hole, TriPeaks and Pyramid, as the Python referee plays them."""

import json
import pickle
from itertools import chain, combinations
from pathlib import Path

import pytest

import castle
from castle import Board, BoardError, IllegalMove, Move, Rules, RulesError, View
from castle.model import tiers
from castle.model.cards import DECK
from castle.model.shuffles import SERIES, SOLVITAIRE
from castle.model.view import some_board

GAMES = ("golf", "black-hole", "tripeaks", "pyramid")
LINES = (Path(__file__).parents[1] / "data" / "playouts.jsonl").read_text().splitlines()
PLAYOUTS = [row for row in map(json.loads, LINES) if row["game"] in GAMES]
each_playout = pytest.mark.parametrize("row", PLAYOUTS, ids=lambda r: f"{r['game']}-{r['deal']}")


def positions(row):
    board = castle.deal(row["game"], row["deal"])
    yield board
    for move in row["moves"]:
        yield (board := board.play(move))


def remade(board, kind=Board, **changes):
    fields = {key: getattr(board, key) for key in ("rows", "stock", "waste", "pass_number")}
    return kind(board.rules, **fields | changes)


def played(game, *moves):
    board = castle.deal(game, 7)
    for move in moves:
        board = board.play(move)
    return board


def test_every_game_has_playouts():
    assert {row["game"] for row in PLAYOUTS} == set(GAMES)


@each_playout
def test_deals_and_legal_moves_are_pysolfcs(row):
    boards, dealt = list(positions(row)), row["board"]
    first = boards[0]
    rows = list(chain(*first.rows)) if first.rules.dealing.peaks else map(" ".join, first.rows)
    assert list(rows) == dealt["rows"]
    assert " ".join(first.stock) == dealt.get("stock", "")
    assert " ".join(first.waste) == dealt.get("waste", "")
    assert sum(first.face_down) == sum(dealt.get("face_down", ()))
    assert [len(board.legal_moves()) for board in boards[:-1]] == row["legal"]
    assert boards[-1].is_won == row["won"]
    assert castle.single_moves(first, row["moves"]) == list(map(Move.parse, row["moves"]))


@each_playout
def test_positions_and_their_views_can_be_made_again(row):
    for board in positions(row):
        assert remade(board) == remade(board, face_down=board.face_down) == board
        view = board.view()
        assert remade(view, View) == view == some_board(view).view()
        assert set(some_board(view).legal_moves()) == set(board.legal_moves())


@pytest.mark.parametrize("game", GAMES)
def test_just_the_listed_moves_can_be_played(game):
    board = played(game, *next(row for row in PLAYOUTS if row["game"] == game)["moves"][:2])
    legal = board.legal_moves()
    for move in [*map(Move.clearing, DECK), *(Move.clearing(*p) for p in combinations(DECK, 2))]:
        if move in legal:
            assert board.play(move) != board
        else:
            with pytest.raises(IllegalMove):
                board.play(move)


def test_a_deck_is_dealt_from_the_left_and_tiers_from_the_top():
    golf, hole, peaks, pyramid = (Board.from_deck(game, DECK) for game in GAMES)
    assert (golf.rows[1], golf.waste, golf.stock) == (DECK[1:35:7], DECK[35:36], DECK[36:])
    assert (hole.rows[3], hole.waste) == ((DECK[4], DECK[21], DECK[38]), ("AS",))
    assert (peaks.rows[1], peaks.waste, peaks.stock) == (DECK[3:9], DECK[28:29], DECK[29:])
    assert (pyramid.rows[2], pyramid.waste, pyramid.stock) == (DECK[3:6], (), DECK[28:])


def test_solvitaire_deals_the_stock_first_and_turns_up_the_last_card():
    deck = tuple(SERIES[SOLVITAIRE].shuffled(7, 1))
    golf, hole = (castle.deal(game, "solvitaire:7") for game in GAMES[:2])
    assert (golf.stock, golf.rows[0], golf.waste) == (deck[15::-1], deck[16:51:7], deck[51:])
    assert hole.rows[0] == tuple(card for card in deck if card != "AS")[::17]


@pytest.mark.parametrize(
    ("game", "number"), [("pyramid", "solvitaire:7"), ("black-hole", "kpat:7")]
)
def test_a_number_that_its_program_would_deal_otherwise_is_refused(game, number):
    with pytest.raises(castle.BadValue, match="deal"):
        castle.deal(game, number)


def test_the_geometry_of_the_peaks():
    peaks = Rules("tripeaks")
    assert tiers.offsets(peaks)[:2] == ((3, 9, 15), (2, 4, 8, 10, 14, 16))
    assert tiers.offsets(Rules("pyramid", rows=3)) == ((2,), (1, 3), (0, 2, 4))
    assert tiers.covers(peaks)[1, 2] == ((2, 3), (2, 4))
    assert tiers.covers(peaks)[3, 0] == ()


def test_a_card_of_the_peaks_turns_up_when_both_that_overlap_it_are_gone():
    board = played("tripeaks", "TS", "9C", "draw", "KC")
    assert board.face_down == (3, 6, 8, 0)
    assert board.view().rows[2] == ("2D", *[None] * 8)
    assert board.rows[3][:3] == (None, None, "6C")
    assert len(board.view().unseen) == 17 + len(board.stock)


def test_the_top_of_pyramids_stock_is_seen():
    assert played("pyramid").view().stock == ("JC", *[None] * 23)


def test_a_pair_is_one_move_in_either_order():
    move = Move.parse("6s + 7h")
    assert move == Move.parse("7H+6S") == pickle.loads(pickle.dumps(move))
    assert (str(move), str(Move.parse("10♥"))) == ("7H+6S", "TH")
    for text in ("7H+7H", "7H+", "7H+6S+KD", "7H+6S 1-2"):
        with pytest.raises(IllegalMove):
            Move.parse(text)


@pytest.mark.parametrize(
    ("game", "move", "cause"),
    [
        ("golf", "KS", "KS is covered"),
        ("golf", "JC", "JC cannot go on 8D"),
        ("golf", "9S", "9S is not in the rows"),
        ("golf", "7H 3-W", "just the card, 7H"),
        ("golf", "7H+8C", "one at a time"),
        ("black-hole", "draw", "has no stock"),
        ("pyramid", "QD", "only a King"),
        ("pyramid", "QD+5H", "add up to 17"),
        ("pyramid", "QD+AD", "AD is not on top"),
        ("freecell", "7H", "says where the card goes"),
    ],
)
def test_an_illegal_move_is_refused_with_the_cause(game, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(game, move)


def test_a_redeal_takes_the_played_cards_too():
    board = played("golf passes=2", "7H", *["draw"] * 16, "redeal")
    assert (board.stock[:3], board.waste) == (("8D", "7H", "9S"), ())
    assert board.legal_moves() == [Move.parse("draw")]
    assert remade(board) == board


def test_clear_all_wants_the_stock_gone_too():
    rows = [[None] * size for size in range(1, 8)]
    assert Board("pyramid", rows, stock="7H", waste="6S").is_won
    board = Board("pyramid clear=all", rows, stock="7H", waste="6S")
    with pytest.raises(IllegalMove, match="2 cards are left"):
        castle.verify(board, [])
    castle.verify(board, ["6S+7H"])


@pytest.mark.parametrize(
    "rules",
    [
        "golf cells=1",
        "golf clear=all",
        "golf draw=3",
        "golf rows=11",
        "golf stock=none",
        "black-hole passes=2",
        "black-hole stock=waste",
        "tripeaks decks=2",
        "tripeaks rows=6",
        "pyramid wrap=true",
        "pyramid rows=10",
        "klondike clear=all",
    ],
)
def test_a_field_that_makes_no_sense_is_refused_by_name(rules):
    with pytest.raises(RulesError, match="^" + rules.split()[1].split("=")[0]):
        Rules.named(rules)


@pytest.mark.parametrize("game", GAMES)
def test_plain_numbers_are_not_in_dispute(game):
    assert castle.deal(game, 100_001).number == 100_001
    assert not Rules(game).is_classic


def test_an_unreachable_position_is_refused_with_the_cause():
    golf, hole, peaks, pyramid = (played(game) for game in GAMES)
    first, second, *others = golf.rows
    faults = {
        "row 1 has 6 cards": (golf, {"rows": [first + second[-1:], second[:-1], *others]}),
        "missing: 9S": (golf, {"stock": golf.stock[1:]}),
        "waste is empty": (golf, {"waste": ()}),
        "17 cards in the stock": (golf, {"stock": (*golf.stock, "JC")}),
        "no foundations": (golf, {"foundations": (1, 0, 0, 0)}),
        "no face-down": (golf, {"face_down": [1] * 7}),
        "AS is not in the waste": (hole, {"waste": "KH"}),
        "card 2 of tier 1 has gone": (peaks, {"rows": ["3D - 4S", *peaks.rows[1:]]}),
        "tier 1 has 2 places": (peaks, {"rows": ["3D 4S", *peaks.rows[1:]]}),
        "3 tiers": (peaks, {"rows": peaks.rows[1:]}),
        "face_down is": (peaks, {"face_down": (3, 6, 8, 0)}),
        "missing: JC": (pyramid, {"stock": pyramid.stock[1:]}),
        "duplicate: 3D": (pyramid, {"stock": ("3D", *pyramid.stock[1:])}),
        "25 cards": (pyramid, {"waste": "KD"}),
    }
    for cause, (board, changes) in faults.items():
        with pytest.raises(BoardError, match=cause):
            remade(board, **changes)


def test_a_view_hides_only_what_is_face_down():
    peaks, pyramid = played("tripeaks").view(), played("pyramid").view()
    faults = {
        "card 10 of tier 4 is face up": (peaks, {"rows": [*peaks.rows[:3], ["??"] * 10]}),
        "card 3 of tier 1 has gone": (peaks, {"rows": ["?? ?? -", *peaks.rows[1:]]}),
        "40 unknown cards where 41": (peaks, {"stock": peaks.stock[1:]}),
        "card 1 of tier 1 is face up": (pyramid, {"rows": [[None], *pyramid.rows[1:]]}),
        "top card of the stock": (pyramid, {"stock": [None] * 24}),
        "as Kings and pairs": (pyramid, {"stock": pyramid.stock[:2]}),
    }
    for cause, (view, changes) in faults.items():
        with pytest.raises(BoardError, match=cause):
            remade(view, View, **changes)
