import pickle

import pytest

import castle
from castle import Board, Card, Game, IllegalMove, Move
from play.mixes import GAMES, late


def position(rules, *rows, **piles):
    """A board with these cards in play, and every other card home."""
    rules = castle.Rules.named(rules)
    cards = list(
        map(Card, " ".join([*rows, piles.get("stock", ""), piles.get("waste", "")]).split())
    )
    home = [min([c.rank for c in cards if c.suit == suit], default=14) - 1 for suit in range(4)]
    return Board(rules, [*rows, *[""] * (rules.rows - len(rows))], home, **piles)


def test_undo_redo_and_restart_walk_the_history():
    start = castle.deal(number=7)
    game = Game(start)
    assert not game.undo()
    assert game.play("2H 1-F") == Move.parse("2H 1-F")
    game.play("4D 2-8")
    assert game.undo()
    assert (game.board, game.history) == (start.play("2H 1-F"), (Move.parse("2H 1-F"),))
    assert game.redo()
    assert not game.redo()
    assert game.board == start.play("2H 1-F").play("4D 2-8")
    game.undo()
    game.play("6D 4-5")
    assert not game.redo()
    game.undo()
    game.restart()
    assert (game.board.number, game.history, game.redo()) == (7, (), False)


def test_an_illegal_move_says_why_and_changes_nothing():
    game = Game(position("citadel", "QH JH TH 9H", "KH", "KC", "KD", "KS", "QC", "QD", "QS"))
    game.auto_complete = False
    game.play("QS 8-3")
    game.play("QC 6-4")
    game.undo()
    before = game.board, game.history
    with pytest.raises(IllegalMove, match="a run of four needs two empty rows"):
        game.play("QH 1-2")
    assert (game.board, game.history) == before
    assert game.redo()


@pytest.mark.parametrize(
    ("rows", "card", "move"),
    [
        (("", "KH", "QH"), "QH", "QH 3-F"),
        (("", "KH", "JH QH"), "QH", "QH 3-2"),
        (("KH TH", "", "JH QH"), "QH", "QH 3-2"),
        (("", "KC", "KH", "TH QH JH"), "qh", "QH 4-2"),
    ],
)
def test_a_click_prefers_the_foundation_then_a_row_then_an_empty_row(rows, card, move):
    game = Game(position("citadel", *rows), auto_complete=False)
    assert game.click(card) == Move.parse(move)
    assert game.history == (Move.parse(move),)


@pytest.mark.parametrize(
    ("rules", "card"), [("citadel", "AH"), ("citadel", "8S"), ("beetle", "8H")]
)
def test_a_click_on_a_card_that_cannot_move_does_nothing(rules, card):
    game = Game(castle.deal(rules, 7))
    assert (game.click(card), game.history) == (None, ())


def test_a_click_on_the_stock_draws_and_one_on_the_waste_plays():
    game = Game(castle.deal("beetle", 7))
    assert [str(game.click(card)) for card in ("5S", "AD", "AD")] == ["draw", "draw", "AD W-F"]


def test_with_autoplay_off_only_play_moves_a_card():
    game = Game(castle.deal(number=7), autoplay=False)
    assert (game.click("2H"), game.history) == (None, ())
    with pytest.raises(castle.BoardError, match="not a card"):
        game.click("2X")
    game.autoplay = True
    assert game.click("2H") == Move.parse("2H 1-F")


def test_auto_complete_follows_the_move_that_sorts_the_rows_and_undoes_with_it():
    start = position("citadel", "JH KH", "KC QC QH")
    game = Game(start)
    game.play("QH 2-3")
    assert len(game.history) == 1
    game.undo()
    game.play("KH 1-3")
    assert game.is_won
    castle.verify(start, game.history)
    assert (game.undo(), game.board) == (True, start)
    assert (game.redo(), game.is_won) == (True, True)


def test_auto_complete_can_be_off():
    game = Game(position("citadel", "QH KH"), auto_complete=False)
    game.play("KH 1-2")
    assert not game.is_won


