import time

import pytest

from castle.web.accounts import SIGN_IN_SECONDS
from castle.web.players import COOKIE, FREE_TRIES_A_NAME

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
    assert response.cookies[COOKIE].encode() not in stored


def test_signing_out_revokes_the_cookie(client, start):
    token = client.post("/api/sign-up", json=ANN).cookies[COOKIE]
    copy = start()
    copy.cookies.set(COOKIE, token)
    assert name(copy) == "Ann"
    client.post("/api/sign-out")
    assert name(copy) is name(client) is None


def test_a_sign_in_expires(client, monkeypatch):
    token = client.post("/api/sign-up", json=ANN).cookies[COOKIE]
    later = time.time() + SIGN_IN_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    response = client.get("/api/player", headers={"Cookie": f"{COOKIE}={token}"})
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
