import pytest
from playwright.sync_api import expect

import castle
from web.browser.table import CASTLE, COLUMNS, PHONE, WINGS, after, up_to_auto_complete
from web.wins import won_deal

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


@pytest.mark.parametrize("layout", [WINGS, COLUMNS])
def test_a_refused_drop_says_why_and_goes_back_however_far_off_centre(sit, layout):
    table = sit(CASTLE, 4, size=layout)
    before = table.card("3H").bounding_box()
    for off in [(0, 0), (0.1, 0.05), (-0.35, -0.3), (0.35, 0.3)]:
        table.page.locator("#notice-text").evaluate("node => node.replaceChildren()")
        table.drag("3H", 8, off)
        expect(table.notice).to_have_text("A run of two needs one empty row, and there are none.")
        table.expect_board(castle.deal(CASTLE, 4))
        assert table.card("3H").bounding_box() == before


@pytest.mark.parametrize(
    ("layout", "mostly_on_row_7", "past_the_end"),
    [(WINGS, (0, -0.7), (1.2, 0.1)), (COLUMNS, (-0.7, 0), (0.1, 1.2))],
)
def test_a_drop_goes_to_the_row_most_covered_or_just_missed(
    sit, layout, mostly_on_row_7, past_the_end
):
    table = sit(size=layout)
    table.drag("4D", 8, mostly_on_row_7)
    expect(table.notice).to_contain_text("The 4 of diamonds cannot go on the 6 of")
    table.drag("4D", 8, past_the_end)
    table.expect_moves(1)
    table.expect_board(after(CASTLE, 7, ["4D 2-8"]))


def test_a_click_that_moves_nothing_says_why(sit):
    table = sit(CASTLE, 4)
    table.click("3H")
    expect(table.notice).to_contain_text(
        "3 of hearts cannot move: a run of two needs one empty row"
    )
    table.click(castle.deal(CASTLE, 4).rows[0][0])
    expect(table.notice).to_contain_text("and the cards on it are not a run.")


def clicked(count):
    """FreeCell 7 after clicks on the last card of row 1."""
    game = castle.Game(castle.deal("freecell", 7))
    for _ in range(count):
        game.click(game.board.rows[0][-1])
    return game.board


@pytest.mark.parametrize("finger", [False, True])
def test_a_double_tap_plays_one_card_and_steady_taps_play_one_each(sit, finger):
    table = sit("freecell", 7, size=PHONE)
    for gaps, count in [([0.15], 1), ([0.4], 2), ([0.2, 0.2], 3)]:
        table.page.reload()
        table.expect_board(clicked(0))
        x, y = table.point(table.top(1))
        table.taps((x, y - 10), gaps, finger)
        table.expect_board(clicked(count))
        table.button("Restart").click()
        table.expect_moves(0)


def test_a_double_click_deals_onto_the_rows_once(sit):
    table = sit("spider", 7)
    table.taps(table.point(table.top("S")), [0.15])
    table.expect_board(after("spider", 7, ["draw"]))


def test_a_held_key_plays_once_and_quick_presses_play_once_each(sit):
    table = sit("freecell", 7)
    keyboard, held = table.page.keyboard, table.hold("play")
    table.top(1).focus()
    with table.page.expect_request("**/api/play"):
        keyboard.press("Enter")
    keyboard.press("Enter")  # Before the first has been answered.
    table.page.route("**/api/play", lambda request: request.continue_())
    held[0].continue_()
    table.expect_board(clicked(2))
    for _ in range(3):
        keyboard.down("Enter")
        table.expect_board(clicked(3))
    keyboard.up("Enter")


def test_a_held_enter_presses_a_button_once(sit):
    table = sit()
    table.button("New deal").focus()
    table.page.evaluate("window.presses = 0; addEventListener('click', () => presses++)")
    for _ in range(3):
        table.page.keyboard.down("Enter")
    table.page.keyboard.up("Enter")
    assert table.page.evaluate("presses") == 1


def test_shift_and_a_digit_reach_the_rows_past_ten(sit):
    board = castle.deal("bakers-dozen", 7)
    move = next(move for move in board.legal_moves() if move.target in (11, 12, 13))
    table = sit("bakers-dozen", 7)
    table.card(move.card).press(f"Shift+Digit{move.target - 10}")
    table.expect_board(board.play(move))