@pytest.mark.parametrize(
    ("rows", "piles", "completes"),
    [
        (["KH", "KC", "KS"], {}, True),
        (["KH", "KC"], {"stock": "KS"}, False),
        (["KH", "KC"], {"waste": "KS"}, False),
        (["KH", "KS KC"], {"face_down": [0, 1, 0, 0, 0, 0, 0]}, False),
    ],
)
def test_beetle_completes_only_with_every_card_in_sight(rows, piles, completes):
    game = Game(position("beetle", *rows, **piles))
    game.play("KH 1-F")
    assert game.is_won is completes


def test_a_game_knows_when_it_is_stuck():
    game = Game(castle.deal(number=6))
    assert not game.is_stuck
    game.play("6C 7-2")
    assert (game.is_stuck, game.is_won) == (True, False)
    assert "stuck" in repr(game)


def test_a_game_is_saved_by_pickling():
    game = Game(castle.deal(number=7), autoplay=False)
    game.play(game.hint().move)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.history, copy.autoplay, copy.hint()) == (game.history, False, game.hint())


def test_a_game_needs_a_board():
    with pytest.raises(TypeError, match="Board"):
        Game(7)


def test_a_game_and_an_analysis_take_text():
    board = castle.deal("citadel", 6)
    assert Game(str(board)).board == board
    assert castle.analyse(str(board)) == castle.analyse(board)
    for call in (Game, castle.analyse):
        with pytest.raises(castle.BoardError):
            call("citadel")


@pytest.mark.parametrize("rules", GAMES)
def test_every_game_is_played_saved_and_undone(rules):
    start = late(rules, 30)
    game = Game(start)
    while not game.is_won:
        assert not game.is_dead_end
        game.play(game.hint().move)
    castle.verify(start, game.history)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.history, copy.view) == (game.history, game.view)
    while copy.undo():
        pass
    assert (copy.board, copy.rewind()) == (start, True)


@pytest.mark.parametrize(
    ("rules", "rows", "home", "piles", "completes"),
    [
        ("fortress base=dealt", ["2S AS KS", "2H"], (13, 13, 12, 10), {"base": 3}, True),
        ("fortress base=dealt", ["KS 2S AS", "2H"], (13, 13, 12, 10), {"base": 3}, False),
        ("raglan", ["KS", "KH"], (13, 12, 11, 12), {"reserve": "QH KD"}, True),
        ("gypsy", ["KS QS", "KH", "KS QS"], (13, 13, 12, 11, 13, 13, 13, 11), {}, True),
    ],
)
def test_auto_complete_minds_the_base_the_reserve_and_copies(rules, rows, home, piles, completes):
    rows = rows + [""] * (castle.Rules.named(rules).rows - len(rows))
    game = Game(Board(rules, rows, home, **piles))
    game.click(rows[1])
    assert game.is_won is completes


def test_auto_complete_takes_only_whole_suits():
    clubs, spades = (" ".join(rank + suit for rank in "KQJT98765432") for suit in "CS")
    start = Board("simple-simon", [clubs, spades, "AC", "AS", *[""] * 6], (0, 13, 13, 0))
    game = Game(start)
    assert (str(game.click("AS")), len(game.history)) == ("AS 4-2", 1)
    game.play("AC 3-1")
    castle.verify(start, game.history)


def test_a_click_on_a_copy_that_is_face_up_deals_nothing():
    game = Game(castle.deal("spider suits=1", 1))
    movable = {move.card for move in game.board.legal_moves()}
    tops = {row[-1] for row in game.board.rows}
    assert game.click(min((tops - movable) & set(game.board.stock))) is None
    assert str(game.click(min(set(game.board.stock) - tops))) == "draw"


def test_a_click_clears_either_card_of_a_pair():
    board = castle.deal("pyramid", 1)
    pair = next(move for move in board.legal_moves() if move.partner)
    for card in (pair.card, pair.partner):
        move = Game(board).click(card)
        assert card in (move.card, move.partner)
