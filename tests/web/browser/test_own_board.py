import pytest
from playwright.sync_api import expect

import castle
from web.browser.table import PHONE
from web.wins import along_a_win


def enter(table, rules):
    table.button("Deal options").click()
    table.button("Solve my board…").click()
    table.page.get_by_label("Game of the board").select_option(rules)
    return table.page.get_by_label("The cards"), table.page.locator("#own-status")


def key(table, card):
    return table.page.locator(f"#own-cards [value='{card}']")


def test_a_pasted_game_under_way_is_checked_solved_linked_and_saved(sit, blank):
    table, board = sit(), along_a_win("freecell")[4]
    text, status = enter(table, "freecell")
    first, second, *_ = (row[0] for row in board.rows if row)
    text.fill(str(board).replace(second, first))
    expect(status).to_contain_text(f"missing: {second}")
    expect(key(table, first)).to_have_attribute("data-state", "doubled")
    expect(key(table, second)).to_have_attribute("data-state", "missing")
    table.page.reload()
    table.expect_moves(0)
    text, status = enter(table, "klondike")
    expect(text).to_have_value(str(board).replace(second, first))
    text.fill(str(board))
    expect(status).to_have_text("Ready: FreeCell.")
    expect(table.page.locator("#own-cards [data-state=used]")).to_have_count(52)
    table.button("Solve").click()
    expect(table.notice).to_contain_text("It can be won. Hint: ")
    table.expect_board(board)
    link = table.page.url
    table.button("Deal options").click()
    expect(table.button("FreeCell 0 moves · Own board")).to_be_visible()
    friend = blank()
    friend.page.goto(link)
    friend.expect_board(board)
    friend.button("Show me").click()
    expect(friend.button("Undo")).to_be_enabled()


def test_klondike_is_tapped_in_and_goes_on_as_its_unknown_cards_turn_up(sit):
    table, board = sit(size=PHONE), castle.deal("klondike draw=1", 7)
    text, status = enter(table, "klondike draw=1")
    key(table, "2C").tap()
    table.button("Erase").tap()
    for row in board.rows:
        key(table, row[-1]).tap()
        table.button("Next pile").tap()
    expect(status).to_have_text("Ready: Klondike, draw 1, with 45 unknown cards.")
    table.button("Solve").click()
    expect(table.notice).to_contain_text("From what you have seen, your chance is ")
    table.expect_board(board)
    table.page.keyboard.press("d")
    expect(table.page.get_by_role("heading", name="Which card turned up?")).to_be_visible()
    key(table, board.stock[0]).tap()
    expect(text).to_have_value(str(board.play("draw").view()))
    table.button("Solve").click()
    expect(table.top("W")).to_have_attribute("data-card", board.stock[0])
    table.button("Deal options").click()
    expect(table.page.locator("#saves li", has_text="Own board")).to_have_count(1)


@pytest.mark.parametrize("rules", ["pyramid", "spider", "canfield", "tripeaks", "bastion"])
def test_the_empty_form_takes_the_cards_that_a_new_deal_shows(sit, rules):
    table, view = sit(), castle.deal(rules, 7).view()
    text, status = enter(table, rules)
    lines = dict(line.split(":") for line in text.input_value().splitlines())
    piles = {f"Row {at}": row for at, row in enumerate(view.rows, 1)}
    piles |= {"Reserve": view.reserve, "Waste": view.waste, "Cells": view.cells}
    for label in piles.keys() & lines.keys():
        lines[label] += "".join(f" {card}" for card in piles[label] if card)
    if rules == "pyramid":
        lines["Stock"] = lines["Stock"].replace("??", view.stock[0], 1)
    if rules == "canfield":
        lines["Foundations"] = str(view).splitlines()[0].partition(":")[2]
    text.fill("\n".join(f"{label}:{cards}" for label, cards in lines.items()))
    expect(status).to_contain_text("Ready: ")