@pytest.mark.parametrize("rules", ["klondike", "golf"])
def test_a_won_game_takes_no_more_play_until_it_is_undone(sit, rules):
    found = won_deal(rules)
    table = sit(rules, found.board.number, found.moves)
    asked = table.hold("play")
    table.page.mouse.click(*table.point(table.top("FS" if rules == "klondike" else "S")))
    table.page.keyboard.press("d")
    table.settle()
    assert asked == []
    expect(table.won).to_contain_text(f"in {len(found.moves)} moves")
    table.won.press("u")
    expect(table.page.locator("#board :focus")).to_have_count(1)


def test_quick_clicks_on_the_stock_all_draw(sit):
    table = sit("beetle", 7, motion="no-preference")
    box = table.top("S").bounding_box()
    table.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] - 9, click_count=8)
    expect(table.button("Draw from the stock, 16 cards")).to_be_visible()
    table.expect_moves(8)


def test_cells_are_filled_and_emptied_by_drag_and_by_key(sit):
    table, rows = sit("freecell", 7), castle.deal("freecell", 7).rows
    first, second = rows[0][-1], rows[1][-1]
    table.drag(first, "C3", (0.2, 0.1))
    expect(table.top("C3")).to_have_attribute("data-card", first)
    table.drag(second, "C3")
    expect(table.notice).to_have_text(f"Cell 3 holds the {first.words}.", ignore_case=True)
    table.card(second).press("c")
    expect(table.top("C1")).to_have_attribute("data-card", second)
    table.page.keyboard.press("u")
    expect(table.button("Empty cell 1")).to_be_visible()


def test_a_click_plays_and_undo_redo_and_restart_follow(sit):
    table = sit()
    table.click("2H")
    table.click("4D")
    table.expect_board(after(CASTLE, 7, ["2H 1-F", "4D 2-8"]))
    for name, count in [("Undo", 1), ("Redo", 2), ("Restart", 0)]:
        table.button(name).click()
        table.expect_moves(count)
    table.expect_board(castle.deal(CASTLE, 7))
    expect(table.button("Restart")).to_be_disabled()


def test_with_autoplay_off_only_a_drag_moves_also_after_a_reload(sit):
    table = sit()
    table.switch("Autoplay", False)
    table.page.reload()
    table.click("2H")
    expect(table.notice).to_contain_text("Autoplay is off")
    table.expect_board(castle.deal(CASTLE, 7))
    table.drag("2H", "FS")
    expect(table.top("FH")).to_have_attribute("data-card", "2H")


def test_auto_complete_finishes_undoes_with_its_move_and_can_be_off(sit):
    *moves, last = up_to_auto_complete(castle.deal(CASTLE, 7))
    table = sit(CASTLE, 7, moves, motion="no-preference")
    pile = "FC" if last.target == "F" else last.target
    table.drag(last.card, pile)
    expect(table.page.get_by_role("heading", name="You won")).to_be_visible()
    table.button("Undo").click()
    table.expect_moves(len(moves))
    table.switch("Auto complete", False)
    table.page.wait_for_function("() => !document.getAnimations().length")
    table.drag(last.card, pile)
    table.expect_moves(len(moves) + 1)
    table.expect_board(after(CASTLE, 7, [*moves, last]))
    table.page.emulate_media(reduced_motion="reduce")
    table.switch("Auto complete", True)
    expect(table.won).to_be_visible()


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
    table = sit(size=PHONE)
    x, y = table.point(table.card("2H"))
    table.touch((x, y), (x + 7, y + 8), (x + 9, y + 15))  # A tap may slide.
    table.expect_moves(1)
    table.touch(*(table.point(table.top(row)) for row in (8, 7)))
    table.expect_moves(2)
    table.expect_board(after(CASTLE, 7, ["2H 1-F", "5S 8-7"]))


def test_the_keyboard_alone_plays_and_moves_are_spoken(sit):
    table = sit(size=PHONE)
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


def test_cards_glide_unless_less_motion_is_asked_for(sit):
    table = sit()
    table.page.evaluate("() => { Element.prototype.animate = () => { window.glided = true; }; }")
    for count, (card, motion) in enumerate([("2H", "reduce"), ("4D", "no-preference")], 1):
        table.page.emulate_media(reduced_motion=motion)
        table.click(card)
        table.expect_moves(count)
        assert table.page.evaluate("window.glided === true") is (motion != "reduce")


def test_left_and_right_cross_the_board(sit):
    table, rows = sit(), castle.deal(CASTLE, 7).rows
    line = [*reversed(rows[0]), "AC", *rows[4]]
    table.card(line[0]).focus()
    for key, cards in [("ArrowRight", line[1:]), ("ArrowLeft", line[-2::-1])]:
        for card in cards:
            table.page.keyboard.press(key)
            assert table.page.evaluate("document.activeElement.dataset.card") == card
