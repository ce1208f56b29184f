import asyncio

import pytest
from fastapi import HTTPException

from castle.web import searches
from castle.web.searches import MOST_AT_ONCE, MOST_WAITING, Searches


def test_few_searches_run_at_once_the_loop_stays_free_and_closing_stops_them():
    started = []

    def search(cancel):
        started.append(cancel)
        assert cancel.wait(10)

    async def crowd():
        pool = Searches()
        tasks = [asyncio.create_task(pool.run(search)) for _ in range(MOST_AT_ONCE + MOST_WAITING)]
        while len(started) < MOST_AT_ONCE:
            await asyncio.sleep(0.01)
        with pytest.raises(HTTPException, match=r"503.*busy"):
            await pool.run(search)
        assert len(started) == MOST_AT_ONCE
        pool.close()
        return await asyncio.gather(*tasks, return_exceptions=True)

    assert {error.status_code for error in asyncio.run(crowd())} == {503}


def test_a_long_search_is_stopped_and_frees_its_place(monkeypatch):
    async def twice():
        pool = Searches()
        with monkeypatch.context() as patch:
            patch.setattr(searches, "MOST_SECONDS", 0.01)
            for _ in range(MOST_AT_ONCE + MOST_WAITING):
                with pytest.raises(HTTPException, match="too long"):
                    await pool.run(lambda cancel: cancel.wait(10))
        return await pool.run(lambda cancel: "answer")

    assert asyncio.run(twice()) == "answer"
