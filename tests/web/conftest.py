import datetime as dt
import math
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from castle.web import searches
from castle.web.app import create_app


@pytest.fixture(autouse=True)
def _searches_stay_in_this_process(monkeypatch):
    """A worker would not see what a test has patched."""
    monkeypatch.setattr(searches, "BRIEF_SECONDS", math.inf)


@pytest.fixture
def calendar():
    return SimpleNamespace(today=dt.date(2027, 1, 1))


@pytest.fixture
def start(tmp_path, calendar):
    """Starts a table in this process; each call is a restart on the same folder."""

    def started(host="127.0.0.1", proxy=None, peer="127.0.0.1"):
        app = create_app(tmp_path, host, lambda: calendar.today, proxy)
        return TestClient(app, base_url="http://127.0.0.1:8052", client=(peer, 50000))

    return started


@pytest.fixture
def client(start):
    with start() as client:
        yield client
