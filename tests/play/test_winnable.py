import datetime as dt
import pickle
import random
import subprocess
import sys
import threading
from contextlib import suppress
from hashlib import sha256
from itertools import product

import pytest

import castle
from castle import Limits
from castle.model.validity import check
from castle.play import timed, winnable
from play.mixes import CLASSIC, GAMES, mixes

DAY = dt.date(2027, 1, 1)
LEAP_DAY = dt.date(2044, 2, 29)
MIXED = [
    "klondike draw=5 passes=2",
    "chessboard cells=1",
    "eight-off both_ways=true suits=2",
    "canfield reserve=open runs=loose",
    "yukon decks=2 empty_row=single",
    "spiderette stock=waste cells=2",
    "penguin cells=6",
]
PINNED = {
    "fortress": "e6d37a7382a8",
    "bastion": "226766c6e78c",
    "chessboard": "24a85020a0e0",
    "canister": "3bb5558d6cea",
    "american-canister": "ce1d7d1e4bad",
    "somerset": "e56c03b0b32e",
    "fan": "cada37abe9ef",
    "bakers-dozen": "599169caddad",
    "king-albert": "3a7385d16cd4",
    "raglan": "1863159c2e9c",
    "flower-garden": "4226d89409bf",
    "penguin": "cd5f9824017b",
    "yukon": "3b99f2dedf1e",
    "russian": "027e737a3cdc",
    "canfield": "75707fbe56d3",
    "easthaven": "57df8db57152",
    "trigon": "bbdaa282f81f",
    "northwest-territory": "6d580021679b",
    "forty-thieves": "25f9346628af",
    "gypsy": "1291c97eceec",
    "spider": "c772d590edd2",
    "spiderette": "a8738c873121",
    "will-o-the-wisp": "a3a4c4915514",
    "simple-simon": "694825cfbf35",
    "mrs-mop": "e0afa971fa97",
    "scorpion": "fc4be91c8efc",
    "wasp": "2e5fc0cca357",
    "golf": "b8f3c960c76f",
    "black-hole": "ac4ec9b99b4c",
    "tripeaks": "4a86d0309c9c",
    "pyramid": "21dd5e110742",
    "spider suits=2": "e48b41271ce5",
    "spider suits=1": "c60d90e71239",
    "mixed": "ecb9c4fb3793",
}


def test_a_hint_searches_ten_times_as_far_as_dealing_and_neither_looks_at_a_clock():
    assert Limits.HINT.nodes == 10 * Limits.DEALING.nodes
    assert Limits.HINT.seconds is Limits.DEALING.seconds is None


@pytest.mark.parametrize("rules", [*GAMES, "beetle draw=3", "beetle passes=2 empty_row=any"])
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

    monkeypatch.setattr(timed, "solve", solve)
    assert castle.winnable("beetle draw=3", seed=1).shuffles == len(verdicts)
    assert (verdicts[0], verdicts[-1]) == ("unsettled", "winnable")
    assert "lost" in verdicts
    assert verdicts.count("winnable") == 1


def test_finding_nothing_ends_in_an_error(monkeypatch):
    monkeypatch.setattr(Limits, "DEALING", Limits(nodes=0))
    with pytest.raises(castle.NoWinnableDeal, match=r"Beetle .* 5,000 shuffles"):
        castle.winnable("beetle")


@pytest.mark.parametrize("find", [castle.winnable, castle.daily])
@pytest.mark.parametrize("rules", ["citadel", "spider"])
def test_cancel_ends_the_search(find, rules):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(castle.NoWinnableDeal, match="cancelled"):
        find(rules, cancel=cancel)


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


def test_the_nodes_of_both_loops_are_bounded(monkeypatch):
    def solve(board, limits, cancel):
        return castle.Result(castle.Verdict.lost, (), limits.nodes, 0, None)

    monkeypatch.setattr(timed, "solve", solve)
    with pytest.raises(castle.NoWinnableDeal, match="in 1,000 shuffles"):
        castle.winnable("spider")
    with pytest.raises(castle.NoWinnableDeal, match="in 21 shuffles"):
        castle.daily("citadel", DAY)


def test_a_game_that_cannot_be_won_has_no_daily_board(monkeypatch):
    monkeypatch.setattr(winnable, "MOST_BUILDS", 5)
    with pytest.raises(castle.NoWinnableDeal, match="could be built in 5 tries"):
        castle.daily("simple-simon rows=3 runs=none empty_row=none", DAY)


def test_the_first_games_and_their_variations_keep_their_searched_boards():
    for game in CLASSIC:
        if castle.Rules.named(game).has_stock:
            values = {"passes": (1, 9, None), "draw": (1, 2, 3), "empty_row": ("any", "single")}
        else:
            values = {"rows": (4, 10), "cells": (4, 8), "build": ("any", "colour", "suit")}
            values |= {"runs": ("none", "space", "any"), "empty_row": ("any", "king")}
        for *chosen, back in product(*values.values(), (False, True)):
            varied = dict(zip(values, chosen, strict=True))
            assert winnable.is_searched(castle.Rules.named(game, worry_back=back, **varied))
    for other in ["klondike draw=4", "klondike cells=1", "freecell rows=11", "citadel wrap=true"]:
        assert not winnable.is_searched(castle.Rules.named(other))


def digest(boards):
    """Of the cards alone, so that no format has a say."""
    piles = [(*b.rows, b.cells, b.reserve, b.stock, b.waste, b.foundations) for b in boards]
    return sha256(repr(piles).encode()).hexdigest()[:12]


@pytest.mark.parametrize("rules", GAMES[13:])
def test_the_daily_boards_of_the_other_games_never_change(rules):
    found = [castle.daily(rules, day) for day in (DAY, LEAP_DAY)]
    for each in found:
        castle.verify(each.board, each.moves)
    assert digest(each.board for each in found) == PINNED[rules]


def test_built_boards_are_new_deals_that_need_no_search_and_never_change(monkeypatch):
    monkeypatch.setattr(timed, "solve", None)
    boards = []
    for rules in MIXED:
        found, dealt = castle.daily(rules, DAY), castle.deal(rules, "pysol:1")
        check(board := found.board)
        castle.verify(board, found.moves)
        assert (board.number, board.face_down) == (None, dealt.face_down)
        assert list(map(len, board.rows)) == list(map(len, dealt.rows))
        boards.append(board)
    assert digest(boards) == PINNED["mixed"]


def test_a_built_board_has_its_kings_and_its_beak_where_a_deal_puts_them():
    for row in castle.daily("bakers-dozen", DAY).board.rows:
        assert list(row) == sorted(row, key=lambda card: card.rank != 13)
    board = castle.daily("penguin cells=6", DAY).board
    assert board.rows[0][0].rank == board.base


def test_most_mixes_of_all_fields_get_a_built_board(monkeypatch):
    monkeypatch.setattr(winnable, "MOST_BUILDS", 10)
    tried = [rules for rules in mixes(random.Random(4), 40) if not winnable.is_searched(rules)]
    built = 0
    for rules in tried:
        with suppress(castle.NoWinnableDeal):
            found = castle.daily(rules, DAY)
            check(found.board)
            castle.verify(found.board, found.moves)
            built += 1
    assert built > 0.8 * len(tried)


def test_a_daily_board_of_golf_needs_only_the_first_of_its_passes():
    for day in (DAY, LEAP_DAY):
        found = castle.daily("golf passes=3", day)
        castle.verify(found.board, found.moves)
        castle.verify(castle.deal("golf", found.board.number), found.moves)
