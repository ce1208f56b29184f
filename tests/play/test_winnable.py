import datetime as dt
import pickle
import subprocess
import sys
import threading

import pytest

import castle
from castle import Limits
from castle.model.rules import PRESETS
from castle.play import winnable

DAY = dt.date(2027, 1, 1)
LEAP_DAY = dt.date(2044, 2, 29)


def test_a_hint_searches_ten_times_as_far_as_dealing_and_neither_looks_at_a_clock():
    assert Limits.HINT.nodes == 10 * Limits.DEALING.nodes
    assert Limits.HINT.seconds is Limits.DEALING.seconds is None


@pytest.mark.parametrize("rules", [*PRESETS, "beetle draw=3", "beetle passes=2 empty_row=any"])
def test_a_winnable_deal_has_its_number_and_its_win(rules):
    found = castle.winnable(rules, seed=1)
    assert found.board == castle.deal(rules, found.board.number)
    castle.verify(found.board, found.moves)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("seed", [0, -5, 10**30, "tuesday"])
def test_a_seed_gives_the_same_deal_in_another_process(seed):
    code = f"import castle; print(castle.winnable(seed={seed!r}).board.number)"
    number = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert int(number) == castle.winnable(seed=seed).board.number


def test_other_seeds_and_no_seed_give_other_deals():
    seeds = [0, 1, -1, "1", 10**5000, None, None]
    assert len({castle.winnable("citadel", seed).board for seed in seeds}) == len(seeds)


def test_lost_and_unsettled_deals_are_skipped_and_counted(monkeypatch):
    verdicts = []

    def solve(board, limits, cancel):
        assert limits == Limits.DEALING
        result = castle.solve(board, limits if verdicts else Limits(nodes=0))
        verdicts.append(result.verdict)
        return result

    monkeypatch.setattr(winnable, "solve", solve)
    assert castle.winnable("beetle draw=3", seed=1).shuffles == len(verdicts)
    assert (verdicts[0], verdicts[-1]) == ("unsettled", "winnable")
    assert "lost" in verdicts
    assert verdicts.count("winnable") == 1


def test_finding_nothing_ends_in_an_error(monkeypatch):
    monkeypatch.setattr(Limits, "DEALING", Limits(nodes=0))
    with pytest.raises(castle.NoWinnableDeal, match=r"Beetle .* 5,000 shuffles"):
        castle.winnable("beetle")


@pytest.mark.parametrize("find", [castle.winnable, castle.daily])
def test_cancel_ends_the_search(find):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(castle.NoWinnableDeal, match="cancelled"):
        find(cancel=cancel)


@pytest.mark.parametrize(
    ("rules", "date", "number", "shuffles"),
    [
        ("beleaguered-castle", DAY, 152982072092, 1),
        ("beleaguered-castle", LEAP_DAY, 102122361030, 4),
        ("streets-and-alleys", DAY, 462536876933, 2),
        ("streets-and-alleys", LEAP_DAY, 708719855498, 1),
        ("citadel", DAY, 814221624473, 1),
        ("citadel", LEAP_DAY, 897939649590, 1),
        ("beetle", DAY, 79064699792, 5),
        ("beetle", LEAP_DAY, 69117067950, 1),
        ("klondike", DAY, 216818016203, 1),
        ("beetle worry_back=true passes=none draw=3", DAY, 216818016203, 1),
        ("beetle draw=3 passes=3", DAY, 375362742393, 1),
        ("freecell", DAY, 24839813970, 1),
        ("bakers-game", DAY, 912287542559, 1),
        ("stronghold", DAY, 176565427748, 1),
        ("siegecraft", DAY, 602505692589, 1),
        ("exiled-kings", DAY, 959422472742, 1),
        ("forecell", DAY, 497343981061, 1),
        ("eight-off", DAY, 60603313167, 1),
        ("seahaven-towers", DAY, 152971649626, 1),
        ("freecell cells=2", DAY, 924808226226, 1),
    ],
)
def test_daily_boards_never_change(rules, date, number, shuffles):
    found = castle.daily(rules, date)
    assert (found.board.number, found.shuffles) == (number, shuffles)
    castle.verify(castle.deal(rules, number), found.moves)


def test_a_weak_search_is_widened_and_gives_the_same_daily_board(monkeypatch):
    expected = castle.daily("beetle", DAY).board
    monkeypatch.setattr(winnable, "DAILY_LIMITS", (Limits(nodes=0), Limits()))
    assert castle.daily("beetle", DAY).board == expected


def test_an_unsettled_daily_candidate_is_an_error_and_never_skipped(monkeypatch):
    monkeypatch.setattr(winnable, "DAILY_LIMITS", (Limits(nodes=0),))
    with pytest.raises(castle.NoWinnableDeal, match=r"2027-01-01 .* deal 152982072092"):
        castle.daily(date=DAY)


def test_the_daily_board_is_that_of_the_utc_day():
    evening = dt.datetime(2026, 12, 31, 20, tzinfo=dt.timezone(dt.timedelta(hours=-8)))
    assert castle.daily("citadel", evening) == castle.daily("citadel", DAY)
    before, found, after = dt.datetime.now(dt.UTC), castle.daily("citadel"), dt.datetime.now(dt.UTC)
    assert found in (castle.daily("citadel", before), castle.daily("citadel", after))


def test_vague_dates_and_seeds_are_refused():
    with pytest.raises(castle.BadValue, match="time zone"):
        castle.daily(date=dt.datetime(2027, 1, 1, 23))
    with pytest.raises(TypeError, match=r"datetime\.date"):
        castle.daily(date="2027-01-01")
    with pytest.raises(TypeError, match="seed"):
        castle.winnable(seed=1.5)
