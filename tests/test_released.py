"""What release 9064627 stored still opens."""

import pickle

import pytest

import castle
from boards import DATA

RELEASED = DATA / "released"
RULES = [
    *("beleaguered-castle", "streets-and-alleys", "citadel", "beetle", "klondike"),
    *("beetle passes=none worry_back=true", "beetle passes=3 empty_row=single"),
]


def under_way(rules):
    """The game that was stored."""
    game = castle.Game(castle.deal(rules, 617), auto_complete=False)
    for _ in range(30):
        if moves := sorted(map(str, game.board.legal_moves())):
            game.play(moves[-1])
    return game


@pytest.mark.parametrize("form", ["text", "json", "solvitaire"])
@pytest.mark.parametrize("rules", RULES)
def test_boards_read_the_same(rules, form):
    name = rules.replace(" ", "-").replace("=", "-")
    assert castle.load(RELEASED / f"{name}.{form}") == under_way(rules).board


def test_pickles_load_and_play_on():
    stored = pickle.loads((RELEASED / "values.pickle").read_bytes())
    games, hints, dealt, result, limits, survey = stored
    castle.verify(dealt.board, dealt.moves)
    castle.verify(castle.deal(number=7), result.moves)
    assert (limits, survey.rules, survey.total) == (
        castle.Limits(nodes=5),
        castle.Rules("citadel"),
        20,
    )
    for rules, game, hint in zip(RULES, games, hints, strict=True):
        fresh = under_way(rules)
        assert ({game.board}, game.history) == ({fresh.board}, fresh.history)
        assert (str(game.board.rules), game.hint().verdict) == (rules, hint.verdict)
        assert pickle.loads(pickle.dumps(game)).board == game.board


def test_a_pickled_error_loads():
    error = pickle.loads(b"ccastle.errors\nBoardError\n(Vno cards\ntR.")
    assert (type(error), str(error)) == (castle.BoardError, "no cards")
