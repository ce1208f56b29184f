import datetime as dt

import pytest
from playwright.sync_api import expect

import castle
from web.browser.table import PASSWORD, TODAY, Table, saved, up_to_auto_complete

DAILY = castle.daily("citadel", TODAY).board
*BEGUN, LAST = up_to_auto_complete(DAILY)
RECORDED = "Daily win recorded. Your streak: 1 day."


@pytest.fixture
def nearly_won(sit):
    """Signs a new player up, and opens their daily board one move from its end."""

    def opened(name, **device):
        daily = {"date": str(TODAY), "player": name}
        table = sit("citadel", 7, storage=saved("citadel", DAILY.number, BEGUN, daily), **device)
        table.sign("Sign up", name)
        play(table, len(BEGUN))
        return table

    return opened


def play(table, moves):
    table.button("Play").click()
    expect(table.header).to_contain_text(f"{moves} moves · Daily {TODAY}")


def win(table):
    table.drag(LAST.card, "FC" if LAST.target == "F" else LAST.target)
    expect(table.won).to_be_visible()


def wins(table):
    return table.page.evaluate("fetch('api/wins').then(answer => answer.json())")["wins"]


def test_a_win_and_its_board_stay_with_their_player(nearly_won):
    table = nearly_won("<b>Ann</b> & <img src=x>")
    win(table)
    expect(table.won).to_contain_text(RECORDED)
    table.sign_out()
    expect(table.won).to_be_hidden()
    table.sign("Sign up", "Bob")
    play(table, 0)
    assert wins(table) == {}


def test_a_daily_is_closed_while_signed_out_and_counts_after_signing_in_again(nearly_won):
    table = nearly_won("Cy")
    tab = table.another_tab()
    table.sign_out()
    for each in (table, tab):
        expect(each.notice).to_have_text("Signed out. The daily game is kept for Cy.")
    tab.page.close()
    table.page.go_back()
    expect(table.notice).to_have_text("Sign in to play the daily board.")
    expect(table.header).not_to_contain_text("Daily")
    table.button("Deal options").click()
    expect(table.page.locator("#saves")).not_to_contain_text("Daily")
    table.sign("Sign in", "Cy")
    play(table, len(BEGUN))
    win(table)
    expect(table.won).to_contain_text(RECORDED)


def test_a_win_after_the_sign_in_ran_out_waits_for_its_player(nearly_won):
    table = nearly_won("Di")
    table.page.context.clear_cookies()
    win(table)
    expect(table.won).to_contain_text("Not recorded yet. Sign in as Di")
    table.sign("Sign in", "Di")
    expect(table.won).to_contain_text(RECORDED)


def test_a_win_that_the_server_missed_is_sent_again_from_another_game(nearly_won):
    table = nearly_won("Ed")
    table.page.route("**/api/daily", lambda request: request.abort())
    win(table)
    expect(table.won).to_contain_text("Not recorded yet; it will be tried again.")
    table.button("Another deal").click()
    table.expect_moves(0)
    table.page.unroute("**/api/daily")
    table.page.reload()
    expect(table.button("Daily, streak of 1 day")).to_be_visible()
    assert wins(table) == {str(TODAY): ["citadel"]}


@pytest.mark.parametrize(("days", "outcome"), [(5, "is now recorded"), (400, "was refused")])
def test_what_became_of_a_win_that_waited_stays_until_it_is_read(
    nearly_won, calendar, days, outcome
):
    table = nearly_won(f"Eve {days}")
    table.page.route("**/api/daily", lambda request: request.abort())
    win(table)
    expect(table.won).to_contain_text("it will be tried again")
    table.choose("beetle", 7)
    table.expect_moves(0)
    calendar.today += dt.timedelta(days=days)
    table.page.unroute("**/api/daily")
    table.page.reload()
    table.expect_moves(0)
    table.page.keyboard.press("d")
    table.expect_moves(1)
    expect(table.page.locator("#news")).to_contain_text(f"Your daily win of {TODAY} {outcome}.")
    assert wins(table) == ({str(TODAY): ["citadel"]} if days == 5 else {})
    table.button("OK").click()
    assert "castle.win" not in table.page.evaluate("Object.keys(localStorage).join()")


