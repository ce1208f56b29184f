from playwright.sync_api import expect

import castle
from web.browser.table import up_to_auto_complete

CASTLE = "beleaguered-castle"


def test_a_game_is_won_through_hints(sit):
    table = sit()
    table.button("Hint").click()
    expect(table.page.locator(".hinted").first).to_be_focused()
    expect(table.page.locator(".hint-target")).to_have_count(1)
    table.win_by_hints()
    table.expect_board(castle.Board(CASTLE, [()] * 8, [13] * 4))


def test_a_lost_position_says_so_and_offers_the_way_back(sit):
    table = sit(CASTLE, 6, ["6S 1-2"])
    table.button("Hint").click()
    expect(table.notice).to_have_text("This position cannot be won.")
    table.button("Back to last winnable position").click()
    expect(table.notice).to_contain_text("Went back 1 move")
    table.expect_board(castle.deal(CASTLE, 6))
    table.drag("6C", 2)
    expect(table.notice).to_have_text("Stuck: no move is left.")


def test_a_lost_deal_offers_another(sit):
    table = sit("beetle", 100001)
    table.button("Show me").click()
    expect(table.notice).to_have_text("This deal cannot be won.")
    table.button("Deal again").click()
    expect(table.page.locator("header")).not_to_contain_text("Deal 100001")


def test_show_me_plays_to_the_win(sit):
    table = sit("citadel", 7, up_to_auto_complete(castle.deal("citadel", 7))[:-3])
    table.button("Show me").click()
    expect(table.page.get_by_role("heading", name="You won")).to_be_visible()


def test_show_me_can_be_stopped(sit):
    table = sit()
    table.button("Show me").click()
    expect(table.button("Undo")).to_be_enabled()
    table.button("Stop").click()
    expect(table.page.locator("#board")).to_have_attribute("aria-busy", "false")
    count = table.page.locator("#move-count").inner_text()
    table.page.wait_for_timeout(700)
    assert table.page.locator("#move-count").inner_text() == count
