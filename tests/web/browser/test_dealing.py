from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

import castle
from web.browser.table import after, up_to_auto_complete

CASTLE = "beleaguered-castle"


def test_a_reload_keeps_the_game_and_what_can_be_redone(sit):
    table = sit()
    table.click("2H")
    table.click("4D")
    table.button("Undo").click()
    table.expect_board(after(CASTLE, 7, ["2H 1-F"]))
    table.page.reload()
    table.expect_moves(1)
    table.button("Redo").click()
    table.expect_board(after(CASTLE, 7, ["2H 1-F", "4D 2-8"]))


def test_back_returns_to_the_game_that_a_new_deal_replaced(sit):
    table = sit(moves=["2H 1-F"])
    table.button("New deal").click()
    table.expect_moves(0)
    table.page.go_back()
    table.expect_moves(1)
    table.expect_board(after(CASTLE, 7, ["2H 1-F"]))


def test_a_chosen_game_and_number_are_shared_by_link(sit):
    table, number = sit(), 10**20 - 1
    page, board = table.page, castle.deal("beetle draw=3", number)
    table.button("Deal options").click()
    table.button("Choose a game or deal…").click()
    page.get_by_role("combobox", name="Game").select_option("beetle")
    page.get_by_role("combobox", name="Draw").select_option("3")
    page.get_by_label("Deal number").fill("seven")
    table.button("Deal").click()
    expect(page.get_by_role("alert")).to_contain_text("not a deal number")
    page.get_by_label("Deal number").fill(str(number))
    table.button("Deal").click()
    table.expect_board(board)
    table.button("Deal options").click()
    table.button("Share this deal…").click()

    friend = sit()
    friend.page.goto(page.get_by_label("Link").input_value())
    expect(friend.page.locator("header")).to_contain_text(f"Deal {number} · draw 3")
    friend.expect_board(board)


def test_new_deals_are_winnable_until_the_switch_is_off(sit):
    table = sit("beetle draw=3", 7)
    table.button("New deal").click()
    expect(table.page.locator("header")).not_to_contain_text("Deal 7 ·")
    [number] = parse_qs(urlsplit(table.page.url).query)["deal"]
    assert castle.solve(castle.deal("beetle draw=3", number)).verdict == "winnable"
    table.button("Deal options").click()
    table.page.get_by_role("checkbox", name="Winnable").uncheck()
    with table.page.expect_request("**/api/deal") as request:
        table.button("New deal").click()
    assert request.value.post_data_json["winnable"] is False


def test_a_bad_link_or_a_damaged_save_still_leaves_a_game_to_play(sit, url):
    table = sit(moves=["2H 1-F"])
    table.page.goto(f"{url}?game=spider")
    expect(table.notice).to_contain_text("Unknown game 'spider'")
    table.expect_moves(1)
    table.page.evaluate(
        "k => localStorage[k] = localStorage[k].replace('2H', 'KH')", "castle.games.1"
    )
    table.page.reload()
    expect(table.notice).to_contain_text("not in row 1")
    table.expect_board(castle.deal(CASTLE, 7))


def test_a_player_signs_up_wins_the_daily_and_keeps_a_name_that_looks_like_markup(sit):
    daily = castle.deal("citadel", 814221624473)
    begun = up_to_auto_complete(daily)[:-5]  # The browser already holds most of this game.
    table, name = sit("citadel", daily.number, begun), "<b>Ann</b> & <img src=x>"
    page = table.page
    table.button("New deal").click()
    table.expect_moves(0)
    table.button("Daily").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("correct horse")
    table.button("Sign in").click()
    expect(page.get_by_role("alert")).to_have_text("Wrong name or password.")
    table.button("Sign up").click()
    expect(page.locator("#player-name")).to_have_text(name)
    table.button("Play").click()
    expect(page.locator("header")).to_contain_text("Daily 2027-01-01")
    page.reload()
    table.expect_moves(len(begun))
    table.expect_board(after("citadel", daily.number, begun))
    table.win_by_hints()
    expect(page.locator("#won")).to_contain_text("Daily win recorded. Your streak: 1 day.")
    table.button("Daily, streak of 1 day").click()
    table.button("Sign out").click()
    table.button("Daily").click()
    expect(table.button("Sign up")).to_be_visible()
