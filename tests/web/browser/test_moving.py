import pytest
from playwright.sync_api import expect

import castle
from web.browser.table import after, up_to_auto_complete

CASTLE = "beleaguered-castle"
PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True}
BEFORE_A_RUN = ["QH 3-7", "3H 4-6", "3D 5-4", "2D 5-4", "7C 5-8", "8D 5-2", "JD 5-3", "2H 5-F"]


def test_a_run_is_dragged_and_its_targets_light_up(sit):
    table = sit(CASTLE, 298, BEFORE_A_RUN)
    table.lift("9D", 1)
    expect(table.page.locator(".held")).to_have_count(2)
    expect(table.page.locator(".target")).to_have_count(1)
    expect(table.top(1)).to_contain_class("target")
    table.page.mouse.up()
    table.expect_moves(9)
    table.expect_board(after(CASTLE, 298, [*BEFORE_A_RUN, "9D 2-1"]))


def test_an_over_long_run_is_refused_with_the_reason_and_goes_back(sit):
    table = sit(CASTLE, 4)
    before = table.card("3H").bounding_box()
    table.drag("3H", 8)
    expect(table.notice).to_have_text("A run of two needs one empty row, and there are none.")
    table.expect_board(castle.deal(CASTLE, 4))
    assert table.card("3H").bounding_box() == before


def test_a_click_plays_and_undo_redo_and_restart_follow(sit):
    table = sit()
    table.click("8S")
    expect(table.notice).to_have_text("The 8 of spades cannot move.")
    table.click("2H")
    table.click("4D")
    table.expect_board(after(CASTLE, 7, ["2H 1-F", "4D 2-8"]))
    for name, count in [("Undo", 1), ("Redo", 2), ("Restart", 0)]:
        table.button(name).click()
        table.expect_moves(count)
    table.expect_board(castle.deal(CASTLE, 7))
    expect(table.button("Undo")).to_be_disabled()


def test_with_autoplay_off_only_a_drag_moves_also_after_a_reload(sit):
    table = sit()
    table.switch_off("Autoplay")
    table.page.reload()
    table.click("2H")
    expect(table.notice).to_contain_text("Autoplay is off")
    table.expect_board(castle.deal(CASTLE, 7))
    table.drag("2H", "FS")
    expect(table.top("FH")).to_have_attribute("data-card", "2H")


def test_auto_complete_finishes_undoes_with_its_move_and_can_be_off(sit):
    *moves, last = up_to_auto_complete(castle.deal(CASTLE, 7))
    table = sit(CASTLE, 7, moves, reduced_motion="no-preference")
    pile = "FC" if last.target == "F" else last.target
    table.drag(last.card, pile)
    expect(table.page.get_by_role("heading", name="You won")).to_be_visible()
    table.button("Undo").click()
    table.expect_moves(len(moves))
    table.switch_off("Auto complete")
    table.page.wait_for_timeout(300)  # The cards glide back.
    table.drag(last.card, pile)
    table.expect_moves(len(moves) + 1)
    table.expect_board(after(CASTLE, 7, [*moves, last]))


def test_beetle_draws_and_plays_from_the_waste(sit):
    table = sit("beetle", 7)
    table.button("Draw from the stock, 24 cards").dblclick()
    expect(table.button("Draw from the stock, 22 cards")).to_be_visible()
    table.button("Ace of diamonds, waste").click()
    expect(table.top("FD")).to_have_attribute("data-card", "AD")
    table.expect_board(castle.deal("beetle", 7))


def test_the_waste_is_turned_over_while_passes_last(sit):
    table = sit("beetle passes=2 draw=3", 7, ["draw"] * 8)
    table.button("Turn the waste over").click()
    for _ in range(9):
        table.page.keyboard.press("d")
    expect(table.notice).to_have_text("No pass through the stock is left.")
    expect(table.page.locator("header")).to_contain_text("pass 2 of 2")


def test_a_finger_taps_and_drags(sit):
    table = sit(**PHONE)
    table.card("2H").tap()
    table.expect_moves(1)
    screen = table.page.context.new_cdp_session(table.page)
    start, end = (dict(zip("xy", table.point(table.top(row)), strict=True)) for row in (8, 7))
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    table.expect_moves(2)
    table.expect_board(after(CASTLE, 7, ["2H 1-F", "5S 8-7"]))


def test_the_keyboard_alone_plays_and_moves_are_spoken(sit):
    table = sit(**PHONE)
    keyboard = table.page.keyboard
    keyboard.press("ArrowDown")
    expect(table.button("2 of hearts, row 1")).to_be_focused()
    keyboard.press("Enter")
    expect(table.page.locator("#spoken")).to_have_text("2 of hearts to its foundation.")
    expect(table.button("8 of diamonds, row 1")).to_be_focused()
    for key in ["ArrowRight", "Space", *["ArrowRight"] * 6, "Space"]:
        keyboard.press(key)
    table.expect_board(after(CASTLE, 7, ["2H 1-F", "4D 2-8"]))
    keyboard.press("ArrowUp")
    expect(table.button("5 of spades, row 8, under 1 card")).to_be_focused()
    keyboard.press("Control+z")
    table.expect_moves(1)


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_cards_glide_unless_less_motion_is_asked_for(sit, motion, glides):
    table = sit(reduced_motion=motion)
    table.page.evaluate("() => { Element.prototype.animate = () => { window.glided = true; }; }")
    table.click("2H")
    table.expect_moves(1)
    assert table.page.evaluate("window.glided === true") is glides


def test_everything_fits_the_screen_at_any_size(sit):
    for rules in (CASTLE, "klondike"):
        table = sit(rules, 7)
        for width, height in [(320, 560), (390, 750), (667, 330), (820, 1100), (1180, 700)]:
            table.page.set_viewport_size({"width": width, "height": height})
            outside = table.page.evaluate(
                """async () => {
                    await new Promise(requestAnimationFrame);
                    await new Promise(requestAnimationFrame);
                    return [...document.querySelectorAll(".card, .slot, nav button")].filter(n => {
                        const box = n.getBoundingClientRect();
                        return box.left < 0 || box.right > innerWidth || box.bottom > innerHeight;
                    }).length;
                }"""
            )
            assert outside == 0, (rules, width, height)
