"""What could differ in another browser: input, dialogs, storage and layout."""

import pytest
from playwright.sync_api import expect

import castle
from web.browser.table import CASTLE, PHONE, Table, after
from web.browser.test_layout import _FAULTS
from web.wins import along_a_win


@pytest.fixture
def table(firefox_page, url):
    return Table(firefox_page, url)


def come_to_rest(table):
    table.page.wait_for_function("() => !document.getAnimations().length")


def test_a_game_is_picked_played_by_click_drag_and_key_and_kept(table):
    page, moves = table.page, ["2H 1-F", "4D 2-8"]
    page.goto(table.url)
    page.get_by_role("searchbox").fill("citadel")
    page.locator("button[value=citadel]").click()
    expect(table.header).to_contain_text("Citadel 0 moves")
    table.choose(CASTLE, 7)
    expect(table.header).to_contain_text("Deal 7")
    come_to_rest(table)
    table.click("2H")
    table.expect_board(after(CASTLE, 7, moves[:1]))
    come_to_rest(table)
    table.drag("4D", 8)
    table.expect_board(after(CASTLE, 7, moves))
    page.keyboard.press("u")
    table.expect_moves(1)
    table.card("4D").focus()
    for key in ["Space", *["ArrowDown"] * 10, "Space"]:  # Past the foundations, to row 8.
        page.keyboard.press(key)
    table.expect_moves(2)
    page.reload()
    table.expect_moves(2)
    table.expect_board(after(CASTLE, 7, moves))


def test_a_typed_board_gets_a_hint_and_is_shown_to_a_win(table):
    page, board = table.page, along_a_win("freecell")[-2]
    table.open("citadel", 7)
    table.expect_moves(0)
    table.button("Deal options").click()
    table.button("Solve my board…").click()
    page.get_by_label("The cards").fill(str(board))
    expect(page.locator("#own-status")).to_have_text("Ready: FreeCell.")
    table.button("Solve").click()
    expect(table.notice).to_contain_text("It can be won. Hint: ")
    table.expect_board(board)
    table.button("Show me").click()
    expect(table.won).to_contain_text("Show me won FreeCell")


def test_the_table_fits_a_phone(table):
    for rules in ("klondike", "fan"):
        table.open(rules, 1)
        table.expect_board(castle.deal(rules, 1))
        for size in (PHONE, (667, 300)):
            table.resize(size)
            assert table.page.evaluate(_FAULTS) == [], (rules, size)
