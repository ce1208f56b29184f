import asyncio

import pytest

from castle.web.guards import MOST_BODY_BYTES, Guards


@pytest.mark.parametrize(
    ("listening", "host", "status"),
    [
        ("127.0.0.1", "localhost:8052", 200),
        ("127.0.0.1", "[::1]:8052", 200),
        ("127.0.0.1", "other.example", 400),
        ("127.0.0.1", "localhost.other.example", 400),
        ("127.0.0.1", "localhost:1@other.example", 400),
        ("127.0.0.1", "192.0.2.1", 400),
        ("127.0.0.1", "", 400),
        ("table.example", "Table.example:8052", 200),
        ("0.0.0.0", "192.0.2.1:8052", 200),
        ("0.0.0.0", "other.example", 400),
    ],
)
def test_only_our_own_host_headers_are_answered(start, listening, host, status):
    assert start(listening).get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1:8052"}, 200),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_origins_are_refused(client, headers, status):
    response = client.post("/api/deal", json={"rules": "citadel"}, headers=headers)
    assert response.status_code == status


def test_a_link_from_another_site_opens_the_page_under_a_strict_policy(client):
    response = client.get("/?deal=7", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_large_body_is_refused(client):
    assert client.post("/api/deal", content=b" " * (MOST_BODY_BYTES + 1)).status_code == 413


def test_an_endless_chunked_body_is_refused_at_the_cap():
    received, sent = [], []

    async def receive():
        received.append(b" " * 1024)
        return {"type": "http.request", "body": received[-1], "more_body": True}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "path": "/api/deal", "headers": [(b"host", b"localhost")]}
    asyncio.run(Guards(None, "127.0.0.1")(scope, receive, send))
    assert (sent[0]["status"], len(received)) == (413, MOST_BODY_BYTES // 1024 + 1)
