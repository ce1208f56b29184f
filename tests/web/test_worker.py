import os
import threading
import time
from concurrent.futures import CancelledError
from functools import partial

import psutil
import pytest

import castle
from castle.web import searches, worker
from castle.web.worker import WorkerDied, in_a_process

LOST = {"rules": "beleaguered-castle", "number": "6", "moves": ["6S 1-2"]}


def test_a_search_that_outlasts_its_brief_try_is_answered_by_a_worker(client, monkeypatch):
    monkeypatch.setattr(searches, "BRIEF_SECONDS", 0)
    assert client.post("/api/review", json=LOST).json()["losing_move"]["text"] == "6S 1-2"
    assert client.post("/api/hint", json=LOST | {"moves": []}).json()["verdict"] == "winnable"
    assert client.post("/api/deal", json={"rules": "citadel", "winnable": True}).is_success


def test_a_workers_refusal_and_its_death_are_told_apart():
    with pytest.raises(castle.RulesError, match="unknown game"):
        in_a_process(partial(castle.winnable, "spider"), threading.Event())
    with pytest.raises(WorkerDied, match="TypeError"):
        in_a_process(os.getpid, threading.Event())


def test_a_cancelled_worker_is_gone():
    before, cancel = set(psutil.Process().children()), threading.Event()
    cancel.set()
    with pytest.raises(CancelledError):
        in_a_process(castle.winnable, cancel)
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_worker_that_ends_before_reading_is_no_fault_of_the_pipe(monkeypatch, is_cancelled):
    def end(pid):
        (process := psutil.Process(pid)).kill()
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)

    monkeypatch.setattr(worker, "_lower_priority", end)
    cancel = threading.Event()
    if is_cancelled:
        cancel.set()
    with pytest.raises(CancelledError if is_cancelled else WorkerDied):
        in_a_process(castle.winnable, cancel)
