import datetime as dt
import gzip
import re

import pytest
from playwright.sync_api import expect

import castle
from castle.model.deals import RANDOM_NUMBERS
from web.asked import about, of_every_kind, served
from web.browser.site.hosting import SITE, send
from web.browser.table import TODAY, Table
from web.wins import along_a_win, won_deal

HARD = {"rules": "forty-thieves", "number": "pysol:5000002"}  # Its hint takes many seconds.


def show_a_win(table):
    table.button("Show me").click()
    table.page.get_by_label("Speed").select_option("fast")
    expect(table.won).to_be_visible()


def test_the_site_is_at_most_ten_megabytes_gzipped():
    sizes = [len(gzip.compress(file.read_bytes(), 6)) for file in SITE.rglob("*") if file.is_file()]
    assert 5e6 < sum(sizes) <= 10e6


@pytest.mark.parametrize("rules", ["citadel", "klondike", "yukon", "tripeaks"])
def test_a_game_of_each_engine_is_dealt_hinted_and_won(table, host, rules):
    table.page.goto(table.url)
    table.page.locator(f"button[value={rules}]").click()
    expect(table.header).to_contain_text(f"{castle.Rules.named(rules).title} 0 moves")
    table.button("Hint").click()
    expect(table.notice).to_contain_text("It can be won. Hint: ")
    show_a_win(table)
    assert [path for path, status in host.log if status >= 400] == []


def test_every_answer_is_the_servers(table, client):
    table.open("citadel", 7)
    games = [rules.name for rules in castle.Rules.presets()]
    for route, body in [*of_every_kind(), *(each for game in games for each in about(game))]:
        assert send(table.page, route, body) == served(client, route, body), (route, body)


def test_each_kind_of_new_deal_is_dealt(table):
    table.open("citadel", 7)
    table.expect_moves(0)
    for rules in ("spider suits=1", "freecell cells=5"):  # One has listed levels, and one none.
        for kind in ({}, {"winnable": True}, {"difficulty": "easy"}):
            reply = send(table.page, "deal", {"rules": rules} | kind)
            assert reply["status"] == 200, (rules, kind)
            assert int(reply["answer"]["number"].removeprefix("pysol:")) in RANDOM_NUMBERS


def test_every_daily_board_is_the_native_one(table):
    table.page.clock.set_fixed_time(dt.datetime(2031, 2, 3, 23, tzinfo=dt.UTC))
    table.open("citadel", 7)
    for rules in castle.Rules.presets():
        found = castle.daily(rules, dt.date(2031, 2, 3))
        win = {"game": rules.name, "date": "2031-02-03", "moves": list(map(str, found.moves))}
        answer = send(table.page, "daily", win)["answer"]
        assert (answer["won"], answer["number"]) == (
            True,
            str(found.board.number or "daily:2031-02-03"),
        )


def test_a_typed_board_is_solved_and_its_link_opens_in_firefox(table, firefox_page):
    page, board = table.page, along_a_win("freecell")[-2]
    page.goto(table.url)
    table.button("Solve my board").click()
    page.get_by_label("The cards").fill(str(board))
    expect(page.locator("#own-status")).to_have_text("Ready: FreeCell.")
    table.button("Solve").click()
    expect(table.notice).to_contain_text("It can be won. Hint: ")
    other = Table(firefox_page, table.url)
    firefox_page.goto(page.url)
    other.expect_moves(0)
    other.expect_board(board)
    show_a_win(other)


def test_daily_wins_and_the_streak_are_kept_in_the_browser(table):
    page = table.page
    for streak, day in enumerate([TODAY, TODAY + dt.timedelta(1)], 1):
        page.clock.set_fixed_time(dt.datetime.combine(day, dt.time(12), dt.UTC))
        table.open("tripeaks", 7)
        table.expect_moves(0)
        page.locator("#daily").click()
        expect(page.locator("#daily-dialog")).not_to_contain_text("Sign", use_inner_text=True)
        table.button("Play").click()
        expect(table.header).to_contain_text(f"Daily {day}")
        show_a_win(table)
        expect(table.won).to_contain_text(f"Daily win recorded. Your streak: {streak} day")
    table.open("citadel", 7)
    expect(page.locator("#streak")).to_have_text("2")


@pytest.mark.parametrize("in_firefox", [False, True])
@pytest.mark.parametrize("how", ["Cancel", "Stop", "a move"])
def test_a_long_search_is_stopped(table, request, how, in_firefox):
    if in_firefox:
        table = Table(request.getfixturevalue("firefox_page"), table.url)
    # The search must have ended, not merely be out of sight.
    table.page.add_init_script("""window.Worker = class extends Worker {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => {
                if ("reply" in data) [window.reply, window.isBusy] = [data.reply, false];
            });
        }
        postMessage(message) {
            window.isBusy = true;
            window.stops = (window.stops ?? 0) + (window.reply === "null");
            super.postMessage(message);
        }
    }""")
    table.open(**HARD)
    table.expect_moves(0)
    table.button("Show me" if how == "Stop" else "Hint").click()
    expect(table.notice).to_have_text("Thinking…")
    if how == "a move":
        table.page.keyboard.press("d")
        table.expect_moves(1)
    else:
        table.button(how).click()
    table.page.wait_for_function("() => !isBusy")
    assert table.page.evaluate("stops > 0 || reply === 'null'")
    expect(table.notice).to_have_text("")


def test_a_move_goes_first_then_the_newest_search_and_all_are_answered(table):
    deal = {"rules": "spider", "number": str(won_deal("spider").board.number)}
    table.open(**deal)
    table.expect_moves(0)
    order = table.page.evaluate(
        """async deal => {
            const { post, search } = await import(new URL("js/api.js", document.baseURI));
            const order = [];
            const ask = (how, route) => how(route, deal).then(() => order.push(route));
            await Promise.all([ask(search, "par"), ask(post, "board"), ask(search, "hint")]);
            return order;
        }""",
        deal,
    )
    assert order == ["board", "hint", "par"]


def test_a_win_that_storage_refuses_does_not_keep_stopping_searches(table):
    table.page.add_init_script("""
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
        Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
            apply: (...call) => { window.asked += 1; Reflect.apply(...call); },
        });""")
    table.page.clock.set_fixed_time(dt.datetime.combine(TODAY, dt.time(12), dt.UTC))
    table.open("citadel", 7)
    table.expect_moves(0)
    moves = list(map(str, castle.daily("golf", TODAY).moves))
    table.page.evaluate("asked = 0")
    for _ in range(3):
        reply = send(table.page, "daily", {"game": "golf", "date": str(TODAY), "moves": moves})
        assert reply["answer"] == {"detail": "the browser's storage is full or forbidden"}
    assert table.page.evaluate("asked") == 1


def test_running_out_of_memory_is_unsettled_and_play_goes_on(table, host):
    [solver] = host.folder.glob("*/js/site/solver.js")
    text, count = re.subn(r"MOST_BYTES = \d+ << 20", "MOST_BYTES = 30 << 20", solver.read_text())
    solver.write_text(text)
    deal = {"rules": "spider", "number": "pysol:5000002"}
    assert (count, castle.Game(castle.deal(*deal.values())).hint().verdict) == (1, "winnable")
    table.open(**deal)
    table.expect_moves(0)
    assert send(table.page, "hint", deal)["answer"]["verdict"] == "unsettled"
    for route in ("advice", "par", "best", "review"):
        assert send(table.page, route, deal)["status"] == 200
    easy = {"rules": "citadel", "number": "7"}
    assert send(table.page, "hint", easy)["answer"]["verdict"] == "winnable"
