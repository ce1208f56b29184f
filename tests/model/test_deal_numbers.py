"""Numbers on which programs disagree, and KPatience's."""

import csv
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import castle
from boards import DATA
from castle.model.shuffles import SERIES
from castle.surveys import store

KPAT = DATA / "kpat-numbers"
FREECELLS = ["freecell", "freecell cells=0", "freecell build=suit", "freecell build=any"]
FREECELLS += ["stronghold build=colour", "freecell rows=10 empty_row=king"]


def survey(rules, numbers, **options):
    with ThreadPoolExecutor(1) as executor:
        limits = castle.Limits(nodes=0)
        return castle.survey(rules, numbers, limits=limits, executor=executor, **options)


@pytest.mark.parametrize("rules", FREECELLS)
@pytest.mark.parametrize("number", [32000, 146692, 2**33 - 1])
def test_freecell_refuses_a_number_that_two_programs_claim(rules, number):
    for typed in (number, f"#{number}"):
        with pytest.raises(castle.BadValue, match=f"ms{number} for Micro.* pysol:{number} for"):
            castle.deal(rules, typed)
    board = castle.deal(rules, f"pysol:{number}")
    assert board.number == f"pysol:{number}"
    assert board != castle.deal(rules, f"ms{number}")


@pytest.mark.parametrize(
    ("rules", "number"),
    [("freecell", 31999), ("freecell", 2**33), ("freecell", 10**20)]
    + [(game, 146692) for game in ("streets-and-alleys", "stronghold", "eight-off", "klondike")],
)
def test_elsewhere_a_plain_number_is_pysolfcs(rules, number):
    board = castle.deal(rules, f"pysol:{number}")
    assert (board, board.number) == (castle.deal(rules, number), number)


@pytest.mark.parametrize(
    "numbers",
    ["31999..32000", f"1..{10**20}", range(1, 10**20, 7), range(2**33, 0, -1), [7, "40000"]],
)
def test_a_range_is_refused_if_any_of_it_is(numbers):
    with pytest.raises(castle.BadValue, match="programs disagree"):
        survey("freecell", numbers)


def test_a_refused_range_is_offered_whole():
    with pytest.raises(castle.BadValue, match=r"ms1\.\.50000 .* pysol:1\.\.50000 "):
        survey("freecell", "1..50000")


def test_a_range_may_step_over_the_disputed_numbers():
    assert survey("freecell", range(7, 2**35, 2**33)).total == 4


def test_a_store_has_one_row_for_a_deal_and_gives_numbers_that_can_be_typed(tmp_path):
    path, numbers = tmp_path / "store", [31999, "pysol:32000"]
    survey("freecell", [31999], store=path)
    assert list(survey("freecell", "pysol:31999..32000", store=path).unsettled_deals) == numbers
    assert [record.number for record in castle.survey_records(path)] == numbers
    assert [record.number for record in castle.survey_records(path, numbers)] == numbers
    with pytest.raises(castle.BadValue, match="programs disagree"):
        castle.survey_records(path, "31999..32000")


def test_a_store_has_a_place_for_every_series():
    assert {*store.SERIES, "pysol:"} == set(SERIES)


@pytest.mark.parametrize("number", ["pysol:146692", "ms146692"])
def test_the_cards_tell_whose_plain_number_a_file_has(number):
    board = castle.deal("freecell", number)
    record = json.loads(castle.dumps(board, "json")) | {"number": 146692}
    for text in (json.dumps(record), f"{board}\nDeal: 146692", f"{board}\nDeal: {number}"):
        assert castle.parse(text).number == number
    assert pickle.loads(pickle.dumps(board)).number == eval(repr(board)).number == number


def test_a_number_that_castle_chose_can_be_typed_back(monkeypatch):
    monkeypatch.setattr("castle.model.deals.RANDOM_NUMBERS", range(146692, 146693))
    assert castle.deal("freecell").number == "pysol:146692"
    found = castle.winnable("freecell", 335).board
    assert found.number.startswith("pysol:")
    assert castle.deal("freecell", found.number) == found


@pytest.mark.parametrize("case", list(csv.DictReader((KPAT / "cases.csv").read_text().split("\n"))))
def test_the_numbers_of_kpatience(case):
    board = castle.deal(case["game"], case["number"])
    assert (board, board.number) == (castle.load(KPAT / case["answer"]), case["number"])


def test_kpatience_deals_the_castle_family_as_microsoft_would():
    assert castle.deal("citadel", "kpat:100001") == castle.deal("citadel", "ms100001")
    assert survey("freecell", "kpat:31999..32001").unsettled_deals[-1] == "kpat:32001"


def test_a_deck_is_dealt_from_the_left():
    board = castle.Board.from_deck("klondike", range(52))
    rows = [[card.code for card in row] for row in board.rows]
    assert rows[:3] == [[0], [1, 7], [2, 8, 13]]
    assert rows[6] == [6, 12, 17, 21, 24, 26, 27]
    assert [card.code for card in board.stock] == list(range(28, 52))
