import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from argon2 import PasswordHasher

from castle.web import database
from castle.web.accounts import SIGN_IN_SECONDS, Accounts
from castle.web.players import COOKIE, FREE_TRIES_A_NAME

OURS = f"{COOKIE}-8052"
ANN = {"name": "Ann", "password": "correct horse"}


def name(client):
    return client.get("/api/player").json()["name"]


def test_the_cookie_is_guarded_and_no_secret_is_stored(client, tmp_path):
    response = client.post("/api/sign-up", json=ANN)
    cookie = response.headers["Set-Cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=strict" in cookie
    stored = (tmp_path / "accounts.sqlite3").read_bytes()
    assert b"$argon2id$" in stored
    assert ANN["password"].encode() not in stored
    assert response.cookies[OURS].encode() not in stored


@pytest.mark.parametrize("cookie", [OURS, COOKIE])  # Releases named no port.
def test_signing_out_revokes_the_cookie(client, start, cookie):
    token = client.post("/api/sign-up", json=ANN).cookies[OURS]
    copy = start()
    copy.cookies.set(cookie, token)
    assert name(copy) == "Ann"
    copy.post("/api/sign-out")
    assert name(copy) is name(client) is None


def test_a_sign_in_expires(client, monkeypatch):
    token = client.post("/api/sign-up", json=ANN).cookies[OURS]
    later = time.time() + SIGN_IN_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    response = client.get("/api/player", headers={"Cookie": f"{OURS}={token}"})
    assert response.json()["name"] is None


def test_a_name_is_one_account_however_it_is_typed(client, start):
    client.post("/api/sign-up", json=ANN | {"name": "Zo\u00eb"})
    assert client.post("/api/sign-up", json=ANN | {"name": " zoe\u0308 "}).status_code == 409
    assert (
        start().post("/api/sign-in", json=ANN | {"name": "ZO\u00cb"}).json()["name"] == "Zo\u00eb"
    )


@pytest.mark.parametrize(
    "change",
    [
        {"name": " "},
        {"name": "\u200d"},
        {"name": "a" * 33},
        {"name": "a\0b"},
        {"name": "\u202eb"},
        {"password": "short"},
    ],
)
def test_unusable_names_and_passwords_are_refused(client, change):
    assert client.post("/api/sign-up", json=ANN | change).status_code == 400
    assert name(client) is None


def test_repeated_failures_are_slowed_even_for_the_right_password(client):
    client.post("/api/sign-up", json=ANN)
    for _ in range(FREE_TRIES_A_NAME):
        assert client.post("/api/sign-in", json=ANN | {"password": "guess"}).status_code == 401
    slowed = client.post("/api/sign-in", json=ANN | {"name": "ANN"})
    assert (slowed.status_code, int(slowed.headers["Retry-After"]) > 0) == (429, True)
    assert client.post("/api/sign-in", json=ANN | {"name": "Bob"}).status_code == 401


@pytest.mark.parametrize(
    "text", ["\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\U0001f469\u200d\U0001f680"]
)
def test_a_name_may_hold_a_joiner_which_makes_it_no_other_name(client, text):
    assert client.post("/api/sign-up", json=ANN | {"name": text}).json()["name"] == text
    assert client.post("/api/sign-up", json=ANN | {"name": text + "\u200d"}).status_code == 409


def test_a_password_is_hashed_anew_when_the_parameters_have_changed(client, tmp_path):
    client.post("/api/sign-up", json=ANN)
    weak = PasswordHasher(time_cost=1, memory_cost=64).hash(ANN["password"])
    with closing(sqlite3.connect(tmp_path / "accounts.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE players SET password_hash = ?", (weak,))
        assert client.post("/api/sign-in", json=ANN).status_code == 200
        [(hashed,)] = db.execute("SELECT password_hash FROM players")
    assert not PasswordHasher().check_needs_rehash(hashed)
    assert PasswordHasher().verify(hashed, ANN["password"])


def test_a_locked_accounts_file_holds_up_no_play(client, tmp_path, monkeypatch):
    client.post("/api/sign-up", json=ANN)
    monkeypatch.setattr(database, "WAIT", 60)
    arrived, apart = threading.Semaphore(0), Accounts.apart
    monkeypatch.setattr(Accounts, "apart", lambda *args: arrived.release() or apart(*args))
    crowd = 45  # More than the threads that serve everything else.
    with (
        ThreadPoolExecutor(crowd) as pool,
        closing(sqlite3.connect(tmp_path / "accounts.sqlite3")) as db,
    ):
        db.execute("BEGIN EXCLUSIVE")
        waiting = [pool.submit(name, client) for _ in range(crowd)]
        assert all(arrived.acquire(timeout=30) for _ in waiting)
        assert client.post("/api/board", json={"rules": "citadel", "number": "7"}).is_success
        assert client.get("/").is_success
        assert not any(each.done() for each in waiting)
    assert {each.result() for each in waiting} == {"Ann"}


@pytest.mark.parametrize("folder", ["released", "released/a9aac02"])
def test_released_accounts_open_whole(start, tmp_path, folder):
    released = Path(__file__).parents[1] / "data" / folder / "accounts.sqlite3"
    shutil.copyfile(released, tmp_path / "accounts.sqlite3")
    client = start()
    client.post("/api/sign-in", json={"name": "example", "password": "an example password"})
    listed = client.get("/api/wins").json()
    assert (listed["name"], list(listed["wins"].values())) == ("Example", [["citadel"]])
