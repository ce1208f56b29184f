"""The real `castle play` behind a real TLS proxy, with the lines that docs/table.md gives."""

import datetime as dt
import json
import re
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

import castle
from castle.web.players import FREE_TRIES_AN_ADDRESS
from web.browser.table import CASTLE, Table, after, saved

MANUAL = (Path(__file__).parents[3] / "docs" / "table.md").read_text("utf-8")
LOCATION = re.search("```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
NAME = "cards.localhost"  # Browsers take it for this machine, and the table does not.
CERTIFY = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
    f"-days 1 -subj /CN={NAME} -addext subjectAltName=DNS:{NAME},IP:127.0.0.1"
)
CONFIG = """daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {
        listen 127.0.0.1:PORT ssl;
        ssl_certificate cert.pem; ssl_certificate_key key.pem;
        LOCATION
    }
}"""
under_a_path = pytest.mark.parametrize("site", ["/cards/"], indirect=True)


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def until(found, seconds=30):
    end = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return value


@pytest.fixture(scope="module")
def site(request, tmp_path_factory, nginx, openssl):
    path, folder = request.param, tmp_path_factory.mktemp("nginx")
    subprocess.run([openssl, *CERTIFY.split()], cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://{NAME}:{port}{path}"
    play = [sys.executable, "-m", "castle", "play", "--no-browser", "--public-url", url]
    with running(*play, "--port", "0", "--data", folder) as server:
        local = re.search(r"by a proxy to (\S+)", server.stdout.readline())[1]
        location = LOCATION.replace("/cards/", path).replace("http://127.0.0.1:8052/", local)
        config = CONFIG.replace("PORT", str(port)).replace("LOCATION", location)
        (folder / "nginx.conf").write_text(config)
        with running(nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"):
            until((folder / "nginx.pid").exists)  # It listens before it writes this.
            yield SimpleNamespace(url=url, path=path, port=port, folder=folder, pid=server.pid)


@pytest.fixture
def table(browser, site):
    """No request may fail, or stray from the table's path."""
    faults = []

    def check(answer):
        if answer.status >= 400 or not answer.url.startswith(site.url):
            faults.append(answer)

    with browser.new_context(ignore_https_errors=True, reduced_motion="reduce") as context:
        context.on("response", check)
        context.on("weberror", lambda fault: faults.append(fault.error))
        yield Table(context.new_page(), site.url)
    assert faults == []


def resume(table, save, played):
    """Opens a saved game so many moves in. Redo plays the rest."""
    [(key, game)] = save.items()
    stored = [key, json.dumps(game | {"played": played})]
    table.page.evaluate("([key, game]) => localStorage.setItem(key, game)", stored)
    table.page.reload()
    table.expect_moves(played)


@pytest.mark.parametrize("site", ["/cards/", "/"], indirect=True)
def test_a_visitor_plays_signs_up_and_wins_the_daily(table, site):
    table.open(CASTLE, 7)
    table.click("2H")
    table.expect_board(after(CASTLE, 7, ["2H 1-F"]))
    table.button("Hint").click()
    expect(table.notice).to_contain_text("It can be won. Hint: ")

    table.sign("Sign up", "Ann")
    [cookie] = table.page.context.cookies()
    assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, f"{site.path}api")
    table.button("Play").click()
    expect(table.page).to_have_url(re.compile(f"^{re.escape(site.url)}.*daily="))
    date = re.search(r"daily=([\d-]+)", table.page.url)[1]
    daily = castle.daily(CASTLE, dt.date.fromisoformat(date))
    save = saved(CASTLE, daily.board.number, daily.moves, {"date": date, "player": "Ann"})
    resume(table, save, len(daily.moves) - 1)
    table.button("Redo").click()
    expect(table.won).to_contain_text("Daily win recorded. Your streak: 1 day.")
    table.sign_out()
    assert table.page.context.cookies() == []


@under_a_path
def test_cancel_reaches_the_search(table, site):
    table.open("spider", 2000001)
    table.expect_moves(0)
    resume(table, saved("spider", 2000001, ["draw"] * 4), 4)
    table.button("Hint").click()
    server, began = psutil.Process(site.pid), {}

    def is_searching(worker):
        """It lowers its priority once it has started, and a busy machine then gives it little."""
        if worker.nice() == server.nice():
            return False
        spent = worker.cpu_times().user
        return spent > began.setdefault(worker, spent) + 0.03

    [worker] = until(lambda: list(filter(is_searching, server.children())))
    table.button("Cancel").click()
    # A worker whose search ends is kept for the next, so only a cancel ends this one.
    until(lambda: not worker.is_running(), seconds=10)


@pytest.mark.skipif(sys.platform != "linux", reason="needs more than one loopback address")
@under_a_path
def test_the_throttle_knows_visitors_by_their_own_addresses(site):
    trust = ssl.create_default_context(cafile=site.folder / "cert.pem")

    def sign_in(address, number):
        source = {"source_address": (address, 0), "context": trust}
        body = json.dumps({"name": f"Nobody {number}", "password": "wrong horse"})
        headers = {"Content-Type": "application/json", "X-Forwarded-For": f"192.0.2.{number}"}
        with closing(HTTPSConnection("127.0.0.1", site.port, **source)) as visitor:
            visitor.request("POST", f"{site.path}api/sign-in", body, headers)
            return visitor.getresponse().status

    free = FREE_TRIES_AN_ADDRESS
    assert [sign_in("127.0.0.2", number) for number in range(free)] == [401] * free
    assert any(sign_in("127.0.0.2", free + more) == 429 for more in range(3))  # The wait is short.
    assert sign_in("127.0.0.3", 0) == 401
