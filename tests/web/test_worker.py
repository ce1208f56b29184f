import asyncio
import os
from functools import partial

import psutil
import pytest

import castle
from castle.web import questions, searches
from castle.web.worker import in_a_process
from platforms import posix_only
from searches_to_send import die, never_end, niceness

LOST = {"rules": "beleaguered-castle", "number": "6", "moves": ["6S 1-2"]}


def test_a_search_that_outlasts_its_brief_try_is_answered_by_a_worker(client, monkeypatch):
    monkeypatch.setattr(searches, "BRIEF_SECONDS", 0)
    assert client.post("/api/review", json=LOST).json()["losing_move"]["text"] == "6S 1-2"
    assert client.post("/api/hint", json=LOST | {"moves": []}).json()["verdict"] == "winnable"
    assert client.post("/api/deal", json={"rules": "citadel", "winnable": True}).is_success


def test_a_workers_refusal_and_its_death_are_told_apart(client, monkeypatch):
    with pytest.raises(castle.RulesError, match="unknown game"):
        asyncio.run(in_a_process(partial(castle.winnable, "no such game")))
    monkeypatch.setattr(searches, "BRIEF_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(questions, "review", partial(die, os.getpid()))
        answer = client.post("/api/review", json=LOST)
    assert (answer.status_code, answer.json()["detail"]) == (503, "the search failed; try again")
    assert client.post("/api/review", json=LOST).is_success


def test_a_cancelled_worker_is_gone(tmp_path):
    async def scene(note=tmp_path / "pid"):
        search = asyncio.create_task(in_a_process(partial(never_end, note)))
        while not (note.exists() and note.read_text()):
            await asyncio.sleep(0.01)
        search.cancel()
        await asyncio.wait([search])
        assert not psutil.pid_exists(int(note.read_text()))

    asyncio.run(asyncio.wait_for(scene(), 30))


@posix_only
def test_a_worker_that_is_cancelled_as_it_starts_serves_the_next_search():
    def workers():
        return set(psutil.Process().children()) - before

    async def scene():
        search = asyncio.create_task(in_a_process(niceness))
        while not workers():
            await asyncio.sleep(0.001)
        await asyncio.sleep(0.005)
        search.cancel()
        (worker,) = workers()
        while worker.nice() < min(os.nice(0) + 10, 19):
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.2)
        await in_a_process(niceness)
        assert workers() == {worker}

    before = set(psutil.Process().children())
    asyncio.run(asyncio.wait_for(scene(), 30))


@posix_only
def test_a_worker_makes_way_once_and_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    async def twice():
        return [await in_a_process(niceness) for _ in range(2)]

    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert asyncio.run(twice()) == [min(os.nice(0) + 10, 19)] * 2
