import json
from pathlib import Path

from playwright.sync_api import expect

import castle
from castle import web
from web.browser.table import PHONE

SHARES = json.loads((Path(web.__file__).with_name("static") / "shares.json").read_text())


def test_a_first_visit_lists_every_game_by_family_and_a_later_one_goes_to_the_table(blank):
    table = blank(size=PHONE)
    table.page.goto(table.url)
    tiles = table.page.locator("#picker-games button")
    expect(tiles.filter(has_text="winnable")).to_have_count(len(castle.Rules.presets()))
    expect(table.page.locator("#picker-games h3")).to_have_count(6)
    klondike = tiles.first  # The best known.
    percent = round(100 * SHARES["klondike"]["won"] / SHARES["klondike"]["deals"])
    expect(klondike).to_have_text(f"Klondike About {percent}% winnable")
    expect(klondike.locator(".up")).to_have_count(7)
    expect(klondike.locator(".down")).to_have_count(21 + 1)  # With the stock.
    klondike.click()
    expect(table.header).to_contain_text("Klondike 0 moves")
    table.page.goto(table.url)
    expect(table.header).to_contain_text("Klondike 0 moves")
    table.page.keyboard.press("d")
    table.expect_moves(1)


def test_a_game_is_found_by_keyboard_however_its_name_is_typed(sit):
    table = sit()
    table.button("Beleaguered Castle").press("Enter")
    search, tiles = table.page.get_by_role("searchbox"), table.page.locator("#picker-games button")
    search.fill("bakers")
    expect(tiles).to_contain_text(["Baker's Game", "Baker's Dozen"])
    search.fill("no such game")
    search.press("Enter")
    expect(table.page.get_by_text("No game has that name.")).to_be_visible()
    search.fill("Yukon")
    expect(tiles.filter(has_text="Russian")).to_have_count(1)
    search.fill(" free cell")
    search.press("Enter")
    expect(table.header).to_contain_text("FreeCell 0 moves")
