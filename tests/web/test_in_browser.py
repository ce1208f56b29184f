import datetime as dt
import json
import subprocess
import sys
from dataclasses import replace

import castle
from castle.web import in_browser, table
from web.asked import WIDE_CIRCLE, of_every_kind, served

DAY = dt.date(2027, 1, 1)


def ask(route, body=None, won=(), is_stopped=lambda: False, **query):
    question = {"route": route, "query": query, "body": body, "today": str(DAY), "won": won}
    return json.loads(in_browser.answer(json.dumps(question), is_stopped))


def test_it_answers_as_the_server_does(client):
    statuses = set()
    for route, body in of_every_kind():
        reply = ask(route, body)
        assert reply == served(client, route, body), (route, body)
        statuses.add(reply["status"])
    assert statuses == {200, 400}


def test_it_needs_no_library():
    code = "import sys, castle.web.in_browser; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    barred = {"fastapi", "pydantic", "anyio", "rich", "tqdm", "charset_normalizer", "sqlite3"}
    assert "castle.web.table" in loaded
    assert barred.isdisjoint(loaded)


def test_a_stopped_search_has_no_answer_and_leaves_none_behind():
    assert ask("daily", game="bakers-game", is_stopped=lambda: True) is None
    board = castle.daily("bakers-game", DAY).board
    assert ask("daily", game="bakers-game")["answer"]["number"] == str(board.number)


def test_a_daily_win_is_replayed_and_adds_to_the_streak_that_the_page_keeps():
    won = [{"game": "golf", "date": "2026-12-31"}]
    moves = list(map(str, castle.daily("citadel", DAY).moves))
    win = {"game": "citadel", "date": str(DAY), "moves": moves}
    assert ask("daily", win | {"moves": moves[:-1]}, won)["status"] == 400
    answer = ask("daily", win, won)["answer"]
    assert (answer["won"], answer["streak"]) == (True, 2)
    assert ask("wins", won=won)["answer"]["wins"] == {"2026-12-31": ["golf"]}


def test_a_refusal_names_no_command():
    refusals = [ask("deal", {"rules": name})["answer"]["detail"] for name in ("nope", "spyder")]
    assert refusals == ["unknown game 'nope'", "unknown game 'spyder'; did you mean spider?"]


def test_the_search_for_a_winnable_deal_ends_in_time(monkeypatch):
    assert table.DEALING_LIMITS.seconds == 30
    monkeypatch.setattr(table, "DEALING_LIMITS", replace(table.DEALING_LIMITS, seconds=0.05))
    reply = ask("deal", {"rules": "klondike runs=none", "difficulty": "easy"})
    assert (reply["status"], reply["answer"]["detail"][-6:]) == (503, "0.05 s")


def test_a_move_does_not_wait_for_a_wide_circle_to_be_followed():
    position = ask("read", {"rules": "spider suits=2", "text": WIDE_CIRCLE})["answer"]
    assert ask("board", position)["answer"]["is_dead_end"] is None
    move = str(castle.parse(WIDE_CIRCLE, position["rules"]).legal_moves()[0])
    [step] = ask("play", position | {"move": move})["answer"]["steps"]
    assert step["board"]["is_dead_end"] is None
    assert ask("dead_end", position)["answer"] == {"is_dead_end": True}
    looks = []
    assert ask("dead_end", position, is_stopped=lambda: not looks.append(1)) is None
    assert len(looks) == 2  # The search's, and then the host's.