def test_a_daily_that_expires_during_play_is_warned_of(nearly_won, calendar):
    table = nearly_won("Fay", has_clock=True)
    calendar.today += dt.timedelta(days=1)
    table.page.clock.run_for(61_000)
    expect(table.notice).to_contain_text("Today's is waiting.")
    expect(table.header).not_to_contain_text("too old")
    calendar.today += dt.timedelta(days=1)
    table.page.clock.run_for(61_000)
    expect(table.offer).to_contain_text("a win no longer counts")
    expect(table.header).to_contain_text("too old to count")
    win(table)
    expect(table.won).to_contain_text("Not recorded: this daily is too old to count.")
    assert wins(table) == {}


def test_a_link_to_a_games_daily_leads_there_after_signing_in(blank):
    table = blank()
    table.page.goto(f"{table.url}?game=citadel&deal={DAILY.number}&daily={TODAY}")
    expect(table.notice).to_have_text("Sign in to play the daily board.")
    table.page.reload()
    table.expect_moves(0)
    table.sign("Sign up", "Hal")
    play(table, 0)
    table.expect_board(DAILY)


def test_two_tables_on_one_host_keep_their_own_sign_ins(sit, other_url):
    table = sit()
    table.sign("Sign up", "Ida")
    other = Table(table.page, other_url)
    other.open("citadel", 7)
    other.sign("Sign up", "Jo")
    other.button("Sign out").click()
    expect(other.notice).to_have_text("Signed out.")
    table.open("citadel", 7)
    table.button("Daily").click()
    expect(table.page.locator("#player-name")).to_have_text("Ida")


def test_an_old_win_still_reads_as_recorded_and_points_to_today(nearly_won, calendar):
    table = nearly_won("Flo")
    win(table)
    expect(table.won).to_contain_text(RECORDED)
    calendar.today += dt.timedelta(days=2)
    table.page.reload()
    expect(table.page.locator("#won-daily")).to_have_text("Daily win recorded.")
    expect(table.notice).to_contain_text("Today's is waiting.")
    table.button("Play it").click()
    expect(table.header).to_contain_text(f"0 moves · Daily {calendar.today}")


@pytest.mark.parametrize("is_won", [False, True])
def test_a_released_daily_goes_to_the_player_unless_anyone_may_have_won_it(blank, is_won):
    moves = castle.daily("citadel", TODAY).moves if is_won else BEGUN
    game = {"rules": "citadel", "number": str(DAILY.number), "daily": str(TODAY)}
    game |= {"turns": [[str(move)] for move in moves], "played": len(moves)}
    table = blank({"castle.games.1": [game]})
    player = {"name": f"Gus {is_won}", "password": PASSWORD}
    table.page.request.post(f"{table.url}api/sign-up", data=player)
    table.open("citadel", DAILY.number)
    expect(table.header).to_contain_text(f"{len(moves)} moves · {'Deal' if is_won else 'Daily'}")
    assert wins(table) == {}


def test_the_form_refuses_a_long_name_aloud_and_forgets_the_password(sit):
    table = sit()
    page = table.page
    table.button("Daily").click()
    page.get_by_label("Name").press_sequentially("a" * 33)
    page.get_by_label("Password").fill(PASSWORD)
    table.button("Sign up").click()
    expect(page.get_by_role("alert")).to_contain_text("at most 32 characters, and this has 33")
    table.button("Sign in").click()
    expect(page.get_by_role("alert")).to_have_text("Wrong name or password.")
    table.button("Cancel").click()
    expect(page.get_by_label("Password")).to_have_value("")
