import os
import shutil
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from castle.web.app import create_app
from castle.web.server import Server, listen
from web.browser.table import CASTLE, TODAY, Table, saved

QUIET = ["background-networking", "component-update", "sync", "quic", "gpu"]
_STORE = """values => {
  localStorage.clear();
  for (const [key, value] of Object.entries(values)) localStorage[key] = JSON.stringify(value);
}"""


def program(*names):
    """The path of the first that is installed. Without one, the test is skipped or fails."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    give_up = pytest.fail if os.environ.get("CASTLE_REQUIRE_BROWSER") == "1" else pytest.skip
    give_up(f"this test of the table needs {names[0]} on PATH")


# Playwright keeps an event loop running, which must be gone before other tests start theirs.
@pytest.fixture(scope="package")
def driver():
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(driver):
    flags = ["--no-first-run", *(f"--disable-{feature}" for feature in QUIET)]
    path = program("chromium", "chromium-browser")
    return driver.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="module")
def firefox(driver):
    """The stock Firefox, by WebDriver BiDi. It looks up no names, so it cannot call home."""
    path, offline = program("firefox", "firefox-esr"), {"network.dns.disabled": True}
    with driver.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=offline
    ) as launched:
        yield launched


@pytest.fixture
def firefox_page(firefox):
    """An empty profile's page, for any address on this machine. It may log no error."""
    faults = []
    with firefox.new_context(viewport={"width": 1000, "height": 640}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        yield page
    assert faults == []


@pytest.fixture(scope="session")
def nginx():
    return program("nginx", "/usr/sbin/nginx")


@pytest.fixture(scope="session")
def openssl():
    return program("openssl")


@pytest.fixture(scope="package")
def calendar():
    return SimpleNamespace(today=TODAY)


@contextmanager
def serving(folder, calendar):
    app = create_app(folder, today=lambda: calendar.today)
    ready = threading.Event()
    server = Server(app, ready.set)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        assert ready.wait(10)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package")
def url(tmp_path_factory, calendar):
    with serving(tmp_path_factory.mktemp("data"), calendar) as address:
        yield address


@pytest.fixture
def other_url(tmp_path, calendar):
    with serving(tmp_path, calendar) as address:
        yield address


@pytest.fixture(scope="package")
def kept_page(browser):
    """A new browser profile costs more than most tests do, so they share one."""
    return browser.new_context(has_touch=True).new_page()


@pytest.fixture
def blank(browser, kept_page, url, calendar):
    """Empties the browser, but for `storage`. No page may fail or fetch from elsewhere."""
    faults, calendar.today = [], TODAY
    listeners = {
        "weberror": lambda fault: faults.append(fault.error),
        "console": lambda line: "Content Security Policy" in line.text and faults.append(line.text),
    }
    for event, listener in listeners.items():
        kept_page.context.on(event, listener)

    def opened(storage=None, size=(1000, 640), motion="reduce", has_clock=False):
        page = kept_page
        if has_clock:  # It cannot be taken out of a profile again.
            page = browser.new_context().new_page()
            page.context.on("weberror", listeners["weberror"])
            page.clock.install()
        page.goto(f"{url}icon.svg")
        page.context.clear_cookies()
        page.evaluate(_STORE, storage or {})
        page.emulate_media(reduced_motion=motion)
        table = Table(page, url)
        table.resize(size)
        return table

    yield opened
    for event, listener in listeners.items():
        kept_page.context.remove_listener(event, listener)
    kept_page.unroute_all(behavior="ignoreErrors")
    for context in browser.contexts:
        for extra in context.pages[1:] if context is kept_page.context else [context]:
            extra.close()
    assert faults == []


@pytest.fixture
def sit(blank):
    """Opens the table on a saved game."""

    def seated(rules=CASTLE, number=7, moves=(), storage=None, **device):
        table = blank(saved(rules, number, moves) | (storage or {}), **device)
        table.open(rules, number)
        table.expect_moves(len(moves))
        return table

    return seated
