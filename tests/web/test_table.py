import json
import re
from itertools import chain

import pytest

import castle
from castle.model import referee
from castle.model.rules import PRESETS
from castle.web import advice
from castle.web.bodies import MOST_MOVES
from castle.web.piles import grips, piles_of, remembered, shown, unseen_in
from castle.web.refusals import why_it_stays
from web.wins import along_a_win, won_deal

SEVEN = {"rules": "beleaguered-castle", "number": "7"}


def test_every_game_is_offered_and_has_a_pile_for_each_slot(client):
    games = [game["rules"] for game in client.get("/api/games").json()["games"]]
    assert games == list(PRESETS)
    for rules in games:
        deal = client.post("/api/deal", json={"rules": rules, "number": "1"}).json()
        board = client.post("/api/board", json={"rules": rules, "number": "1"}).json()
        assert [slot["id"] for slot in deal["slots"]] == list(board["piles"])


@pytest.mark.parametrize("rules", ["citadel", "klondike", "freecell", "spider suits=1", "golf"])
def test_a_winnable_deal_is_won_by_its_solution(client, rules):
    number = client.post("/api/deal", json={"rules": rules, "winnable": True}).json()["number"]
    solution = client.post("/api/solution", json={"rules": rules, "number": number}).json()
    castle.verify(castle.deal(rules, number), solution["moves"])


def test_a_game_offers_the_variations_that_its_rules_allow(client):
    choices = {game["game"]: game["choices"] for game in client.get("/api/games").json()["games"]}
    assert {"draw", "passes", "empty_row", "worry_back"} <= set(choices["klondike"])
    assert choices["freecell"]["empty_row"] == ["king", "any", "none"]
    assert choices["forecell"]["cells"] == [4, 5, 6, 7, 8]
    assert "draw" not in choices["citadel"]
    assert choices["spider"]["suits"] == [4, 2, 1]
    assert set(choices["golf"]) == {"rows", "passes", "wrap"}


VARIED = ["citadel runs=none worry_back=true", "yukon suits=2", "flower-garden suits=1"]


WORDS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
NUMBERS = WORDS.split()
NUMBER = f"({'|'.join(NUMBERS)}|none|\\d+)"


def number(word):
    return int(word) if word.isdigit() else NUMBERS.index(word.replace("none", "no"))


def check_reason(reason, board, card, pile, above):
    """Each thing that it says is so on the board."""
    others = [row for at, row in enumerate(board.rows, 1) if at != pile.slot.place]
    run, empty = pile.cards[len(pile.cards) - above - 1 :], board.rows.count(())
    assert len(reason.split()) > 2
    assert not re.search("is not in (row|cell|the)|no such copy|None", reason)
    assert reason.count("a run of") <= 1
    assert reason.count("it needs a card") <= 1
    if said := re.search(f"a run of {NUMBER}", reason):
        assert number(said[1]) == len(run)
        assert referee.is_run(board.rules, run)
    if said := re.search(f"needs {NUMBER} empty.* there (?:is|are) {NUMBER}", reason):
        assert number(said[1]) > number(said[2]) == empty
    if said := re.search(f"and {NUMBER} (other )?empty row", reason):
        assert number(said[1]) + bool(said[2]) == empty
    if said := re.search(f"{NUMBER} free cell", reason):
        assert number(said[1]) == board.cells.count(None)
    if said := re.search(f"only {NUMBER} cards? moves?", reason):
        assert number(said[1]) < len(run)
    if said := re.search("no (other )?row ends in ([^,]+)", reason):
        ends = {row[-1].words.split()[0] for row in (others if said[1] else board.rows) if row}
        assert ends.isdisjoint(said[2].split())
    for under in re.findall(r"cannot go on (\w\w)", reason) if not board.rules.takes else ():
        assert not referee.builds_on(board.rules, card, castle.Card(under))
    if reason.endswith("are not a run"):
        assert not referee.is_run(board.rules, run)
    assert "no row is empty" not in reason or not empty
    assert "no cell is free" not in reason or None not in board.cells


