import asyncio
import threading

import pytest
from fastapi import HTTPException

from castle.web import searches
from castle.web.searches import Lane, Searches


class Client:
    """As much of a request as a search looks at."""

    def __init__(self):
        self.leave = asyncio.Event()

    async def receive(self):
        await self.leave.wait()
        return {"type": "http.disconnect"}


class Slow:
    """A search that lasts until it is cancelled or let finish."""

    def __init__(self):
        self.cancels, self.finish = [], threading.Event()

    def __call__(self, cancel):
        self.cancels.append(cancel)
        while not (cancel.is_set() or self.finish.wait(0.002)):
            pass
        return "stopped" if cancel.is_set() else "slow answer"

    @property
    def running(self):
        return sum(not cancel.is_set() for cancel in self.cancels)


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.002)


async def on_a_thread(search):
    cancel = threading.Event()
    try:
        return await asyncio.to_thread(search, cancel)
    finally:
        cancel.set()


def ask(pool, key, search, client=None):
    return asyncio.create_task(pool.run(client or Client(), key, search))


def test_equal_searches_are_shared_and_stop_when_the_last_client_leaves():
    async def scene():
        pool, slow, clients = Searches(), Slow(), [Client(), Client()]
        asked = [ask(pool, "same", slow, client) for client in clients]
        await until(lambda: slow.running)
        clients[0].leave.set()
        await asyncio.wait(asked[:1])
        assert (len(slow.cancels), slow.running) == (1, 1)
        clients[1].leave.set()
        await asyncio.gather(*asked, return_exceptions=True)
        await until(lambda: not slow.running)
        assert await ask(pool, "same", lambda cancel: "afresh") == "afresh"

    asyncio.run(scene())


def test_a_quick_search_passes_slow_ones_which_still_get_their_answers(monkeypatch):
    monkeypatch.setattr(searches, "BRIEF_SECONDS", 0)
    monkeypatch.setattr(searches, "LANES", (Lane(1, 0.01), Lane(1, None)))
    monkeypatch.setattr(searches, "in_a_process", on_a_thread)

    async def scene():
        pool, slow = Searches(), Slow()
        asked = [ask(pool, key, slow) for key in range(4)]
        await until(lambda: len(slow.cancels) >= 6 and slow.running == 1)
        assert await ask(pool, "quick", lambda cancel: "quick answer") == "quick answer"
        slow.finish.set()
        assert await asyncio.gather(*asked) == ["slow answer"] * 4

    asyncio.run(scene())


def test_too_many_searches_are_refused_and_closing_stops_the_rest(monkeypatch):
    monkeypatch.setattr(searches, "MOST_SEARCHES", 2)

    async def scene():
        pool, slow = Searches(), Slow()
        asked = [ask(pool, key, slow) for key in range(2)]
        with pytest.raises(HTTPException, match=r"503.*busy"):
            await ask(pool, "one more", slow)
        await until(lambda: slow.running == 2)
        pool.close()
        errors = await asyncio.gather(*asked, return_exceptions=True)
        assert {error.status_code for error in errors} == {503}
        await until(lambda: not slow.running)

    asyncio.run(scene())


def test_a_long_search_is_stopped(monkeypatch):
    monkeypatch.setattr(searches, "MOST_SECONDS", 0.01)

    async def scene():
        slow = Slow()
        with pytest.raises(HTTPException, match="too long"):
            await ask(Searches(), "key", slow)
        await until(lambda: not slow.running)

    asyncio.run(scene())
