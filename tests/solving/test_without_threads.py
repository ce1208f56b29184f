"""Pyodide has no threads. Its ways must give what the usual ones do."""

import threading

import numpy as np
import pytest

import castle
from castle.model import foundations
from castle.solving import decks, solver
from castle.surveys import pool

CODES = [card.code for card in foundations.away(castle.Rules.named("citadel"))]
DECKS = np.random.default_rng(1).permuted(np.tile(CODES, (300, 1)), axis=1)


@pytest.fixture
def lose_threads(monkeypatch):
    def lost():
        for module in (solver, decks, pool):
            monkeypatch.setattr(module, "HAS_THREADS", False)
        monkeypatch.delattr(threading.Thread, "start")
        monkeypatch.delattr(castle._core, "open_pool")

    return lost


@pytest.mark.parametrize(
    "call",
    [
        lambda: [
            r.moves for r in castle.solve_many(castle.deal("beetle", n) for n in range(1, 30))
        ],
        lambda: [column.tolist() for column in castle.solve_decks("citadel", DECKS)],
        lambda: castle.survey("citadel", range(1, 3001)).winnable,
    ],
    ids=["solve_many", "solve_decks", "survey"],
)
def test_the_answers_are_the_same(lose_threads, call):
    expected = call()
    lose_threads()
    assert call() == expected


def test_decks_report_their_progress_and_can_be_cancelled_by_it(lose_threads):
    lose_threads()
    cancel, many = threading.Event(), np.tile(DECKS, (300, 1))
    solved = castle.solve_decks("citadel", many, progress=lambda _: cancel.set(), cancel=cancel)
    assert (solved.verdict[0] != 2, solved.verdict[-1]) == (True, 2)


def test_a_task_may_end_before_a_browsers_coarse_clock_ticks(monkeypatch):
    games = ["citadel", "streets-and-alleys"]
    expected = castle.compare(games, range(1, 20)).pairs
    monkeypatch.setattr("time.perf_counter", lambda: 1.0)
    assert castle.compare(games, range(1, 20)).pairs == expected
