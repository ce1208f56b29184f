import pytest

from castle import BadValue
from castle.web import players
from castle.web.proxy import Proxy

PUBLIC = "https://cards.example"
ANN = {"name": "Ann", "password": "correct horse"}


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("cards.example", PUBLIC, 200),
        ("127.0.0.1:8052", PUBLIC, 200),
        ("cards.example", "http://cards.example", 403),
        ("cards.example", "https://cards.example:8443", 403),
        ("other.example", PUBLIC, 400),
    ],
)
def test_the_public_host_and_origin_pass(start, host, origin, status):
    client = start(proxy=Proxy.at("https://Cards.example:443/"))
    assert client.get("/api/games", headers={"Host": host, "Origin": origin}).status_code == status


@pytest.mark.parametrize(("url", "is_secure"), [(PUBLIC, True), ("http://cards.example", False)])
def test_the_cookie_is_secure_behind_tls(start, url, is_secure):
    cookie = start(proxy=Proxy.at(url)).post("/api/sign-up", json=ANN).headers["Set-Cookie"]
    assert ("; Secure" in cookie) is is_secure


@pytest.mark.parametrize(
    ("proxy", "peer", "is_believed"),
    [
        (Proxy.at(PUBLIC), "127.0.0.1", True),
        (Proxy.at(PUBLIC), "192.0.2.9", False),
        (Proxy.at(PUBLIC, ["192.0.2.0/24"]), "192.0.2.9", True),
        (None, "127.0.0.1", False),
    ],
)
def test_only_a_trusted_proxy_names_the_address(start, monkeypatch, proxy, peer, is_believed):
    monkeypatch.setattr(players, "FREE_TRIES_AN_ADDRESS", 1)
    client = start(proxy=proxy, peer=peer)

    def is_slowed(forwarded):
        body, headers = ANN | {"password": ""}, {"X-Forwarded-For": forwarded}
        return client.post("/api/sign-up", json=body, headers=headers).status_code == 429

    assert not is_slowed("198.51.100.1")
    assert is_slowed("198.51.100.7, 198.51.100.1")  # The first is the client's own claim.
    assert is_slowed("198.51.100.1:50123")  # Some proxies add the port, which is new each time.
    assert is_slowed("198.51.100.2") is not is_believed


@pytest.mark.parametrize(
    "url", ["", "cards.example", "ftp://a", "https://", "https://a:x", "https://u@a", "https://a b"]
)
def test_a_bad_public_url_is_refused(url):
    with pytest.raises(BadValue, match="cannot be the public URL"):
        Proxy.at(url)
