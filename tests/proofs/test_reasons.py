"""What a reason says is true of every board that the referee can reach."""

import pickle
import random
import re
from functools import reduce
from itertools import pairwise

import pytest

import castle
from castle import Board, Game, Limits
from castle.model.cards import DECK
from castle.model.clearing import cards_left
from castle.model.view import some_board
from castle.proofs import knots
from castle.proofs.reason import listed
from castle.solving.explaining import why_hopeless, why_lost
from proofs.test_general import small
from solving.test_clearing_engine import VARIED, late_boards

CARDS = {card.words: card for card in DECK}
CARD = r"[Tt]he (\w+ of (?:clubs|diamonds|hearts|spades))"


def named(pattern, reason):
    return [CARDS[words] for words in re.findall(pattern, reason)]


def stays(card, board, seen):
    """Whether some copy of it is for ever on the card, or the floor, that it lies on now."""

    def pairs(board):
        return {pair for row in board.rows for pair in pairwise((None, *row)) if pair[1] == card}

    return bool(pairs(board).intersection(*map(pairs, seen)))


def check_waiting(reason, later, board, seen):
    """Some board with so many cards home has the cards where they are said to be."""
    count = re.search(r"brings (\w+)", reason)[1]
    pairs = re.findall(f"{CARD}, which lies (?:in the waste )?under {CARD}", reason + later)
    assert any(
        {(CARDS[card], CARDS[over]) for card, over in pairs}
        <= {pair for pile in (end.waste, end.reserve, *end.rows) for pair in pairwise(pile)}
        for end in (seen if later else [board])
        if sum(end.foundations) == int(count.replace("none", "0"))
    ), (reason, later, board)
    return False


def check(reason, board, seen):
    reason, _, later = reason.partition("where that line ends")
    if "foundations wait" in reason + later:
        return check_waiting(reason, later, board, seen)
    blockers = named(CARD + r"(?:, which |(?: in row \d+)? (?:has no|lies stuck))", reason)
    assert all(stays(card, board, seen) for card in blockers), (reason, board)
    for card in named(CARD + r"(?: in row \d+)? lies under", reason):
        assert all(any(card in row[:-1] for row in other.rows) for other in seen), (reason, board)
    assert "more than" not in reason
    if "No card can reach" in reason:
        assert not any(sum(other.foundations) for other in seen)
    if "No face-down card" in reason:
        assert {sum(other.face_down) for other in seen} == {sum(board.face_down)}
    return bool(blockers)


def test_the_cards_that_a_reason_calls_stuck_are_stuck():
    assert sum(check(why_lost(board), board, seen) for board, seen in small(won=False)) > 250


def test_a_reason_from_a_view_is_true_of_any_board_that_has_it_and_names_no_unseen_card():
    told = 0
    for board, seen in small(won=False):
        if (view := board.view(stock_seen=True)).unseen:
            reason = why_hopeless(view)
            shown = {*view.stock, *view.waste, *view.reserve, *(c for r in view.rows for c in r)}
            assert shown.issuperset(named(CARD, reason)), (reason, view)
            told += check(reason, board, seen) or "No face-down" in reason
    assert told > 40


def test_a_hint_that_may_not_peek_gives_one_reason_whatever_the_hidden_cards_are():
    rng, told = random.Random(1), 0
    for board, _ in small(won=False):
        hidden = [(n, at) for n, down in enumerate(board.face_down) for at in range(down)]
        if len(hidden) < 2 or board.stock:
            continue
        rows = [list(row) for row in board.rows]
        for (n, at), (m, k) in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
            rows[n][at] = board.rows[m][k]
        piles = {name: getattr(board, name) for name in ("waste", "cells", "reserve", "base")}
        other = Board(board.rules, rows, board.foundations, face_down=board.face_down, **piles)
        one, two = (Game(each).hint(peek=False) for each in (board, other))
        assert (one.reason, one.reason is None) == (two.reason, one.verdict != "lost")
        told += one.reason is not None
    assert told > 10