@pytest.mark.parametrize("rules", [*PRESETS, *VARIED])
def test_every_move_has_a_card_to_hold_and_every_other_card_a_true_reason(rules):
    for board in along_a_win(rules):
        piles, held = piles_of(board), set()
        for move in board.legal_moves():
            own = {grip[:2] for grip in grips(board, piles, move)}
            cards = {shown(piles[name])[depth] for name, depth in own}
            assert cards == {move.card, move.partner} - {None}
            held |= own
        for name, pile in piles.items():
            cards = shown(pile)
            for depth, card in enumerate(cards):
                above = len(cards) - 1 - depth
                is_in_reach = pile.slot.area in ("rows", "reserve") or not above
                if card and is_in_reach and (name, depth) not in held:
                    check_reason(why_it_stays(board, card, pile, above), board, card, pile, above)


@pytest.mark.parametrize("rules", ["klondike", "spider", "canfield", "tripeaks", "pyramid"])
def test_cards_that_were_seen_before_going_back_are_remembered_and_no_others(rules):
    game, found = castle.Game((start := won_deal(rules)).board), set()
    unseen = unseen_in(game.view)
    assert remembered(game, unseen) == game.view
    for move in start.moves[:12]:
        game.play(move)
        found |= cards_in(game.view)
        unseen = {name: min(n, unseen_in(game.view).get(name, 0)) for name, n in unseen.items()}
    game.restart()
    view = remembered(game, unseen)
    assert cards_in(view) == found | cards_in(game.view) > cards_in(game.view)
    assert sum(unseen_in(view).values()) == sum(unseen.values())


def cards_in(view):
    return {*view.stock, *view.waste, *view.reserve, *chain(*view.rows)}


def test_a_won_game_takes_no_move(client):
    found = won_deal("klondike")
    body = {"rules": "klondike", "number": str(found.board.number), "click": "KS"}
    answer = client.post("/api/play", json=body | {"moves": list(map(str, found.moves))})
    assert (answer.status_code, "is won" in answer.json()["detail"]) == (400, True)


@pytest.mark.parametrize("rules", ["spider", "canfield", "tripeaks", "pyramid", "yukon"])
def test_no_game_sends_a_card_that_is_out_of_sight(client, rules):
    sent = client.post("/api/board", json={"rules": rules, "number": "7"}).text
    in_sight = cards_in(castle.deal(rules, 7).view())
    home = set(re.findall(r"[2-9ATJQK][CDHS]", str(json.loads(sent)["foundations"])))
    assert set(re.findall(r"\b[2-9ATJQK][CDHS]\b", sent)) == in_sight - {None} | home


@pytest.mark.parametrize("rules", ["spider", "canfield", "tripeaks"])
def test_advice_is_given_in_games_of_each_kind(client, rules):
    advice = client.post("/api/advice", json={"rules": rules, "number": "7"}).json()
    assert (advice["verdict"], bool(advice["move"])) == ("unsettled", True)


def test_a_lost_deal_is_reviewed_with_a_reason(client):
    review = client.post("/api/review", json={"rules": "fortress", "number": "100001"}).json()
    assert (review["deal_verdict"], "lies under" in review["reason"]) == ("lost", True)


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
        ({"rules": "spyder", "click": "2H"}, 400, "unknown game"),
        ({"number": 7}, 422, "number"),
        ({"rows": []}, 422, "rows"),
        ({"moves": ["draw"] * (MOST_MOVES + 1)}, 422, "at most 5,000 moves"),
        ({"moves": ["2H 1-F", 7]}, 422, "move 2, which cannot be read"),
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
    hint = client.post("/api/hint", json=stuck).json()
    assert (hint["verdict"], hint["move"], "lies under" in hint["reason"]) == ("lost", None, True)
    assert client.post("/api/rewind", json=stuck).json() == {"moves_kept": 0}
    lost_deal = {"rules": "beetle", "number": "100001", "moves": ["draw"]}
    assert client.post("/api/rewind", json=lost_deal).json() == {"moves_kept": None}


