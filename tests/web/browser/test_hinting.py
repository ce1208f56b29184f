import pytest
from playwright.sync_api import expect

import castle
from castle.web import advice, table as table_routes
from web.browser.table import CASTLE, after, up_to_auto_complete

BACK = "Back to last winnable position"


def test_a_game_is_won_through_hints_by_keyboard(sit):
    rules = "seahaven-towers"
    table = sit(rules, 7, up_to_auto_complete(castle.deal(rules, 7))[:-12])
    table.button("Hint").click()
    expect(table.notice).to_contain_text("It can be won. Hint: ")
    expect(table.page.locator(".hinted").first).to_be_focused()
    expect(table.page.locator(".hint-target")).to_have_count(1)
    table.win_by_hints()
    expect(table.won).to_contain_text("You won")
    table.button("Another deal").press("Enter")
    table.expect_moves(0)
    expect(table.page.locator("#board :focus")).to_have_count(1)


def test_a_lost_position_names_the_losing_move_and_offers_the_way_back(sit):
    table = sit(CASTLE, 6, ["6S 1-2"])
    table.button("Hint").click()
    expect(table.offer).to_contain_text(
        "This position cannot be won. Move 1 lost it: 6 of spades to row 2. The 2 of hearts in row"
    )
    table.button(BACK).press("Enter")
    expect(table.notice).to_contain_text("Went back 1 move")
    expect(table.page.locator("#board :focus")).to_have_count(1)
    table.expect_board(castle.deal(CASTLE, 6))


def test_stuck_and_its_button_outlast_other_messages(sit):
    table = sit(CASTLE, 6, ["6C 7-2"])
    table.click("6C")
    expect(table.notice).to_contain_text("cannot move")
    expect(table.offer).to_contain_text("Stuck: no move is left.")
    table.button(BACK).click()
    table.expect_moves(0)
    expect(table.offer).to_be_empty()


@pytest.mark.parametrize("glance", [0, table_routes.GLANCE_BOARDS])
def test_a_game_that_goes_round_in_circles_is_called_over(sit, monkeypatch, glance):
    monkeypatch.setattr(table_routes, "GLANCE_BOARDS", glance)
    table = sit("citadel", 76, ["8C 4-7"])
    table.drag("JC", 2)
    expect(table.offer).to_contain_text("only go round in circles. Move ")
    expect(table.button(BACK)).to_be_visible()


@pytest.mark.parametrize("moves", [[], ["draw"]])
def test_a_deal_that_was_lost_from_the_start_says_so(sit, moves):
    table = sit("beetle", 100001, moves)
    table.button("Show me").click()
    reason = castle.Game(castle.deal("beetle", 100001)).hint().reason
    expect(table.offer).to_contain_text(f"This deal was lost from the start. {reason}")
    table.button("Another deal").click()
    expect(table.header).not_to_contain_text("Deal 100001")


def test_a_losing_move_is_warned_of_if_the_player_wishes(sit, monkeypatch):
    monkeypatch.setattr(advice, "WARNING_LIMITS", castle.Limits.HINT)
    table = sit(CASTLE, 6)
    table.switch("Warn me", True)
    for answer, moves in [("Think again", []), ("Play it anyway", ["6S 1-2"])]:
        table.drag("6S", 2)
        expect(table.offer).to_have_text("This would lose the game: 6 of spades to row 2.")
        table.button(answer).click()
        table.expect_moves(len(moves))
        table.expect_board(after(CASTLE, 6, moves))
    table.open(CASTLE, 7)
    table.click("2H")
    table.expect_moves(1)


def test_show_me_plays_to_a_win_that_is_not_called_the_players(sit):
    table = sit("citadel", 7, up_to_auto_complete(castle.deal("citadel", 7))[:-2])
    table.button("Show me").click()
    expect(table.won).to_contain_text("Show me won Citadel")
    expect(table.won).not_to_contain_text("You won")


def test_a_win_is_set_beside_par(sit):
    best = castle.shortest(castle.deal("citadel", 6), advice.PAR_LIMITS)
    assert best.is_optimal
    table = sit("citadel", 6, best.moves)
    expect(table.won).to_contain_text("That is par, and no win is shorter.")
    table = sit("citadel", 6, castle.solve(castle.deal("citadel", 6), strategy="dfs").moves)
    expect(table.won).to_contain_text(f"Par is {len(best.moves)}, and no win is shorter.")


def test_show_me_steps_both_ways_and_keeps_its_speed(sit):
    table = sit("citadel", 9, storage={"castle.settings.1": {"speed": "slow"}})
    body = {"rules": "citadel", "number": "9"}
    plan = table.page.request.post(f"{table.url}api/solution", data=body).json()["moves"]
    held = table.hold("solution")
    with table.page.expect_request("**/api/solution"):
        table.button("Show me").click()
    table.button("Pause").click()
    held[0].continue_()
    for button, count in [(None, 1), ("forward", 2), ("forward", 3), ("back", 2), ("forward", 3)]:
        if button:
            table.button(f"Step {button}").click()
        table.expect_moves(count)
        table.expect_board(after("citadel", 9, plan[:count]))
    expect(table.page.get_by_label("Speed")).to_have_value("slow")
    table.page.get_by_label("Speed").select_option("fast")
    table.button("Undo").click()
    expect(table.button("Step back")).to_be_hidden()
    table.page.reload()
    expect(table.page.locator("#speed")).to_have_value("fast")


def test_show_me_can_be_stopped(sit):
    table = sit(has_clock=True)
    table.button("Show me").click()
    expect(table.button("Undo")).to_be_enabled()
    table.button("Stop").click()
    expect(table.page.locator("#board")).to_have_attribute("aria-busy", "false")
    count = table.page.locator("#move-count").inner_text()
    table.page.clock.run_for(2000)
    expect(table.page.locator("#board")).to_have_attribute("aria-busy", "false")
    assert table.page.locator("#move-count").inner_text() == count
