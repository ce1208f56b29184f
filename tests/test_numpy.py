"""NumPy's integers work wherever an integer does, and are kept as plain ones."""

import pickle

import numpy as np
import pytest

import castle
from castle import Board, Card, Limits, Move, Rules

ROWS = ["KS QH", "QS KH", *[""] * 5]
CALLS = {
    "rules": lambda n: Rules.named("freecell", rows=n(9), cells=n(2)),
    "stock rules": lambda n: Rules("beetle", passes=n(2), draw=n(3)),
    "deal": lambda n: castle.deal("citadel", n(7)),
    "card": lambda n: Card.from_code(n(51)),
    "deck": lambda n: Board.from_deck("citadel", map(n, range(52))),
    "move": lambda n: Move("7H", n(1), n(10)),
    "board": lambda n: Board(
        "beetle passes=3",
        ROWS,
        map(n, (13, 13, 11, 11)),
        face_down=map(n, (1, 1, 0, 0, 0, 0, 0)),
        pass_number=n(2),
    ),
    "endless passes": lambda n: Board(
        "klondike", ["KS", *[""] * 6], (13, 13, 13, 12), pass_number=n(2)
    ),
    "limits": lambda n: Limits(n(100), n(5), n(127)),
    "seed": lambda n: castle.winnable("citadel", n(3)),
    "threads": lambda n: [
        r.verdict for r in castle.solve_many([castle.deal(number=7)], threads=n(2))
    ],
    "analyse": lambda n: castle.analyse(castle.deal(number=6), threads=n(1)),
}


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, np.uint64])
@pytest.mark.parametrize("name", CALLS)
def test_the_result_is_that_of_plain_integers(name, kind):
    result = CALLS[name](kind)
    assert result == CALLS[name](int)
    assert b"numpy" not in pickle.dumps(result)


def test_a_large_limit_keeps_every_digit():
    assert Limits(np.int64(2**62 + 1)).nodes == 2**62 + 1


@pytest.mark.parametrize("wrong", [True, 1.0, np.float64(1), np.array([1, 2])], ids=repr)
@pytest.mark.parametrize("name", ["rules", "deal", "card", "move", "board", "threads"])
def test_what_is_no_integer_is_refused(name, wrong):
    with pytest.raises((TypeError, castle.BadValue), match=r"whole number|must be|not a row|ranks"):
        CALLS[name](lambda _: wrong)


def test_a_survey_takes_an_array_of_numbers():
    limits = Limits(nodes=0)
    found = castle.survey("citadel", np.arange(1, 6), limits=limits, workers=np.int32(1))
    assert found == castle.survey("citadel", "1..5", limits=limits, workers=1)
    assert b"numpy" not in pickle.dumps(found)
