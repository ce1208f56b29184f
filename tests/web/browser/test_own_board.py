import pytest
from playwright.sync_api import expect

import castle
from web.browser.table import PHONE, after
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
    table.button("Deal options").click()
    table.button("Solve my board…").click()
    expect(text).to_have_value(str(board).replace(second, first))
    table.page.get_by_label("Game of the board").select_option("klondike")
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
    expect(table.page.get_by_role("heading", name="Which card is it?")).to_be_visible()
    key(table, board.stock[0]).tap()
    assert castle.View.parse(text.input_value()) == board.play("draw").view()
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


def tap(table, *keys):
    for each in keys:
        (key(table, each) if len(each) == 2 else table.button(each)).click()


def paste(table, words):
    table.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.page.evaluate("words => navigator.clipboard.writeText(words)", words)
    table.page.get_by_label("The cards").press("ControlOrMeta+v")


def rows_of(view):
    rows = (" ".join(card or "??" for card in row) for row in view.rows)
    return "".join(f"Row {at}: {row}\n" for at, row in enumerate(rows, 1))


def test_a_half_typed_board_gets_help_and_its_doubled_card_is_named(sit):
    table = sit(size=(375, 667))
    text, status = enter(table, "klondike")
    assert key(table, "AS").bounding_box()["width"] >= 44
    tap(table, "5D")
    expect(status).to_have_text("1 card so far.")
    tap(table, *["5D"] * 14)
    expect(status).to_have_text("Doubled: 5D.")
    assert text.evaluate("box => box.scrollWidth - box.scrollLeft - box.clientWidth") < 12
    tap(table, *["Next pile"] * 7)
    expect(table.page.locator("#own-help")).to_contain_text("top card of each foundation")
    tap(table, "Next pile", "Erase", "Erase", "Unknown card")
    assert "\nStock: 23 cards\n" in text.input_value()


def test_a_refusal_is_said_once_and_names_cards_as_they_are_typed(sit):
    table = sit(size=(667, 300))
    text, status = enter(table, "freecell")
    text.fill("7H 11X")
    table.button("Solve").click()
    expect(table.page.get_by_role("alert")).to_contain_text("cards look like 7H, TS or AD")
    expect(status).to_be_hidden()
    expect(table.page.locator("#own-title")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("rules", "draws", "stock", "mend"),
    [
        ("klondike draw=1", 1, 24, "Make the stock 23 cards"),
        ("golf", 3, 13, "Count 3 cards as played"),
        ("golf", 16, 0, "Count 16 cards as played"),
    ],
)
def test_one_tap_counts_the_cards_that_a_player_has_not_listed(sit, rules, draws, stock, mend):
    table, board = sit(size=PHONE), after(rules, 7, ["draw"] * draws)
    text, status = enter(table, rules)
    text.fill(f"{rows_of(board.view())}Stock: {stock} cards\nWaste: {board.waste[-1]}")
    tap(table, mend)
    expect(status).to_contain_text("Ready: ")
    table.button("Solve").click()
    expect(table.top("W")).to_have_attribute("data-card", board.waste[-1])
    expect(table.top("S")).to_have_text(str(len(board.stock) or ""))


def test_the_stock_of_a_pyramid_is_tapped_in_from_its_first_card(sit):
    table, board = sit(), castle.deal("pyramid", 7)
    text, _ = enter(table, "pyramid")
    tap(table, *["Next pile"] * 7, *board.stock[:2])
    assert f"Stock: {board.stock[0]} {board.stock[1]}{' ??' * 22}\n" in text.input_value()


def test_the_card_that_turns_up_is_asked_for_whatever_else_is_unknown(sit):
    table, board = sit(), after("klondike", 7, ["draw"])
    flip = next(
        m for m in board.legal_moves() if sum(board.play(m).face_down) < sum(board.face_down)
    )
    text, _ = enter(table, "klondike")
    text.fill(f"{rows_of(board.view())}Stock: 21 cards\nWaste: ?? ?? {board.waste[-1]}")
    table.button("Solve").click()
    expect(table.notice).to_contain_text("Hint: ")
    table.click(flip.card)
    board, asked = board.play(flip), table.page.locator("#own-help")
    expect(asked).to_have_text(f"Tap the card that shows in row {flip.source}.")
    tap(table, board.rows[flip.source - 1][-1], "Solve")
    expect(text).to_be_hidden()
    table.expect_board(board)
    table.page.keyboard.press("d")
    expect(asked).to_contain_text("on top of the waste")
    waste = board.play("draw").waste
    tap(table, *waste[:-4:-1])
    assert f"Waste: ?? ?? {' '.join(waste[-4:])}\n" in text.input_value()


def test_a_pasted_board_takes_the_place_of_another_and_a_lost_one_can_be_changed(sit):
    table, lost = sit(), castle.deal("freecell", 11982)
    text, status = enter(table, "freecell")
    paste(table, " ".join(sum(lost.rows, ())))
    expect(status).to_contain_text("does not show how they are dealt")
    paste(table, str(lost))
    expect(text).to_have_value(str(lost))
    table.page.get_by_label("Game of the board").select_option("bakers-game")
    expect(status).to_have_text("Ready: Baker's Game.")
    table.page.get_by_label("Game of the board").select_option("freecell")
    tap(table, "Solve", "Change the board")
    assert rows_of(lost) in text.input_value()
    tap(table, "Paste")
    expect(text).to_have_value(str(lost))


def test_a_win_is_stepped_through_with_each_move_named_before_it_is_made(sit):
    table, board = sit(size=PHONE), castle.deal("citadel", 9)
    enter(table, "citadel")[0].fill(str(board))
    tap(table, "Solve", "Step through the win")
    for made in range(2):
        expect(table.page.locator("#step-text")).to_contain_text("Next: ")
        table.expect_moves(made)
        card = castle.Card(table.page.locator(".hinted").first.get_attribute("data-card"))
        expect(table.page.locator("#step-text")).to_contain_text(f"Next: {card.words} to ")
        table.page.keyboard.press("Enter")
        table.expect_moves(made + 1)
    table.button("Stop").click()
    expect(table.page.locator(".hinted")).to_have_count(0)


def test_black_hole_needs_only_the_top_card_of_its_waste(sit):
    table, board = sit(size=PHONE), along_a_win("black-hole")[-2]
    text, status = enter(table, "black-hole")
    waste = text.input_value().splitlines()[-1]
    text.fill(f"{rows_of(board.view())}{waste} {board.waste[-1]}")
    mend = table.button(f"Count {len(board.waste) - 2} cards as played")
    expect(mend).to_be_in_viewport(ratio=0.95)
    mend.click()
    expect(status).to_have_text("Ready: Black Hole.")
    table.button("Solve").click()
    expect(table.notice).to_contain_text("It can be won.")