def test_no_view_of_a_winnable_board_has_a_knot():
    for board, _ in small(won=True):
        view = board.view()
        assert knots.deadlock(some_board(view), set(view.unseen)) is None
        assert None in view.stock or knots.nothing_turns_up(some_board(view)) is None


@pytest.mark.parametrize("rules", VARIED)
def test_only_a_lost_board_has_a_shortage(rules):
    for board in late_boards(rules, 40, 12):
        assert not knots.shortage(board) or castle.solve(board, strategy="dfs").verdict == "lost"


def golf(rows, stock, waste):
    rows, used = [row.split() for row in rows], " ".join([*rows, stock, waste]).split()
    played = [card for card in DECK if card not in used]
    rows += [[]] * (7 - len(rows))
    return Board("golf", rows, stock=stock, waste=[*played, waste])


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (
            golf(["QH KS"], "2C", "5D"),
            "The King of spades must follow a Queen, but all that are left lie under it.",
        ),
        (
            golf(["KS", "KD"], "QC", "5D"),
            "The King of diamonds and the King of spades must each follow a Queen, "
            "but only one such card is left.",
        ),
        (
            golf(["KS"], "", "5D"),
            "No free card is one rank from the 5 of diamonds, and nothing is left to draw.",
        ),
        (
            castle.deal("yukon", "pysol:5000081"),
            "The 3 of spades in row 5 lies under the 10 of spades, which has nowhere to go while "
            "the Jack of diamonds and the Jack of hearts lie under it.",
        ),
        (
            castle.deal("russian", 120),
            "The Ace of hearts in row 4 lies under the 9 of clubs, which has nowhere to go while "
            "the 10 of clubs lies stuck on top of it. The 10 of clubs has nowhere to go while the "
            "Jack of clubs lies under the 7 of diamonds.",
        ),
        (
            castle.deal("beetle", 4),
            "Every line of play runs out. The best brings 16 of the 52 cards home. In the position "
            "where that line ends, the foundations wait for the 3 of hearts, which lies in the "
            "waste under the 7 of hearts, and for the 4 of clubs, which lies in the waste under "
            "the 5 of hearts.",
        ),
    ],
)
def test_the_words(board, reason):
    assert Game(board).hint().reason == reason


@pytest.mark.parametrize("rules", castle.Rules.presets(), ids=str)
def test_every_game_has_a_reason_once_it_is_lost_at_any_limit(rules):
    rng, board = random.Random(1), castle.deal(rules, 1)
    for _ in range(300):
        board = board.play(rng.choice(moves)) if (moves := board.legal_moves()) else board
    if castle.solve(board, Limits(nodes=2000)).verdict == "lost":
        assert Game(board).hint().reason == why_lost(board)
        assert why_lost(board, Limits(nodes=0)).endswith(".")


def test_a_reason_says_why_empty_cells_do_not_help():
    reason = Game(castle.deal("freecell cells=2", 1)).hint().reason
    assert "nowhere" not in reason
    assert reason.endswith("The cells never give enough room to dig out the Ace of hearts.")


def test_a_reason_names_every_card_that_hides_the_face_down_ones():
    game = Game(castle.deal("yukon", 1))
    while move := (advice := castle.advise(game.view)).move:
        game.play(move)
    rows = zip(game.board.rows, game.board.face_down, strict=True)
    assert set(named(CARD, advice.reason)) == {row[down] for row, down in rows if down} != set()


def test_the_best_line_is_as_long_as_the_reason_says():
    board = castle.deal("tripeaks", "pysol:5000738")
    end = reduce(Board.play, castle.best(board).moves, board)
    assert f"clears {28 - cards_left(end)} of the 28 cards" in why_lost(board)


def test_only_a_lost_hint_has_a_reason_and_it_is_pickled():
    hint = Game(castle.deal("beetle", 2)).hint()
    assert pickle.loads(pickle.dumps(hint)).reason == hint.reason is not None
    assert Game(castle.deal("freecell", 1)).hint().reason is None


def test_copies_of_a_card_are_named_once():
    cards = map(castle.Card, ["KH", "2S", "KH"])
    assert listed(cards) == "the 2 of spades and 2 copies of the King of hearts"
