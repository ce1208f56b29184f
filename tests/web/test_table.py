import re

import pytest

import castle
from castle.model.rules import PRESETS
from castle.web.bodies import MOST_MOVES

SEVEN = {"rules": "beleaguered-castle", "number": "7"}


def test_every_game_is_offered_and_deals_a_winnable_board(client):
    games = [game["rules"] for game in client.get("/api/games").json()["games"]]
    assert games == list(PRESETS)[:5]
    for rules in games:
        number = client.post("/api/deal", json={"rules": rules, "winnable": True}).json()["number"]
        solution = client.post("/api/solution", json={"rules": rules, "number": number}).json()
        castle.verify(castle.deal(rules, number), solution["moves"])


def test_a_deal_number_too_large_for_javascript_stays_exact(client):
    body = {"rules": "Beetle draw=3", "number": str(10**20 - 1), "winnable": True}
    deal = client.post("/api/deal", json=body).json()
    assert (deal["rules"], deal["number"]) == ("beetle draw=3", "9" * 20)


def test_face_down_cards_are_not_sent(client):
    body = {"rules": "beetle", "number": "7", "move": "draw"}
    sent = set(re.findall(r"\b[2-9ATJQK][CDHS]\b", client.post("/api/play", json=body).text))
    board = castle.deal("beetle", 7)
    assert sent == {board.stock[0], *(row[-1] for row in board.rows)}


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"move": "8D 1-F"}, 400, "8D 1-F: "),
        ({"moves": ["2H 1-F", "2H 1-F"], "click": "4D"}, 400, "move 2, 2H 1-F"),
        ({"click": "ZZ"}, 400, "not a card"),
        ({}, 400, "either"),
        ({"number": "0", "click": "2H"}, 400, "outside"),
        ({"rules": "spider", "click": "2H"}, 400, "unknown game"),
        ({"number": 7}, 422, "number"),
        ({"rows": []}, 422, "rows"),
        ({"moves": ["draw"] * (MOST_MOVES + 1)}, 422, "at most 5000"),
    ],
)
def test_nothing_from_the_page_is_trusted(client, change, status, cause):
    response = client.post("/api/play", json=SEVEN | change)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff", b"[" * 30_000, b'{"rules": "\\ud800"}', b'{"\\ud800": NaN}']
)
def test_a_malformed_body_is_refused(client, body):
    response = client.post("/api/deal", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)


def test_a_game_cannot_grow_past_what_could_be_sent_back(client):
    moves = ["5S 8-4", *(["5S 4-7", "5S 7-4"] * MOST_MOVES)][:MOST_MOVES]
    assert client.post("/api/board", json=SEVEN | {"moves": moves}).status_code == 200
    response = client.post("/api/play", json=SEVEN | {"moves": moves, "click": "2H"})
    assert "at most 5,000 moves" in response.json()["detail"]


def test_hints_follow_one_plan_from_request_to_request(client):
    plan = client.post("/api/solution", json=SEVEN).json()["moves"]
    for count, move in enumerate(plan[:20]):
        hint = client.post("/api/hint", json=SEVEN | {"moves": plan[:count]}).json()
        assert (hint["verdict"], hint["move"]["text"]) == ("winnable", move)


def test_a_lost_position_is_told_how_far_to_go_back(client):
    stuck = SEVEN | {"number": "6", "moves": ["6C 7-2"]}
    assert client.post("/api/hint", json=stuck).json() == {"verdict": "lost", "move": None}
    assert client.post("/api/rewind", json=stuck).json() == {"moves_kept": 0}
    lost_deal = {"rules": "beetle", "number": "100001", "moves": ["draw"]}
    assert client.post("/api/rewind", json=lost_deal).json() == {"moves_kept": None}
