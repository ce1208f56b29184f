import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

import castle
from boards import DATA

REFERENCE = [
    block.split("\n", 1) for block in (DATA / "deals.txt").read_text().strip().split("\n\n")
]


@pytest.mark.parametrize(("title", "text"), REFERENCE, ids=[title for title, _ in REFERENCE])
def test_a_number_keeps_its_board(title, text):
    _, game, number = title.split()
    assert str(castle.deal(game, number)) == text


@pytest.mark.parametrize(
    "game", ["beleaguered-castle", "streets-and-alleys", "citadel", "klondike"]
)
def test_deals_are_those_of_pysol_cards(game):
    rng = random.Random(1)
    numbers = [(n, RandomBase.DEALS_PYSOLFC) for n in (1, 31999, 32001, 10**20)]
    numbers += [(rng.randrange(10**d, 10 ** (d + 1)), RandomBase.DEALS_PYSOLFC) for d in range(20)]
    numbers += [(n, RandomBase.DEALS_MS) for n in (7, 32000, 2**31 - 1, 2**31, 2**32 - 1)]
    numbers += [(n, RandomBase.DEALS_MS) for n in (2**32, 2**33 - 1, *rng.sample(range(2**33), 20))]
    for number, scheme in numbers:
        text = Game(game.replace("-", "_"), number, scheme).calc_layout_string(CardRenderer(True))
        name = f"ms{number}" if scheme == RandomBase.DEALS_MS else number
        assert castle.parse(text, game) == castle.deal(game, name)


def test_a_deal_remembers_its_number():
    numbers = [castle.deal(number=n).number for n in (7, " 007", "MS7", "Solvitaire:7")]
    assert numbers == [7, 7, "ms7", "solvitaire:7"]


@pytest.mark.parametrize(
    ("shown", "number"),
    [("#00007", 7), ("#1234-5678", 12345678), ("# 0000 1234 5678", 12345678), ("#ms7", "ms7")],
)
def test_a_number_may_be_as_pysolfc_shows_it(shown, number):
    assert castle.deal(number=shown).number == number


@pytest.mark.parametrize("number", ["greenfelt:918273645", "klondike-solver:48211"])
def test_the_klondike_numbers_of_other_programs(number):
    text = (DATA / "boards/brought/numbers" / f"{number.replace(':', '-')}.txt").read_text()
    board = castle.deal("klondike", number)
    assert (str(board), board.number) == (text.strip(), number)
    assert castle.deal("beetle", number).rows == board.rows
    with pytest.raises(castle.BadValue, match="only Klondike's layout, which FreeCell does not"):
        castle.deal("freecell", number)


def test_a_survey_stores_every_series(tmp_path):
    numbers = [3, "ms8589934591", "solvitaire:3", "greenfelt:3", "klondike-solver:3"]
    store, exported = tmp_path / "store", tmp_path / "deals.csv"
    with ThreadPoolExecutor(1) as executor:
        options = {"limits": castle.Limits(nodes=0), "store": store, "executor": executor}
        castle.survey("klondike", numbers, **options)
        assert castle.survey("klondike", "klondike-solver:3..4", **options).total == 2
    castle.export_survey(store, exported)
    stored = re.findall(r"([\w:-]+),unsettled", exported.read_text())
    assert stored == [*map(str, numbers), "klondike-solver:4"]


def test_a_random_deal_can_be_dealt_again():
    first, second = castle.deal("beetle"), castle.deal("beetle")
    assert castle.deal("beetle", first.number) == first != second


@pytest.mark.parametrize(
    "number",
    [
        0,
        -1,
        10**20 + 1,
        "ms8589934592",
        "solvitaire:4294967296",
        "greenfelt:0",
        "1-500",
        "#",
        "seven",
        "",
        "9" * 5000,
    ],
)
def test_a_wrong_number_is_refused(number):
    with pytest.raises(castle.BadValue, match="deal"):
        castle.deal(number=number)


@pytest.mark.parametrize("number", [7.0, True, b"7"])
def test_a_number_of_the_wrong_type_is_refused(number):
    with pytest.raises(TypeError, match="deal number"):
        castle.deal(number=number)
