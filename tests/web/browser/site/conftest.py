import pytest
from playwright.sync_api import expect

from web.browser.site.hosting import hosting
from web.browser.table import Table


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path) as server:
        yield server


@pytest.fixture
def table(browser, host):
    """An empty browser. No script may fail, and nothing is fetched from elsewhere."""
    expect.set_options(timeout=30_000)
    faults, asked = [], []
    with browser.new_context(reduced_motion="reduce") as context:
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        context.on("console", lambda line: "Security" in line.text and faults.append(line.text))
        yield Table(context.new_page(), host.url)
    origin = host.url[: host.url.index("/", 8) + 1]
    assert (faults, [url for url in asked if not url.startswith(origin)]) == ([], [])
