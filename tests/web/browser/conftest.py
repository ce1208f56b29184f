import datetime as dt
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from castle.web.app import create_app
from castle.web.server import Server, listen
from web.browser.table import Table

QUIET = ["background-networking", "component-update", "sync", "quic", "gpu"]


# Playwright keeps an event loop running, which must be gone before other tests start theirs.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CASTLE_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("the table's browser tests need chromium on PATH")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        flags = ["--no-first-run", *(f"--disable-{feature}" for feature in QUIET)]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    app = create_app(tmp_path_factory.mktemp("data"), today=lambda: dt.date(2027, 1, 1))
    ready = threading.Event()
    server = Server(app, ready.set)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        assert ready.wait(10)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


@pytest.fixture
def sit(browser, url):
    """Opens the table in a fresh browser profile. No page may fail or fetch from elsewhere."""
    contexts, faults = [], []

    def opened(rules="beleaguered-castle", number=7, moves=(), **device):
        device = {"reduced_motion": "reduce", "viewport": {"width": 1000, "height": 640}} | device
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request))
        return Table(page, url, rules, number, moves)

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
