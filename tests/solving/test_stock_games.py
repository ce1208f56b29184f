import csv
import random
from itertools import chain, product
from pathlib import Path

import pytest

import castle
from castle import Board, Limits, Rules, Verdict
from castle.model.cards import DECK
from castle.model.moves import DRAW, FOUNDATION, REDEAL

with (Path(__file__).parents[1] / "data" / "verdicts.csv").open() as file:
    KNOWN = [row for row in csv.DictReader(file) if row["game"] in ("beetle", "klondike")]

FIELDS = {
    "passes": (1, 2, 3, 10**9, None),
    "empty_row": ("king", "single", "any"),
    "draw": (1, 2, 3),
    "worry_back": (False, True),
}
ALL_RULES = [
    Rules.named("beetle", **dict(zip(FIELDS, values, strict=True)))
    for values in product(*FIELDS.values())
]


def late_board(rules, rows, **more):
    """Every card that is not named is home."""
    rows = [row.split() for row in rows]
    named = {*chain(*rows), *more.get("stock", "").split(), *more.get("waste", "").split()}
    home = [sum(c.suit == suit and c not in named for c in DECK) for suit in range(4)]
    rows += [[]] * (7 - len(rows))
    return Board(rules, rows, home, face_down=[max(len(row) - 1, 0) for row in rows], **more)


def verdict(board):
    result = castle.solve(board)
    if result.verdict == Verdict.winnable:
        castle.verify(board, result.moves)
    return result.verdict


@pytest.mark.parametrize("game", sorted({f"{row['game']} {row['variation']}" for row in KNOWN}))
def test_known_deals_get_their_verdicts_and_wins_replay(game):
    for row in KNOWN:
        if f"{row['game']} {row['variation']}" == game:
            assert verdict(castle.deal(game, int(row["deal"]))) == row["verdict"], row


def test_ten_thousand_deals_are_settled_with_the_known_number_of_wins():
    deals = (castle.deal("beetle", number) for number in range(100_001, 110_001))
    verdicts = [result.verdict for result in castle.solve_many(deals)]
    assert (verdicts.count(Verdict.winnable), verdicts.count(Verdict.lost)) == (2514, 7486)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        *((number, "winnable") for number in (19, 129, 712909397018)),
        *((number, "lost") for number in (701971, 702462, 801965)),
    ],
)
def test_klondike_deals_that_one_search_alone_finds_hard_are_settled(number, expected):
    """The verdicts are lonelybot's."""
    assert castle.solve(castle.deal("klondike", number), Limits(2_000_000)).verdict == expected


def test_mid_game_wins_replay_and_stay_winnable_along_the_way():
    chance, wins = random.Random(1), 0
    for number, rules in enumerate(ALL_RULES):
        board = castle.deal(rules, 500_000 + number)
        for _ in range(chance.randrange(60)):
            if moves := board.legal_moves():
                board = board.play(chance.choice(moves))
        moves = castle.solve(board, Limits.DEALING).moves
        if not moves:
            continue
        wins += 1
        castle.verify(board, moves)
        for at, move in enumerate(moves):
            board = board.play(move)
            if at % 10 == 0:
                assert castle.solve(board, Limits.DEALING).verdict != Verdict.lost, board
    assert wins > 30


@pytest.mark.parametrize(
    ("passes", "pass_number", "expected"),
    [
        (1, 1, "lost"),
        (2, 1, "winnable"),
        (2, 2, "lost"),
        (10**9, 10**9 - 1, "winnable"),
        (10**9, 10**9, "lost"),
        (None, 1, "winnable"),
    ],
)
def test_a_buried_waste_card_needs_a_pass_to_be_left(passes, pass_number, expected):
    rules = Rules.named("beetle", passes=passes)
    board = late_board(rules, ["KS"], waste="JS QS", pass_number=pass_number)
    assert verdict(board) == expected


def test_draws_and_redeals_are_written_out():
    board = late_board("beetle passes=2", ["KS"], stock="TS QS", waste="9S JS")
    moves = castle.solve(board).moves
    castle.verify(board, moves)
    assert moves.count(REDEAL) == 1
    assert moves.count(DRAW) == 6


def test_a_wide_draw_can_hide_a_card_for_ever():
    def board(draw):
        rules = Rules.named("beetle", passes=None, draw=draw)
        return late_board(rules, ["KS"], stock="TS JS QS")

    assert verdict(board(1)) == Verdict.winnable
    assert verdict(board(3)) == Verdict.lost


def test_only_a_freer_empty_row_takes_a_queen():
    for empty_row, expected in [("king", "lost"), ("single", "winnable"), ("any", "winnable")]:
        board = late_board(Rules.named("beetle", empty_row=empty_row), ["JS KS QS"])
        assert verdict(board) == expected


def test_a_card_comes_back_only_with_worry_back():
    assert verdict(late_board("beetle", ["JS KS QS"])) == Verdict.lost
    board = late_board("beetle worry_back=true", ["JS KS QS"])
    moves = castle.solve(board).moves
    castle.verify(board, moves)
    assert sum(move.source == FOUNDATION for move in moves) == 1


@pytest.mark.parametrize("game", ["beetle", "beetle draw=3"])
def test_the_plain_search_agrees(game):
    boards = [castle.deal(game, number) for number in range(500_000, 500_040)]
    pairs = {(castle.solve(b, Limits.DEALING, strategy="dfs").verdict, verdict(b)) for b in boards}
    assert ("lost", "lost") in pairs
    assert all(plain in (full, Verdict.unsettled) for plain, full in pairs)


def test_shortening_klondike_saves_moves():
    saved = []
    for number in range(500_000, 500_010):
        board = castle.deal("klondike", number)
        if first := castle.solve(board, Limits.DEALING).moves:
            short = castle.solve(board, shorten=True).moves
            castle.verify(board, short)
            saved.append(len(first) - len(short))
    assert min(saved) >= 0
    assert sum(saved) > 15 * len(saved)