def test_a_review_names_the_losing_move_or_the_lost_deal(client):
    lost = SEVEN | {"number": "6", "moves": ["6C 7-2"]}
    review = client.post("/api/review", json=lost).json()
    assert (review["moves_kept"], review["losing_move"]["text"]) == (0, "6C 7-2")
    hopeless = {"rules": "beetle", "number": "100001", "moves": ["draw"]}
    review = client.post("/api/review", json=hopeless).json()
    assert (review["deal_verdict"], review["losing_move"]) == ("lost", None)
    assert review["reason"] == castle.Game(castle.deal("beetle", 100001)).hint().reason


def test_a_deal_has_the_difficulty_asked_for(client):
    dealt = client.post("/api/deal", json={"rules": "citadel", "difficulty": "hard"})
    number = dealt.json()["number"]
    assert castle.grade(castle.deal("citadel", number)).level == "hard"
    refusal = client.post("/api/deal", json={"rules": "citadel", "difficulty": "tough"})
    assert refusal.status_code == 422
    assert "'easy', 'medium' or 'hard'" in refusal.json()["detail"]


def test_par_is_that_of_the_deal(client):
    best = castle.shortest(castle.deal("citadel", 7), advice.PAR_LIMITS)
    body = {"rules": "citadel", "number": "7", "moves": [str(best.moves[0])]}
    par = {"par": len(best.moves), "is_optimal": best.is_optimal}
    assert client.post("/api/par", json=body).json() == par
    assert client.post("/api/par", json=SEVEN | {"number": "1"}).json()["par"] is None


def test_advice_comes_from_what_the_player_has_seen(client):
    game = castle.Game(castle.deal("klondike", 7))
    moves = [str(game.play(move)) for move in ["draw"] * 8 + ["redeal"]]
    answer = client.post("/api/advice", json={"rules": "klondike", "number": "7", "moves": moves})
    expected = castle.advise(game.view)
    assert answer.json()["move"]["text"] == str(expected.move)
    assert answer.json()["chance"] == expected.chance


def test_a_player_who_does_not_peek_is_warned_of_a_loss_that_can_be_seen(client, monkeypatch):
    monkeypatch.setattr(advice, "WARNING_LIMITS", castle.Limits.HINT)
    line = "TD 7-5,2C 5-1,3C 4-6,9S 3-5,TH 3-2,6C 7-1,3S 2-3,9S 5-3,5H 5-1,9C 3-1,9D 2-5,AD 2-F"
    line += ",4H 3-2"
    body = {"rules": "yukon", "number": "9", "unseen": {"3": 2, "4": 3, "5": 4, "6": 5, "7": 6}}
    for moves, loses in [(line.split(","), True), (line.split(",")[:-1], False)]:
        assert client.post("/api/warning", json=body | {"moves": moves}).json()["loses"] is loses


def test_only_the_move_that_throws_a_win_away_is_warned_of(client, monkeypatch):
    def loses(rules, number, *moves):
        body = {"rules": rules, "number": str(number), "moves": moves}
        return client.post("/api/warning", json=body).json()["loses"]

    monkeypatch.setattr(advice, "WARNING_LIMITS", castle.Limits.HINT)
    assert loses("beleaguered-castle", 6, "6C 7-2") is True
    assert loses("beleaguered-castle", 7, "2H 1-F") is False
    assert loses("beetle", 100001, "draw") is False
    assert client.post("/api/warning", json=SEVEN).status_code == 400
    monkeypatch.setattr(advice, "WARNING_LIMITS", castle.Limits(nodes=0))
    assert loses("beleaguered-castle", 7, "2H 1-F") is None
